package documentview

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/template"
	"upwrite/store/exchange"
	"upwrite/ui/coding"
	"upwrite/ui/kit"
	"upwrite/ui/review"
	"upwrite/ui/workspace"
)

// The panes of the page of slots.
const (
	slotPane kit.Focus = iota
	valuePane
	placePane
	slotPanes = iota
)

// slots is the page that says what values each slot takes, and in which documents.
type slots struct {
	*known
	focus  kit.Focus
	slots  kit.Table[slotRow]
	values kit.Table[*knowledge.Value]
	places kit.Table[int]
	rows   kit.Query[*knowledge.Templates, []slotRow]
}

type slotRow struct {
	*knowledge.Slot
	path, name string // of its concept
	place      int    // in its template
}

func newSlots(k *known) *slots {
	p := &slots{known: k}
	p.slots = kit.Table[slotRow]{
		Place: "slots", Key: func(r slotRow) string { return fmt.Sprint(r.Concept, " ", r.place) },
		Columns: []kit.Column[slotRow]{
			{Title: "Concept", Text: func(r slotRow) string { return r.path }, Draw: func(c kit.Canvas, r slotRow) {
				c.Print(0, 0, coding.Hue(r.Concept), r.name)
			}},
			{Title: "Slot", Text: func(r slotRow) string { return r.Label() }, Draw: func(c kit.Canvas, r slotRow) {
				if r.Name != "" {
					c.Print(0, 0, kit.Bold, "‹"+r.Name+"›")
				} else {
					c.Print(0, 0, kit.Plain, r.Context)
				}
			}},
			{Title: "Commonest", From: 80, Style: kit.Muted, Text: func(r slotRow) string { return r.Values[0].Text }},
			{Title: "Docs", Width: 5, From: 46, Value: func(r slotRow) float64 { return float64(r.Documents) }},
			{Title: "Values", Width: 6, From: 60, Style: kit.Muted, Value: func(r slotRow) float64 { return float64(len(r.Values)) }},
		},
	}
	p.values = kit.Table[*knowledge.Value]{
		Key: func(v *knowledge.Value) string { return v.Text },
		Columns: []kit.Column[*knowledge.Value]{
			{Title: "Value", Text: func(v *knowledge.Value) string { return v.Text }},
			{Title: "Docs", Width: 5, Value: func(v *knowledge.Value) float64 { return float64(len(v.Paragraphs)) }},
			{Width: 10, From: 30, Draw: func(c kit.Canvas, v *knowledge.Value) {
				if slot, ok := p.slots.Selected(); ok {
					c.Bar(coding.Hue(slot.Concept), float64(len(v.Paragraphs))/float64(len(slot.Values[0].Paragraphs)))
				}
			}},
		},
	}
	p.places = kit.Table[int]{Headless: true, Key: func(paragraph int) string { return fmt.Sprint(paragraph) }}
	p.places.Columns = []kit.Column[int]{{Draw: p.drawPlace}}
	return p
}

func (p *slots) title() string { return "Slot values" }

func (p *slots) Sync() {
	h := p.host
	if p.need(); p.templates.Has {
		templates, tree := p.templates.Value, p.templates.Key.tree
		p.rows.Need(h, templates, func(context.Context, workspace.State) ([]slotRow, error) { return slotRows(tree, templates), nil })
	} else {
		p.rows.Reset()
	}
	p.slots.Sync(h, p.rows.Value)
	var (
		values []*knowledge.Value
		places []int
	)
	if slot, ok := p.slots.Selected(); ok {
		values = slot.Values
	}
	if p.focus == slotPane {
		p.values.Move(-kit.Far)
	}
	p.values.Sync(h, values)
	if value, ok := p.values.Selected(); ok {
		places = value.Paragraphs
	}
	if p.focus != placePane {
		p.places.Move(-kit.Far)
	}
	p.places.Sync(h, places)
}

func slotRows(tree *concept.Tree, templates *knowledge.Templates) []slotRow {
	var rows []slotRow
	for c := range tree.Walk(concept.Root) {
		for place, slot := range templates.Of(c.ID).Slots {
			if len(slot.Values) > 0 {
				rows = append(rows, slotRow{slot, tree.Path(c.ID), c.Name, place})
			}
		}
	}
	return rows
}

