package documentview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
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
	text    func(document) string
	compare func(a, b document) int
}

// ordering is the column that rows are sorted by; with none they are in the order read.
type ordering struct {
	key      string
	reversed bool
}

func newLayout(base *knowledge.Base, templates *knowledge.Templates, fields []knowledge.Column, q knowledge.Question, order ordering) *layout {
	l := &layout{base: base, rows: base.Answer(q)}
	l.addText(column[document]{key: "name", title: "Document"}, "Document", concept.Root, func(d document) string { return d.Name })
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
	l.add(column[document]{key: "paragraphs", title: "¶", width: 5, figure: true, draw: func(c kit.Canvas, d document) {
		c.PrintRight(0, kit.Muted, say.Number(paragraphs(d)))
	}}, subject{
		name: "Paragraphs", text: func(d document) string { return fmt.Sprint(paragraphs(d)) },
		compare: func(a, b document) int { return paragraphs(b) - paragraphs(a) },
	})
	for c := range base.Tree.Walk(concept.Root) {
		l.addConcept(c, q)
		for _, slot := range templates.Of(c.ID).Slots {
			if slot.Name != "" {
				named := column[document]{key: fmt.Sprint(c.ID, slot.Key), title: "‹" + slot.Name + "›", style: coding.Hue(c.ID), width: 14}
				l.addText(named, base.Tree.Path(c.ID)+": "+slot.Name, c.ID, func(d document) string { return strings.Join(slot.In(d), "; ") })
			}
		}
	}
	for _, field := range fields {
		l.addText(column[document]{key: "field " + field.Name, title: field.Name, width: 12}, field.Name, concept.Root, func(d document) string { return d.Field(field.Name) })
	}
	if slices.ContainsFunc(base.Documents, func(d document) bool { return d.Structure != "" }) {
		l.addText(column[document]{key: "structure", title: "Structure", width: 30}, "Structure", concept.Root, func(d document) string { return d.Structure })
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

func (l *layout) addText(c column[document], name string, id concept.ID, text func(document) string) {
	c.grows = true
	c.draw = func(cell kit.Canvas, d document) { cell.Print(0, 0, kit.Plain, text(d)) }
	l.add(c, subject{name, id, text, func(a, b document) int { return compareTexts(text(a), text(b)) }})
}

// compareTexts puts empty texts last, and shorter numbers before longer ones.
func compareTexts(a, b string) int {
	digits := func(text string) int { return len(text) - len(strings.TrimLeft(text, "0123456789")) }
	return cmp.Or(min(len(b), 1)-min(len(a), 1), digits(a)-digits(b), strings.Compare(strings.ToLower(a), strings.ToLower(b)))
}

func (l *layout) addConcept(c concept.Concept, q knowledge.Question) {
	style := coding.Hue(c.ID)
	if len(l.base.Tree.Children(c.ID)) > 0 {
		style |= kit.Bold
	}
	note := kit.Styled(kit.Muted, say.Percent(float64(l.base.Counts.Total(c.ID).Documents())/float64(max(1, len(l.base.Documents)))))
	if slices.Contains(q.Has, c.ID) {
		note = kit.Styled(kit.Good|kit.Bold, "has")
	} else if slices.Contains(q.Lacks, c.ID) {
		note = kit.Styled(kit.Bad|kit.Bold, "lacks")
	}
	l.add(column[document]{
		key: fmt.Sprint(c.ID), title: c.Name, style: style, note: note, width: titleWidth(c.Name), grows: true, figure: true,
		draw: func(cell kit.Canvas, d document) {
			held := holdingText(d.Holding(c.ID))
			cell.PrintText(cell.W-held.Width(), 0, held)
		},
	}, subject{
		name: l.base.Tree.Path(c.ID), concept: c.ID,
		text: func(d document) string { return fmt.Sprint(d.Holding(c.ID).Paragraphs()) },
		compare: func(a, b document) int {
			x, y := a.Holding(c.ID), b.Holding(c.ID)
			return cmp.Or(y.Paragraphs()-x.Paragraphs(), int(y.Confirmed-x.Confirmed))
		},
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

// holdingText is a dot, filled if any paragraph is confirmed, after the count if there are several.
func holdingText(h knowledge.Holding) kit.Text {
	var text kit.Text
	if h.Paragraphs() > 1 {
		text = kit.Styled(kit.Muted, say.Number(h.Paragraphs())+" ")
	}
	switch {
	case h.Confirmed > 0:
		return text.Add(coding.Hue(h.Concept), "●")
	case h.Suggested > 0:
		return text.Add(coding.Hue(h.Concept), "○")
	}
	return text.Add(kit.Faint, "·")
}
