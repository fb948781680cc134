package documentview

import (
	"cmp"
	"strings"

	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

func (p *values) Draw(c kit.Canvas) {
	const what = "A value is a fact in a concept's text: which state's law, how many days. "
	switch {
	case p.host.State.Tree.Len() == 0:
		c.Pane("Values", "", true).Notice("No concepts yet", what+noConcepts)
		return
	case !p.rows.Has:
		p.rows.Waiting(c.Pane("Values", "", true), "finding values")
		return
	case len(p.rows.Value) == 0 && !p.templates.Has:
		p.templates.Waiting(c.Pane("Values", "", true), "finding values")
		return
	case len(p.rows.Value) == 0:
		c.Pane("Values", "", true).Notice("No values yet", what+"Press V and select one; the others are then found.")
		return
	}
	top, bottom := c.SplitY(c.H / 2)
	if p.focus == placePane {
		top, bottom = c.SplitY(max(5, c.H/4))
	}
	left, right := top.SplitX(c.W - min(c.W/2, 76))
	row, ok := p.slots.Selected()
	if about := min(left.H-6, 7); ok && about >= 4 {
		var below kit.Canvas
		left, below = left.SplitY(left.H - about)
		quote.Draw(below.Pane("", "", false).Inset(1, 0), row.about()...)
	}
	p.slots.Draw(p.focus.Pane(left, slotPane, "What is read", p.slots.Note()), p.focus == slotPane)
	if !ok {
		right.Pane("", "", false)
		bottom.Pane("", "", false)
		return
	}
	title := say.Count(len(row.Counts)-1, "value") + " in " + say.Count(row.Found, row.Noun())
	p.counts.Draw(p.focus.Pane(right, valuePane, title, p.counts.Note()), p.focus == valuePane)
	p.drawPlaces(bottom)
}

func (p *values) drawPlaces(c kit.Canvas) {
	count, ok := p.counts.Selected()
	if !ok {
		c.Pane("", "", false)
		return
	}
	if place, ok := p.places.Selected(); ok && p.focus == placePane && c.H >= 12 {
		var below kit.Canvas
		c, below = c.SplitY(c.H - max(6, c.H/3))
		drawPassage(below, place)
	}
	note := strings.TrimPrefix(p.places.Note()+" · ● yours ○ suggested ? unsure", " · ")
	inside := p.focus.Pane(c, placePane, say.Sentence(count.Shown()), note)
	p.places.Draw(inside, p.focus == placePane)
	if count.Label == knowledge.WithoutConcept {
		inside.Notice(say.Count(len(count.Documents), "document"),
			"The concept was not found in them. The Table lists which may have it.")
	}
}

// drawPassage shows a place's paragraph, begun late enough for the value to be in sight.
func drawPassage(c kit.Canvas, place listing.Place) {
	inside := c.Pane(quote.Whereabouts(place.Corpus, int(place.Paragraph), c.W-6), "", false).Inset(1, 0)
	quote.Draw(inside, quote.Around(place.Origin().Text, place.Span, inside.W*inside.H))
}

// about says how a slot is read, and what its concept usually says.
func (r *slotRow) about() []kit.Text {
	source := say.Sentence(r.Source()) + ", for each " + r.Noun() + "."
	if r.Name == "" {
		source = "Press e to name it, and have it found in other wordings too."
	}
	var usually kit.Text
	for _, piece := range r.template.Pieces {
		if piece.Kind != template.Filled {
			usually = usually.Add(kit.Plain, piece.Text)
			continue
		}
		slot, style := r.template.Slots[piece.Slot], coding.Hue(r.Concept)
		if slot.Label() == r.Label() {
			style = kit.Found
		}
		usually = usually.Add(style, "‹"+cmp.Or(slot.Name, piece.Text)+"›")
	}
	return []kit.Text{kit.Styled(kit.Muted, source), usually}
}

func drawSlotName(c kit.Canvas, r *slotRow) {
	if r.Name == "" {
		c.Print(0, 0, kit.Muted, r.Context)
		return
	}
	c.Print(0, 0, kit.Bold, r.Name)
}

func drawSlotConcept(c kit.Canvas, r *slotRow) { c.Print(0, 0, coding.Hue(r.Concept), r.concept) }

func drawValue(c kit.Canvas, r countRow) {
	if r.Value == nil {
		c.Print(0, 0, kit.Muted|kit.Italic, r.Shown())
		return
	}
	x := c.Print(0, 0, kit.Plain, r.Shown())
	if r.Value.Merged {
		c.Print(x+1, 0, kit.Muted, "= "+strings.Join(r.Value.Written, ", "))
	}
}

func drawBar(c kit.Canvas, r countRow) {
	if r.Value != nil {
		c.Bar(coding.Hue(r.Concept), float64(r.size())/float64(r.slot.largest))
	}
}

// fillingMark says whose word a value is.
func fillingMark(f knowledge.Filling) kit.Text {
	switch {
	case f.Given:
		return kit.Styled(kit.Good, "●")
	case f.Value == nil:
		return kit.Styled(kit.Faint, "·")
	case f.Unsure():
		return kit.Styled(kit.Warn, "?")
	}
	return kit.Styled(kit.Muted, "○")
}

func drawPlace(c kit.Canvas, place listing.Place) {
	const nameFrom = 110 // cells
	c.PrintText(0, 0, fillingMark(place.Filling))
	_, line := c.SplitX(2)
	if c.W >= nameFrom {
		var name kit.Canvas
		name, line = line.SplitX(min(c.W/4, 40))
		name.Print(0, 0, kit.Muted, quote.Whereabouts(place.Corpus, int(place.Paragraph), name.W-1))
	}
	text, span := place.Origin().Text, place.Span
	if span.Start == span.End {
		line.Print(line.Print(0, 0, kit.Warn, place.Text())+2, 0, kit.Plain, text)
		return
	}
	before := kit.FitEnd(text[:span.Start], line.W/2)
	if len(before) < int(span.Start) {
		before = "…" + kit.FitEnd(before, line.W/2-1)
	}
	x := line.Print(line.W/2-kit.Width(before), 0, kit.Plain, before)
	line.Print(line.Print(x, 0, kit.Accent|kit.Bold, span.Of(text)), 0, kit.Plain, text[span.End:])
}
