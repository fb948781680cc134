package documentview

import (
	"fmt"
	"math"
	"slices"

	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/scoping"
)

// crosstab is a table as it is drawn: a column of names, perhaps one of trends, and one for each group.
type crosstab struct {
	*knowledge.Crosstab
	columns []column[knowledge.Row]
	rows    []knowledge.Row
	dated   int // groups, which come before one of the undated
	// By row: the largest share, which fills a bar, and for dates the shares at even steps of time.
	largest []float64
	sparks  [][sparkCells]float64
}

const (
	sparkCells = 10
	// smallGroup is the size under which a share can be out by more than a sixth.
	smallGroup = 30
)

func (t crosstab) hasTrend() bool { return t.dated >= 3 }

func (t crosstab) hue(row knowledge.Row) kit.Style {
	if t.OfClusters {
		return kit.Accent
	}
	return coding.Hue(row.Concept)
}

func newCrosstab(counted *knowledge.Crosstab) crosstab {
	t := crosstab{Crosstab: counted, rows: counted.Rows, largest: counted.LargestShares(smallGroup)}
	for _, g := range t.Groups {
		if t.Period != "" && g.Value != "" {
			t.dated++
		}
	}
	first := column[knowledge.Row]{title: "Concept", style: kit.Muted, draw: func(c kit.Canvas, r knowledge.Row) {
		c.Print(min(2*r.Depth, c.W/2), 0, t.hue(r), r.Name)
	}}
	if t.OfClusters {
		first.title = "Cluster"
		first.draw = func(c kit.Canvas, r knowledge.Row) { c.Print(0, 0, kit.Plain, r.Name) }
	}
	t.columns = append(t.columns, first)
	if t.hasTrend() {
		t.sparks = make([][sparkCells]float64, len(t.Rows))
		for row := range t.sparks {
			for x, cell := range t.overTime(row, min(sparkCells, t.periods())) {
				t.sparks[row][x] = cell.Share()
			}
		}
		t.columns = append(t.columns, column[knowledge.Row]{
			key: "trend", title: "Trend", style: kit.Muted, width: min(sparkCells, t.periods()) + 3, draw: t.drawTrend,
		})
	}
	for g, each := range t.Groups {
		t.columns = append(t.columns, column[knowledge.Row]{
			key: "value " + each.Value, title: scoping.Label(each.Value), width: 9, grows: true,
			note: kit.Styled(kit.Muted, "of "+say.Number(len(each.Members))),
			draw: func(c kit.Canvas, r knowledge.Row) { t.drawCell(c, r, g) },
		})
	}
	return t
}

// periods is the number from the first date to the last, with those that have no documents.
func (t crosstab) periods() int { return t.Groups[t.dated-1].Time - t.Groups[0].Time + 1 }

func (t crosstab) stepOf(g, steps int) int {
	return (t.Groups[g].Time - t.Groups[0].Time) * steps / t.periods()
}

// overTime pools a row's periods into some equal steps.
func (t crosstab) overTime(row, steps int) []group.Cell {
	cells := make([]group.Cell, steps)
	for g := range t.dated {
		pooled, cell := &cells[t.stepOf(g, steps)], t.Cell(row, g)
		pooled.Size += cell.Size
		pooled.Expected += cell.Expected
	}
	return cells
}

func (t crosstab) drawTrend(c kit.Canvas, r knowledge.Row) {
	if r.Number >= len(t.sparks) {
		return // the rows of a new table are still being arranged
	}
	c.Print(0, 0, kit.Bold, map[string]string{"rising": "↗", "falling": "↘"}[r.Trend.Direction()])
	shares := t.sparks[r.Number][:min(sparkCells, t.periods())]
	for x, share := range shares {
		if share > 0 {
			c.Put(2+x, 0, t.hue(r), kit.Spark(0.8*share/slices.Max(shares)))
		} else {
			c.Put(2+x, 0, kit.Faint, '·')
		}
	}
}

// drawCell draws a share as a figure and a bar, which is faint over the share's interval.
func (t crosstab) drawCell(c kit.Canvas, r knowledge.Row, g int) {
	if r.Number >= len(t.largest) {
		return
	}
	const invisible = 0.005
	cell := t.Cell(r.Number, g)
	figure, bar := c.SplitX(6)
	text, style := say.Percent(cell.Share()), kit.Plain
	switch {
	case cell.Found() == 0 && cell.Share() < invisible:
		figure.PrintRight(0, kit.Faint, "· ")
		return
	case cell.Share() < invisible:
		text = "<1%"
	case cell.Size < smallGroup, t.IsEarly(r):
		text, style = "~"+text, kit.Muted
	}
	figure.PrintRight(0, style, text+[]string{"▼", " ", "▲"}[1+t.Departure(r.Number, g)])
	_, high := cell.Interval()
	bar.Sub(0, 0, int(math.Round(float64(bar.W)*min(1, high/t.largest[r.Number]))), 1).Fill(kit.Faint, '─')
	bar.Bar(t.hue(r), min(1, cell.Share()/t.largest[r.Number]))
}

