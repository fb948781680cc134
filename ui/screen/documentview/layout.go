package documentview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/analysis/value"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

type document = *knowledge.Document

// layout is the document-by-concept table, ready to draw. It is built in the background.
type layout struct {
	base     *knowledge.Base
	rows     []document
	columns  []column[document]
	subjects []subject // one for each column
}

// subject is what a column is about.
type subject struct {
	name    string
	concept concept.ID // of a concept's column, or a slot's
	slot    *knowledge.Slot
	text    func(document) string
	compare func(a, b document) int
}

// ordering is the column that rows are sorted by; with none they are in the order read.
type ordering struct {
	key      string
	reversed bool
}

func newLayout(base *knowledge.Base, slots *knowledge.Slots, q knowledge.Question, order ordering) *layout {
	l := &layout{base: base, rows: base.Answer(q)}
	l.addText(column[document]{key: "name", title: "Document"}, "Document", func(d document) string { return d.Name })
	l.columns[0].draw = func(c kit.Canvas, d document) {
		// A table's row is better known by its words than by its number, if there is room for only one.
		const roomForBoth = 40
		if d.Text != "" && len(d.Fields) > 0 && c.W < roomForBoth {
			c.Print(0, 0, kit.Plain, d.Text)
			return
		}
		c.Print(c.Print(0, 0, kit.Plain, quote.Elided(d.Name, c.W))+2, 0, kit.Muted, d.Text)
	}
	paragraphs := func(d document) int { return d.End - d.Start }
	if base.Corpus.Noun() == "paragraph" {
		l.add(column[document]{key: "paragraphs", title: "¶", width: 5, figure: true,
			draw: func(c kit.Canvas, d document) {
				c.PrintRight(0, kit.Muted, say.Number(paragraphs(d)))
			}}, subject{
			name: "Paragraphs", text: func(d document) string { return fmt.Sprint(paragraphs(d)) },
			compare: func(a, b document) int { return paragraphs(b) - paragraphs(a) },
		})
	}
	for c := range base.Tree.Walk(concept.Root) {
		l.addConcept(c, q)
		for _, slot := range slots.Of(c.ID) {
			l.addSlot(slot)
		}
	}
	for _, name := range listing.DocumentColumns(base) {
		l.addText(column[document]{key: "field " + name, title: name, width: 12}, name, func(d document) string {
			return d.Field(name)
		})
	}
	if slices.ContainsFunc(base.Documents, func(d document) bool { return d.Structure != "" }) {
		l.addText(column[document]{key: "structure", title: "Structure", width: 30}, "Structure",
			func(d document) string { return d.Structure })
	}

	if at := slices.IndexFunc(l.columns, func(c column[document]) bool { return c.key == order.key }); at >= 0 {
		slices.SortStableFunc(l.rows, l.subjects[at].compare)
		arrow := " ↓"
		if order.reversed {
			slices.Reverse(l.rows)
			arrow = " ↑"
		}
		l.columns[at].note = l.columns[at].note.Add(kit.Accent, arrow)
	}
	return l
}

func (l *layout) add(c column[document], s subject) {
	c.style = cmp.Or(c.style, kit.Muted)
	l.columns, l.subjects = append(l.columns, c), append(l.subjects, s)
}

func (l *layout) addText(c column[document], name string, text func(document) string) {
	c.grows = true
	c.draw = func(cell kit.Canvas, d document) { cell.Print(0, 0, kit.Plain, text(d)) }
	// Sorting is done in the background, on one goroutine.
	parsed := map[string]*knowledge.Value{"": nil}
	valueOf := func(d document) *knowledge.Value {
		v, known := parsed[text(d)]
		if !known {
			v = &knowledge.Value{Value: value.Parse(text(d))}
			parsed[text(d)] = v
		}
		return v
	}
	l.add(c, subject{name: name, text: text, compare: func(a, b document) int {
		return knowledge.CompareValues(valueOf(a), valueOf(b))
	}})
}

func (l *layout) addSlot(slot *knowledge.Slot) {
	const listed = 8 // values in a cell
	cells := map[document]knowledge.Cell{}
	for _, d := range l.rows {
		if cell := slot.Cell(d, l.base.Scope); cell.Held {
			cells[d] = cell
		}
	}
	l.add(column[document]{
		key: slotKey(slot.Concept, slot.Name), title: "‹" + slot.Name + "›", style: coding.Hue(slot.Concept), width: 16,
		grows: true,
		draw: func(c kit.Canvas, d document) {
			cell, style := cells[d], kit.Plain
			if cell.Values == nil {
				style = kit.Muted
			}
			if cell.Held {
				c.PrintText(2, 0, fillingMark(cell.Weakest).Add(style, " "+cell.Text(listed)))
			}
		},
	}, subject{
		name: l.base.Tree.Path(slot.Concept) + ": " + slot.Name, concept: slot.Concept, slot: slot,
		text:    func(d document) string { return cells[d].Text(listed) },
		compare: func(a, b document) int { return knowledge.CompareCells(cells[a], cells[b]) },
	})
}

func (l *layout) addConcept(c concept.Concept, q knowledge.Question) {
	style := coding.Hue(c.ID)
	if len(l.base.Tree.Children(c.ID)) > 0 {
		style |= kit.Bold
	}
	note := kit.Styled(kit.Muted, say.Percent(float64(l.base.Standing(c.ID).Has())/float64(max(1,
		len(l.base.Documents)))))
	switch {
	case slices.Contains(q.Has, c.ID):
		note = kit.Styled(kit.Good|kit.Bold, "has")
	case slices.Contains(q.MayHave, c.ID):
		note = kit.Styled(kit.Warn|kit.Bold, "may")
	case slices.Contains(q.Lacks, c.ID):
		note = kit.Styled(kit.Bad|kit.Bold, "lacks")
	}
	l.add(column[document]{
		key: fmt.Sprint(c.ID), title: c.Name, style: style, note: note, width: titleWidth(c.Name), grows: true,
		figure: true,
		draw: func(cell kit.Canvas, d document) {
			held := holdingText(d.Holding(c.ID))
			cell.PrintText(cell.W-held.Width(), 0, held)
		},
	}, subject{
		name: l.base.Tree.Path(c.ID), concept: c.ID,
		text:    func(d document) string { return d.Holding(c.ID).Mark() },
		compare: func(a, b document) int { return knowledge.ByFirmness(a.Holding(c.ID), b.Holding(c.ID)) },
	})
}

// titleWidth is room for a title's longest word, within limits.
func titleWidth(title string) int {
	const narrowest, widest = 6, 14
	width := narrowest
	for word := range strings.FieldsSeq(title) {
		width = max(width, kit.Width(word))
	}
	return min(max(width, kit.Width(title)/2+1), widest)
}

// holdingText is a mark for how firmly a document has a concept, after its paragraphs if there are several.
func holdingText(h knowledge.Holding) kit.Text {
	var text kit.Text
	if h.Paragraphs() > 1 {
		text = kit.Styled(kit.Muted, say.Number(h.Paragraphs())+" ")
	}
	switch {
	case h.How.Unread():
		return text.Add(coding.Hue(h.Concept), "◐")
	case h.Confirmed > 0:
		return text.Add(coding.Hue(h.Concept), "●")
	case h.Suggested > 0:
		return text.Add(coding.Hue(h.Concept), "○")
	case h.Presence == suggest.MayHave:
		return text.Add(kit.Warn, "?")
	}
	return text.Add(kit.Faint, "·")
}
