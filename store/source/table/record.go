package table

import (
	"strings"
)

// records reads separated values by RFC 4180, and mends the quotation marks that it can.
//
// Package encoding/csv either refuses an inch mark or, with lazy quotes, lets one swallow the rows
// below it, and cannot say which records it had to mend. Its cells are copies, too; these are not.
type records struct {
	text      string // what is left, with \n for line ends
	separator byte
	line      int // of the next record, from 1

	record
}

// record is one row as it was written.
type record struct {
	cells []string
	raw   string
	start int // its first line

	unclosed bool // a cell opens with a quotation mark that nothing closes, and was read as it stands
	mended   bool // a cell has quotation marks that should have been doubled
	doubled  bool // a cell has quotation marks that were
}

func newRecords(text string, separator byte) *records {
	return &records{text: text, separator: separator, line: 1}
}

// next reads a record, whose cells are good until the next call.
func (r *records) next() bool {
	if r.text == "" {
		return false
	}
	r.record = record{cells: r.cells[:0], start: r.line}
	all := r.text
	lineLeft := -1 // the length of the text from the end of the line in hand, which is looked for once
	for more := true; more; {
		if lineLeft < 0 || lineLeft > len(r.text) {
			lineLeft = len(r.text) - until(r.text, '\n')
		}
		cell, length := r.cell(r.text, len(r.text)-lineLeft)
		r.cells = append(r.cells, cell)
		more = length < len(r.text) && r.text[length] == r.separator
		r.text = r.text[min(length+1, len(r.text)):]
	}
	r.raw = strings.TrimSuffix(all[:len(all)-len(r.text)], "\n")
	r.line += 1 + strings.Count(r.raw, "\n")
	return true
}

// until measures a text up to a byte, or all of it.
func until(text string, stop byte) int {
	if at := strings.IndexByte(text, stop); at >= 0 {
		return at
	}
	return len(text)
}

// cell reads the value that starts a text whose first line has a length, and measures what it took.
func (r *records) cell(text string, lineLength int) (value string, length int) {
	line := text[:lineLength]
	open := len(line) - len(strings.TrimLeft(line, " "))
	if open == len(line) || line[open] != '"' {
		length = until(line, r.separator)
		return line[:length], length
	}
	closing, doubled := closingQuote(text, open)
	if end, ok := r.endsCell(text, closing); ok {
		value = text[open+1 : closing]
		if doubled {
			value, r.doubled = strings.ReplaceAll(value, `""`, `"`), true
		}
		return value, end
	}
	if closing >= len(line) {
		r.unclosed = true
		length = until(line, r.separator)
		return line[:length], length
	}
	r.mended = true
	if value, length, ok := r.undoubled(line, open); ok {
		return value, length
	}
	// The value only starts with a quotation, as in: "Urgent" said the caller.
	length = closing + until(line[closing:], r.separator)
	return line[:length], length
}

// closingQuote finds the first quotation mark after open that is not doubled, or returns the text's length.
func closingQuote(text string, open int) (at int, doubled bool) {
	for at = open + 1; ; at += 2 {
		at += until(text[at:], '"')
		if !strings.HasPrefix(text[at:], `""`) {
			return at, doubled
		}
		doubled = true
	}
}

// endsCell reports whether only spaces follow a quotation mark in its cell, and where the cell ends.
func (r *records) endsCell(text string, quote int) (end int, ok bool) {
	if quote == len(text) {
		return 0, false
	}
	end = len(text) - len(strings.TrimLeft(text[quote+1:], " "))
	return end, end == len(text) || text[end] == r.separator || text[end] == '\n'
}

// undoubled reads a quoted value whose own quotation marks are in pairs, or follow a backslash or a digit.
func (r *records) undoubled(line string, open int) (value string, length int, ok bool) {
	inner := 0
	for at := open + 1; ; at++ {
		at += until(line[at:], '"')
		if at == len(line) || line[at-1] == r.separator {
			return "", 0, false // the next cell has been reached
		}
		end, ends := r.endsCell(line, at)
		isInches := inner%2 == 0 && '0' <= line[at-1] && line[at-1] <= '9'
		switch {
		case line[at-1] == '\\':
		case ends && inner%2 == 0:
			return strings.ReplaceAll(line[open+1:at], `\"`, `"`), end, true
		case !isInches:
			inner++
		}
	}
}
