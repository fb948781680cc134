package documentview

import (
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// grid is a table too wide for the window. Its first column stays, the others scroll, and the cursor is on one cell.
type grid[T comparable] struct {
	kit.Table[T]
	columns []column[T]
	at      int    // the cursor's column
	atKey   string // so that the cursor stays with its column when they change
	left    int    // the first scrolling column in sight
	shown   []placed
}

// column is one column of a grid.
type column[T any] struct {
	key    string
	title  string
	style  kit.Style // of the title
	note   kit.Text  // under the title
	width  int       // the least
	grows  bool      // it may take more, to show its title
	figure bool      // set to the right
	draw   func(kit.Canvas, T)
}

type placed struct{ column, x, width int }

// newGrid makes a grid whose rows are filtered by their text.
func newGrid[T comparable](key, text func(T) string) *grid[T] {
	g := &grid[T]{}
	g.Headless, g.Key = true, key
	g.Columns = []kit.Column[T]{{Text: text, Draw: g.drawRow}}
	return g
}

func (g *grid[T]) setColumns(columns []column[T]) {
	if len(columns) == len(g.columns) && (len(columns) == 0 || &columns[0] == &g.columns[0]) {
		return
	}
	g.columns = columns
	if at := slices.IndexFunc(columns, func(c column[T]) bool { return c.key == g.atKey }); at >= 0 {
		g.at = at
	}
	g.at = max(0, min(g.at, len(columns)-1))
}

func (g *grid[T]) goTo(column int) {
	if len(g.columns) > 0 {
		g.at = max(0, min(column, len(g.columns)-1))
		g.atKey = g.columns[g.at].key
	}
}

func (g *grid[T]) columnActions() []kit.Action {
	by := func(columns, pages int) func() {
		return func() { g.goTo(g.at + columns + pages*max(1, len(g.shown)-1)) }
	}
	return []kit.Action{
		{Key: keys.Left, Hint: "column", Help: "Move a column left", Do: by(-1, 0)},
		{Key: keys.Right, Hint: "column", Help: "Move a column right", Do: by(1, 0)},
		{Key: keys.FarLeft, Help: "Move a page left", Do: by(0, -1)},
		{Key: keys.FarRight, Help: "Move a page right", Do: by(0, 1)},
	}
}

func (g *grid[T]) rowActions() []kit.Action {
	return append(g.FilterActions(), kit.MoveActions(func() kit.Mover { return g })...)
}

// tableMargin is the cells that a kit.Table keeps to the left of its columns; it keeps one more on the right.
const tableMargin = 2

// place chooses the columns in sight, so that the cursor's is among them.
func (g *grid[T]) place(width int) {
	const widestGrown = 18
	first := min(max(20, width*3/10), 48)
	room := width - first
	// span is the cells that the columns from one to another take, as far as it matters.
	span := func(from, to int) (cells int) {
		for i := from; i <= to && cells <= room; i++ {
			cells += g.columns[i].width + 1
		}
		return cells
	}
	g.left = max(1, min(g.left, max(1, g.at)), g.at-room)
	for g.left < g.at && span(g.left, g.at) > room {
		g.left++
	}
	for g.left > 1 && span(g.left-1, len(g.columns)-1) <= room {
		g.left--
	}
	end, growers := g.left, 0
	for ; end < len(g.columns) && (end == g.left || span(g.left, end) <= room); end++ {
		if g.columns[end].grows {
			growers++
		}
	}
	spare := max(0, room-span(g.left, end-1))
	g.shown = append(g.shown[:0], placed{0, 0, first})
	for i := g.left; i < end; i++ {
		cells := g.columns[i].width
		if g.columns[i].grows {
			more := max(0, min(spare/growers, widestGrown-cells))
			cells, spare, growers = cells+more, spare-more, growers-1
		}
		g.shown = append(g.shown, placed{i, 0, cells})
	}
	g.shown[0].width += min(spare, first)
	for i := 1; i < len(g.shown); i++ {
		g.shown[i].x = g.shown[i-1].x + g.shown[i-1].width + 1
	}
}

func (g *grid[T]) draw(c kit.Canvas) {
	if len(g.columns) == 0 {
		return
	}
	g.place(c.W - tableMargin - 1)
	height := 1
	if slices.ContainsFunc(g.columns, func(c column[T]) bool {
		return c.grows && c.width > 0 && kit.Width(c.title) > c.width
	}) {
		height = 2 + c.H/30
	}
	head, body := c.SplitY(height + 2)
	head.Rule(height+1, "")
	for _, p := range g.shown {
		g.drawTitle(head.Sub(tableMargin+p.x, 0, p.width, height+1), p.column)
		c.Sub(tableMargin+p.x, 0, p.width, c.H).OnClick(func(_, _ int) { g.goTo(p.column) })
	}
	if len(g.shown) > 1 && g.left > 1 {
		head.Put(tableMargin+g.shown[1].x, height+1, kit.Accent, '◂')
	}
	if g.shown[len(g.shown)-1].column < len(g.columns)-1 {
		head.Put(head.W-2, height+1, kit.Accent, '▸')
	}
	g.Draw(body, false)
}

func (g *grid[T]) drawTitle(c kit.Canvas, i int) {
	column := g.columns[i]
	style := column.style
	if i == g.at {
		style |= kit.Underline | kit.Bold
	}
	lines := append(titleLines(style, column.title, c.W, c.H-1), column.note)
	for y, line := range lines {
		x := 0
		if column.figure {
			x = max(0, c.W-line.Width())
		}
		c.PrintText(x, c.H-len(lines)+y, line)
	}
}

func (g *grid[T]) drawRow(c kit.Canvas, row T) {
	selected, _ := g.Selected()
	for _, p := range g.shown {
		cell := c.Sub(p.x, 0, p.width, 1)
		g.columns[p.column].draw(cell, row)
		if row == selected && p.column == g.at {
			cell.Overlay(kit.Selected)
		}
	}
}

// titleLines fills lines with whole words. A word too long for one is cut short, not broken.
func titleLines(style kit.Style, title string, width, most int) []kit.Text {
	words := strings.Fields(kit.Fit(title, (width+1)*most+width))
	if len(words) == 1 && strings.ContainsFunc(title, corpus.Unspaced) {
		return kit.Styled(style, title).Wrap(width, most)
	}
	var lines []kit.Text
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && (len(lines) == most || lines[last].Width()+1+kit.Width(word) <= width) {
			lines[last][0].Text += " " + word
		} else {
			lines = append(lines, kit.Styled(style, word))
		}
	}
	return lines
}
