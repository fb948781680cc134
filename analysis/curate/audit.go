package curate

import (
	"fmt"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// StartAudit saves a sample for a concept, in place of any that it has.
func StartAudit(id concept.ID, sample concept.Audit) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		summary := fmt.Sprintf("drew a sample of %s to audit %s", say.Number(len(sample.Sample())),
			say.Quoted(e.Path(id)))
		return summary, e.Update(id, func(c *concept.Concept) { c.Audit = sample })
	}
}

// EndAudit forgets a concept's sample. Its answers stay as decisions, and teach from then on.
func EndAudit(id concept.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if e.Has(id) && e.Concept(id).Audit == nil {
			return "", fmt.Errorf("%s has no audit", say.Quoted(e.Path(id)))
		}
		return "ended the audit of " + say.Quoted(e.Path(id)), e.Update(id, func(c *concept.Concept) { c.Audit = nil })
	}
}

// Answer gives the expert's word on whether a paragraph is in a concept or any below it. A no takes it
// out of those below as well.
func Answer(verdict concept.Verdict, m Member) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		for _, below := range e.Below(m.Concept) {
			if verdict != concept.Rejected || e.Verdict(below, m.ID) != concept.Confirmed {
				continue
			}
			if err := e.Decide(below, concept.Rejected, m.ID); err != nil {
				return "", err
			}
		}
		return Decide(verdict, m)(e)
	}
}

// Agreement compares our decisions in a scope with the colleague's.
func (m Colleague) Agreement(ours *concept.Tree, scope *corpus.Scope) []audit.Agreement {
	return audit.Agree(m.ours, scope, ours, m.tree, m.ids)
}
