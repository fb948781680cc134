package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// ColumnError says that the column of text is not clear, or is not the one named.
type ColumnError struct {
	Missing string   // the name given, if any
	Columns []Column // those that could be the text, likeliest first
}

// Column is a column that could be the text.
type Column struct {
	Name     string
	Question string   // its wording in a survey, where its name is only a code
	Words    float64  // in an average cell that is filled
	Filled   float64  // the share of rows
	Samples  []string // its first few values

	index            int
	values, distinct int  // in the sample
	isList           bool // of references, say, or data, and not of sentences
}

func (e *ColumnError) Error() string {
	var names []string
	for _, column := range e.Columns {
		name := quoted([]string{column.Name})
		if column.Question != "" {
			name += " (" + column.Question + ")"
		}
		names = append(names, name)
	}
	list := strings.Join(names, ", ")
	switch {
	case e.Missing != "":
		return fmt.Sprintf("has no column %q: give --text-column one of %s", e.Missing, list)
	case len(names) == 1:
		return "has no column of prose: to read its single words, give --text-column " + list
	}
	return "several columns could be the text: give --text-column for one or more of " + list
}

const (
	textName   = "text" // a column so named needs no second look
	proseWords = 4      // the fewest words that are more than a name or a label
	// sentenceWords is the fewest that are prose even beside a far longer column. Addresses and
	// the names of firms stay below it; titles and short answers reach it.
	sentenceWords = 7
	columnSample  = 2000 // rows
)

// textColumns finds the named columns, or else the one that is clearly the text.
func (t Table) textColumns(names []string, docColumn int) ([]int, error) {
	var found []int
	missing := ""
	for _, name := range names {
		switch column := t.Column(name); {
		case column < 0:
			missing = cmp.Or(missing, name)
		case !slices.Contains(found, column):
			found = append(found, column)
		}
	}
	if missing == "" && found != nil {
		return found, nil
	}
	columns := slices.DeleteFunc(t.wordyColumns(), func(c Column) bool { return c.index == docColumn })
	switch {
	case len(columns) == 0:
		return nil, errors.New("has no column of text")
	case missing != "":
		return nil, &ColumnError{Missing: missing, Columns: columns}
	}
	columns = proseAmong(columns)
	for _, column := range columns {
		alone := len(columns) == 1 && (column.Words > 1.5 || len(t.Columns) == 1)
		if alone || strings.EqualFold(column.Name, textName) {
			return []int{column.index}, nil
		}
	}
	return nil, &ColumnError{Columns: columns}
}

// Choices lists every column that holds words, as a question would.
func (t Table) Choices() *ColumnError { return &ColumnError{Columns: t.wordyColumns()} }

// proseAmong drops the columns of names and labels.
func proseAmong(columns []Column) []Column {
	const clearly = 5 // times
	best := slices.MaxFunc(columns, func(a, b Column) int { return cmp.Compare(a.Words*a.Filled, b.Words*b.Filled) })
	return slices.DeleteFunc(columns, func(c Column) bool {
		repeats := clearly*c.distinct < best.distinct && 2*c.distinct <= c.values
		outweighed := c.Words < sentenceWords && clearly*c.Words < best.Words*best.Filled
		brief := outweighed || c.Words < proseWords && 2*c.Words <= best.Words
		return repeats || brief && !strings.EqualFold(c.Name, textName)
	})
}

// wordyColumns describes the columns that hold words, those likeliest to be the text first.
func (t Table) wordyColumns() []Column {
	var columns []Column
	for index := range t.Columns {
		if column := t.describe(index); column.Words > 0 {
			columns = append(columns, column)
		}
	}
	weight := func(c Column) float64 {
		if c.isList {
			return min(c.Words, 1) * c.Filled
		}
		return c.Words * c.Filled
	}
	slices.SortStableFunc(columns, func(a, b Column) int { return cmp.Compare(weight(b), weight(a)) })
	return columns
}

func (t Table) describe(index int) Column {
	const shown, longestShown = 8, 1000
	column := Column{Name: t.Columns[index], Question: Cell(t.questions, index), index: index}
	seen, rows, total, marks := map[string]bool{}, 0, 0, 0
	for _, row := range work.Spaced(len(t.Rows), columnSample) {
		rows++
		cell := Cell(t.Rows[row], index)
		if cell == "" || t.origin(row).isCopy(index) {
			continue
		}
		if !seen[cell] && len(column.Samples) < shown {
			sample, _ := plainCell(strings.ToValidUTF8(cell[:min(len(cell), longestShown)], ""))
			column.Samples = append(column.Samples, corpus.Clean(sample))
		}
		seen[cell] = true
		column.values++
		total += words(cell)
		marks += strings.Count(cell, ";") + strings.Count(cell, ".,") + strings.Count(cell, `":`)
	}
	if column.values > 0 {
		column.Words, column.Filled = float64(total)/float64(column.values), float64(column.values)/float64(rows)
	}
	// Prose has one of these marks in a hundred words or so; a list of authors or references, one in ten.
	column.distinct, column.isList = len(seen), 20*marks > total && marks > 2*column.values
	return column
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
