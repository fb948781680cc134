package listing

import (
	"maps"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/store/exchange"
)

// Records lists each document as its structure, its concepts, their values and its columns.
func Records(base *knowledge.Base, slotsOf func(concept.ID) []*knowledge.Slot) Fields[*knowledge.Document] {
	paths := map[concept.ID]string{}
	for c := range base.Tree.Walk(concept.Root) {
		paths[c.ID] = base.Tree.Path(c.ID)
	}
	listed := func(name string, of func(*knowledge.Document) []knowledge.Holding,
		wanted func(knowledge.Holding) bool) Field[*knowledge.Document] {
		return Value(name, func(d *knowledge.Document) any {
			var list []string
			for _, h := range of(d) {
				if wanted(h) {
					list = append(list, paths[h.Concept])
				}
			}
			return list
		})
	}
	return Fields[*knowledge.Document]{
		Text("doc", func(d *knowledge.Document) string { return d.Name }),
		Text("structure", func(d *knowledge.Document) string { return d.Structure }),
		listed("confirmed", (*knowledge.Document).Concepts, func(h knowledge.Holding) bool { return h.Confirmed > 0 }),
		listed("suggested", (*knowledge.Document).Concepts, func(h knowledge.Holding) bool { return h.Confirmed == 0 }),
		Value("slots", func(d *knowledge.Document) any {
			cells := namedCells{}
			for _, h := range d.Held() {
				for _, slot := range slotsOf(h.Concept) {
					if values := slot.Cell(d, base.Scope).Texts(); values != nil {
						cells[paths[h.Concept]+": "+slot.Label()] = values
					}
				}
			}
			return cells
		}),
		Value("columns", func(d *knowledge.Document) any { return FieldCells(d.Fields) }),
		listed("may_have", (*knowledge.Document).Possible, func(knowledge.Holding) bool { return true }),
	}
}

// FieldCells is one cell for all the columns of a row.
func FieldCells(fields []corpus.Field) any {
	cells := make(namedCells, len(fields))
	for _, field := range fields {
		cells[field.Name] = field.Value
	}
	return cells
}

// namedCells is an object in JSON, and name=value pairs elsewhere.
type namedCells map[string]any

func (n namedCells) String() string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(n)) {
		pairs = append(pairs, name+" = "+exchange.CellText(n[name]))
	}
	return strings.Join(pairs, " | ")
}

// Documents is the document-by-concept table of the documents in scope.
func Documents(r *pipeline.Run) (exchange.Table, error) {
	grid, err := NewGrid(r, false)
	if err != nil {
		return exchange.Table{}, err
	}
	return grid.Counted(grid.Documents), nil
}

// mostCells bounds the concepts' part of a document-by-concept table.
const mostCells = 50_000_000

// Counted is the grid in numbers, for statistics: each document's columns, its paragraphs in each concept with the
// confirmed apart from the suggested, and the values of the named slots. One that would pass mostCells has instead
// a row for each concept that a document has.
func (g Grid) Counted(documents []*knowledge.Document) exchange.Table {
	if len(documents)*2*g.Tree.Len() > mostCells {
		return holdingRows(g.Tree, documents)
	}
	fields := Fields[*knowledge.Document]{
		Text("doc", func(d *knowledge.Document) string { return d.Name }),
		Count("paragraphs", func(d *knowledge.Document) int { return d.End - d.Start }),
		Text("structure", func(d *knowledge.Document) string { return d.Structure }),
	}
	fields = append(fields, columnFields(g.Base, fields)...)
	for c := range g.Tree.Walk(concept.Root) {
		path := g.Tree.Path(c.ID)
		fields = append(fields,
			Count(path+" (confirmed)", func(d *knowledge.Document) int { return int(d.Holding(c.ID).Confirmed) }),
			Count(path+" (suggested)", func(d *knowledge.Document) int { return int(d.Holding(c.ID).Suggested) }))
		for _, slot := range g.Slots.Of(c.ID) {
			fields = append(fields, Value(path+": "+slot.Name, func(d *knowledge.Document) any {
				return slot.Cell(d, g.Scope).Texts()
			}))
		}
	}
	table := fields.Table(documents)
	table.Title = "Documents"
	return table
}

func holdingRows(tree *concept.Tree, documents []*knowledge.Document) exchange.Table {
	table := exchange.Table{Title: "Documents", Columns: []string{"doc", "concept", "confirmed", "suggested"}}
	for _, d := range documents {
		for _, holding := range d.Concepts() {
			table.Rows = append(table.Rows,
				[]any{d.Name, tree.Path(holding.Concept), int(holding.Confirmed), int(holding.Suggested)})
		}
	}
	return table
}
