package kit

import "upwrite/ui/kit/keys"

// List is a cursor over any number of rows, of which it draws only those in sight.
type List struct {
	Cursor int
	// RowHeight is the lines that a row takes; 0 is one.
	RowHeight int

	count, top, visible int
}

// SetCount tells the list how many rows there are.
func (l *List) SetCount(count int) {
	l.count = count
	l.Move(0)
}

// Move moves the cursor.
func (l *List) Move(rows int) { l.Cursor = max(0, min(l.Cursor+rows, l.count-1)) }

// PageSize is the number of rows in sight.
func (l *List) PageSize() int { return l.visible }

// Draw calls row for each row in sight. The first column is the cursor's and the last the scroll bar's.
func (l *List) Draw(c Canvas, focused bool, row func(c Canvas, i int)) {
	height := max(1, l.RowHeight)
	l.visible = max(1, c.H/height)
	margin := min(2, (l.visible-1)/2)
	l.top = max(0, min(max(l.top, l.Cursor+margin+1-l.visible), l.Cursor-margin, l.count-l.visible))
	for i := l.top; i < min(l.count, l.top+l.visible); i++ {
		area := c.Sub(0, (i-l.top)*height, c.W-1, height)
		row(area.Sub(1, 0, area.W-1, height), i)
		if i == l.Cursor {
			area.Put(0, 0, Accent, '▸')
			if focused {
				area.Row(0).Overlay(Selected)
			} else {
				area.Row(0).Overlay(Bold)
			}
		}
	}
	c.scrollBar(l.top, l.visible, l.count)
	top := l.top
	c.OnClick(func(_, y int) { l.Move(top + y/height - l.Cursor) })
	c.OnWheel(l.Move)
}

func (c Canvas) scrollBar(top, visible, count int) {
	if count > visible {
		size := max(1, c.H*visible/count)
		c.Sub(c.W-1, (c.H-size)*top/(count-visible), 1, size).Fill(Faint, '▐')
	}
}

// Pager scrolls through blocks of text, wrapping no further than it shows.
type Pager struct {
	top, visible int
}

// mostScrolled bounds the work of a frame. A longer text is read in the Text view.
const mostScrolled = 1000

// Move scrolls.
func (p *Pager) Move(lines int) { p.top = max(0, min(p.top+lines, mostScrolled)) }

// PageSize is the number of lines in sight.
func (p *Pager) PageSize() int { return p.visible }

// ScrollActions scroll a pager that never has the focus, such as the text beside a list.
func (p *Pager) ScrollActions() []Action {
	return []Action{
		{Key: keys.ScrollDown, Help: "Scroll the text down", Do: func() { p.Move(max(1, p.visible/2)) }},
		{Key: keys.ScrollUp, Help: "Scroll the text up", Do: func() { p.Move(-max(1, p.visible/2)) }},
	}
}

// Draw draws blocks one below the other; a nil block is a blank line.
func (p *Pager) Draw(c Canvas, blocks ...Text) {
	p.visible = c.H
	wanted := p.top + c.H + 1
	var lines []Text
	for _, block := range blocks {
		if len(block) == 0 {
			lines = append(lines, nil)
		}
		lines = append(lines, block.Wrap(c.W-1, wanted-len(lines))...)
		if len(lines) >= wanted {
			break
		}
	}
	p.top = max(0, min(p.top, len(lines)-c.H))
	for y, line := range lines[p.top:] {
		c.PrintText(0, y, line)
	}
	if p.top > 0 {
		c.Put(c.W-1, 0, Faint, '↑')
	}
	if len(lines) > p.top+c.H {
		c.Put(c.W-1, c.H-1, Faint, '↓')
	}
	c.OnWheel(p.Move)
}
