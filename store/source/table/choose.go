package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
)

// ColumnError says that the column of text is not clear, or is not the one named.
type ColumnError struct {
	Missing string   // the name given, if any
	Columns []Column // those that could be the text, likeliest first
}

// Column is a column that could be the text.
type Column struct {
	Name    string
	Words   float64  // in an average row
	Samples []string // its first few values

	index, distinct int
}

func (e *ColumnError) Error() string {
	var names []string
	for _, column := range e.Columns {
		names = append(names, column.Name)
	}
	if e.Missing != "" {
		return fmt.Sprintf("has no column %q: give --text-column one of %s", e.Missing, quoted(names))
	}
	if len(names) == 1 {
		return "has no column of prose: to read its single words, give --text-column " + quoted(names)
	}
	return "several columns could be the text: give --text-column one of " + quoted(names)
}

const (
	textName   = "text" // a column so named needs no second look
	proseWords = 4      // the fewest words that are more than a name or a label
)

// textColumn finds the named column, or else the one that is clearly the text.
func (t Table) textColumn(name string, docColumn int) (int, error) {
	if column := t.Column(name); column >= 0 {
		return column, nil
	}
	columns := slices.DeleteFunc(t.wordyColumns(), func(c Column) bool { return c.index == docColumn })
	switch {
	case len(columns) == 0:
		return 0, errors.New("has no column of text")
	case name != "":
		return 0, &ColumnError{Missing: name, Columns: columns}
	}
	best := columns[0]
	columns = slices.DeleteFunc(columns, func(c Column) bool {
		isLabel := 5*c.distinct < best.distinct || c.Words < proseWords && 2*c.Words <= best.Words
		return isLabel || 5*c.Words < best.Words
	})
	for _, column := range columns {
		if len(columns) == 1 && (best.Words > 1.5 || len(t.Columns) == 1) || strings.EqualFold(column.Name, textName) {
			return column.index, nil
		}
	}
	return 0, &ColumnError{Columns: columns}
}

// wordyColumns describes the columns that hold words, the wordiest first.
func (t Table) wordyColumns() []Column {
	const sample, shown = 1000, 8
	step := 1 + len(t.Rows)/sample
	var columns []Column
	for index, name := range t.Columns {
		column, seen, rows := Column{Name: name, index: index}, map[string]bool{}, 0
		for i := 0; i < len(t.Rows); i += step {
			cell := Cell(t.Rows[i], index)
			rows++
			column.Words += float64(words(cell))
			if cell != "" && !seen[cell] && len(column.Samples) < shown {
				column.Samples = append(column.Samples, corpus.Clean(strings.ToValidUTF8(cell[:min(len(cell), 1000)], "")))
			}
			seen[cell] = true
		}
		if column.Words > 0 {
			column.Words, column.distinct = column.Words/float64(rows), len(seen)
			columns = append(columns, column)
		}
	}
	slices.SortStableFunc(columns, func(a, b Column) int { return cmp.Compare(b.Words, a.Words) })
	return columns
}

// words counts the words that hold a letter, with two characters of an unspaced script as one.
func words(text string) int {
	halves, counted := 0, false
	for _, r := range text {
		switch {
		case unicode.IsSpace(r):
			counted = false
		case corpus.Unspaced(r):
			halves++
		case !counted && unicode.IsLetter(r):
			halves, counted = halves+2, true
		}
	}
	return (halves + 1) / 2
}

func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = strconv.Quote(name)
	}
	return strings.Join(list, ", ")
}
