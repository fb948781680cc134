package structure

import "testing"

func TestOnlyALargeKindOfDocumentExcusesAGap(t *testing.T) {
	// Seven in ten of 500 documents have the step, and none of the kind in question does.
	b := &Base{Translation: &Translation{Documents: make([]Sequence, 500), inScope: 500}, share: []float64{0.7}}
	for members, expected := range map[int]bool{9: true, 150: false} {
		if got := b.usualIn(make([]Member, members), 0); got != expected {
			t.Errorf("in a kind of %d documents, expected: %v", members, got)
		}
	}
}

func TestDocumentsWithNoConceptCountInAShare(t *testing.T) {
	documents := []Sequence{Sequence{}.With(0, 0), nil, nil, nil}
	if share := shares(documents, 1, len(documents)); share[0] != 0.25 {
		t.Errorf("got %v", share)
	}
}

func TestOneStepInCommonIsNoStructure(t *testing.T) {
	one := Alignment{Places: []Place{{Fit: Missing}, {Fit: InOrder}}}
	two := Alignment{Places: []Place{{Fit: Moved}, {Fit: InOrder}}}
	var e Entry
	if e.isShownBy(one) || !e.isShownBy(two) {
		t.Errorf("one step: %v, two: %v", e.isShownBy(one), e.isShownBy(two))
	}
}