func (p *slots) Actions() []kit.Action {
	in := func(pane kit.Focus) func() bool { return func() bool { return p.focus == pane } }
	return slices.Concat(
		[]kit.Action{
			{Keys: kit.Keys("r"), Hint: "name the slot", Help: "Name the slot, which makes it a column of the table", Unavailable: p.slots.NeedsRow, Do: p.name},
			{Keys: kit.Keys("enter"), Hint: "open", Help: "Go to the slot's values, their documents, and then the text", Unavailable: p.places.NeedsRow, Do: p.open},
		},
		kit.When(in(slotPane), "that works on the slots: press tab", slices.Concat(p.slots.FilterActions(), p.slots.SortActions())...),
		kit.When(in(valuePane), "that works on the values: press tab", slices.Concat(p.values.FilterActions(), p.values.SortActions())...),
		[]kit.Action{{
			Keys: kit.Keys("esc"), Help: "Go back to the values, and then to the slots", Do: func() { p.focus-- },
			Unavailable: kit.Unless(func() bool { return p.focus > slotPane }, "this is the list of slots"),
		}},
		p.focus.Actions(slotPanes),
		kit.MoveActions(func() kit.Mover { return [...]kit.Mover{&p.slots, &p.values, &p.places}[p.focus] }),
	)
}

func (p *slots) name() {
	row, _ := p.slots.Selected()
	p.host.Ask(&kit.Prompt{
		Title: "Name the slot " + say.Quoted(row.Context), Text: row.Name,
		Advice: func(string) string {
			return "Its commonest value is " + say.Excerpt(row.Values[0].Text) + ". A named slot is a column of the table, and of exports."
		},
		Submit: func(name string) error {
			p.host.Edit(workspace.NameSlot(row.Slot, name))
			return nil
		},
	})
}

func (p *slots) open() {
	if p.focus < placePane {
		p.focus++
		return
	}
	paragraph, _ := p.places.Selected()
	p.host.Open.Passage(paragraph, p.span(paragraph))
}

// span finds the chosen value in a paragraph. It is empty if that has another spelling.
func (p *slots) span(paragraph int) corpus.Span {
	const searched = 8000 // bytes; values are read no further
	value, _ := p.values.Selected()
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
	name.Print(0, 0, kit.Muted, review.Whereabouts(whole, paragraph, name.W-1))
	text, span := whole.Paragraphs[paragraph].Text, p.span(paragraph)
	before := kit.FitEnd(text[:span.Start], line.W*2/5)
	x := line.Print(line.W*2/5-kit.Width(before), 0, kit.Plain, before)
	line.Print(line.Print(x, 0, kit.Accent|kit.Bold, span.Of(text)), 0, kit.Plain, text[span.End:])
}

func (p *slots) Listing() func() exchange.Table {
	if p.focus == slotPane {
		return p.slots.Listing()
	}
	slot, ok := p.slots.Selected()
	if !ok {
		return nil
	}
	whole, values := p.host.State.Corpus, p.values.Rows()
	return func() exchange.Table {
		table := exchange.Table{Title: slot.Label(), Columns: []string{"concept", "slot", "value", "doc", "id", "text"}}
		for _, value := range values {
			for _, index := range value.Paragraphs {
				paragraph := whole.Paragraphs[index]
				table.Rows = append(table.Rows, []any{slot.path, slot.Label(), value.Text, whole.DocumentOf(index).Name, int(paragraph.ID), paragraph.Text})
			}
		}
		return table
	}
}

func (p *slots) Selection() string {
	if paragraph, ok := p.places.Selected(); ok && p.focus == placePane {
		return p.host.State.Corpus.Paragraphs[paragraph].Text
	}
	if p.focus == valuePane {
		return p.values.Selection()
	}
	return p.slots.Selection()
}

func (p *slots) Draw(c kit.Canvas) {
	switch {
	case p.host.State.Tree.Len() == 0:
		c.Pane("Slots", "", true).Notice("No concepts yet", "A slot is a place that varies in what a concept says: which state's law, how many days. "+noConcepts)
		return
	case !p.rows.Has:
		p.templates.Waiting(c.Pane("Slots", "", true), "finding slots")
		return
	case len(p.rows.Value) == 0:
		c.Pane("Slots", "", true).Notice("No slots", "No concept has paragraphs that are alike but for a few words. Press 5 to give the concepts more paragraphs.")
		return
	}
	top, bottom := c.SplitY(c.H - max(5, c.H/3))
	left, right := top.SplitX(c.W / 2)
	p.slots.Draw(p.focus.Pane(left, slotPane, say.Count(len(p.rows.Value), "slot"), p.slots.Note()), p.focus == slotPane)
	row, ok := p.slots.Selected()
	if !ok {
		right.Pane("", "", false)
		bottom.Pane("", "", false)
		return
	}
	says, values := right.SplitY(2 + max(3, right.H/4))
	says = says.Pane(row.name+" usually says", "", false).Inset(1, 0)
	drawLines(says, p.usually(row, says.W*says.H))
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
	t := p.rows.Key.Of(row.Concept)
	var text kit.Text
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
