package workspace

import (
	"context"
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
	"upwrite/store/exchange"
)

// Members lists the paragraphs in scope of a concept and those below it: the confirmed, the
// suggested with the surest first, and then those that the concept itself rejects.
func (w *Workspace) Members(ctx context.Context, state State, id concept.ID) ([]curate.Member, error) {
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
func (w *Workspace) Questions(ctx context.Context, state State, top concept.ID) ([]curate.Member, error) {
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return nil, err
	}
	return state.members(labels.Review(top)), nil
}

func (s State) members(labelled []suggest.Member) []curate.Member {
	members := make([]curate.Member, 0, len(labelled))
	for _, m := range labelled {
		if s.Scope.Has(int(m.Paragraph)) {
			members = append(members, s.member(int(m.Paragraph), m.Label))
		}
	}
	return members
}

func (s State) member(index int, label suggest.Label) curate.Member {
	return curate.Member{Label: label, Paragraph: s.Corpus.Paragraphs[index], Index: index, Document: s.Corpus.DocumentOf(index).Name}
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
