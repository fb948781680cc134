package table

import (
	"errors"
	"slices"
	"strings"
)

const (
	// maxColumns is Excel's limit.
	maxColumns = 16384
	// A grid may hold anySlots cells, and beyond that slotsPerValue for each that is filled. A long
	// survey with many branches has about one in twenty filled.
	anySlots, slotsPerValue = 8 << 20, 64
	// slabCells is how many cells are allocated at a time, so that a row needs no allocation of its own.
	slabCells = 4096
)

var errTooSparse = errors.New("spreads few values over very many columns: keep the columns that you need")

// grid collects cells as a spreadsheet holds them, without its empty rows and columns, so that a
// value in a far column costs no more than any other.
type grid struct {
	rows    [][]string
	origins []origin
	places  []int // of each column in the file, from 0

	columnAt      []int // by place in the file, from 1; 0 for a column that is empty so far
	row, slab     []string
	slots, values int
}

// expect makes room for about a number of rows, so that the lists are not copied as they grow.
func (g *grid) expect(rows int) {
	const most = 1 << 20 // a file of blank lines has none
	g.rows, g.origins = slices.Grow(g.rows, min(rows, most)), slices.Grow(g.origins, min(rows, most))
}

// set fills a cell of the row in hand.
func (g *grid) set(place int, value string) {
	value = strings.TrimSpace(value)
	if value == "" {
		return
	}
	g.columnAt = lengthened(g.columnAt, place+1)
	if g.columnAt[place] == 0 {
		g.places = append(g.places, place)
		g.columnAt[place] = len(g.places)
	}
	column := g.columnAt[place] - 1
	g.row = lengthened(g.row, column+1)
	g.row[column] = value
	g.values++
}

// endRow keeps the row in hand, unless it is empty.
func (g *grid) endRow(from origin) error {
	width := len(g.row)
	if width == 0 {
		return nil
	}
	if len(g.slab) < width {
		g.slab = make([]string, max(slabCells, width))
	}
	copy(g.slab, g.row)
	g.rows, g.origins = append(g.rows, g.slab[:width:width]), append(g.origins, from)
	g.slab, g.row = g.slab[width:], g.row[:0]
	return g.spend(width)
}

// spend accounts for cells that have been allocated.
func (g *grid) spend(slots int) error {
	g.slots += slots
	if g.slots > anySlots+slotsPerValue*g.values {
		return errTooSparse
	}
	return nil
}

// sortColumns puts the columns in the file's order. Until then they stand in the order first filled.
func (g *grid) sortColumns() error {
	if slices.IsSorted(g.places) {
		return nil
	}
	met := slices.Clone(g.places)
	slices.Sort(g.places)
	for column, place := range g.places {
		g.columnAt[place] = column + 1
	}
	for i, row := range g.rows {
		g.row = g.row[:0]
		for was, value := range row {
			if value != "" {
				column := g.column(met[was])
				g.row = lengthened(g.row, column+1)
				g.row[column] = value
			}
		}
		if err := g.spend(max(0, len(g.row)-len(row))); err != nil {
			return err
		}
		g.rows[i] = append(row[:0], g.row...)
	}
	return nil
}

// column returns the column at a place in the file, or -1 if that is empty.
func (g *grid) column(place int) int {
	if place >= len(g.columnAt) {
		return -1
	}
	return g.columnAt[place] - 1
}

// lengthened pads a slice with zeros to at least a length.
func lengthened[T any](items []T, length int) []T {
	if len(items) >= length {
		return items
	}
	return append(items, make([]T, length-len(items))...)
}
