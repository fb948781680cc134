// Package table reads CSV, TSV, XLSX and JSON Lines, and makes documents of their rows.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
)

// Table is named columns and rows that are not empty. A row may be shorter than the header.
type Table struct {
	Columns []string
	Rows    [][]string
	Note    string // what was left out or assumed
}

var errNoRows = errors.New("has no rows")

// Column finds a column whatever the letter case of its name, or returns -1.
func (t Table) Column(name string) int {
	if name = corpus.Clean(name); name == "" {
		return -1
	}
	if exact := slices.Index(t.Columns, name); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(t.Columns, func(column string) bool { return strings.EqualFold(column, name) })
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

// fromGrid makes a table of cells as a spreadsheet holds them, perhaps with titles above the header.
// Known is the name of a column that the header is expected to have, or "".
func fromGrid(grid [][]string, known string) (Table, error) {
	grid = slices.DeleteFunc(grid, func(row []string) bool { return filled(row) == 0 })
	if len(grid) == 0 {
		return Table{}, errNoRows
	}
	at, named := headerRow(grid, known)
	header := grid[at]
	t := Table{Rows: grid[at+1:]}
	if !named && isData(header, t.Rows) {
		t.Rows, t.Note, header = grid, "no header", nil
	}
	// Tables that were pasted together repeat their header.
	t.Rows = slices.DeleteFunc(t.Rows, func(row []string) bool { return slices.Equal(row, header) })
	if len(t.Rows) == 0 {
		return Table{}, errNoRows
	}
	width := len(header)
	for _, row := range t.Rows {
		width = max(width, len(row))
	}
	taken := map[string]bool{}
	for column := range width {
		name := corpus.Clean(Cell(header, column))
		if name == "" {
			name = fmt.Sprintf("column %d", column+1)
		} else if taken[strings.ToLower(name)] {
			name = fmt.Sprintf("%s %d", name, column+1)
		}
		taken[strings.ToLower(name)] = true
		t.Columns = append(t.Columns, name)
	}
	return t, nil
}

// headerRow finds the row that holds the known name, or else the first that is as full as most rows are.
func headerRow(grid [][]string, known string) (at int, named bool) {
	const mostTitles, sample = 20, 200
	var counts []int
	for _, row := range grid[:min(len(grid), sample)] {
		counts = append(counts, filled(row))
	}
	top := grid[:min(len(grid), mostTitles)]
	usual := slices.Sorted(slices.Values(counts))[max(len(counts)/2, (len(counts)-1)*3/4)]
	for at, row := range top {
		holds := func(name string) bool {
			return slices.ContainsFunc(row, func(cell string) bool { return strings.EqualFold(corpus.Clean(cell), name) })
		}
		if (known != "" && holds(known) || usual == 1 && holds(textName)) && counts[at] >= min(2, usual) {
			return at, true
		}
	}
	for at, row := range top {
		// A column of row numbers often has no name.
		unnamedFirst := Cell(row, 0) == "" && at+1 < len(grid) && isNumber(Cell(grid[at+1], 0))
		if counts[at] >= usual || unnamedFirst && counts[at] == usual-1 {
			return at, false
		}
		// So may a column of remarks: a title is narrower than this.
		if counts[at] > 2 && 3*counts[at] >= 2*usual {
			return at, false
		}
	}
	return 0, false
}

// isData reports whether the row in the header's place is really the first of the data.
func isData(row []string, rest [][]string) bool {
	if len(row) == 1 {
		return words(row[0]) >= proseWords
	}
	return isNumber(Cell(row, 0)) && (len(rest) == 0 || isNumber(Cell(rest[0], 0)))
}

// isNumber covers dates and amounts too.
func isNumber(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !strings.ContainsFunc(cell, unicode.IsLetter)
}
