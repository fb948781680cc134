package textview

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// Lines longer than this are hard to read, and a margin narrower than this holds no name.
const (
	widestLine  = 92
	leastMargin = 18
)

// plainRow is one row of plain reading: a line of text, a document's name, a byline, or a gap.
type plainRow struct {
	line
	heading  string
	isByline bool
	isText   bool
}

// remark is something in the margin, about a passage that is tinted to match.
type remark struct {
	corpus.Span
	text kit.Text
	tint kit.Style
	bar  rune
}

// drawPlain shows the document as ordinary text, with its concepts and notes in the margin.
func (v *View) drawPlain(c kit.Canvas) {
	margin := 0
	if v.host.State.Tree.Len() > 0 || len(v.notes.Value) > 0 {
		margin = max(leastMargin, c.W/5)
	}
	v.page.width = min(widestLine, c.W-gutter-margin-1)
	_, c = c.SplitX(max(0, c.W-gutter-v.page.width-2*margin) / 2)
	v.visible = c.H * 3 / 4
	var (
		p       = v.newPainter()
		cells   []cell
		remarks []remark
		of      = -1 // the paragraph that remarks are about
		free    = 0  // the margin's first row with nothing in it
	)
	for y, row := range v.plainRows(c.H) {
		area := c.Sub(gutter, y, v.page.width, 1)
		if row.isByline {
			area.PrintText(0, 0, byline(v.page.corpus.ParagraphFields(row.paragraph)))
			continue
		}
		if !row.isText {
			area.Print(0, 0, kit.Bold|kit.Underline, row.heading)
			continue
		}
		first := row.paragraph != of
		if first {
			remarks, of = v.remarksOn(row.paragraph), row.paragraph
		}
		cells = p.cells(cells[:0], row.line)
		tint(cells, remarks)
		drawText(area, cells)
		area.OnClick(func(x, _ int) { v.goTo(v.page.atColumn(row.line, x)) })
		v.drawNumber(c.Row(y), row.line)
		for _, r := range remarks {
			if int(r.Start) >= row.end || int(r.End) <= row.start {
				continue
			}
			c.Put(gutter-2, y, r.tint&^kit.Underline, r.bar)
			if first || int(r.Start) >= row.start {
				_, side := c.SplitX(gutter + v.page.width + 1)
				for _, text := range r.text.Wrap(side.W, 2) {
					free = max(free, y) + 1
					side.PrintText(0, free-1, text)
				}
			}
		}
	}
}

// drawNumber numbers a paragraph beside its first line, which is on the canvas's last row.
func (v *View) drawNumber(c kit.Canvas, l line) {
	const fits = 100_000
	if l.start == 0 {
		number := l.paragraph - v.page.corpus.DocumentOf(l.paragraph).Start + 1
		c.Sub(0, 0, gutter-2, c.H).PrintRight(c.H-1, kit.Faint, fmt.Sprint(number%fits))
	}
}

// tint colours the plain cells of each passage, and underlines those where two overlap.
func tint(cells []cell, remarks []remark) {
	for i, c := range cells {
		if c.style != kit.Plain {
			continue
		}
		for _, r := range remarks {
			switch {
			case c.offset < int(r.Start) || c.offset >= int(r.End):
			case cells[i].style == kit.Plain:
				cells[i].style = r.tint
			default:
				cells[i].style |= kit.Underline
			}
		}
	}
}

// remarksOn lists a paragraph's confirmed passages, those that its suggestions rest on, and its notes.
func (v *View) remarksOn(index int) []remark {
	var remarks []remark
	tree, paragraph := v.host.State.Tree, v.page.corpus.Paragraphs[index]
	for _, label := range v.concepts(index) {
		hue := coding.Hue(label.Concept)
		if label.Status != suggest.Confirmed {
			span := quote.Deciding(v.labels.Value, index, label.Concept)
			remarks = append(remarks, remark{span, v.labelText(index, label), hue | kit.Italic, '┊'})
			continue
		}
		for _, decision := range tree.DecisionsOn(label.Concept, paragraph.ID) {
			if decision.Verdict == concept.Confirmed {
				remarks = append(remarks, remark{decision.In(paragraph.Text), v.labelText(index, label), hue, '┃'})
			}
		}
	}
	for _, note := range v.notes.Value[paragraph.ID] {
		text := kit.Styled(kit.Warn, "✎ ").Add(kit.Muted|kit.Italic, note.Text)
		r := remark{note.In(paragraph.Text), text, kit.Plain, '│'}
		if !note.Whole() {
			r.tint = kit.Underline
		}
		remarks = append(remarks, r)
	}
	return remarks
}

func notesByParagraph(r *pipeline.Run) (map[corpus.ID][]concept.Note, error) {
	notes := map[corpus.ID][]concept.Note{}
	for _, note := range r.Tree().Notes() {
		notes[note.Paragraph] = append(notes[note.Paragraph], note)
	}
	return notes, nil
}

// plainRows fills a height around the cursor. The text stays still while the cursor moves inside it.
func (v *View) plainRows(height int) []plainRow {
	const edge = 2 // rows kept between the cursor and the top or bottom
	above := v.page.lines(v.cursor, -1, 2*height)
	slices.Reverse(above)
	rows := v.spaced(above)
	cursor := len(rows) - 1
	rows = append(rows, v.spaced(v.page.lines(v.cursor, 1, 2*height))[len(v.spaced(above[len(above)-1:])):]...)
	top := slices.IndexFunc(rows, func(r plainRow) bool { return r == v.top })
	if top < 0 {
		top = cursor - height/4 // the cursor has jumped
	}
	top = max(0, min(max(top, cursor+edge+1-height), cursor-edge))
	v.top = rows[top]
	return rows[top:min(top+height, len(rows))]
}

// spaced puts a gap before each paragraph, its name before each document, and a byline where
// the paragraph's own fields change.
func (v *View) spaced(lines []line) []plainRow {
	var rows []plainRow
	for _, l := range lines {
		document := v.page.corpus.DocumentOf(l.paragraph)
		if l.start == 0 && l.paragraph > 0 {
			rows = append(rows, plainRow{line: l})
		}
		if l.start == 0 && l.paragraph == document.Start {
			rows = append(rows, plainRow{line: l, heading: document.Name})
		}
		if own := v.page.corpus.ParagraphFields(l.paragraph); l.start == 0 && len(own) > 0 &&
			(l.paragraph == document.Start || !slices.Equal(own, v.page.corpus.ParagraphFields(l.paragraph-1))) {
			rows = append(rows, plainRow{line: l, isByline: true})
		}
		rows = append(rows, plainRow{line: l, isText: true})
	}
	return rows
}

// byline says who speaks, or which question is answered, and then when.
func byline(fields []corpus.Field) kit.Text {
	text := kit.Styled(kit.Muted|kit.Bold, fields[0].Value)
	for _, field := range fields[1:] {
		text = text.Add(kit.Faint, " · "+field.Value)
	}
	return text
}
