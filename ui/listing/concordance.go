package listing

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/store/exchange"
)

// Concordance has a row for each hit, with up to some bytes of context on each side.
func Concordance(c *corpus.Corpus, hits []query.Hit, reach int) exchange.Table {
	table := exchange.Table{Columns: []string{"id", "doc", "left", "match", "right"}, Rows: make([][]any, len(hits))}
	for i, hit := range hits {
		left, match, right := hit.Context(c, reach)
		table.Rows[i] = []any{int(c.Paragraphs[hit.Paragraph].ID), c.DocumentOf(int(hit.Paragraph)).Name, left, match,
			right}
	}
	return table
}
