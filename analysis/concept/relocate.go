package concept

import (
	"slices"

	"upwrite/analysis/corpus"
)

// Relocation says where a passage is now: the passage itself if it has not moved, and false if
// what refers to it is to go. Carrying over, letting go and erasing are all relocations.
type Relocation func(Passage) (Passage, bool)

// relocated returns the concept with every field that points into the text relocated. A field of
// that kind must be listed here, or it would be left behind when a source changes, and survive erasing.
// The concept's slices are shared, so each is replaced.
func (c Concept) relocated(move Relocation) Concept {
	c.Preferred = relocatedAll(c.Preferred, move, func(p *Passage) *Passage { return p })
	c.Slots = RelocatedSlots(c.Slots, move)
	c.Audit = c.Audit.relocated(move)
	return c
}

func (s Structure) relocated(move Relocation) Structure {
	s.Paragraphs = relocatedIDs(s.Paragraphs, move)
	return s
}

// relocatedAll relocates the items of a list, each by the passage that at finds in it.
func relocatedAll[T any](items []T, move Relocation, at func(*T) *Passage) []T {
	var kept []T
	for _, item := range items {
		passage := at(&item)
		if moved, stays := move(*passage); stays {
			*passage = moved
			kept = append(kept, item)
		}
	}
	return kept
}

func relocatedIDs(ids []corpus.ID, move Relocation) []corpus.ID {
	var kept []corpus.ID
	for _, id := range ids {
		if moved, stays := move(Passage{Paragraph: id}); stays {
			kept = append(kept, moved.Paragraph)
		}
	}
	return kept
}

// Relocate moves or drops all that points into the text: decisions, notes, and the fields of concepts
// and structures. Signatures stay. A decision that the expert has made at the new place stands.
func (e *Editor) Relocate(move Relocation) {
	for id, c := range e.concepts {
		e.concepts[id] = c.relocated(move)
		e.relocateDecisions(id, move)
	}
	for id, s := range e.structures {
		e.structures[id] = s.relocated(move)
	}
	notes := relocatedAll(e.Notes(), move, func(n *Note) *Passage { return &n.Passage })
	if !slices.Equal(notes, e.Notes()) {
		clear(e.changeNotes())
		for _, n := range notes {
			e.notes[n.ID] = n
		}
	}
}

func (e *Editor) relocateDecisions(id ID, move Relocation) {
	var arriving []Decision
	for _, d := range e.DecisionsOf(id) {
		moved, stays := move(d.Passage)
		if stays && moved == d.Passage {
			continue
		}
		e.Withdraw(id, d.Passage)
		if stays {
			d.Passage = moved
			arriving = append(arriving, d)
		}
	}
	arriving = slices.DeleteFunc(arriving, func(d Decision) bool {
		there := e.Verdict(id, d.Paragraph)
		return e.Ruling(id, d.Passage).Verdict.Decided() || there == Rejected || there == Confirmed && d.Whole()
	})
	for _, d := range arriving {
		e.unite(d)
	}
}
