package workspace

import (
	"context"
	"math"
	"slices"
	"sync/atomic"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
)

type knowledgeMemos struct {
	base      memo[*structure.Base, *knowledge.Base]
	templates memo[*knowledge.Base, *knowledge.Templates]
	earlier   atomic.Pointer[knowledge.Templates]
}

// Knowledge gives each document in scope as its structure and its concepts.
func (w *Workspace) Knowledge(ctx context.Context, state State) (*knowledge.Base, error) {
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return nil, err
	}
	structures, err := w.Structures(ctx, state) // new for each set of labels and each scope
	if err != nil {
		return nil, err
	}
	return w.knowing.base.get(ctx, w, "reading the documents", structures, func(ctx context.Context) (*knowledge.Base, error) {
		return knowledge.New(ctx, labels, structures, state.Scope)
	})
}

// Templates gives what each concept usually says, and the values that the documents in scope put in its slots.
func (w *Workspace) Templates(ctx context.Context, state State) (*knowledge.Templates, error) {
	base, err := w.Knowledge(ctx, state)
	if err != nil {
		return nil, err
	}
	return w.knowing.templates.get(ctx, w, "finding slots", base, func(ctx context.Context) (*knowledge.Templates, error) {
		templates, err := base.Templates(ctx, w.knowing.earlier.Load())
		if err == nil {
			w.knowing.earlier.Store(templates)
		}
		return templates, err
	})
}

// DocumentTable is the document-by-concept table of the documents in scope.
func (w *Workspace) DocumentTable(ctx context.Context, state State) (exchange.Table, error) {
	base, err := w.Knowledge(ctx, state)
	if err != nil {
		return exchange.Table{}, err
	}
	templates, err := w.Templates(ctx, state)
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

// GroupTable lists how many documents of each group have each of some concepts.
func GroupTable(tree *concept.Tree, ids []concept.ID, column string, groups []*knowledge.Group) exchange.Table {
	table := exchange.Table{Title: "Concepts by " + column, Columns: []string{"concept", "value", "confirmed", "suggested", "of", "share"}}
	for _, id := range ids {
		path := tree.Path(id)
		for _, group := range groups {
			holders := group.Holders(id)
			table.Rows = append(table.Rows, []any{
				path, group.Value, holders.Confirmed, holders.Suggested, group.Documents, math.Round(1000*group.Share(id)) / 1000,
			})
		}
	}
	return table
}
