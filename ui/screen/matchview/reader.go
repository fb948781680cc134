package matchview

import (
	"slices"

	"upwrite/ui/kit"
)

// reader scrolls through the text of one row. It opens at the first change, and can go from one to the next.
type reader struct {
	line        line
	lines       []kit.Text // wrapped once, for a width
	changed     []int      // the lines that hold a change
	width       int
	top, height int
}

// context is the lines that are kept in sight above a change.
const context = 1

// Move implements kit.Mover.
func (r *reader) Move(lines int) { r.top = max(0, min(r.top+lines, len(r.lines)-r.height)) }

// PageSize implements kit.Mover.
func (r *reader) PageSize() int { return r.height }

// seek scrolls to the nearest change that is out of sight in one direction, and reports whether there is one.
func (r *reader) seek(by int) bool {
	at, _ := slices.BinarySearch(r.changed, r.top+r.height)
	if by < 0 {
		at, _ = slices.BinarySearch(r.changed, r.top)
		at--
	}
	if at < 0 || at >= len(r.changed) || r.height == 0 {
		return false
	}
	r.Move(r.changed[at] - min(context, r.height-1) - r.top)
	return true
}

// draw shows some blocks. In a diff, whatever is not plain is a change.
func (r *reader) draw(c kit.Canvas, content func() (blocks []kit.Text, isDiff bool)) {
	r.height = c.H
	if r.width != c.W {
		blocks, isDiff := content()
		r.wrap(blocks, isDiff, c.W)
	}
	r.Move(0)
	for y, text := range r.lines[r.top:min(len(r.lines), r.top+c.H)] {
		c.PrintText(0, y, text)
	}
	if r.top > 0 {
		c.Put(c.W-1, 0, kit.Faint, '↑')
	}
	if r.top+c.H < len(r.lines) {
		style := kit.Faint
		if len(r.changed) > 0 && r.changed[len(r.changed)-1] >= r.top+c.H {
			style = kit.Warn | kit.Bold // more changes follow
		}
		c.Put(c.W-1, c.H-1, style, '↓')
	}
	c.OnWheel(r.Move)
}

func (r *reader) wrap(blocks []kit.Text, isDiff bool, width int) {
	r.width, r.top, r.lines, r.changed = width, 0, nil, nil
	for _, block := range blocks {
		if len(block) == 0 {
			r.lines = append(r.lines, nil)
		}
		r.lines = append(r.lines, block.Wrap(width-1, kit.Far)...)
	}
	for y, text := range r.lines {
		if isDiff && slices.ContainsFunc(text, func(s kit.Span) bool { return s.Style != kit.Plain && s.Text != "" }) {
			r.changed = append(r.changed, y)
		}
	}
	if len(r.changed) > 0 && r.changed[0] >= r.height-context {
		r.Move(r.changed[0] - min(context, max(0, r.height-1)))
	}
}
