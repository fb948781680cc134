package listing

import (
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/suggest"
	"upwrite/store/exchange"
)

// Labels lists the paragraphs in scope by ID. One that is confirmed has a row for each of its
// concepts; any other has one row, with its best guess if there is any.
func Labels(r *pipeline.Run) (exchange.Table, error) {
	table := exchange.Table{Title: "Labels", Columns: []string{"id", "doc", "concept", "status", "confidence", "text"}}
	labels, err := pipeline.Labels(r)
	if err != nil {
		return table, err
	}
	text, tree, scope := r.Corpus(), r.Tree(), r.Scope()
	paths := map[concept.ID]string{}
	for c := range tree.Walk(concept.Root) {
		paths[c.ID] = tree.Path(c.ID)
	}
	for _, index := range text.ByID() {
		if !scope.Has(index) {
			continue
		}
		rows, paragraph := labels.Of(index), text.Paragraphs[index]
		if best, _ := labels.Best(index); best.Status != suggest.Confirmed {
			rows = []suggest.Label{best}
		}
		for _, label := range rows {
			confidence := math.Round(float64(label.Confidence)*1000) / 1000
			table.Rows = append(table.Rows, []any{
				int(paragraph.ID), text.DocumentOf(index).Name, paths[label.Concept], label.Status.String(), confidence, paragraph.Text,
			})
		}
	}
	return table, nil
}