// percent has a decimal place where a whole number would say too little.
func percent(share float64) string {
	if share > 0 && share < 0.095 {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return say.Percent(share)
}

func (t crosstab) cellOf(row knowledge.Row, g int) (cell group.Cell, name string) {
	if g < 0 {
		return t.Totals[row.Number], "All"
	}
	return t.Cell(row.Number, g), scoping.Label(t.Groups[g].Value)
}

// estimate says how common a row is in a group, or for -1 in all.
func (t crosstab) estimate(row knowledge.Row, g int) string {
	cell, name := t.cellOf(row, g)
	if t.IsEarly(row) {
		return fmt.Sprintf("%s: %s is an early guess, and may be far out. Review it in view 5",
			kit.Fit(name, 24), percent(cell.Share()))
	}
	low, high := cell.Interval()
	text := fmt.Sprintf("%s: about %s of %s (%s to %s by chance)",
		kit.Fit(name, 24), percent(cell.Share()), say.Count(cell.Size, t.Unit()), percent(low), percent(high))
	if g >= 0 {
		text += "; " + percent(t.Totals[row.Number].Share()) + " in all"
	}
	return text
}

// progress says what the estimate rests on.
func (t crosstab) progress(row knowledge.Row, g int) string {
	cell, _ := t.cellOf(row, g)
	if t.OfClusters {
		return say.Number(cell.Found()) + " in the cluster"
	}
	text := fmt.Sprintf("%s confirmed, %s suggested, %s expected",
		say.Number(cell.Confirmed), say.Number(cell.Suggested), say.Number(int(math.Round(cell.Expected))))
	if row.Untaught {
		return text + "; it needs examples"
	}
	if g >= 0 {
		text += fmt.Sprintf("; you have coded %s of the %s", say.Number(t.Coded[g]), say.Number(cell.Size))
	}
	return text
}

func (t crosstab) trend(row knowledge.Row) string {
	if math.Abs(row.Trend.Slope) <= row.Trend.Margin {
		return row.Trend.Direction()
	}
	return fmt.Sprintf("%s %.2g points a %s (±%.2g)",
		row.Trend.Direction(), 100*math.Abs(row.Trend.Slope), t.Period, 100*row.Trend.Margin)
}

// drawChart draws a row's share in each period, with its interval, and the trend line through them.
func (t crosstab) drawChart(c kit.Canvas, row knowledge.Row, chosen int) {
	const axisWidth, widestStep = 6, 16
	if !t.hasTrend() || c.H < 3 || c.W < 4*axisWidth {
		return
	}
	axis, c := c.SplitX(axisWidth)
	plot, dates := c.SplitY(c.H - 1)
	steps := min(t.periods(), plot.W)
	cells, width := t.overTime(row.Number, steps), min(plot.W, widestStep*steps)
	centre := func(step int) int { return (2*step + 1) * width / (2 * steps) }
	top := 1e-9
	for _, cell := range cells {
		// The intervals of tiny groups may leave the chart, or they would flatten it.
		_, high := cell.Interval()
		top = max(top, min(high, 1.5*cell.Share()))
	}
	lineOf := func(share float64) int { return plot.H - 1 - int(min(max(share/top, 0), 0.999)*float64(plot.H)) }
	axis.PrintRight(0, kit.Muted, percent(top)+" ")
	axis.PrintRight(plot.H-1, kit.Muted, "0 ")
	for x := range width {
		along := (float64(x)+0.5)/float64(width)*float64(t.periods()) - 0.5
		share := row.Trend.At(t.Groups[0].Time) + row.Trend.Slope*along
		plot.Put(x, lineOf(share), kit.Muted, '┄')
	}
	for step, cell := range cells {
		if cell.Size == 0 {
			continue
		}
		x, style := centre(step), t.hue(row)
		if chosen >= 0 && chosen < t.dated && t.stepOf(chosen, steps) == step {
			style = kit.Plain | kit.Bold
		}
		low, high := cell.Interval()
		for y := lineOf(high); y <= lineOf(low); y++ {
			plot.Put(x, y, kit.Faint, '│')
		}
		plot.Put(x, lineOf(cell.Share()), style, '●')
	}
	free := 0
	for g := range t.dated {
		label := t.Groups[g].Value
		x := max(0, centre(t.stepOf(g, steps))-len(label)/2)
		if x >= free && x+len(label) <= dates.W {
			free = dates.Print(x, 0, kit.Muted, label) + 2
		}
	}
}
