package curate

import (
	"cmp"
	"fmt"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Evidence is what the expert puts in a concept: clusters, a wording, paragraphs, a passage or a phrase rule.
type Evidence struct {
	Name string // offered for a new concept
	What string // for the history: `the cluster "governed by the laws of"`, `3 paragraphs`
	// Paragraphs, if set, lists those to confirm and those only to suggest. It is called off the
	// screen's goroutine, so it may take long but must read only what is immutable.
	Paragraphs func() (confirmed, suggested []corpus.ID)
	Passages   []concept.Passage // to confirm, as read
	Rules      []concept.Rule
	// How is how the expert came by the confirmed Paragraphs. Left zero, they came with a cluster.
	How concept.How
}

// ParagraphEvidence is one paragraph, to be confirmed.
func ParagraphEvidence(c *corpus.Corpus, index int) Evidence {
	return ParagraphsEvidence(c.Paragraphs[index])
}

func describe(paragraph corpus.Paragraph) string {
	return fmt.Sprintf("%s (id %d)", say.Excerpt(paragraph.Text), paragraph.ID)
}

func describePassage(paragraph corpus.Paragraph, passage concept.Passage) string {
	if passage.Whole() {
		return describe(paragraph)
	}
	return fmt.Sprintf("the passage %s (id %d)", say.Excerpt(passage.Of(paragraph.Text)), paragraph.ID)
}

// PassageEvidence is a span of a paragraph that the expert has selected, to be confirmed.
// An empty span stands for the whole paragraph.
func PassageEvidence(paragraph corpus.Paragraph, span corpus.Span) Evidence {
	passage := concept.PassageOf(paragraph, span)
	return Evidence{What: describePassage(paragraph, passage), Passages: []concept.Passage{passage}}
}

// ParagraphsEvidence is some paragraphs, to be confirmed.
func ParagraphsEvidence(paragraphs ...corpus.Paragraph) Evidence {
	evidence := Evidence{
		What: say.Count(len(paragraphs), "paragraph"),
		Paragraphs: func() (confirmed, suggested []corpus.ID) {
			for _, paragraph := range paragraphs {
				confirmed = append(confirmed, paragraph.ID)
			}
			return confirmed, nil
		},
	}
	evidence.How = concept.Read
	if len(paragraphs) == 1 {
		evidence.What = describe(paragraphs[0])
	}
	return evidence
}

// addTo leaves alone a paragraph that the expert has rejected, unless it is the whole of the evidence:
// adding a cluster is no verdict on each of its members.
func (ev Evidence) addTo(e *concept.Editor, id concept.ID) error {
	how := cmp.Or(ev.How, concept.Cluster)
	if ev.Paragraphs != nil {
		confirmed, suggested := ev.Paragraphs()
		for _, paragraph := range confirmed {
			if e.Verdict(id, paragraph) == concept.Rejected && len(confirmed)+len(suggested) > 1 {
				continue
			}
			if err := e.DecideAs(how, id, concept.Confirmed, paragraph); err != nil {
				return err
			}
		}
		if err := e.Decide(id, concept.Nominated, suggested...); err != nil {
			return err
		}
	}
	for _, passage := range ev.Passages {
		if err := e.DecidePassage(concept.Read, id, concept.Confirmed, passage); err != nil {
			return err
		}
	}
	return e.Update(id, func(c *concept.Concept) { c.Rules = append(c.Rules, ev.Rules...) })
}

// Place follows a typed path from under, and returns the last concept on it that exists, with the names beyond.
func Place(tree *concept.Tree, under concept.ID, typed string) (found concept.ID, missing []string) {
	for missing = concept.SplitPath(typed); len(missing) > 0; missing = missing[1:] {
		child, exists := tree.Child(under, missing[0])
		if !exists {
			break
		}
		under = child
	}
	return under, missing
}

// NewConcept puts evidence, which may be empty, in the concept at a typed path, and makes what is missing of that.
func NewConcept(under concept.ID, typed string, evidence Evidence) concept.Plan {
	return func(e *concept.Editor) (summary string, err error) {
		id, missing := Place(e.Tree, under, typed)
		switch {
		case len(missing) > 0:
		case evidence.What != "":
			return AddTo(id, evidence)(e)
		default:
			return "", fmt.Errorf("there is already a concept %q", e.Path(id))
		}
		for _, name := range missing {
			id, err = e.Create(id, name)
			if err != nil {
				return "", err
			}
		}
		summary = "made " + say.Quoted(e.Path(id))
		if evidence.What != "" {
			summary += " from " + evidence.What
		}
		return summary, evidence.addTo(e, id)
	}
}

// AddTo puts evidence in a concept.
func AddTo(id concept.ID, evidence Evidence) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return fmt.Sprintf("added %s to %s", evidence.What, say.Quoted(e.Path(id))), evidence.addTo(e, id)
	}
}
