package workspace

import (
	"context"
	"fmt"
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/store/exchange"
)

// Member is a paragraph's standing with a concept.
type Member struct {
	suggest.Label
	corpus.Paragraph
	Index    int
	Document string
	// Rejected means that the expert keeps it out; its Label then holds only the concept.
	Rejected bool
}

// Members lists the paragraphs in scope of a concept and those below it: the confirmed, the
// suggested with the surest first, and then those that the concept itself rejects.
func (w *Workspace) Members(ctx context.Context, state State, id concept.ID) ([]Member, error) {
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return nil, err
	}
	members := state.members(labels.Members(id, suggest.Suggested))
	for _, paragraph := range state.Tree.Paragraphs(id, concept.Rejected) {
		if index, ok := state.Corpus.Index(paragraph); ok && state.Scope.Has(index) {
			member := state.member(index, suggest.Label{Concept: id})
			member.Rejected = true
			members = append(members, member)
		}
	}
	return members, nil
}

// Questions lists the guesses in scope about a concept and those below it, or all for concept.Root,
// with first those whose answers would teach most.
func (w *Workspace) Questions(ctx context.Context, state State, top concept.ID) ([]Member, error) {
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return nil, err
	}
	return state.members(labels.Review(top)), nil
}

func (s State) members(labelled []suggest.Member) []Member {
	members := make([]Member, 0, len(labelled))
	for _, m := range labelled {
		if s.Scope.Has(int(m.Paragraph)) {
			members = append(members, s.member(int(m.Paragraph), m.Label))
		}
	}
	return members
}

func (s State) member(index int, label suggest.Label) Member {
	return Member{Label: label, Paragraph: s.Corpus.Paragraphs[index], Index: index, Document: s.Corpus.DocumentOf(index).Name}
}

// Decide gives each member a verdict with its own concept.
func Decide(verdict concept.Verdict, members ...Member) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		var concepts []concept.ID
		changed := 0
		for _, m := range members {
			if e.Verdict(m.Concept, m.ID) == verdict {
				continue
			}
			if err := e.Decide(m.Concept, verdict, m.ID); err != nil {
				return "", err
			}
			if changed++; !slices.Contains(concepts, m.Concept) {
				concepts = append(concepts, m.Concept)
			}
		}
		what := say.Count(changed, "paragraph")
		if len(members) == 1 {
			what = describe(members[0].Paragraph)
		}
		verb := map[concept.Verdict]string{concept.Confirmed: "confirmed %s as %s", concept.Rejected: "rejected %s as %s", concept.Undecided: "left %s undecided in %s"}
		return fmt.Sprintf(verb[verdict], what, Listed(e.Tree, concepts)), nil
	}
}

// Accept confirms, as one step, the members that have at least some confidence and are still undecided.
func Accept(members []Member, least float64) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		sure := slices.DeleteFunc(slices.Clone(members), func(m Member) bool {
			return float64(m.Confidence) < least || e.Verdict(m.Concept, m.ID).Decided()
		})
		summary, err := Decide(concept.Confirmed, sure...)(e)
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

// ConceptTable lists the concepts in outline order with their paragraphs in scope, children included.
func (w *Workspace) ConceptTable(ctx context.Context, state State) (exchange.Table, error) {
	table := exchange.Table{Title: "Concepts", Columns: []string{"path", "confirmed", "suggested", "documents", "description"}}
	if state.Tree.Len() == 0 {
		return table, nil
	}
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return table, err
	}
	counts := labels.Counts(state.Scope)
	for c := range state.Tree.Walk(concept.Root) {
		tally := counts.Total(c.ID)
		table.Rows = append(table.Rows, []any{state.Tree.Path(c.ID), tally.Confirmed, tally.Suggested, tally.Documents(), c.Description})
	}
	return table, nil
}

// LabelTable lists the paragraphs in scope by ID. One that is confirmed has a row for each of its
// concepts; any other has one row, with its best guess if there is any.
func (w *Workspace) LabelTable(ctx context.Context, state State) (exchange.Table, error) {
	table := exchange.Table{Title: "Labels", Columns: []string{"id", "doc", "concept", "status", "confidence", "text"}}
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return table, err
	}
	paths := map[concept.ID]string{}
	for c := range state.Tree.Walk(concept.Root) {
		paths[c.ID] = state.Tree.Path(c.ID)
	}
	for _, index := range state.Corpus.ByID() {
		if !state.Scope.Has(index) {
			continue
		}
		rows, paragraph := labels.Of(index), state.Corpus.Paragraphs[index]
		if best, _ := labels.Best(index); best.Status != suggest.Confirmed {
			rows = []suggest.Label{best}
		}
		for _, label := range rows {
			confidence := math.Round(float64(label.Confidence)*1000) / 1000
			table.Rows = append(table.Rows, []any{
				int(paragraph.ID), state.Corpus.DocumentOf(index).Name, paths[label.Concept], label.Status.String(), confidence, paragraph.Text,
			})
		}
	}
	return table, nil
}
