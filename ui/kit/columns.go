package kit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
)

func (c Column[T]) hasData() bool { return c.Text != nil || c.Value != nil }

func (c Column[T]) text(row T) string {
	if c.Text != nil {
		return c.Text(row)
	}
	return say.Number(int(c.Value(row)))
}

// Draw draws the table. Its row under the cursor is highlighted if it has the focus.
func (t *Table[T]) Draw(c Canvas, focused bool) {
	widths := t.widths(c.W - 3)
	cells := func(row Canvas, draw func(cell Canvas, i int)) {
		x := 1
		for i, width := range widths {
			if width > 0 {
				draw(row.Sub(x, 0, width, row.H), i)
				x += width + 1
			}
		}
	}
	if !t.Headless {
		var head Canvas
		head, c = c.SplitY(1)
		cells(head.Inset(1, 0), t.drawTitle)
	}
	if len(t.rows) == 0 && t.total > 0 {
		c.Notice("Nothing matches /"+t.order.filter, "Press esc to clear the filter.")
	}
	t.List.Draw(c, focused, func(area Canvas, i int) {
		row := t.rows[i]
		if len(t.marked) > 0 {
			if _, marked := t.marked[t.Key(row)]; marked {
				area.Put(0, 0, Warn, '●')
			}
		}
		cells(area, func(cell Canvas, i int) { t.Columns[i].draw(cell, row) })
	})
}

func (t *Table[T]) drawTitle(cell Canvas, i int) {
	column, style := t.Columns[i], Muted
	if t.order.column == i+1 {
		style = Accent | Underline
	}
	if column.Value != nil {
		cell.PrintRight(0, style, column.Title)
	} else {
		cell.Print(0, 0, style, column.Title)
	}
}

func (c Column[T]) draw(cell Canvas, row T) {
	switch {
	case c.Draw != nil:
		c.Draw(cell, row)
	case c.Value != nil:
		cell.PrintRight(0, c.Style, c.text(row))
	default:
		cell.Print(0, 0, c.Style, c.Text(row))
	}
}

// widths shares out a table's width; a hidden column gets none.
func (t *Table[T]) widths(total int) []int {
	left, sharers := total+1, 0
	for _, column := range t.Columns {
		if total >= column.From {
			left -= column.Width + 1
			if column.Width == 0 {
				sharers++
			}
		}
	}
	widths := make([]int, len(t.Columns))
	for i, column := range t.Columns {
		switch {
		case total < column.From:
		case column.Width > 0:
			widths[i] = column.Width
		default:
			widths[i] = max(0, left/sharers)
			left, sharers = left-widths[i], sharers-1
		}
	}
	return widths
}

func tabulate[T any](columns []Column[T], rows []T) exchange.Table {
	columns = slices.DeleteFunc(slices.Clone(columns), func(c Column[T]) bool { return !c.hasData() })
	var table exchange.Table
	for _, column := range columns {
		table.Columns = append(table.Columns, strings.ToLower(column.Title))
	}
	for _, row := range rows {
		cells := make([]any, len(columns))
		for i, column := range columns {
			if column.Value != nil {
				cells[i] = column.Value(row)
			} else {
				cells[i] = column.Text(row)
			}
		}
		table.Rows = append(table.Rows, cells)
	}
	return table
}

// arranger filters and sorts. It is a copy of what that takes from a Table, to use in the background.
type arranger[T any] struct {
	columns []Column[T]
	key     func(T) string
	match   func(T, string) bool
	order
}

func (a arranger[T]) arrange(rows []T, sought, marked []string) arranged[T] {
	result := arranged[T]{rows: rows, total: len(rows), marked: map[string]markedRow[T]{}}
	if a.order != (order{}) {
		result.rows = a.sorted(a.filtered(rows))
	}
	result.places = a.find(result.rows, sought)
	for key, place := range a.find(rows, marked) {
		result.marked[key] = markedRow[T]{rows[place], place}
	}
	return result
}

