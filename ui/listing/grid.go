package listing

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/value"
	"upwrite/analysis/work"
	"upwrite/store/exchange"
)

// Grid is the answer to hand over: documents down, concepts and named slots across, and in each cell the passage.
type Grid struct {
	*knowledge.Base
	Slots *knowledge.Slots
	// Unsure quotes the best guess where a document may have a concept.
	Unsure bool
}

// The size of a grid.
const (
	mostGridCells    = 5_000_000 // of concepts; spreadsheet programs crawl beyond this
	mostGridConcepts = 5000      // so that they fit in a sheet's columns beside their slots
	quotedParagraphs = 3         // in one cell
	quotedValues     = 20
)

// Concepts lists those that have a column: all, or if that makes too many cells, those nearest the top of the tree.
func (g Grid) Concepts() []concept.ID {
	ids := g.Tree.Below(concept.Root)
	room := max(1, min(mostGridConcepts, mostGridCells/max(1, len(g.Documents))))
	if len(ids) <= room {
		return ids
	}
	kept := map[concept.ID]bool{}
	for _, id := range work.Top(ids, room, func(a, b concept.ID) int {
		return len(g.Tree.Lineage(a)) - len(g.Tree.Lineage(b))
	}) {
		kept[id] = true
	}
	return slices.DeleteFunc(ids, func(id concept.ID) bool { return !kept[id] })
}

// Sheet lays out the grid for some documents.
func (g Grid) Sheet(ctx context.Context, documents []*knowledge.Document) (exchange.Sheet, error) {
	fields := g.fields()
	sheet := exchange.Sheet{Table: fields.Table(nil), Frozen: 1, Lines: 6}
	sheet.Title, sheet.Rows = "Grid", make([][]any, len(documents))
	if g.Corpus.Noun() != "paragraph" || g.Tree.Len() == 0 {
		sheet.Lines = 3
	}
	err := work.Each(ctx, len(documents), 16, func(_, lo, hi int) {
		copy(sheet.Rows[lo:], fields.Table(documents[lo:hi]).Rows)
	})
	return sheet, err
}

func (g Grid) fields() Fields[*knowledge.Document] {
	fields := Fields[*knowledge.Document]{Text("doc", func(d *knowledge.Document) string { return d.Name })}
	if g.Corpus.Noun() != "paragraph" {
		fields = append(fields, Text("text", func(d *knowledge.Document) string { return d.Text }))
	}
	shown := map[concept.ID]bool{}
	for _, id := range g.Concepts() {
		shown[id] = true
	}
	for c := range g.Tree.Walk(concept.Root) {
		path := g.Tree.Path(c.ID)
		if shown[c.ID] {
			fields = append(fields, Value(path, func(d *knowledge.Document) any { return g.conceptCell(d, c.ID) }))
		}
		for _, slot := range g.Slots.Of(c.ID) {
			fields = append(fields, g.slotFields(c.Name+": "+slot.Name, slot)...)
		}
	}
	return append(fields, columnFields(g.Base, fields)...)
}

// columnFields are the columns that the documents were read with, under titles that some other fields do not have.
func columnFields(base *knowledge.Base, others Fields[*knowledge.Document]) (fields Fields[*knowledge.Document]) {
	for _, name := range DocumentColumns(base) {
		title := name
		if slices.ContainsFunc(others, func(f Field[*knowledge.Document]) bool { return f.Name == name }) {
			title += " (column)"
		}
		fields = append(fields, Text(title, func(d *knowledge.Document) string { return d.Field(name) }))
	}
	return fields
}

// DocumentColumns names the columns that whole documents have.
func DocumentColumns(base *knowledge.Base) []string {
	varying := base.Corpus.ParagraphFieldNames()
	return slices.DeleteFunc(group.Names(base.Corpus), func(name string) bool {
		has := func(d *knowledge.Document) bool { return d.Field(name) != "" }
		return slices.Contains(varying, name) && !slices.ContainsFunc(base.Documents, has)
	})
}

var lacksCell any = exchange.Rich{Text: suggest.Lacks.String(), Tone: exchange.Absent}

func toneOf(h knowledge.Holding) exchange.Tone {
	switch {
	case h.How.Unread():
		return exchange.Accepted
	case h.Confirmed > 0:
		return exchange.Checked
	case h.Suggested > 0:
		return exchange.Guessed
	}
	return exchange.Doubtful
}

