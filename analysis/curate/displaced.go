package curate

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Displaced is a paragraph that changed or was removed in its source, with the expert's decisions
// and notes on it. They stay as they are until the expert carries them over or lets them go.
type Displaced struct {
	ID        corpus.ID
	Document  string
	Text      string // or "" if it has been erased
	Decisions []concept.Decision
	Notes     []concept.Note
	// Successor is the paragraph that it most likely became, or nil if it seems to be removed.
	Successor *corpus.Paragraph
}

// Carry moves what hangs on displaced paragraphs to their successors, where they have one. A decision
// already made on a successor stands, and one on a passage that has been deleted stays behind.
func Carry(displaced ...Displaced) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		byID := map[corpus.ID]Displaced{}
		for _, d := range displaced {
			if d.Successor != nil {
				byID[d.ID] = d
			}
		}
		e.Relocate(func(passage concept.Passage) (concept.Passage, bool) {
			if d, ok := byID[passage.Paragraph]; ok {
				passage, _ = d.Destination(passage)
			}
			return passage, true
		})
		return "carried over the decisions on " + say.Count(len(byID), "changed paragraph"), nil
	}
}

// Destination is where Carry takes a passage of the paragraph, or else the passage itself.
func (d Displaced) Destination(passage concept.Passage) (concept.Passage, bool) {
	switch {
	case d.Successor == nil:
		return passage, false
	case passage.Whole():
		return concept.Passage{Paragraph: d.Successor.ID}, true
	}
	span, found := Follow(d.Text, d.Successor.Text, passage.Span)
	if !found {
		return passage, false
	}
	return concept.PassageOf(*d.Successor, span), true
}

// Release lets go of the decisions and notes on displaced paragraphs.
func Release(displaced ...Displaced) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		released := map[corpus.ID]bool{}
		for _, d := range displaced {
			released[d.ID] = true
		}
		e.Relocate(func(passage concept.Passage) (concept.Passage, bool) {
			return passage, !released[passage.Paragraph]
		})
		return "let go of the decisions on " + say.Count(len(displaced), "changed paragraph"), nil
	}
}

// Fate is "changed" or "removed".
func (d Displaced) Fate() string {
	if d.Successor == nil {
		return "removed"
	}
	return "changed"
}

// InWords spells out the decisions and notes.
func (d Displaced) InWords(tree *concept.Tree) []string {
	var words []string
	for _, decision := range d.Decisions {
		said := decision.Verdict.String() + " as " + say.Quoted(tree.Path(decision.Concept))
		if !decision.Whole() {
			said = say.Excerpt(decision.Of(d.Text)) + " " + said
		}
		words = append(words, said)
	}
	for _, note := range d.Notes {
		words = append(words, "the note "+say.Excerpt(note.Text))
	}
	return words
}
