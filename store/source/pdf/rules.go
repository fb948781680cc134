package pdf

import (
	"cmp"
	"math"
	"slices"
)

// A table that is ruled says exactly where its cells are, however little space there is between them.

const (
	// slack is how far, in points, lines that are meant to meet may miss.
	slack = 3
	// mostRules bounds the work on a page. One with more holds a chart or a map.
	mostRules = 4000
)

// rule is a line across or down the page, with y growing down.
type rule struct{ at, from, to float64 }

func (r rule) spans(from, to float64) bool { return r.from <= from+slack && r.to >= to-slack }

type rules struct{ across, down []rule }

// add records a straight stroke, if it is level or upright.
func (r *rules) add(x0, y0, x1, y1 float64) {
	const askew = 1
	wide, tall := math.Abs(x1-x0), math.Abs(y1-y0)
	switch {
	case tall < askew && wide > slack:
		r.across = append(r.across, rule{y0, min(x0, x1), max(x0, x1)})
	case wide < askew && tall > slack:
		r.down = append(r.down, rule{x0, min(y0, y1), max(y0, y1)})
	}
}

// joined makes one rule of those that continue or double each other, and sorts them by place.
func joined(pieces []rule) []rule {
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Compare(a.at, b.at) })
	for i := 1; i < len(pieces); i++ {
		if pieces[i].at-pieces[i-1].at < slack {
			pieces[i].at = pieces[i-1].at
		}
	}
	slices.SortFunc(pieces, func(a, b rule) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.from, b.from)) })
	var whole []rule
	for _, piece := range pieces {
		if last := len(whole) - 1; last >= 0 && whole[last].at == piece.at && piece.from < whole[last].to+slack {
			whole[last].to = max(whole[last].to, piece.to)
		} else {
			whole = append(whole, piece)
		}
	}
	return whole
}

// around finds the nearest rules on each side of a place that span a stretch.
func around(sorted []rule, at, from, to float64) (before, after float64, ok bool) {
	split, _ := slices.BinarySearchFunc(sorted, at, func(r rule, at float64) int { return cmp.Compare(r.at, at) })
	next := slices.IndexFunc(sorted[split:], func(r rule) bool { return r.spans(from, to) })
	for i := split - 1; i >= 0 && next >= 0; i-- {
		if sorted[i].spans(from, to) {
			return sorted[i].at, sorted[split+next].at, true
		}
	}
	return 0, 0, false
}

// cellAround returns the ruled box that a word is in.
func (r rules) cellAround(w word) (cell box, ok bool) {
	cell.left, cell.right, ok = around(r.down, (w.left+w.right)/2, w.middle-slack, w.middle+slack)
	if ok {
		cell.top, cell.bottom, ok = around(r.across, w.middle, cell.left, cell.right)
	}
	return cell, ok && w.turn == 0
}

// withRuledTables puts one word in the place of each row of a ruled table. A frame around a page or
// a notice is no table: that takes two rows with cells side by side.
func withRuledTables(words []word, r rules) []word {
	if len(r.down) < 3 || len(r.across) < 3 || len(r.down)+len(r.across) > mostRules {
		return words
	}
	r.across, r.down = joined(r.across), joined(r.down)
	inCell := map[box][]word{}
	byTop := map[float64][]box{}
	var tops []float64
	var rest []word
	for _, w := range words {
		cell, ok := r.cellAround(w)
		if !ok {
			rest = append(rest, w)
			continue
		}
		if byTop[cell.top] == nil {
			tops = append(tops, cell.top)
		}
		if inCell[cell] == nil {
			byTop[cell.top] = append(byTop[cell.top], cell)
		}
		inCell[cell] = append(inCell[cell], w)
	}
	records := 0
	for _, top := range tops {
		slices.SortStableFunc(byTop[top], func(a, b box) int { return cmp.Compare(a.left, b.left) })
		for _, cells := range abutting(byTop[top], r) {
			if len(cells) == 1 {
				rest = append(rest, inCell[cells[0]]...)
				continue
			}
			records++
			rest = append(rest, recordOf(cells, inCell))
		}
	}
	if records < 2 {
		return words
	}
	return rest
}

// abutting parts cells that start at one height into the tables that they are of.
func abutting(cells []box, r rules) [][]box {
	var tables [][]box
	start := 0
	for i := 1; i <= len(cells); i++ {
		sameTable := func(line rule) bool {
			return line.at == cells[i].top && line.spans(cells[i-1].left, cells[i].right)
		}
		if i == len(cells) || !slices.ContainsFunc(r.across, sameTable) {
			tables, start = append(tables, cells[start:i]), i
		}
	}
	return tables
}

func recordOf(cells []box, inCell map[box][]word) word {
	var all []word
	for _, cell := range cells {
		all = append(all, inCell[cell]...)
	}
	mirror(all)
	lines := make([][]row, len(cells))
	for i, cell := range cells {
		size := len(inCell[cell])
		lines[i], all = rowsOf(all[:size]), all[size:]
	}
	if lines[0][0][0].mirrored {
		slices.Reverse(lines)
	}
	record := wholeRow(lines)
	record.left, record.right, record.mirrored = cells[0].left, cells[len(cells)-1].right, false
	return record
}
