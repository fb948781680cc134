package coding

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/ui/kit"
)

// Wording is a known paragraph, or a span of one, as a way to put a concept.
type Wording struct {
	Concept   concept.ID
	Paragraph corpus.Paragraph
	Span      corpus.Span
}

// IsPreferred reports whether new documents are held to the wording's paragraph.
func (w Wording) IsPreferred(tree *concept.Tree) bool {
	return slices.ContainsFunc(tree.Concept(w.Concept).Preferred, func(p concept.Passage) bool {
		return p.Paragraph == w.Paragraph.ID
	})
}

// PreferAction makes the selected wording one that new documents are compared with, or no longer one.
func PreferAction(h *kit.Host, help string, selected func() (Wording, bool)) kit.Action {
	ready := func() bool {
		_, ok := selected()
		return ok
	}
	return kit.Action{Help: help, Unavailable: kit.Unless(ready, "no known wording of a concept is selected"),
		Do: func() {
			w, _ := selected()
			if w.IsPreferred(h.State.Tree) {
				h.Edit(curate.Unprefer(w.Concept, w.Paragraph))
			} else {
				h.Edit(curate.Prefer(w.Concept, w.Paragraph, w.Span))
			}
		}}
}