// find gives the places of the rows with some keys.
func (a arranger[T]) find(rows []T, keys []string) map[string]int {
	places, sought := map[string]int{}, map[string]bool{}
	for _, key := range keys {
		sought[key] = true
	}
	delete(sought, "")
	for place := 0; place < len(rows) && len(places) < len(sought); place++ {
		if key := a.key(rows[place]); sought[key] {
			places[key] = place
		}
	}
	return places
}

// filtered returns a new slice. A term of the filter is a test of a numeric column, such as
// count>10 or doc<3. The rest is a query, or plain words that must each stand in some column's text.
func (a arranger[T]) filtered(rows []T) []T {
	var tests []func(T) bool
	var words []string
	for _, term := range strings.Fields(a.filter) {
		if test := a.comparison(strings.ToLower(term)); test != nil {
			tests = append(tests, test)
		} else {
			words = append(words, term)
		}
	}
	filter := strings.Join(words, " ")
	if !query.IsPlain(filter) {
		words = []string{filter}
	}
	if a.match != nil && words != nil {
		tests, words = append(tests, func(row T) bool { return a.match(row, filter) }), nil
	}
	for _, word := range words {
		tests = append(tests, func(row T) bool {
			return slices.ContainsFunc(a.columns, func(c Column[T]) bool {
				return c.Value == nil && c.Text != nil && Matches(c.Text(row), word)
			})
		})
	}
	return slices.DeleteFunc(slices.Clone(rows), func(row T) bool {
		return slices.ContainsFunc(tests, func(test func(T) bool) bool { return !test(row) })
	})
}

// Matches reports whether a text passes a filter; see query.AsYouType.
func Matches(text, filter string) bool {
	parsed, ok := filters.Load(filter)
	if !ok {
		parsed = query.AsYouType(filter, nil)
		filters.Store(filter, parsed)
	}
	return parsed.(*query.Query).Matches(text)
}

// filters holds each filter that has been typed, read once for all the rows that it is tried on.
var filters sync.Map

func (a arranger[T]) comparison(term string) func(T) bool {
	at := strings.IndexAny(term, "<=>")
	if at < 1 {
		return nil
	}
	digits := strings.TrimLeft(term[at:], "<=>")
	signs := term[at : len(term)-len(digits)]
	limit, err := strconv.ParseFloat(strings.ReplaceAll(digits, ",", ""), 64)
	for _, column := range a.columns {
		if column.Value != nil && strings.HasPrefix(strings.ToLower(column.Title), term[:at]) &&
			(err == nil || digits == "") {
			// A test that is still being typed passes everything.
			return func(row T) bool {
				return digits == "" || strings.IndexByte(signs, "<=>"[cmp.Compare(column.Value(row), limit)+1]) >= 0
			}
		}
	}
	return nil
}

func (a arranger[T]) sorted(rows []T) []T {
	chosen := a.column > 0 && a.column <= len(a.columns)
	if chosen && a.columns[a.column-1].Compare != nil {
		slices.SortStableFunc(rows, a.columns[a.column-1].Compare)
	} else if chosen {
		type sortKey struct {
			value float64
			text  string
			place int
		}
		column, keys := a.columns[a.column-1], make([]sortKey, len(rows))
		for place, row := range rows {
			if column.Value != nil {
				keys[place] = sortKey{value: -column.Value(row), place: place}
			} else {
				keys[place] = sortKey{text: strings.ToLower(column.Text(row)), place: place}
			}
		}
		slices.SortFunc(keys, func(a, b sortKey) int {
			return cmp.Or(cmp.Compare(a.value, b.value), strings.Compare(a.text, b.text), a.place-b.place)
		})
		unsorted := slices.Clone(rows)
		for place, key := range keys {
			rows[place] = unsorted[key.place]
		}
	}
	if a.reversed {
		slices.Reverse(rows)
	}
	return rows
}
