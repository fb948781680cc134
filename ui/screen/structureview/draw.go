package structureview

import (
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// wide is the width from which the documents get a column of their own.
const wide = 130

// Draw implements kit.Screen.
func (v *View) Draw(c kit.Canvas) {
	if v.shown == nil {
		v.base.Waiting(c.Pane("Structures", "", true), "finding structures")
		return
	}
	if whole := v.shown.Corpus; len(v.shown.Entries) == 0 && len(whole.Documents) > 1 &&
		len(whole.Paragraphs) == len(whole.Documents) {
		c.Pane("No structures", "", true).Notice(
			"Each document is one paragraph",
			"A structure is an order of concepts, and these documents have none. Press 7 to count your concepts by a column, "+
				"or open the table with --doc-column to join its rows into documents.",
		)
		return
	}
	if len(v.shown.Entries) == 0 {
		c.Pane("No structures", v.dialsNote(), true).Notice("No order recurs yet",
			"A structure is an order of concepts that several documents share, or that recurs inside one. "+
				"Press [ to let documents differ more, or 4 to name more clusters.")
		return
	}
	e, selected := v.list.Selected()
	list, flow, documents, text := v.divide(c)
	if !selected {
		list = c
	}
	v.list.Draw(v.focus.Pane(list, listPane, v.title(), v.dialsNote()+" · M matches a draft"), v.focus == listPane)
	switch {
	case !selected:
	case len(e.Steps) > 0:
		v.drawFlow(flow, e)
		v.drawDocuments(documents, e)
		v.drawText(text, e)
	case c.W >= wide:
		flow.Pane(
			"Flow",
			"",
			false,
		).Notice(
			"Unlike all that came before",
			"Press c to make a concept of this passage, y to keep it for later, or x to dismiss it.",
		)
		v.drawPassage(c.Sub(list.W, 0, c.W, c.H), e)
	default:
		v.drawPassage(c.Sub(0, list.H, c.W, c.H), e)
	}
}

// divide lays out the panes. A small window has no room for the text.
func (v *View) divide(c kit.Canvas) (list, flow, documents, text kit.Canvas) {
	rows := len(v.shown.Entries) + 3
	if c.W >= wide {
		left, right := c.SplitX(min(c.W*2/5, 76))
		list, flow = left.SplitY(min(max(rows, 6), c.H/2))
		documents, text = right.SplitY(c.H - min(12, c.H/3))
		return list, flow, documents, text
	}
	list, rest := c.SplitY(min(rows, max(6, c.H*2/5)))
	if rest.H >= 20 {
		rest, text = rest.SplitY(rest.H - 7)
	} else {
		text = rest.Row(rest.H)
	}
	flow, documents = rest.SplitX(c.W * 2 / 5)
	return list, flow, documents, text
}

func (v *View) title() string {
	title, novel := say.Count(len(v.list.Rows()), "structure"), 0
	for _, e := range v.shown.Entries {
		if e.Saved.Standing == concept.Novel {
			novel++
		}
	}
	if novel > 0 {
		title += " · " + say.Number(novel) + " novel to review"
	}
	if filter := v.list.Filter(); filter != "" {
		title += " · /" + filter
	}
	return title
}

func drawName(c kit.Canvas, e structure.Entry) {
	style := kit.Plain
	switch e.Saved.Standing {
	case concept.Kept:
		c.Put(0, 0, kit.Good, '✓')
	case concept.Novel:
		c.Put(0, 0, kit.Warn, '★')
	case concept.Dismissed:
		c.Put(0, 0, kit.Muted, '✗')
		style = kit.Muted | kit.Strike
	}
	c.Print(2, 0, style, e.Name)
}

func hue(base *structure.Base, step structure.Step) kit.Style {
	if base.ByClusters() {
		return kit.Hue(int(step))
	}
	return coding.Hue(base.Concept(step))
}

// drawStep draws a step of a flow as a stop on a line, with how often it is present.
func drawStep(c kit.Canvas, base *structure.Base, flow structure.Flow, j int, stop kit.Span, style kit.Style) {
	digits := len(strconv.Itoa(len(flow.Steps)))
	c.Sub(0, 0, digits, 1).PrintRight(0, kit.Muted, strconv.Itoa(j+1))
	c.Print(digits+1, 0, stop.Style, stop.Text)
	if j+1 < len(flow.Steps) {
		c.Put(digits+1, 1, kit.Faint, '│')
	}
	bar := 0
	if c.W >= 40 {
		bar = c.W / 5
	}
	name, figures := c.SplitX(c.W - bar - 5)
	name.Print(digits+3, 0, style, base.Name(flow.Steps[j]))
	figures.Sub(0, 0, 5, 1).PrintRight(0, kit.Muted, say.Percent(flow.Presence[j]))
	rail := figures.Sub(6, 0, bar-1, 1)
	rail.Fill(kit.Faint, '╌')
	rail.Sub(0, 0, int(flow.Presence[j]*float64(rail.W)+0.5), 1).Fill(hue(base, flow.Steps[j]), '━')
}

// spaceOut draws the line between a flow's steps where there is room for it.
func spaceOut(list *kit.List, c kit.Canvas, steps int) {
	list.RowHeight = 1
	if 2*steps <= c.H {
		list.RowHeight = 2
	}
}

func (v *View) drawFlow(c kit.Canvas, e structure.Entry) {
	note := "shift+↑↓ move · : more"
	if v.editable() != "" {
		note = "of clusters: 4 names them"
	}
	inside := v.focus.Pane(c, flowPane, "Flow · "+say.Count(len(e.Steps), "step"), note)
	spaceOut(&v.flow, inside, len(e.Steps))
	v.flow.Draw(inside, v.focus == flowPane, func(row kit.Canvas, j int) {
		const nearlyAlways = 0.8
		stop := kit.Span{Style: hue(v.shown, e.Steps[j]), Text: "●"}
		if e.Presence[j] < nearlyAlways {
			stop.Text = "○"
		}
		drawStep(row, v.shown, e.Flow, j, stop, kit.Plain)
	})
}

func (v *View) drawText(c kit.Canvas, e structure.Entry) {
	name := v.shown.Path(e.Steps[v.flow.Cursor])
	index, ok := v.paragraph()
	if !ok || e.Members[v.documents.Cursor].Places[v.flow.Cursor].Fit == structure.Missing {
		c.Pane(name, "", false).Notice("This step was not found here", "")
		return
	}
	if w, ok := v.wording(); ok && w.IsPreferred(v.host.State.Tree) {
		name += " · the preferred wording"
	}
	inside := c.Pane(name, quote.Whereabouts(v.shown.Corpus, index, c.W-6), false).Inset(1, 0)
	v.text.Draw(inside, kit.Styled(kit.Plain, v.shown.Corpus.Paragraphs[index].Text))
}

func (v *View) drawPassage(c kit.Canvas, e structure.Entry) {
	const mostShown = 200
	var blocks []kit.Text
	for _, p := range e.Passage[:min(len(e.Passage), mostShown)] {
		blocks = append(blocks, kit.Styled(kit.Plain, v.shown.Corpus.Paragraphs[p].Text), nil)
	}
	c.OnClick(func(_, _ int) { v.focus = documentsPane })
	title := "Passage of " + say.Count(len(e.Passage), "paragraph") + " · c makes a concept of it"
	v.text.Draw(
		c.Pane(title, quote.Whereabouts(v.shown.Corpus, int(e.Passage[0]), c.W-6), v.focus != listPane).Inset(1, 0),
		blocks...)
}
