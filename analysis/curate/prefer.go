package curate

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Prefer makes a passage a wording that new documents are held to for a concept, which confirms it
// there too. An empty span stands for the whole paragraph.
func Prefer(id concept.ID, paragraph corpus.Paragraph, span corpus.Span) concept.Plan {
	passage := concept.PassageOf(paragraph, span)
	return func(e *concept.Editor) (string, error) {
		err := e.Update(id, func(c *concept.Concept) {
			c.Preferred = append(preferredElsewhere(c, paragraph.ID), passage)
		})
		if err != nil {
			return "", err
		}
		summary := fmt.Sprintf("preferred %s for %s", describePassage(paragraph, passage), say.Quoted(e.Path(id)))
		return summary, e.DecidePassage(concept.Read, id, concept.Confirmed, passage)
	}
}

// Unprefer makes a paragraph's wording an ordinary one of a concept again. It stays confirmed.
func Unprefer(id concept.ID, paragraph corpus.Paragraph) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		err := e.Update(id, func(c *concept.Concept) { c.Preferred = preferredElsewhere(c, paragraph.ID) })
		return fmt.Sprintf("stopped preferring %s for %s", describe(paragraph), say.Quoted(e.Path(id))), err
	}
}

func preferredElsewhere(c *concept.Concept, paragraph corpus.ID) []concept.Passage {
	return slices.DeleteFunc(slices.Clone(c.Preferred), func(p concept.Passage) bool {
		return p.Paragraph == paragraph
	})
}
