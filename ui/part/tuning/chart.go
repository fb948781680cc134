package tuning

import (
	"fmt"
	"math"
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/ui/kit"
)

// Bar draws a share, from 0 to 1, of a canvas's height as a bar at x, to an eighth of a cell.
func Bar(c kit.Canvas, x int, style kit.Style, share float64) {
	eighths := max(1, int(math.Round(min(share, 1)*float64(8*c.H))))
	for y := c.H - 1; eighths > 0; y, eighths = y-1, eighths-8 {
		c.Put(x, y, style, '▁'+rune(min(eighths, 8)-1))
	}
}

// Point is a place on a plot, each coordinate from 0 to 1, from the bottom left.
type Point struct{ X, Y float64 }

// Column is where a point falls on a canvas.
func (p Point) Column(c kit.Canvas) int { return max(0, min(int(p.X*float64(c.W)), c.W-1)) }

// Plot fills the area under a curve through some points, which run from left to right. Blocks
// show a shallow dip better than a line can, and every font has them.
func Plot(c kit.Canvas, points []Point, style func(x int) kit.Style) {
	heights, floor := make([]float64, c.W), 0.5/float64(c.H) // the lowest point is level with its label
	for i := 0; i < len(points) && c.W > 0; i++ {
		from, to := points[max(i-1, 0)], points[i]
		left, right := from.Column(c), to.Column(c)
		for x := left + 1; x < right; x++ {
			heights[x] = from.Y + (to.Y-from.Y)*float64(x-left)/float64(right-left)
		}
		if i == 0 || left < right || to.Y < heights[right] {
			heights[right] = to.Y
		}
	}
	for x, height := range heights {
		if points[0].Column(c) <= x && x <= points[len(points)-1].Column(c) {
			Bar(c, x, style(x), floor+(1-floor)*height)
		}
	}
}

// column is where a level stands on a chart from zero to the ceiling.
func column(c kit.Canvas, level, ceiling chunk.Level) int {
	return min(int(level)*c.W/int(ceiling), c.W-1)
}

// markThreshold draws the threshold's line, and lets a click move it.
func (t *Tuner) markThreshold(c kit.Canvas, ceiling chunk.Level) {
	if t.HasThreshold() {
		c.Sub(column(c, t.Threshold(), ceiling), 0, 1, c.H).Fill(kit.Warn, '┆')
		c.OnClick(func(x, _ int) { t.setThreshold((2*x + 1) * int(ceiling) / (2 * c.W)) })
	}
}

// DrawHistogram shows how many places have each level, over an axis of bits. Those above the threshold are cuts.
func (t *Tuner) DrawHistogram(c kit.Canvas) {
	if !t.Analysis.Has || c.W < 2 {
		return
	}
	c, axis := c.SplitY(c.H - 1)
	ceiling, bins := t.Ceiling(), make([]int, c.W)
	for level, count := range t.Analysis.Value.Histogram {
		bins[column(c, chunk.Level(level), ceiling)] += count
	}
	t.markThreshold(c, ceiling)
	split, tallest := c.W, float64(slices.Max(bins))
	if t.HasThreshold() {
		split = column(c, t.Threshold(), ceiling)
	}
	for x, count := range bins {
		style := kit.Faint
		switch {
		case count == 0:
			continue
		case x == split:
			style = kit.Warn
		case x > split:
			style = kit.Accent
		}
		// The square root keeps one common context, such as "after a space", from flattening the rest.
		Bar(c, x, style, math.Sqrt(float64(count)/tallest))
	}
	const labelWidth = 4
	step := chunk.Bit * chunk.Level(1+labelWidth*int(ceiling/chunk.Bit)/(c.W+1))
	for level := chunk.Level(0); level < ceiling; level += step {
		axis.Print(column(c, level, ceiling), 0, kit.Muted, fmt.Sprint(level/chunk.Bit))
	}
}

// DrawChoice shows the curve behind the automatic threshold, on the histogram's scale, with its lowest point marked.
func (t *Tuner) DrawChoice(c kit.Canvas) {
	if !t.HasThreshold() || c.W < 2 {
		return
	}
	choice, ceiling := t.Analysis.Value.Choice, t.Ceiling()
	low, high := math.Inf(1), 0.0
	for _, trial := range choice.Curve {
		low, high = min(low, trial.Bits), max(high, trial.Bits)
	}
	var points []Point
	for _, trial := range choice.Curve {
		points = append(points, Point{float64(trial.Threshold) / float64(ceiling),
			(trial.Bits - low) / max(high-low, 1e-9)})
	}
	t.markThreshold(c, ceiling)
	chosen := column(c, choice.Threshold, ceiling)
	Plot(c, points, func(x int) kit.Style {
		if x == chosen {
			return kit.Good
		}
		return kit.Faint
	})
	c.Put(chosen, c.H-2, kit.Good, '▼')
}

// OrdersHeight is the number of lines that DrawOrders takes.
const OrdersHeight = 3

// DrawOrders shows what the order was chosen by, in bits per character: the shortest description
// that its cuts gave, and its model's mean surprise.
func (t *Tuner) DrawOrders(c kit.Canvas) {
	a := t.Analysis.Value
	c.Print(0, 0, kit.Muted, "order")
	if len(a.Choice.Orders) == 0 {
		c.Print(len("order "), 0, kit.Plain, fmt.Sprintf("%d, set by you", a.Order))
		return
	}
	c.Print(0, 1, kit.Muted, "length")
	x := c.Print(0, 2, kit.Muted, "surprise")
	width := (c.W - x) / len(a.Choice.Orders)
	for i, trial := range a.Choice.Orders {
		cell, style := c.Sub(x+i*width, 0, width, c.H), kit.Muted
		if trial.Order == a.Order {
			style = kit.Good | kit.Bold
		}
		cell.PrintRight(0, style, fmt.Sprint(trial.Order))
		cell.PrintRight(1, style, fmt.Sprintf("%.2f", trial.Bits))
		cell.PrintRight(2, style, fmt.Sprintf("%.2f", trial.Information))
		cell.OnClick(func(_, _ int) { t.reorder(trial.Order - a.Order) })
	}
}

// Divide draws a rule with a title across a pane, joined to its border.
func Divide(pane kit.Canvas, y int, title string) {
	pane.Inset(1, 0).Rule(y, "")
	pane.Put(0, y, kit.Faint, '├')
	pane.Put(pane.W-1, y, kit.Faint, '┤')
	if title != "" {
		pane.Inset(1, 0).Print(0, y, kit.Bold, " "+title+" ")
	}
}
