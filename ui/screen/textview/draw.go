package textview

import (
	"fmt"
	"slices"

	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/part/tuning"
)

const (
	gutter      = 7  // for paragraph numbers, the chart's axis and the concepts' bars
	marginWidth = 22 // for the concepts' names
	// Narrower than this, the text has no margin and a paragraph's concepts stand above it.
	widthForMargin = 110
	// Shorter than this, there is no blank row between paragraphs.
	heightForGaps = 28
)

// Draw draws the text and the side panes.
func (v *View) Draw(c kit.Canvas) {
	if !v.plain {
		var side kit.Canvas
		c, side = c.SplitX(c.W - sideWidth(c.W))
		v.drawSide(side)
	}
	c = v.drawStrip(c)
	document := v.page.corpus.DocumentOf(v.cursor.paragraph)
	of := ""
	if v.page.corpus.Noun() == "paragraph" {
		of = " of " + say.Number(document.End-document.Start)
	}
	inside := c.Pane(quote.Whereabouts(v.page.corpus, v.cursor.paragraph, c.W-4-len(of))+of, v.note()+v.nextStep(),
		false)
	if v.plain {
		inside.OnWheel(v.Move)
		v.drawPlain(inside)
		return
	}
	inside.OnWheel(func(lines int) { v.Move(max(-1, min(lines, 1))) })

	r := reader{View: v, pane: c, area: inside}
	v.page.width = inside.W - gutter - 1
	if v.host.State.Tree.Len() > 0 && inside.W >= widthForMargin {
		r.hasMargin, v.page.width = true, v.page.width-marginWidth
	}
	r.painter = v.newPainter()
	r.draw()
}

func (v *View) note() string {
	c := v.page.corpus
	switch {
	case v.player.playing:
		return "▶ " + say.Count(v.speed(), "character") + " a second"
	case v.loading:
		return "reading…"
	case len(c.Documents) > 1:
		return "document " + say.Number(int(c.Paragraphs[v.cursor.paragraph].Doc)+1) + " of " +
			say.Number(len(c.Documents))
	}
	return say.Percent(float64(v.cursor.paragraph+1) / float64(len(c.Paragraphs)))
}

// nextStep tells an expert who has named nothing yet where to start.
func (v *View) nextStep() string {
	if v.host.State.Tree.Len() > 0 || v.passage != nil || v.player.playing {
		return ""
	}
	return " · press 4 to name what recurs"
}

// reader draws one frame of the text: the cursor's line in the lens, and others above and below it.
type reader struct {
	*View
	painter    painter
	pane, area kit.Canvas
	hasMargin  bool
	cells      []cell
}

const lineHeight = 2 // a sparkline and its text

func (r *reader) draw() {
	lens := max(3, min(r.area.H/5, 9)) + lensTrim
	above := r.page.lines(r.cursor, -1, r.area.H/lineHeight)
	below := r.page.lines(r.cursor, 1, r.area.H/lineHeight)
	current := above[0]
	// The lens stays put and the text moves through it, except at the very start.
	top, room := 0, (r.area.H-lens)/3/lineHeight*lineHeight
	for i := 1; i < len(above) && top < room; i++ {
		top = min(room, top+lineHeight+r.headingHeight(above[i]))
	}
	r.visible = (r.area.H-lens)/lineHeight + 1

	y := top
	for _, l := range above[1:] {
		y -= lineHeight
		if y < 0 {
			break
		}
		r.drawLine(y, l, y < lineHeight)
		y -= r.headingHeight(l)
		if y >= 0 {
			r.drawHeading(y, l)
		}
	}
	r.drawLens(top, lens, current)
	y = top + lens
	for i, l := range below[1:] {
		heading := r.headingHeight(l)
		if i == 0 && !r.hasHeading(l) {
			heading = 0 // the lens's rule is gap enough
		}
		if y+heading+lineHeight > r.area.H {
			break
		}
		r.drawHeading(y, l)
		r.drawLine(y+heading, l, false)
		y += heading + lineHeight
	}
}

func (r *reader) textArea(y, height int) kit.Canvas {
	return r.area.Sub(gutter, y, r.page.width, height)
}

func (r *reader) drawLine(y int, l line, topmost bool) {
	r.cells = r.painter.cells(r.cells[:0], l)
	if r.player.playing {
		for i := range r.cells {
			r.cells[i].style, r.cells[i].starts = kit.Muted, false
		}
	}
	area := r.textArea(y, lineHeight)
	if r.painter.analysis != nil {
		r.painter.drawSparkline(area, r.cells)
	}
	drawText(area.Row(1), r.cells)
	area.OnClick(func(x, _ int) { r.goTo(r.page.atColumn(l, x)) })
	r.drawMargins(r.area.Sub(0, y, r.area.W, lineHeight), l, topmost)
}

