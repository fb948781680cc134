package documentview

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

func (p *slots) Draw(c kit.Canvas) {
	switch {
	case p.host.State.Tree.Len() == 0:
		c.Pane("Slots", "", true).Notice("No concepts yet", "A slot is a place that varies in what a concept says: which state's law, how many days. "+noConcepts)
		return
	case !p.rows.Has:
		p.templates.Waiting(c.Pane("Slots", "", true), "finding slots")
		return
	case len(p.rows.Value) == 0:
		c.Pane("Slots", "", true).Notice("No slots", "No concept has paragraphs that are alike but for a few words. Press : to make one from the words around it.")
		return
	}
	top, bottom := c.SplitY(c.H - max(5, c.H/3))
	left, right := top.SplitX(c.W - min(c.W*9/20, 76))
	p.slots.Draw(p.focus.Pane(left, slotPane, say.Count(len(p.rows.Value), "slot"), p.slots.Note()), p.focus == slotPane)
	row, ok := p.slots.Selected()
	if !ok {
		right.Pane("", "", false)
		bottom.Pane("", "", false)
		return
	}
	says, values := right.SplitY(2 + max(3, right.H/4))
	says = says.Pane(row.name+" usually says", "", false).Inset(1, 0)
	quote.Draw(says, p.usually(row, says.W*says.H))
	title := say.Count(len(row.Values), "value") + " in " + say.Count(row.Documents, "document")
	p.values.Draw(p.focus.Pane(values, valuePane, title, p.values.Note()), p.focus == valuePane)
	title = ""
	if value, ok := p.values.Selected(); ok {
		title = say.Excerpt(value.Text) + " in " + say.Count(len(value.Paragraphs), "document")
	}
	p.places.Draw(p.focus.Pane(bottom, placePane, title, p.places.Note()), p.focus == placePane)
}

// usually is the template with one slot marked, begun late enough for that to show in some cells.
func (p *slots) usually(row slotRow, cells int) kit.Text {
	t := p.rows.Arg.Of(row.Concept)
	var text kit.Text
	if !slices.ContainsFunc(t.Pieces, func(piece template.Piece) bool { return piece.Kind == template.Filled && piece.Slot == row.place }) {
		before, after, _ := strings.Cut(row.Context, "…")
		return text.Add(kit.Muted, "somewhere: ").Add(kit.Plain, before).Add(kit.Found, "‹"+row.Name+"›").Add(kit.Plain, after)
	}
	for _, piece := range t.Pieces {
		if piece.Kind != template.Filled {
			text = text.Add(kit.Plain, piece.Text)
			continue
		}
		style := coding.Hue(row.Concept)
		if piece.Slot == row.place {
			style = kit.Found
			for len(text) > 1 && text[1:].Width() > cells/2 {
				text = text[1:]
			}
			if over := text.Width() - cells/2; over > 0 {
				text[0].Text = "…" + kit.FitEnd(text[0].Text, kit.Width(text[0].Text)-over)
			}
		}
		text = text.Add(style, "‹"+cmp.Or(t.Slots[piece.Slot].Name, piece.Text)+"›")
	}
	return text
}

// span finds the chosen value in a paragraph. It is empty if that has another spelling.
func (p *slots) span(paragraph int) corpus.Span {
	const searched = 8000 // bytes; values are read no further
	value, ok := p.values.Selected()
	if !ok {
		return corpus.Span{}
	}
	text := p.host.State.Corpus.Paragraphs[paragraph].Text
	text = text[:min(len(text), searched)]
	at := strings.Index(text, value.Text)
	if lower := strings.ToLower(text); at < 0 && len(lower) == len(text) {
		at = strings.Index(lower, strings.ToLower(value.Text))
	}
	if at < 0 || at+len(value.Text) > len(text) {
		return corpus.Span{}
	}
	return corpus.Span{Start: int32(at), End: int32(at + len(value.Text))}
}

func (p *slots) drawPlace(c kit.Canvas, paragraph int) {
	whole := p.host.State.Corpus
	name, line := c.SplitX(min(c.W/3, 40))
	name.Print(0, 0, kit.Muted, quote.Whereabouts(whole, paragraph, name.W-1))
	text, span := whole.Paragraphs[paragraph].Text, p.span(paragraph)
	before := kit.FitEnd(text[:span.Start], line.W*2/5)
	x := line.Print(line.W*2/5-kit.Width(before), 0, kit.Plain, before)
	line.Print(line.Print(x, 0, kit.Accent|kit.Bold, span.Of(text)), 0, kit.Plain, text[span.End:])
}