func (g Grid) conceptCell(d *knowledge.Document, id concept.ID) any {
	h := d.Holding(id)
	cell := exchange.Rich{Text: h.Mark(), Tone: toneOf(h)}
	switch {
	case h.Presence == suggest.Lacks:
		return lacksCell
	case h.Presence == suggest.MayHave && (!g.Unsure || h.First < 0):
		return cell
	case !h.Own && h.Presence == suggest.Has:
		cell.Text = strings.Join(g.Kinds(d, id), "\n") // which have columns of their own for their passages
		return cell
	}
	var lines []string
	for _, e := range g.Evidence(d, id, quotedParagraphs) {
		line := "[" + e.Mark() + "]"
		if h.Presence == suggest.MayHave {
			line = "[" + h.Mark() + "]"
		}
		// A row's whole text has a column of its own.
		if words := g.Words(e); words != d.Text || g.Corpus.Noun() == "paragraph" {
			line += " " + words
		}
		lines = append(lines, line)
	}
	if more := h.Paragraphs() - quotedParagraphs; more > 0 {
		lines = append(lines, "and "+say.Number(more)+" more on the sheet Passages")
	}
	cell.Text = strings.Join(lines, "\n")
	return cell
}

// slotFields are a slot's value, its length in days if it is a period, and whose word it is.
func (g Grid) slotFields(title string, slot *knowledge.Slot) Fields[*knowledge.Document] {
	fields := Fields[*knowledge.Document]{Value(title, func(d *knowledge.Document) any {
		cell := slot.Cell(d, g.Scope)
		if !cell.Held {
			return nil
		}
		return valueCell(cell)
	})}
	if slices.ContainsFunc(slot.Values, func(v *knowledge.Value) bool { return v.Kind == value.Period }) {
		fields = append(fields, Value(title+", in days", func(d *knowledge.Document) any {
			if values := slot.Cell(d, g.Scope).Values; len(values) == 1 && values[0].Kind == value.Period {
				return Thousandths(values[0].Size)
			}
			return nil
		}))
	}
	return append(fields, Text(title+", status", func(d *knowledge.Document) string {
		return slot.Cell(d, g.Scope).Weakest.Status()
	}))
}

// valueCell stores a single number, sum, share or date as a number that looks like its text.
func valueCell(c knowledge.Cell) exchange.Rich {
	cell := exchange.Rich{Text: c.Text(quotedValues), Tone: exchange.Guessed}
	switch {
	case c.Weakest.Given:
		cell.Tone = exchange.Checked
	case c.Weakest.Unsure():
		cell.Tone = exchange.Doubtful
	case c.Values == nil:
		cell.Tone = exchange.Absent
	}
	if len(c.Values) == 1 {
		cell.Number, cell.Format = sheetNumber(c.Values[0].Value)
	}
	return cell
}

// sheetNumber gives no format for what a number would misstate, such as "007" or a date that can be read two ways.
func sheetNumber(v value.Value) (number float64, format string) {
	const exactDigits = 15
	plain := exchange.CellText(v.Size)
	_, fraction, _ := strings.Cut(plain, ".")
	decimals := strings.TrimSuffix("."+strings.Repeat("0", len(fraction)), ".")
	switch {
	case !v.Respelt || len(plain) > exactDigits:
	case v.Kind == value.Number && v.Text == plain:
		return v.Size, "0" + decimals
	case v.Kind == value.Percent:
		return v.Size / 100, "0" + decimals + "%"
	case v.Kind == value.Money:
		return v.Size, fmt.Sprintf(`"%s"#,##0%s`, v.Unit, cmp.Or(map[int]string{1: ".00"}[len(fraction)], decimals))
	case v.Kind == value.Measure:
		return v.Size, fmt.Sprintf(`0%s" %s"`, decimals, v.Unit)
	case v.Kind == value.Date:
		// Spreadsheets count days from here, and disagree about those before March 1900.
		epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
		day, err := time.Parse(time.DateOnly, v.Text)
		if err == nil && day.Year() > 1900 {
			const secondsInDay = 24 * 60 * 60
			return float64((day.Unix() - epoch.Unix()) / secondsInDay), "yyyy-mm-dd"
		}
	}
	return 0, ""
}
