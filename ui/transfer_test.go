package ui

import (
	"os"
	"strings"
	"testing"
)

func TestExportingAListReplacesOnlyWhenTold(t *testing.T) {
	d := openLeases(t)
	t.Chdir(t.TempDir())
	exported := func() string {
		text, _ := os.ReadFile("out.csv")
		return string(text)
	}
	d.press("7", "[", "/", "07", "enter")
	d.see(`1 of 1 · /07`)
	d.press("E", "enter", "ctrl+u", "out.csv", "enter")
	d.see(`Wrote `)
	if lines := strings.Split(strings.TrimSpace(exported()), "\n"); len(lines) != 2 ||
		!strings.HasPrefix(lines[1], "07.txt,read,") {
		t.Fatalf("exported %q", lines)
	}

	d.press("esc", "E", "enter", "ctrl+u", "out.csv", "enter")
	d.see(`out.csv exists already`)
	if strings.Contains(exported(), "08.txt") {
		t.Fatal("replaced without asking")
	}
	d.press("down", "enter")
	d.see(`Wrote `)
	if !strings.Contains(exported(), "08.txt") {
		t.Errorf("not replaced: %q", exported())
	}
}

func TestImportingListsWhatWasLeftOutAndUndoesAsOneStep(t *testing.T) {
	d := openLeases(t)
	t.Chdir(t.TempDir())
	const vocabulary = `@prefix : <http://www.w3.org/2004/02/skos/core#> .
		<bat> :prefLabel "Bat" ; :broader [ :prefLabel "Mammal" ], [ :prefLabel "Flier" ] .`
	if err := os.WriteFile("animals.ttl", []byte(vocabulary), 0o600); err != nil {
		t.Fatal(err)
	}
	d.press("I")
	d.see(`animals.ttl +SKOS vocabulary`)
	d.press("enter")
	d.see(`left out +Bat +a second parent`)
	d.outline("Mammal, Mammal/Bat, Flier")
	d.press("u")
	d.outline("")
}
