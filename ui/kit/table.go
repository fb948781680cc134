package kit

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
)

// Table is a List of rows of type T in columns, which the expert can filter, sort, mark and export.
// Set the exported fields once, call Sync from the screen's Sync, and add Actions to the screen's.
//
// Key, Match and a column's Text and Value also run in the background: they must read only the row.
type Table[T any] struct {
	List
	Columns []Column[T]
	// Fields, if set, is the listing that a command prints for such rows. The table exports it, and
	// its columns take their contents from it.
	Fields listing.Fields[T]
	// Key tells a row from all others, so that the cursor and marks stay with it when rows change.
	Key func(T) string
	// Match replaces the usual filter; see Matches.
	Match func(row T, filter string) bool
	// Place, if set, is the setting in which the cursor's row is kept for the next opening.
	Place string
	// Headless leaves out the line of column titles.
	Headless bool

	host     *Host
	corpus   *corpus.Corpus
	order    order
	asked    arrangement[T]
	arranged QueryFor[arrangement[T], arranged[T]]
	rows     []T
	total    int
	marked   map[string]markedRow[T]
	wanted   string // the key that the cursor should go to
	placed   string
	restored bool
}

// Column is one column of a Table.
type Column[T any] struct {
	Title string
	// Field names the one of the table's Fields that gives Text and Value.
	Field string
	Width int // 0 shares what is left
	// From hides the column while the table is narrower than this. It still filters, sorts and exports.
	From int
	// Text is the cell as text. With Value it only formats the number; whole numbers need no Text.
	Text func(T) string
	// Value makes the column numeric: set right, sorted downwards, and filtered as in "count>10".
	Value func(T) float64
	// Compare, if set, sorts the column in place of its Text or Value.
	Compare func(a, b T) int
	// Draw, if set, draws the cell. A column with Draw alone, such as a bar, is not sorted or exported.
	Draw  func(Canvas, T)
	Style Style
}

type order struct {
	filter   string
	column   int // counting from 1; 0 is the order given
	reversed bool
}

// arrangement identifies rows by their slice, so rows that differ must come in a new one.
type arrangement[T any] struct {
	first *T
	count int
	order order
}

type arranged[T any] struct {
	rows   []T
	total  int
	places map[string]int          // in rows, of the keys that the cursor was on or should go to
	marked map[string]markedRow[T] // the marked rows that still exist, filtered out or not
}

type markedRow[T any] struct {
	row   T
	place int
}

// smallTable is the most rows that are arranged on the screen's goroutine.
const smallTable = 2000

// Sync gives the table its rows, which it never changes. A new slice means new rows.
func (t *Table[T]) Sync(h *Host, rows []T) {
	if t.host == nil {
		t.bindFields()
	}
	t.host = h
	if t.corpus != h.State.Corpus {
		t.corpus, t.rows, t.marked, t.asked = h.State.Corpus, nil, nil, arrangement[T]{}
		t.wanted = cmp.Or(t.wanted, t.placed)
		t.SetCount(0)
	}
	if !t.restored && t.Place != "" {
		t.wanted, t.restored = cmp.Or(t.wanted, t.place().Of(h.State)), true
	}
	key := arrangement[T]{count: len(rows), order: t.order}
	if len(rows) > 0 {
		key.first = &rows[0]
	}
	if key != t.asked {
		t.arrange(key, rows)
	}
	if row, ok := t.Selected(); ok && t.wanted == "" && t.Key(row) != t.placed {
		t.placed = t.Key(row)
		if t.Place != "" {
			t.place().Set(h.Workspace, t.placed)
		}
	}
}

func (t *Table[T]) bindFields() {
	for i, column := range t.Columns {
		if column.Field != "" {
			field := t.Fields.Named(column.Field)
			t.Columns[i].Text, t.Columns[i].Value = field.Text, field.Number
		}
	}
}

func (t *Table[T]) place() workspace.Setting[string] {
	return workspace.Setting[string]{Name: "row." + t.Place}
}

func (t *Table[T]) arrange(key arrangement[T], rows []T) {
	sought, marked := []string{t.wanted, t.cursorKey()}, slices.Collect(maps.Keys(t.marked))
	arranger := arranger[T]{t.Columns, t.Key, t.Match, t.order}
	if len(rows) <= smallTable {
		t.arranged.Reset()
		t.show(key, arranger.arrange(rows, sought, marked))
		return
	}
	t.arranged.Need(t.host, func(*pipeline.Run, arrangement[T]) (arranged[T], error) {
		return arranger.arrange(rows, sought, marked), nil
	}, key)
	if t.arranged.Fresh() {
		t.show(key, t.arranged.Value)
		t.arranged.Reset()
	}
}

// cursorKey is "" at the top, where the cursor stays whatever row comes first.
func (t *Table[T]) cursorKey() string {
	if row, ok := t.Selected(); ok && t.Cursor > 0 {
		return t.Key(row)
	}
	return ""
}

func (t *Table[T]) show(key arrangement[T], result arranged[T]) {
	reordered := key.order != t.asked.order
	if place, ok := result.places[cmp.Or(t.wanted, t.cursorKey())]; ok &&
		(t.wanted != "" || !reordered || key.order == order{}) {
		t.Cursor = place
	} else if reordered {
		t.Cursor = 0
	}
	if len(result.rows) > 0 {
		t.wanted = ""
	}
	for marked := range t.marked {
		if row, ok := result.marked[marked]; ok {
			t.marked[marked] = row
		} else {
			delete(t.marked, marked)
		}
	}
	t.asked, t.rows, t.total = key, result.rows, result.total
	t.SetCount(len(t.rows))
}

