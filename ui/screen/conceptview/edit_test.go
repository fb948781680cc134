package conceptview

import (
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
)

func TestPathMeansTheSameWhereverTheCursorIs(t *testing.T) {
	e := new(concept.Tree).Edit()
	if _, err := curate.NewConcept(concept.Root, "Body part/Hand/Finger", curate.Evidence{})(e); err != nil {
		t.Fatal(err)
	}
	hand, _ := curate.Place(e.Tree, concept.Root, "Body part/Hand")
	for typed, want := range map[string]string{
		"Thumb":          "Body part/Hand",
		"Finger/Nail":    "Body part/Hand",
		"Hand/Palm":      "Body part",
		"Body part/Back": "",
		"Event/Fall":     "",
	} {
		if got := e.Path(pathStart(e.Tree, hand, typed)); got != want {
			t.Errorf("%q starts at %q, want %q", typed, got, want)
		}
	}
}
