package group

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"upwrite/analysis/work"
)

// Evidence is what one document, or paragraph, has of a row of a Table.
type Evidence struct {
	Row                  int
	Confirmed, Suggested bool    // at most one of them
	Chance               float64 // that it has it, found or not
}

// Cell is what a group has of a row.
type Cell struct {
	Size                 int // of the group
	Confirmed, Suggested int
	Expected             float64 // the sum of the chances
}

// Found is the number that are confirmed or suggested.
func (c Cell) Found() int { return c.Confirmed + c.Suggested }

// Share estimates how much of the group has the row, however far the coding has come.
func (c Cell) Share() float64 { return c.Expected / float64(max(c.Size, 1)) }

// z95 is the normal quantile of a 95% interval.
const z95 = 1.959964

// Interval is Wilson's 95% interval of the Share: how far it could move by chance in a group of
// this size. It does not cover the errors of suggestions, which only an audit measures.
func (c Cell) Interval() (low, high float64) {
	n, p := float64(max(c.Size, 1)), min(c.Share(), 1)
	centre := p + z95*z95/(2*n)
	half := z95 * math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))
	scale := 1 + z95*z95/n
	return max(0, (centre-half)/scale), min(1, (centre+half)/scale)
}

func (c *Cell) add(e Evidence) {
	c.Expected += e.Chance
	if e.Confirmed {
		c.Confirmed++
	} else if e.Suggested {
		c.Suggested++
	}
}

// Table counts some rows, such as concepts or clusters, in each group of a partition.
type Table struct {
	*Partition
	Totals []Cell // by row, with each member of any group counted once

	cells [][]rowCell // by group, in order of row; most cells of a large table are empty
}

type rowCell struct {
	row int
	Cell
}

// Witness appends what a member has, with each row at most once.
type Witness func(found []Evidence, member int) []Evidence

// Count fills a table.
func Count(ctx context.Context, p *Partition, rows int, evidence Witness) (*Table, error) {
	t := &Table{Partition: p, Totals: make([]Cell, rows), cells: make([][]rowCell, len(p.Groups))}
	places := make([]int, rows) // in the cells of the group in hand, plus one
	var counted []bool
	var found []Evidence
	size := 0
	for g, group := range p.Groups {
		var cells []rowCell
		for _, member := range group.Members {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			counted = append(counted, make([]bool, max(0, int(member)+1-len(counted)))...)
			found = evidence(found[:0], int(member))
			for _, e := range found {
				if places[e.Row] == 0 {
					cells = append(cells, rowCell{e.Row, Cell{Size: len(group.Members)}})
					places[e.Row] = len(cells)
				}
				cells[places[e.Row]-1].add(e)
				if !counted[member] {
					t.Totals[e.Row].add(e)
				}
			}
			if !counted[member] {
				counted[member] = true
				size++
			}
		}
		for _, cell := range cells {
			places[cell.row] = 0
		}
		slices.SortFunc(cells, func(a, b rowCell) int { return a.row - b.row })
		t.cells[g] = cells
		work.Report(ctx, float64(g+1)/float64(len(p.Groups)))
	}
	for row := range t.Totals {
		t.Totals[row].Size = size
	}
	return t, nil
}

// Cell returns what a group has of a row.
func (t *Table) Cell(row, group int) Cell {
	at, ok := slices.BinarySearchFunc(t.cells[group], row, func(c rowCell, row int) int { return c.row - row })
	if !ok {
		return Cell{Size: len(t.Groups[group].Members)}
	}
	return t.cells[group][at].Cell
}

// LargestShares gives each row's highest share in any group of some size, or in any at all if
// none is so large. It is never 0.
func (t *Table) LargestShares(size int) []float64 {
	most := 0
	for _, g := range t.Groups {
		most = max(most, len(g.Members))
	}
	largest := slices.Repeat([]float64{math.SmallestNonzeroFloat32}, len(t.Totals))
	for _, cells := range t.cells {
		for _, cell := range cells {
			if cell.Size >= size || most < size {
				largest[cell.row] = max(largest[cell.row], cell.Share())
			}
		}
	}
	return largest
}

// Departure is 1 or -1 where a group's interval lies wholly above or below the share in all groups.
func (t *Table) Departure(row, group int) int {
	// Wilson's interval is too narrow for a case or two.
	const rounding, fewest = 1e-9, 3
	cell := t.Cell(row, group)
	low, high := cell.Interval()
	switch overall := t.Totals[row].Share(); {
	case low > overall+rounding && cell.Expected >= fewest:
		return 1
	case high < overall-rounding:
		return -1
	}
	return 0
}

// Trend is a straight line through a row's shares over time.
type Trend struct {
	Slope, Margin float64 // of the share, for each period; the margin is that of a 95% interval
	time, share   float64 // a point on the line
}

// At is the line's share at a Group's Time.
func (t Trend) At(time int) float64 { return t.share + t.Slope*(float64(time)-t.time) }

// Direction is "rising" or "falling" only where chance would seldom tilt the line as much.
func (t Trend) Direction() string {
	switch {
	case t.Slope > t.Margin:
		return "rising"
	case t.Slope < -t.Margin:
		return "falling"
	}
	return "no clear trend"
}

// Trend fits a line by least squares, each period weighing as its size (Cochran and Armitage's
// test). Where periods scatter around it more than chance explains, that scatter sets the margin,
// so one busy month is no trend. It takes three periods.
func (t *Table) Trend(row int) (trend Trend, ok bool) {
	type point struct{ time, share, size float64 }
	var points []point
	total := 0.0
	for g, group := range t.Groups {
		if t.Period != "" && group.Value != "" {
			p := point{float64(group.Time), t.Cell(row, g).Share(), float64(len(group.Members))}
			points = append(points, p)
			total += p.size
		}
	}
	if len(points) < 3 {
		return trend, false
	}
	for _, p := range points {
		trend.time += p.time * p.size / total
		trend.share += p.share * p.size / total
	}
	spread, covariance, residual := 0.0, 0.0, 0.0
	for _, p := range points {
		spread += p.size * (p.time - trend.time) * (p.time - trend.time)
		covariance += p.size * (p.time - trend.time) * (p.share - trend.share)
	}
	trend.Slope = covariance / spread
	for _, p := range points {
		off := p.share - trend.At(int(p.time))
		residual += p.size * off * off
	}
	const rounding = 1e-12
	freedom, byChance := float64(len(points)-2), max(0, trend.share*(1-trend.share))
	trend.Margin = z95*math.Sqrt(byChance/spread) + rounding
	if scatter := residual / freedom; scatter > byChance+rounding {
		student := distuv.StudentsT{Sigma: 1, Nu: freedom}
		trend.Margin = student.Quantile(0.975) * math.Sqrt(scatter/spread)
	}
	return trend, true
}
