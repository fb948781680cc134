package exchange

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Table is a list on its way to a spreadsheet.
//
// A cell is a string, an integer or a float64, a bool, a []string, or nil for an empty one.
// Numbers stay numbers in the spreadsheet, and text never runs as a formula.
type Table struct {
	Title   string // names the sheet of a workbook
	Columns []string
	Rows    [][]any
}

// CellText spells a cell as plain text.
func CellText(cell any) string {
	switch value := cell.(type) {
	case nil:
		return ""
	case string:
		return value
	case []string:
		return strings.Join(value, "; ")
	case int:
		return strconv.Itoa(value)
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return fmt.Sprint(cell)
}

// WriteCSV writes the table as a file for a spreadsheet. Text beyond ASCII brings a byte order
// mark, without which Excel would read it in a legacy encoding.
func (t Table) WriteCSV(w io.Writer) error {
	if !t.isASCII() {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	return t.WriteBareCSV(w, true)
}

// WriteBareCSV writes the table for a script, which would take a byte order mark for part of the header.
func (t Table) WriteBareCSV(w io.Writer, header bool) error {
	out, record := csv.NewWriter(w), make([]string, 0, len(t.Columns))
	for _, column := range t.Columns {
		record = append(record, defuse(column))
	}
	if header {
		_ = out.Write(record) // a failure sticks, and Error gives it
	}
	for _, row := range t.Rows {
		record = record[:0]
		for _, cell := range row {
			text := CellText(cell)
			if !isNumber(cell) {
				text = defuse(text)
			}
			record = append(record, text)
		}
		_ = out.Write(record)
	}
	out.Flush()
	return out.Error()
}

const byteOrderMark = "\uFEFF"

func (t Table) isASCII() bool {
	beyondASCII := func(text string) bool {
		return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
	}
	return !slices.ContainsFunc(t.Columns, beyondASCII) && !slices.ContainsFunc(t.Rows, func(row []any) bool {
		return slices.ContainsFunc(row, func(cell any) bool { return !isNumber(cell) && beyondASCII(CellText(cell)) })
	})
}

// isNumber goes by exclusion, so that named integer types such as corpus.ID count.
func isNumber(cell any) bool {
	switch cell.(type) {
	case nil, string, []string, bool, Rich:
		return false
	case int:
		return true
	}
	number, err := strconv.ParseFloat(CellText(cell), 64)
	return err == nil && number-number == 0 // finite
}

// defuse puts an apostrophe before text that a spreadsheet would run. That includes text after a
// semicolon or a tab, where a spreadsheet set up for other separators starts a new cell.
func defuse(text string) string {
	if startsFormula(text) {
		text = "'" + text
	}
	var safe strings.Builder
	for {
		at := strings.IndexAny(text, ";\t\n") + 1
		if at == 0 || at == len(text) {
			break
		}
		safe.WriteString(text[:at])
		text = text[at:]
		if strings.IndexByte(formulaSigns, text[0]) >= 0 {
			safe.WriteByte('\'')
		}
	}
	if safe.Len() == 0 {
		return text
	}
	return safe.String() + text
}

// undefuse takes away the apostrophes that defuse adds to clean text.
func undefuse(text string) string {
	if rest, ok := strings.CutPrefix(text, "'"); ok && startsFormula(rest) {
		text = rest
	}
	for _, sign := range formulaSigns {
		text = strings.ReplaceAll(text, ";'"+string(sign), ";"+string(sign))
	}
	return text
}

const formulaSigns = "=+-@"

// startsFormula looks past leading space, which some spreadsheets trim, and knows the full-width
// signs that East Asian editions accept.
func startsFormula(text string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(text, unicode.IsSpace))
	return strings.ContainsRune(formulaSigns+"＝＋－＠", first)
}
