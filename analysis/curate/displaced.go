package curate

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Displaced is a paragraph that changed or was removed in its source, with the expert's decisions
// on it. They stay as they are until the expert carries them over or lets them go.
type Displaced struct {
	ID        corpus.ID
	Document  string
	Text      string
	Decisions []concept.Decision
	// Successor is the paragraph that it most likely became, or nil if it seems to be removed.
	Successor *corpus.Paragraph
}

// Carry moves the decisions of displaced paragraphs to their successors, where they have one.
// A decision already made on a successor stands.
func Carry(displaced ...Displaced) concept.Plan {
	return settle("carried over the decisions on ", slices.DeleteFunc(slices.Clone(displaced), func(d Displaced) bool { return d.Successor == nil }))
}

// Release lets go of the decisions of displaced paragraphs.
func Release(displaced ...Displaced) concept.Plan {
	displaced = slices.Clone(displaced)
	for i := range displaced {
		displaced[i].Successor = nil
	}
	return settle("let go of the decisions on ", displaced)
}

func settle(verb string, displaced []Displaced) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		for _, d := range displaced {
			for _, decision := range d.Decisions {
				verdict := e.Verdict(decision.Concept, d.ID)
				if d.Successor != nil && !e.Verdict(decision.Concept, d.Successor.ID).Decided() {
					if err := e.Decide(decision.Concept, verdict, d.Successor.ID); err != nil {
						return "", err
					}
				}
				if err := e.Decide(decision.Concept, concept.Undecided, d.ID); err != nil {
					return "", err
				}
			}
		}
		return verb + say.Count(len(displaced), "changed paragraph"), nil
	}
}

// Fate is "changed" or "removed".
func (d Displaced) Fate() string {
	if d.Successor == nil {
		return "removed"
	}
	return "changed"
}

// InWords spells out the decisions.
func (d Displaced) InWords(tree *concept.Tree) []string {
	var words []string
	for _, decision := range d.Decisions {
		words = append(words, decision.Verdict.String()+" as "+say.Quoted(tree.Path(decision.Concept)))
	}
	return words
}
