// Package listing defines the fields of each table once. A command prints them, an export writes
// them, and a screen's columns show them, so the three cannot disagree.
package listing

import (
	"math"
	"slices"
	"strconv"

	"upwrite/analysis/say"
	"upwrite/store/exchange"
)

// Field is one fact about a row of type T. Its functions run in the background: they must read only the row.
type Field[T any] struct {
	Name   string
	Cell   func(T) any     // for a command or an export; see exchange.Table
	Text   func(T) string  // for the screen
	Number func(T) float64 // as the screen shows it, to sort and filter by; nil for text
}

// Fields is a listing.
type Fields[T any] []Field[T]

// Text is a field of text.
func Text[T any](name string, of func(T) string) Field[T] {
	return Field[T]{Name: name, Cell: func(row T) any { return of(row) }, Text: of}
}

// Value is a field that is neither text nor a number, such as a list.
func Value[T any](name string, of func(T) any) Field[T] {
	return Field[T]{Name: name, Cell: of, Text: func(row T) string { return exchange.CellText(of(row)) }}
}

// Count is a field of whole numbers.
func Count[T any](name string, of func(T) int) Field[T] {
	return Field[T]{
		Name:   name,
		Cell:   func(row T) any { return of(row) },
		Text:   func(row T) string { return say.Number(of(row)) },
		Number: func(row T) float64 { return float64(of(row)) },
	}
}

// Real is a field of fractions, of which the screen shows some decimal places.
func Real[T any](name string, places int, of func(T) float64) Field[T] {
	return Field[T]{
		Name:   name,
		Cell:   func(row T) any { return of(row) },
		Text:   func(row T) string { return strconv.FormatFloat(of(row), 'f', places, 64) },
		Number: of,
	}
}

// Share is a field from 0 to 1, which the screen shows in percent with some decimal places.
func Share[T any](name string, places int, of func(T) float64) Field[T] {
	percent := Real(name, places, func(row T) float64 { return 100 * of(row) })
	return Field[T]{
		Name:   name,
		Cell:   func(row T) any { return of(row) },
		Text:   func(row T) string { return percent.Text(row) + "%" },
		Number: percent.Number,
	}
}

// Rounded gives a Real or a Share three decimal places in commands and exports.
func (f Field[T]) Rounded() Field[T] {
	exact := f.Cell
	f.Cell = func(row T) any { return Thousandths(exact(row).(float64)) }
	return f
}

// Thousandths rounds to three decimal places.
func Thousandths(x float64) float64 { return math.Round(1000*x) / 1000 }

// Via is a listing for rows that hold more than it needs, as a screen's often do.
func Via[T, U any](fields Fields[U], part func(T) U) Fields[T] {
	wider := make(Fields[T], len(fields))
	for i, f := range fields {
		wider[i] = Field[T]{
			Name: f.Name,
			Cell: func(row T) any { return f.Cell(part(row)) },
			Text: func(row T) string { return f.Text(part(row)) },
		}
		if f.Number != nil {
			wider[i].Number = func(row T) float64 { return f.Number(part(row)) }
		}
	}
	return wider
}

// Named returns a field, which must exist.
func (f Fields[T]) Named(name string) Field[T] {
	at := slices.IndexFunc(f, func(field Field[T]) bool { return field.Name == name })
	if at < 0 {
		panic("the listing has no field " + name)
	}
	return f[at]
}

// Table lists some rows.
func (f Fields[T]) Table(rows []T) exchange.Table {
	table := exchange.Table{Rows: make([][]any, len(rows))}
	for _, field := range f {
		table.Columns = append(table.Columns, field.Name)
	}
	cells := make([]any, len(rows)*len(f))
	for i, row := range rows {
		table.Rows[i], cells = cells[:len(f):len(f)], cells[len(f):]
		for j, field := range f {
			table.Rows[i][j] = field.Cell(row)
		}
	}
	return table
}

// Pointers lists the addresses of some rows, for a listing whose rows are too large to copy.
func Pointers[T any](rows []T) []*T {
	pointers := make([]*T, len(rows))
	for i := range rows {
		pointers[i] = &rows[i]
	}
	return pointers
}
