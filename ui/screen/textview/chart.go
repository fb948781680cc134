package textview

import (
	"fmt"
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/part/tuning"
)

// drawChart draws the tall bars of some cells, an axis, and the threshold running behind them.
func (r *reader) drawChart(c kit.Canvas, cells []cell, indent int) {
	p := r.painter
	axis, c := c.SplitX(gutter)
	tick := func(y int, style kit.Style, label string) {
		axis.Row(y).Fill(kit.Plain, ' ')
		axis.Sub(0, 0, gutter-2, axis.H).PrintRight(y, style, label)
		axis.Put(gutter-2, y, kit.Faint, '┤')
	}
	axis.Sub(gutter-2, 0, 1, axis.H).Fill(kit.Faint, '│')
	tick(0, kit.Muted, fmt.Sprint(p.ceiling/chunk.Bit))
	tick(c.H-1, kit.Muted, "0")
	if r.tuner.HasThreshold() {
		y := c.H - 1 - int(p.share(p.threshold)*float64(c.H))
		c.Row(y).Fill(kit.Warn, '┄')
		tick(y, kit.Warn, fmt.Sprintf("%.2f", p.threshold.Bits()))
	}
	x := indent
	for _, cell := range cells {
		style := kit.Faint
		switch {
		case cell.place == r.cursor:
			style = kit.Plain
		case cell.starts:
			style = kit.Accent
		}
		for range cell.width {
			if cell != paragraphGap {
				tuning.Bar(c, x, style, p.share(cell.level))
			}
			x++
		}
	}
}

// drawForecast shows what the model expected at the cursor, and how it took what came.
func (r *reader) drawForecast(rule kit.Canvas) {
	text := r.page.text(r.cursor.paragraph)
	if text == "" {
		return
	}
	const wide, mostGuesses = 80, 8
	forecast := r.painter.analysis.Forecast(r.cursor.paragraph, r.cursor.offset)
	entropy, information := "H ", " I "
	if rule.W >= wide {
		entropy, information = "entropy ", "  information "
	}
	figures := kit.Styled(kit.Muted, entropy).Add(kit.Plain, fmt.Sprintf("%.2f", forecast.Entropy())).
		Add(kit.Muted, information).Add(kit.Plain, fmt.Sprintf("%.2f", forecast.Information())).Add(kit.Muted, " bits")
	guesses := kit.Styled(kit.Muted, "next:")
	for i, guess := range forecast.Likeliest(mostGuesses) {
		style := kit.Bold
		if strings.HasPrefix(text[r.cursor.offset:], string(guess.Symbol)) {
			style |= kit.Good
		}
		more := kit.Styled(style, " "+tuning.Symbol(guess.Symbol)).Add(kit.Muted,
			" "+say.Percent(guess.Probability)+" ")
		const spaces, unlikely = 5, 0.005
		if guesses.Width()+more.Width()+figures.Width()+spaces > rule.W || i > 0 && guess.Probability < unlikely {
			break
		}
		guesses = append(guesses, more...)
	}
	caption(rule, guesses, figures)
}
