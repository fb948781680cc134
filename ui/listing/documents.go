package listing

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
)

// Documents is the document-by-concept table of the documents in scope.
func Documents(r *pipeline.Run) (exchange.Table, error) {
	base, err := pipeline.Knowledge(r)
	if err != nil {
		return exchange.Table{}, err
	}
	templates, err := pipeline.Templates(r)
	if err != nil {
		return exchange.Table{}, err
	}
	return DocumentRows(base, templates, base.Documents), nil
}

// mostCells bounds the concepts' part of a document-by-concept table.
const mostCells = 50_000_000

// DocumentRows is the document-by-concept table of some documents: their columns, their paragraphs
// in each concept with the confirmed apart from the suggested, and the values of the named slots.
// One that would pass mostCells has instead a row for each concept that a document has.
func DocumentRows(base *knowledge.Base, templates *knowledge.Templates, documents []*knowledge.Document) exchange.Table {
	if len(documents)*2*base.Tree.Len() > mostCells {
		return holdingRows(base.Tree, documents)
	}
	table := exchange.Table{Title: "Documents", Rows: make([][]any, len(documents))}
	add := func(title string, cell func(*knowledge.Document) any) {
		table.Columns = append(table.Columns, title)
		for i, d := range documents {
			table.Rows[i] = append(table.Rows[i], cell(d))
		}
	}
	add("doc", func(d *knowledge.Document) any { return d.Name })
	add("paragraphs", func(d *knowledge.Document) any { return d.End - d.Start })
	add("structure", func(d *knowledge.Document) any { return d.Structure })
	for _, column := range knowledge.Columns(base.Corpus) {
		title := column.Name
		if slices.Contains(table.Columns, title) {
			title += " (column)"
		}
		add(title, func(d *knowledge.Document) any { return d.Field(column.Name) })
	}
	for c := range base.Tree.Walk(concept.Root) {
		path := base.Tree.Path(c.ID)
		add(path+" (confirmed)", func(d *knowledge.Document) any { return int(d.Holding(c.ID).Confirmed) })
		add(path+" (suggested)", func(d *knowledge.Document) any { return int(d.Holding(c.ID).Suggested) })
		for _, slot := range templates.Of(c.ID).Slots {
			if slot.Name != "" {
				add(path+": "+slot.Name, func(d *knowledge.Document) any { return slot.In(d) })
			}
		}
	}
	return table
}

func holdingRows(tree *concept.Tree, documents []*knowledge.Document) exchange.Table {
	table := exchange.Table{Title: "Documents", Columns: []string{"doc", "concept", "confirmed", "suggested"}}
	for _, d := range documents {
		for _, holding := range d.Concepts() {
			table.Rows = append(table.Rows, []any{d.Name, tree.Path(holding.Concept), int(holding.Confirmed), int(holding.Suggested)})
		}
	}
	return table
}
