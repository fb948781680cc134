package curate

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
)

// Member is a paragraph's standing with a concept.
type Member struct {
	suggest.Label
	corpus.Paragraph
	Index    int
	Document string
	// Rejected means that the expert keeps it out; its Label then holds only the concept.
	Rejected bool
	How      concept.How // of a decision
}

// NewMember gives a label to the paragraph at an index. The tree is read only for one that is confirmed.
func NewMember(c *corpus.Corpus, tree *concept.Tree, index int, label suggest.Label) Member {
	m := Member{Label: label, Paragraph: c.Paragraphs[index], Index: index, Document: c.DocumentOf(index).Name}
	if label.Status == suggest.Confirmed {
		m.How = tree.Decision(label.Concept, m.ID).How
	}
	return m
}

// Decide gives each member a verdict with its own concept, as one that the expert has read or named by id.
// What was confirmed unread, and is confirmed again, counts as read from then on.
func Decide(verdict concept.Verdict, members ...Member) concept.Plan {
	return decideAs(concept.Read, verdict, members)
}

var verdictPhrases = map[concept.Verdict]string{
	concept.Confirmed: "confirmed %s as %s",
	concept.Rejected:  "rejected %s as %s",
	concept.Undecided: "left %s undecided in %s",
}

func decideAs(how concept.How, verdict concept.Verdict, members []Member) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		var concepts []concept.ID
		changed := 0
		for _, m := range members {
			old := e.Decision(m.Concept, m.ID)
			if old.Verdict == verdict && (old.How == how || verdict == concept.Undecided) {
				continue
			}
			if err := e.DecideAs(how, m.Concept, verdict, m.ID); err != nil {
				return "", err
			}
			changed++
			if !slices.Contains(concepts, m.Concept) {
				concepts = append(concepts, m.Concept)
			}
		}
		what := say.Count(changed, "paragraph")
		if len(members) == 1 {
			what = describe(members[0].Paragraph)
		}
		return fmt.Sprintf(verdictPhrases[verdict], what, Listed(e.Tree, concepts)), nil
	}
}

// Accept confirms, as one step, the members that have at least some confidence and are still undecided.
func Accept(members []Member, least float64) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		sure := slices.DeleteFunc(slices.Clone(members), func(m Member) bool {
			return float64(m.Confidence) < least || e.Verdict(m.Concept, m.ID).Decided()
		})
		summary, err := decideAs(concept.Bulk, concept.Confirmed, sure)(e)
		if least > 0 {
			summary += ", all at least " + say.Percent(least) + " sure"
		}
		return summary, err
	}
}

// Correct rejects a guess and confirms the paragraph as another concept, in one step.
func Correct(guess Member, right concept.Plan) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if err := e.Decide(guess.Concept, concept.Rejected, guess.ID); err != nil {
			return "", err
		}
		return right(e)
	}
}
