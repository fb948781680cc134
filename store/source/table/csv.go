package table

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"upwrite/store/source/prose"
)

// ReadCSV reads values separated by commas, semicolons, tabs or bars. Known is the name of a column
// that the header is expected to have, or "".
func ReadCSV(text, known string) (Table, error) {
	var separator rune
	// Excel's way to state the separator.
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == len("sep=;") && strings.HasPrefix(first, "sep=") {
		text, separator = "\n"+rest, rune(first[len(first)-1])
	} else {
		separator = findSeparator(text)
	}
	grid, err := newCSVReader(text, separator, false).ReadAll()
	switch {
	case err != nil && (separator == '\t' || separator == noSeparator):
		// These are often written with no quoting at all, so a quotation mark is just text.
		grid, err = nil, nil
		for line := range strings.SplitSeq(text, "\n") {
			grid = append(grid, strings.Split(line, string(separator)))
		}
	case errors.Is(err, csv.ErrBareQuote):
		grid, err = newCSVReader(text, separator, true).ReadAll()
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return Table{}, fmt.Errorf(`line %d has a quotation mark that is not closed or not doubled (write "" for " inside a value)`, bad.StartLine)
	} else if err != nil {
		return Table{}, err
	}
	grid = slices.DeleteFunc(grid, func(row []string) bool { return filled(row) == 0 })
	if err := checkWidths(grid, known, separator); err != nil {
		return Table{}, err
	}
	return fromGrid(grid, known)
}

// checkWidths refuses a row that spills past the header, since its text would be cut short unseen.
func checkWidths(grid [][]string, known string, separator rune) error {
	if len(grid) == 0 {
		return nil
	}
	at, _ := headerRow(grid, known)
	width := len(grid[at])
	for i, row := range grid[at+1:] {
		if len(row) > width && filled(row[width:]) > 0 {
			return fmt.Errorf("row %d has %d values but the header has %d: put values that hold %q in quotation marks", i+1, len(row), width, separator)
		}
	}
	return nil
}

func newCSVReader(text string, separator rune, lazy bool) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, lazy
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// noSeparator, the unit separator of ASCII, reads a file as one column.
const noSeparator = '\x1f'

// findSeparator picks the separator that gives the most rows the same number of values.
func findSeparator(text string) rune {
	const sample = 200
	best, bestShare := noSeparator, 0.5
	firstLine, _, _ := strings.Cut(text, "\n")
	for _, separator := range "\t;,|" {
		reader := newCSVReader(text[:min(len(text), 1<<20)], separator, true)
		var widths []int
		rowsOf := map[int]int{}
		for len(widths) < sample {
			row, err := reader.Read()
			if errors.Is(err, io.EOF) {
				break
			}
			widths = append(widths, len(row))
			rowsOf[len(row)]++
		}
		// Rows of one value before the first wider row may be titles.
		header := slices.IndexFunc(widths, func(width int) bool { return width > 1 })
		if header < 0 || isOneColumn(text, separator, header > 0) {
			continue
		}
		most := 0
		for width, rows := range rowsOf {
			if width > 1 {
				most = max(most, rows)
			}
		}
		share := float64(most) / float64(len(widths)-min(header, most-1))
		if header == 0 && !isSentence(firstLine, separator) {
			share += 0.5 // a header that is plainly split outweighs ragged rows
		}
		if share > bestShare {
			best, bestShare = separator, share
		}
	}
	return best
}

// isOneColumn reports whether the first line that holds the separator uses it as punctuation.
func isOneColumn(text string, separator rune, belowFirst bool) bool {
	at := strings.IndexRune(text, separator)
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
	return isSentence(line, separator) && (belowFirst || prose.EndsSentence(line))
}

// isSentence tells "Well, it broke again." from "id, text".
func isSentence(line string, separator rune) bool {
	spaced := strings.Count(line, string(separator)+" ")
	return separator != '\t' && spaced == strings.Count(line, string(separator)) && words(line) > 2*(spaced+1)
}
