package structureview

import (
	"strconv"

	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/ui/kit"
	"upwrite/ui/part/quote"
)

// The marks of a strip, which differ in shape so that it reads without colour.
const (
	inOrderMark = '▆'
	movedMark   = '▒'
	missingMark = '·'
	addedMark   = '+'
)

var legend = string(inOrderMark) + " in order " + string(movedMark) + " moved " + string(missingMark) + " not found " +
	string(addedMark) + " more"

// columns lays out the steps of the strips: as wide as they can be, and scrolled to the selected one.
type columns struct{ first, count, width int }

func layOut(room, steps, selected int) columns {
	const widest = 16
	width := min(max(room/steps, 1), widest)
	count := max(0, min(steps, room/width))
	return columns{first: max(0, min(selected-count/2, steps-count)), count: count, width: width}
}

func (v *View) drawDocuments(c kit.Canvas, e structure.Entry) {
	title := say.Count(e.Documents, "document")
	if e.Run {
		title = say.Count(len(e.Members), "time") + " in " + title
	}
	inside := v.focus.Pane(c, documentsPane, title, legend)
	if len(e.Members) == 0 {
		inside.Notice("No document follows this structure", "Press [ to let documents differ more.")
		return
	}
	cols := layOut(inside.W-min(inside.W*3/10, 40), len(e.Steps), v.flow.Cursor)
	nameWidth := min(inside.W-cols.count*cols.width, 72)
	head, body := inside.SplitY(1)
	_, head = head.SplitX(nameWidth)
	names, strips := body.SplitX(nameWidth)
	v.drawHeadings(head, e, cols)

	y, top := 0, 0
	v.documents.Draw(names, v.focus == documentsPane, func(row kit.Canvas, i int) {
		member := e.Members[i]
		top = i - y
		name, fit := row.SplitX(row.W - 5)
		document := v.shown.Corpus.Documents[member.Doc]
		if e.Run {
			name, _ = name.SplitX(name.PrintRight(0, kit.Muted, " "+quote.Place(v.shown.Corpus, int(member.Start()))))
		}
		name.Print(0, 0, kit.Plain, document.Name)
		fit.PrintRight(0, kit.Muted, say.Percent(member.Correspondence))
		v.drawStrip(strips.Row(y), e, member, cols, i == v.documents.Cursor)
		y++
	})
	strips.OnWheel(v.documents.Move)
	strips.OnClick(func(x, y int) {
		v.documents.Move(top + y - v.documents.Cursor)
		v.flow.Move(cols.first + x/cols.width - v.flow.Cursor)
	})
}

// drawHeadings names the steps where there is room, and else numbers them as the flow does.
func (v *View) drawHeadings(c kit.Canvas, e structure.Entry, cols columns) {
	const named = 7
	every := 1
	if cols.width <= len(strconv.Itoa(len(e.Steps))) {
		every = 5
	}
	for j := cols.first; j < cols.first+cols.count; j++ {
		x, style := (j-cols.first)*cols.width, kit.Muted
		if j == v.flow.Cursor {
			style = kit.Accent | kit.Bold | kit.Underline
		}
		switch {
		case cols.width >= named:
			c.Sub(x, 0, cols.width-1, 1).Print(0, 0, style, v.shown.Name(e.Steps[j]))
		case every == 1:
			c.Print(x, 0, style, strconv.Itoa(j+1))
		case (j+1)%every == 0:
			c.Print(x, 0, kit.Muted, strconv.Itoa(j+1))
		}
	}
	if every > 1 {
		c.Put((v.flow.Cursor-cols.first)*cols.width, 0, kit.Accent, '▾')
	}
}

func (v *View) drawStrip(c kit.Canvas, e structure.Entry, member structure.Member, cols columns, selected bool) {
	for j := cols.first; j < cols.first+cols.count; j++ {
		place, x := member.Places[j], (j-cols.first)*cols.width
		cell := c.Sub(x, 0, max(1, cols.width-1), 1)
		switch place.Fit {
		case structure.InOrder:
			cell.Fill(hue(v.shown, e.Steps[j]), inOrderMark)
		case structure.Moved:
			cell.Fill(hue(v.shown, e.Steps[j]), movedMark)
		default:
			cell.Put((cell.W-1)/2, 0, kit.Faint, missingMark)
		}
		if place.Added && cols.width > 1 {
			c.Put(x+cell.W, 0, kit.Faint, addedMark)
		}
		if selected && j == v.flow.Cursor {
			cell.Put((cell.W-1)/2, 0, kit.Selected, '◆')
		}
	}
}
