package textview

import (
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/part/tuning"
)

func sideWidth(total int) int {
	const least, most = 23, 42
	return max(least, min(total/4, most))
}

// drawSide stacks the commonest chunks, the separators, the histogram and the curve behind the automatic choice.
func (v *View) drawSide(pane kit.Canvas) {
	type section struct {
		title  string
		height int
		draw   func(kit.Canvas)
	}
	const roomy, tall = 33, 20
	t, inside := v.tuner, pane.Pane("Chunks", v.tuner.Distinct(), false).Inset(1, 0)
	chart := max(2, inside.H/7)
	sections := []section{{"Separators", max(1, inside.H/11), v.drawSeparators},
		{"Entropy", chart + 1, t.DrawHistogram}}
	if t.HasThreshold() && inside.H >= tall {
		sections = append(sections, section{"Best threshold", max(3, chart-1), t.DrawChoice})
		if inside.W >= roomy {
			sections = append(sections, section{"", tuning.OrdersHeight, t.DrawOrders})
		}
	}
	y := inside.H
	for _, s := range slices.Backward(sections) {
		y -= s.height
		s.draw(inside.Sub(0, y, inside.W, s.height))
		y--
		if s.title != "" {
			tuning.Divide(pane, y+1, s.title)
		}
	}
	v.drawChunks(inside.Sub(0, 0, inside.W, y))
}

// drawCount draws a row of a name, a figure and a bar.
func drawCount(row kit.Canvas, style kit.Style, name, figure string, figureWidth int, share float64) {
	names, rest := row.SplitX(max(row.W/2-1, (row.W-figureWidth)*11/20))
	figures, bar := rest.SplitX(figureWidth)
	names.Sub(0, 0, names.W-1, 1).Print(0, 0, style, name)
	figures.PrintRight(0, kit.Muted, figure)
	bar.Sub(1, 0, bar.W, 1).Bar(kit.Accent, share)
}

func (v *View) drawChunks(c kit.Canvas) {
	if !v.tuner.Tally.Has {
		return
	}
	chunks, here := v.tuner.Tally.Value.Chunks, v.chosen()
	for y, count := range chunks[:min(len(chunks), c.H)] {
		style, most := kit.Plain, chunks[0].Count
		if count.Text == here {
			style = kit.Accent | kit.Bold
		}
		drawCount(c.Row(y), style, tuning.Visible(count.Text), say.Number(count.Count), len(say.Number(most)),
			float64(count.Count)/float64(most))
		c.Row(y).OnClick(func(_, _ int) {
			if !v.loading {
				v.tuner.OpenConcordance(count.Text)
			}
		})
	}
}

func (v *View) drawSeparators(c kit.Canvas) {
	if !v.tuner.Tally.Has {
		return
	}
	separators := slices.DeleteFunc(slices.Clone(v.tuner.Tally.Value.Separators), func(s chunk.Separator) bool {
		return v.host.State.Tree.Mark(concept.SeparatorMark, string(s.Symbol)) == concept.Rejected
	})
	if len(separators) == 0 {
		c.Print(0, 0, kit.Muted, "none in this text")
	}
	x := 0
	for y, s := range separators {
		symbol, share := tuning.Symbol(s.Symbol), say.Percent(s.Share)
		switch {
		case c.H > 1:
			drawCount(c.Row(y), kit.Bold, symbol, share, len("100%"), s.Share)
		case x+kit.Width(symbol)+1+len(share) <= c.W:
			x = c.PrintText(x, 0, kit.Styled(kit.Bold, symbol).Add(kit.Muted, " "+share)) + 2
		}
	}
}
