package documentview

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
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
	rows   kit.QueryFor[*knowledge.Templates, []slotRow]
	wanted string // the slot just named, to go to once it is in the rows
}

type slotRow struct {
	*knowledge.Slot
	path, name string // of its concept
	commonest  string
	place      int // in its template
}

func slotKey(id concept.ID, key string) string { return fmt.Sprint(id, " ", key) }

func newSlots(k *known) *slots {
	p := &slots{known: k}
	p.slots = kit.Table[slotRow]{
		Place: "slots", Key: func(r slotRow) string { return slotKey(r.Concept, r.Key) },
		Match: func(r slotRow, filter string) bool {
			return kit.Matches(r.path+" "+r.Name+" "+r.Context+" "+r.commonest, filter)
		},
		Columns: []kit.Column[slotRow]{
			{Title: "Concept", Width: 16, Text: func(r slotRow) string { return r.path }, Draw: func(c kit.Canvas, r slotRow) {
				c.Print(0, 0, coding.Hue(r.Concept), r.name)
			}},
			{Title: "Slot", Text: func(r slotRow) string { return r.Label() }, Draw: func(c kit.Canvas, r slotRow) {
				if r.Name != "" {
					c.Print(0, 0, kit.Bold, "‹"+r.Name+"›")
				} else {
					c.Print(0, 0, kit.Plain, r.Context)
				}
			}},
			{Title: "Commonest", From: 80, Style: kit.Muted, Text: func(r slotRow) string { return r.commonest }},
			{Title: "Docs", Width: 5, From: 46, Value: func(r slotRow) float64 { return float64(r.Documents) }},
			{Title: "Values", Width: 6, From: 60, Style: kit.Muted, Value: func(r slotRow) float64 { return float64(len(r.Values)) }},
		},
	}
	p.values = kit.Table[*knowledge.Value]{
		Key: func(v *knowledge.Value) string { return v.Text },
		Columns: []kit.Column[*knowledge.Value]{
			{Title: "Value", Text: func(v *knowledge.Value) string { return v.Text }},
			{Title: "Docs", Width: 5, Value: func(v *knowledge.Value) float64 { return float64(len(v.Paragraphs)) }},
			{Width: 8, From: 28, Draw: func(c kit.Canvas, v *knowledge.Value) {
				if slot, ok := p.slots.Selected(); ok && len(slot.Values) > 0 {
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
		templates, tree := p.templates.Value, p.templates.State.Tree
		p.rows.Need(h, func(*pipeline.Run, *knowledge.Templates) ([]slotRow, error) {
			return slotRows(tree, templates), nil
		}, templates)
	} else {
		p.rows.Reset()
	}
	if p.wanted != "" && p.templates.Fresh() && p.rows.Fresh() {
		p.slots.Select(p.wanted)
		p.wanted = ""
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
	for _, slot := range templates.Slots() {
		row := slotRow{slot, tree.Path(slot.Concept), tree.Concept(slot.Concept).Name, "", slices.Index(templates.Of(slot.Concept).Slots, slot)}
		if len(slot.Values) > 0 {
			row.commonest = slot.Values[0].Text
		}
		if row.commonest != "" || slot.Name != "" {
			rows = append(rows, row)
		}
	}
	return rows
}

func (p *slots) Actions() []kit.Action {
	in := func(pane kit.Focus) func() bool { return func() bool { return p.focus == pane } }
	return slices.Concat(
		[]kit.Action{
			{Key: keys.Rename, Hint: "name the slot", Help: "Name the slot, which makes it a column of the table", Unavailable: p.slots.NeedsRow, Do: func() {
				row, _ := p.slots.Selected()
				p.askName(row.Concept, concept.Slot{Key: row.Key, Name: row.Name}, row.Context)
			}},
			{
				Help: "Make a slot from the words around it, as in: within _ days", Do: p.define,
				Unavailable: kit.Unless(func() bool { return p.host.State.Tree.Len() > 0 }, "there are no concepts yet"),
			},
			{Key: keys.Open, Hint: "open", Help: "Go to the slot's values, their documents, and then the text", Unavailable: p.places.NeedsRow, Do: p.open},
		},
		kit.When(in(slotPane), "that works on the slots: press tab", slices.Concat(p.slots.FilterActions(), p.slots.SortActions())...),
		kit.When(in(valuePane), "that works on the values: press tab", slices.Concat(p.values.FilterActions(), p.values.SortActions())...),
		[]kit.Action{{
			Key: keys.Back, Help: "Go back to the values, and then to the slots", Do: func() { p.focus-- },
			Unavailable: kit.Unless(func() bool { return p.focus > slotPane }, "this is the list of slots"),
		}},
		p.focus.Actions(slotPanes),
		kit.MoveActions(func() kit.Mover { return [...]kit.Mover{&p.slots, &p.values, &p.places}[p.focus] }),
	)
}

func (p *slots) askName(id concept.ID, slot concept.Slot, context string) {
	p.host.Ask(&kit.Prompt{
		Title: "Name the slot " + say.Quoted(context), Text: slot.Name,
		Advice: func(string) string {
			return "A named slot is a column of the table and of exports. An empty name takes it away."
		},
		Submit: func(name string) error {
			p.host.Edit(curate.NameSlot(id, concept.Slot{Key: slot.Key, Name: name}), func() { p.wanted = slotKey(id, slot.Key) })
			return nil
		},
	})
}

func (p *slots) define() {
	h := p.host
	h.Pick(&kit.Picker{Title: "A new slot of", Choices: coding.Choices(h.State.Tree, func(id concept.ID) {
		h.Ask(&kit.Prompt{
			Title:  "The words around the value",
			Advice: func(string) string { return "Put _ in its place, as in “within _ days” or “state of _”." },
			Submit: func(typed string) error {
				key, err := knowledge.PatternKey(typed)
				if err == nil {
					p.askName(id, concept.Slot{Key: key}, key)
				}
				return err
			},
		})
	})})
}

func (p *slots) open() {
	if p.focus < placePane {
		p.focus++
		return
	}
	paragraph, _ := p.places.Selected()
	p.host.Open.Passage(paragraph, p.span(paragraph))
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
