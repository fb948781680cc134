// Package table reads CSV, TSV, XLSX and JSON, and makes documents of their rows.
package table

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
)

// Table is named columns and rows that are not empty. A row may be shorter than the header.
type Table struct {
	Columns []string
	Rows    [][]string
	Note    string // what was assumed
	LeftOut omit.List

	// Text names the columns that hold the text, where the format settles that.
	Text []string
	// TextField names the field that says which of several columns a paragraph is from, if not QuestionField.
	TextField string

	questions []string // by column: the wording of a survey's question, where the header is only its code
	origins   []origin // by row; nil in a Table that was not read from a file
	nested    string   // what starts the names of the columns from a list of objects inside each JSON row
	lists     []string // the JSON keys that lead to the rows
	chat      bool     // the rows are messages
}

// The fields that tables add.
const (
	QuestionField = "question" // of a paragraph, where several columns are text
	SheetField    = "sheet"    // of a row, where several sheets are read
)

// origin is what is known of a row beyond its cells.
type origin struct {
	line int32 // in its file or sheet, from 1
	// Rows with the same parent, from 1, are one document by their format.
	parent int32
	// copies are the columns whose values belong to a row above, as in a merged cell. Most rows have none.
	copies *[]int
}

func (o origin) isCopy(column int) bool { return o.copies != nil && slices.Contains(*o.copies, column) }

func (t Table) origin(row int) origin {
	if t.origins == nil {
		return origin{}
	}
	return t.origins[row]
}

var errNoRows = errors.New("has no rows")

// Column finds a column by its name in any letter case, or by the wording of its question. It
// returns -1 if there is none.
func (t Table) Column(name string) int {
	name = corpus.Clean(name)
	if name == "" {
		return -1
	}
	if exact := slices.Index(t.Columns, name); exact >= 0 {
		return exact
	}
	for _, column := range []int{indexFold(t.Columns, name), indexFold(t.Columns, t.nested+name)} {
		if column >= 0 {
			return column
		}
	}
	return indexFold(t.questions, name)
}

// question is what a column asks: its wording in a survey, or else its name.
func (t Table) question(column int) string {
	if wording := Cell(t.questions, column); wording != "" {
		return wording
	}
	return t.Columns[column]
}

func indexFold(names []string, name string) int {
	return slices.IndexFunc(names, func(each string) bool { return strings.EqualFold(each, name) })
}

// Cell returns a row's value in a column, without the space around it.
func Cell(row []string, column int) string {
	if column < 0 || column >= len(row) {
		return ""
	}
	return strings.TrimSpace(row[column])
}

func filled(row []string) int {
	count := 0
	for column := range row {
		if Cell(row, column) != "" {
			count++
		}
	}
	return count
}

// keepRows drops the rows that fail a test.
func (t *Table) keepRows(keep func(row []string) bool) {
	kept := 0
	for i, row := range t.Rows {
		if keep(row) {
			t.Rows[kept], t.origins[kept] = row, t.origins[i]
			kept++
		}
	}
	t.Rows, t.origins = t.Rows[:kept], t.origins[:kept]
}

// unusedName returns a name for a new column or field: the one wanted, with a number if that is taken.
func (t Table) unusedName(wanted string) string {
	name := wanted
	for n := 2; indexFold(t.Columns, name) >= 0; n++ {
		name = wanted + " " + strconv.Itoa(n)
	}
	return name
}

func quoted(names []string) string {
	list := make([]string, len(names))
	for i, name := range names {
		list[i] = strconv.Quote(name)
	}
	return strings.Join(list, ", ")
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}