// Select puts the cursor on the row with a key, as of the next Sync.
func (t *Table[T]) Select(key string) {
	t.wanted, t.asked.count = key, -1
	t.arranged.Reset()
}

// Rows is the rows as filtered and sorted.
func (t *Table[T]) Rows() []T { return t.rows }

// Selected is the row under the cursor.
func (t *Table[T]) Selected() (row T, ok bool) {
	if t.Cursor >= len(t.rows) {
		return row, false
	}
	return t.rows[t.Cursor], true
}

// NeedsRow is the Unavailable of an action on the selected row.
func (t *Table[T]) NeedsRow() string {
	if len(t.rows) == 0 {
		return "there is no row here"
	}
	return ""
}

// Chosen is the marked rows in order or, with none marked, the selected one.
func (t *Table[T]) Chosen() []T {
	var rows []T
	byPlace := func(a, b string) int { return cmp.Or(t.marked[a].place-t.marked[b].place, cmp.Compare(a, b)) }
	for _, key := range slices.SortedFunc(maps.Keys(t.marked), byPlace) {
		rows = append(rows, t.marked[key].row)
	}
	if row, ok := t.Selected(); ok && rows == nil {
		return []T{row}
	}
	return rows
}

// HasMarks reports whether any row is marked.
func (t *Table[T]) HasMarks() bool { return len(t.marked) > 0 }

// Unmark clears the marks.
func (t *Table[T]) Unmark() { t.marked = nil }

// Filter is what the expert has filtered by.
func (t *Table[T]) Filter() string { return t.order.filter }

// SetFilter changes the filter.
func (t *Table[T]) SetFilter(filter string) { t.order.filter = strings.TrimSpace(filter) }

// Note says where the cursor is and how the rows are filtered and marked, for the pane's bottom edge.
func (t *Table[T]) Note() string {
	var parts []string
	if len(t.rows) > 0 {
		parts = append(parts, say.Number(t.Cursor+1)+" of "+say.Number(len(t.rows)))
	}
	if t.order.filter != "" {
		parts = append(parts, "/"+t.order.filter)
	}
	if len(t.marked) > 0 {
		parts = append(parts, say.Number(len(t.marked))+" marked")
	}
	return strings.Join(parts, " · ")
}

// Listing is what a Lister returns for this table.
func (t *Table[T]) Listing() func() exchange.Table {
	rows, columns, fields := t.rows, t.Columns, t.Fields
	if fields != nil {
		return func() exchange.Table { return fields.Table(rows) }
	}
	return func() exchange.Table { return tabulate(columns, rows) }
}

// Selection is what a Copier returns for this table: the chosen rows, with tabs between their cells.
func (t *Table[T]) Selection() string {
	var lines []string
	for _, row := range t.Chosen() {
		var cells []string
		for _, column := range t.Columns {
			if column.hasData() {
				cells = append(cells, column.text(row))
			}
		}
		lines = append(lines, strings.Join(cells, "\t"))
	}
	return strings.Join(lines, "\n")
}

// FilterActions are the keys that filter the table.
func (t *Table[T]) FilterActions() []Action {
	return []Action{
		{Key: keys.Filter, Hint: "filter", Help: "Filter the list by words, or by a number as in count>10", Do: func() {
			before := t.order.filter
			t.host.Ask(&Prompt{Title: "/", Inline: true, Change: t.SetFilter, Cancel: func() { t.SetFilter(before) }})
		}},
		{
			Key: keys.Back, Help: "Clear the filter", Do: func() { t.SetFilter("") },
			Unavailable: Unless(func() bool { return t.order.filter != "" }, "the list is not filtered"),
		},
	}
}

// SortActions are the keys that sort the table.
func (t *Table[T]) SortActions() []Action {
	next := func() {
		t.order.reversed = false
		for t.order.column = (t.order.column + 1) % (len(t.Columns) + 1); t.order.column > 0 &&
			!t.Columns[t.order.column-1].hasData(); {
			t.order.column = (t.order.column + 1) % (len(t.Columns) + 1)
		}
		if t.order.column == 0 {
			t.host.Say("in the usual order")
		} else {
			t.host.Say("sorted by " + strings.ToLower(t.Columns[t.order.column-1].Title))
		}
	}
	return []Action{
		{Key: keys.Sort, Hint: "sort", Help: "Sort by the next column", Do: next},
		{Key: keys.Reverse, Help: "Reverse the order", Do: func() { t.order.reversed = !t.order.reversed }},
	}
}

// MarkActions are the keys that mark rows for Chosen.
func (t *Table[T]) MarkActions() []Action {
	toggle := func() {
		row := t.rows[t.Cursor]
		if _, marked := t.marked[t.Key(row)]; marked {
			delete(t.marked, t.Key(row))
		} else {
			if t.marked == nil {
				t.marked = map[string]markedRow[T]{}
			}
			t.marked[t.Key(row)] = markedRow[T]{row, t.Cursor}
		}
		t.Move(1)
	}
	return []Action{
		{Key: keys.Mark, Hint: "mark", Help: "Mark or unmark the row", Unavailable: t.NeedsRow, Do: toggle},
		// The filter goes first, so that marks can be gathered under one filter after another.
		{
			Key: keys.Back, Help: "Clear the marks", Do: t.Unmark,
			Unavailable: Unless(func() bool { return len(t.marked) > 0 && t.order.filter == "" },
				"no row is marked, or the list is filtered"),
		},
	}
}
