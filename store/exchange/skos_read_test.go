package exchange

import (
	"fmt"
	"strings"
	"testing"
)

func TestSKOSLeavesOutTheDeprecatedAndKeepsRegionalNames(t *testing.T) {
	vocabulary, err := readSKOS(strings.NewReader(`@prefix s: <http://www.w3.org/2004/02/skos/core#> .
		@prefix : <http://example.org/> .
		:top a s:Concept ; s:prefLabel "Vehicle"@en , "Fahrzeug"@de .
		:old s:broader :top ; s:prefLabel "Truck"@en ; <http://www.w3.org/2002/07/owl#deprecated> true .
		:new s:broader :top ; s:prefLabel "Truck"@en , "Lorry"@en-GB ; s:altLabel "Ute"@en-AU , "Laster"@de ;
			<http://www.w3.org/2002/07/owl#deprecated> false ;
			s:definition "Für Lasten."@de , [ <http://www.w3.org/1999/02/22-rdf-syntax-ns#value> "For loads."@en-CA ] .
		:kid s:broader :old ; s:prefLabel "Kipper"@de , "Tipper"@en-GB .`))
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, c := range vocabulary.Concepts {
		got += fmt.Sprintln(c.Parent, c.Name, c.AltNames, c.Description)
	}
	for _, note := range vocabulary.Notes {
		got += note.About + ";"
	}
	want := "0 Vehicle [Vehicle] \n1 Truck [Truck Lorry Ute] For loads.\n1 Tipper [Tipper] \nlanguages;Truck;other " +
		"names;"
	if got != want {
		t.Errorf("got\n%s", got)
	}
}