// drawMargins numbers a paragraph beside its first line, and shows its concepts: a bar down the
// left, solid if confirmed, and their names on the right. The line's text is on the canvas's last row.
func (r *reader) drawMargins(c kit.Canvas, l line, named bool) {
	r.drawNumber(c, l)
	labels := r.concepts(l.paragraph)
	if len(labels) == 0 {
		return
	}
	bar := '┊'
	if labels[0].Status == suggest.Confirmed {
		bar = '┃'
	}
	c.Sub(gutter-2, 0, 1, c.H).Fill(coding.Hue(labels[0].Concept), bar)
	if r.hasMargin && (named || l.start == 0) {
		_, margin := c.SplitX(c.W - marginWidth)
		shown := min(len(labels), c.H)
		for i, label := range labels[:shown] {
			text := r.labelText(l.paragraph, label)
			if i == shown-1 && shown < len(labels) {
				text = text.Add(kit.Muted, fmt.Sprintf(" +%d", len(labels)-shown))
			}
			margin.Inset(1, 0).PrintText(0, c.H-shown+i, text)
		}
	}
}

// concepts are those that a paragraph is confirmed or suggested in.
func (v *View) concepts(paragraph int) []suggest.Label {
	if !v.labels.Has {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(v.labels.Value.Of(paragraph)), func(l suggest.Label) bool {
		return l.Status == suggest.Unsure || !v.host.State.Tree.Has(l.Concept)
	})
}

// labelText marks a concept, so that what nobody read is never shown as read.
func (v *View) labelText(paragraph int, label suggest.Label) kit.Text {
	tree := v.host.State.Tree
	hue, name := coding.Hue(label.Concept), tree.Concept(label.Concept).Name
	switch {
	case label.Status != suggest.Confirmed:
		return kit.Styled(hue|kit.Italic, "? "+name)
	case tree.Decision(label.Concept, v.page.corpus.Paragraphs[paragraph].ID).How.Unread():
		return kit.Styled(hue, "◐ "+name).Add(kit.Muted, " unread")
	}
	return kit.Styled(hue|kit.Bold, "✓ "+name)
}

// namesOf is a paragraph's concepts on one line.
func (r *reader) namesOf(paragraph int) (names kit.Text) {
	for _, label := range r.concepts(paragraph) {
		names = append(names, r.labelText(paragraph, label)...).Add(kit.Plain, "  ")
	}
	return names
}

func (r *reader) startsDocument(l line) bool {
	return l.start == 0 && l.paragraph > 0 && r.page.corpus.DocumentOf(l.paragraph).Start == l.paragraph
}

// hasHeading reports whether something is written above a line: its document's name, or concepts that have no margin.
func (r *reader) hasHeading(l line) bool {
	return r.startsDocument(l) || l.start == 0 && !r.hasMargin && len(r.concepts(l.paragraph)) > 0
}

func (r *reader) headingHeight(l line) int {
	if r.hasHeading(l) || l.start == 0 && r.area.H >= heightForGaps {
		return 1
	}
	return 0
}

func (r *reader) drawHeading(y int, l line) {
	if !r.hasHeading(l) {
		return
	}
	row, x := r.textArea(y, 1), 0
	if r.startsDocument(l) {
		x = row.Print(0, 0, kit.Bold|kit.Underline, r.page.corpus.DocumentOf(l.paragraph).Name) + 2
	}
	if !r.hasMargin {
		row.PrintText(x, 0, r.namesOf(l.paragraph))
	}
}

// lensTrim is the rows of the lens besides its chart: the text, and a rule above and below.
const lensTrim = 3

// drawLens draws the cursor's line under the tall chart, with the settings above and the model's guesses below.
func (r *reader) drawLens(top, height int, l line) {
	chart, text, foot := top+1, top+height-2, top+height-1
	cells, indent := r.painter.cells(nil, l), 0
	if r.player.playing {
		cells, indent = r.painter.ticker(r.page.width)
	} else {
		r.textArea(chart, foot-chart).OnClick(func(x, _ int) { r.goTo(r.page.atColumn(l, x)) })
	}
	_, row := r.textArea(text, 1).SplitX(indent)
	drawText(row, cells)
	r.drawMargins(r.area.Sub(0, text, r.area.W, 1), l, true)
	tuning.Divide(r.pane, top+1, "")
	tuning.Divide(r.pane, foot+1, "")
	if r.tuner.Analysis.Waiting(r.textArea(chart, text-chart), "measuring entropy") {
		return
	}
	r.drawChart(r.area.Sub(0, chart, gutter+r.page.width, text-chart), cells, indent)
	left := kit.Styled(kit.Muted, r.tuner.Way())
	if !r.hasMargin {
		left = append(r.namesOf(l.paragraph), left...)
	}
	caption(r.area.Row(top), left, r.tuner.Dial())
	r.drawForecast(r.area.Row(foot))
}

// caption writes on a rule at both ends. The right has the first claim on the room.
func caption(rule kit.Canvas, left, right kit.Text) {
	padded := func(text kit.Text) kit.Text {
		if text == nil {
			return nil
		}
		return slices.Concat(kit.Styled(kit.Plain, " "), text).Add(kit.Plain, " ")
	}
	rule, end := rule.SplitX(rule.W - padded(right).Width())
	end.PrintText(0, 0, padded(right))
	rule.PrintText(0, 0, padded(left))
}
