package listing

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/suggest"
	"upwrite/store/exchange"
)

// Label is a paragraph's standing with a concept.
type Label struct {
	curate.Member
	Path string
}

// Status is that of the label, or "rejected".
func Status(m curate.Member) string {
	if m.Rejected {
		return concept.Rejected.String()
	}
	return m.Status.String()
}

// LabelFields lists labels.
var LabelFields = Fields[Label]{
	Count("id", func(l Label) int { return int(l.ID) }),
	Text("doc", func(l Label) string { return l.Document }),
	Text("concept", func(l Label) string { return l.Path }),
	Text("status", func(l Label) string { return Status(l.Member) }),
	Share("confidence", 0, func(l Label) float64 { return float64(l.Confidence) }).Rounded(),
	Text("text", func(l Label) string { return l.Text }),
	Text("how", func(l Label) string { return l.How.String() }),
}

// Labels lists the paragraphs in scope by ID, with a row for each concept that is confirmed or suggested.
// Any other has one row, with its best guess if there is any.
func Labels(r *pipeline.Run) (exchange.Table, error) {
	labels, err := pipeline.Labels(r)
	if err != nil {
		return exchange.Table{}, err
	}
	text, tree, scope := r.Corpus(), r.Tree(), r.Scope()
	paths := map[concept.ID]string{}
	for c := range tree.Walk(concept.Root) {
		paths[c.ID] = tree.Path(c.ID)
	}
	rows, none := make([]Label, 0, len(text.Paragraphs)), []suggest.Label{{}}
	for _, index := range text.ByID() {
		if !scope.Has(index) {
			continue
		}
		own := labels.Of(index)
		if len(own) == 0 {
			own = none
		}
		for _, label := range own {
			rows = append(rows, Label{curate.NewMember(text, tree, index, label), paths[label.Concept]})
		}
	}
	table := LabelFields.Table(rows)
	table.Title = "Labels"
	return table, nil
}

// Questions lists what review asks.
func Questions(tree *concept.Tree) Fields[pipeline.Question] {
	fields := Via(LabelFields, func(q pipeline.Question) Label { return Label{q.Member, tree.Path(q.Concept)} })
	return Fields[pipeline.Question]{
		fields.Named("id"), fields.Named("doc"), fields.Named("concept"), fields.Named("confidence"),
		Text("passage", func(q pipeline.Question) string { return q.Passage.Of(q.Text) }),
		fields.Named("text"),
	}
}

// BlindQuestions lists what an audit asks, with nothing of the guess.
func BlindQuestions(tree *concept.Tree) Fields[pipeline.Question] {
	fields := Questions(tree)
	return Fields[pipeline.Question]{fields.Named("id"), fields.Named("doc"), fields.Named("concept"),
		fields.Named("text")}
}
