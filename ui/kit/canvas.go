package kit

import (
	"image"
	"math"
	"slices"
)

// Canvas is a rectangle of the frame, W cells by H, with its own origin. What is drawn outside it is lost.
type Canvas struct {
	W, H  int
	x, y  int
	frame *Frame
}

func (c Canvas) holds(x, y int) bool { return c.x <= x && x < c.x+c.W && c.y <= y && y < c.y+c.H }

// Sub returns a part of the canvas, cut to fit.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	left, top := min(max(x, 0), c.W), min(max(y, 0), c.H)
	right, bottom := min(max(x+w, left), c.W), min(max(y+h, top), c.H)
	return Canvas{W: right - left, H: bottom - top, x: c.x + left, y: c.y + top, frame: c.frame}
}

// Row returns one line of the canvas.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// SplitX cuts the canvas at a column.
func (c Canvas) SplitX(x int) (left, right Canvas) {
	return c.Sub(0, 0, x, c.H), c.Sub(x, 0, c.W-x, c.H)
}

// SplitY cuts the canvas at a line.
func (c Canvas) SplitY(y int) (top, bottom Canvas) {
	return c.Sub(0, 0, c.W, y), c.Sub(0, y, c.W, c.H-y)
}

// Inset returns the canvas less a margin on each side.
func (c Canvas) Inset(x, y int) Canvas { return c.Sub(x, y, c.W-2*x, c.H-2*y) }

// Put draws one character and returns the column after it. A combining one joins the cell before x.
func (c Canvas) Put(x, y int, style Style, r rune) int {
	shown, width := Glyph(r)
	if shown == 0 || x < 0 || x+width > c.W || y < 0 || y >= c.H {
		return x + width
	}
	at := (c.y+y)*c.frame.width + c.x + x
	if width == 0 {
		if x > 0 {
			c.frame.combine(at-1, shown)
		}
		return x
	}
	c.frame.set(at, cell{r: shown, style: style})
	if width == 2 {
		c.frame.set(at+1, cell{style: style})
	}
	return x + width
}

func (f *Frame) combine(at int, mark rune) {
	if f.cells[at].r == 0 {
		at--
	}
	if free := slices.Index(f.cells[at].marks[:], 0); free >= 0 {
		f.cells[at].marks[free] = mark
	}
}

// Print draws text on one line, ending in … if it does not fit, and returns the column after it.
// It reads no more of the text than it draws.
func (c Canvas) Print(x, y int, style Style, text string) int {
	start := x
	for _, r := range text {
		x = c.Put(x, y, style, r)
		if x > c.W {
			if start <= c.W {
				c.Put(c.W-1, y, style, '…')
			}
			break
		}
	}
	return x
}

// PrintRight draws text against the right edge and returns the column where it starts.
func (c Canvas) PrintRight(y int, style Style, text string) int {
	x := max(0, c.W-Width(Fit(text, c.W+1)))
	c.Print(x, y, style, text)
	return x
}

// PrintText draws styled text on one line, as Print does.
func (c Canvas) PrintText(x, y int, text Text) int {
	for _, span := range text {
		x = c.Print(x, y, span.Style, span.Text)
	}
	return x
}

// Fill covers the canvas with a narrow character.
func (c Canvas) Fill(style Style, r rune) {
	for y := range c.H {
		for x := range c.W {
			c.Put(x, y, style, r)
		}
	}
}

// Overlay adds a paper or emphasis to what is drawn on the canvas.
func (c Canvas) Overlay(style Style) {
	for y := range c.H {
		row := c.frame.cells[(c.y+y)*c.frame.width+c.x:][:c.W]
		for x := range row {
			if row[x].style&papers == 0 {
				row[x].style |= style &^ inks
			}
		}
	}
}

// Caret puts the terminal's cursor on a cell, until the next frame.
func (c Canvas) Caret(x, y int) { c.frame.caret = &image.Point{X: c.x + x, Y: c.y + y} }

// OnClick makes the canvas answer a click, given in its own coordinates, until the next frame.
func (c Canvas) OnClick(click func(x, y int)) {
	c.frame.regions = append(c.frame.regions, region{area: c, click: click})
}

// OnWheel makes the canvas answer the wheel until the next frame; lines is positive downwards.
func (c Canvas) OnWheel(wheel func(lines int)) {
	c.frame.regions = append(c.frame.regions, region{area: c, wheel: wheel})
}

// Pane draws a rounded border with a title in its top edge and a note, which may be empty, in its
// bottom edge. It returns the inside.
func (c Canvas) Pane(title, note string, focused bool) Canvas {
	edge, heading := Faint, Bold
	if focused {
		edge, heading = Accent, Accent|Bold
	}
	c.Row(0).Fill(edge, '─')
	c.Row(c.H-1).Fill(edge, '─')
	c.Sub(0, 0, 1, c.H).Fill(edge, '│')
	c.Sub(c.W-1, 0, 1, c.H).Fill(edge, '│')
	c.Put(0, 0, edge, '╭')
	c.Put(c.W-1, 0, edge, '╮')
	c.Put(0, c.H-1, edge, '╰')
	c.Put(c.W-1, c.H-1, edge, '╯')
	c.Row(0).Inset(1, 0).caption(heading, title)
	c.Row(c.H-1).Inset(1, 0).caption(Muted, note)
	return c.Inset(1, 1)
}

// Rule draws a line across the canvas, with a title that may be empty.
func (c Canvas) Rule(y int, title string) {
	c.Row(y).Fill(Faint, '─')
	c.Sub(1, y, c.W-1, 1).caption(Bold, title)
}

func (c Canvas) caption(style Style, text string) {
	if text != "" {
		c.Put(0, 0, Plain, ' ')
		c.Put(min(c.Sub(0, 0, c.W-1, 1).Print(1, 0, style, text), c.W-1), 0, Plain, ' ')
	}
}

// Dim fades the canvas and makes all drawn so far deaf to the mouse, for a dialog to go over it.
func (c Canvas) Dim() {
	c.frame.regions = c.frame.regions[:0]
	for y := range c.H {
		for x := range c.W {
			c.frame.cells[(c.y+y)*c.frame.width+c.x+x].style = Faint
		}
	}
}

// Dialog clears a box of at most w by h in the middle, draws it as a Pane, and returns its inside less a margin.
func (c Canvas) Dialog(title, note string, w, h int) Canvas {
	w, h = min(w, c.W), min(h, c.H)
	box := c.Sub((c.W-w)/2, (c.H-h)/3, w, h)
	box.Fill(Plain, ' ')
	return box.Pane(title, note, true).Inset(1, 0)
}

// Bar draws a share, from 0 to 1, of the canvas's first line, to an eighth of a cell.
func (c Canvas) Bar(style Style, share float64) {
	if !(share > 0) {
		return
	}
	eighths := max(1, int(math.Round(min(share, 1)*float64(c.W*8))))
	c.Sub(0, 0, eighths/8, 1).Fill(style, '█')
	if part := eighths % 8; part > 0 {
		c.Put(eighths/8, 0, style, '█'+rune(8-part))
	}
}

// Spark is the bar of a sparkline, ▁ to █, for a share from 0 to 1.
func Spark(share float64) rune {
	if !(share > 0) {
		return '▁'
	}
	return '▁' + rune(min(share, 1)*7+0.5)
}

// Notice fills an empty canvas with a heading and some advice, centred.
func (c Canvas) Notice(heading, advice string) {
	width := min(c.W-2, 64)
	lines := slices.Concat(Styled(Bold, heading).Wrap(width, c.H), []Text{nil}, Styled(Muted, advice).Wrap(width, c.H))
	for i, line := range lines {
		c.PrintText((c.W-line.Width())/2, max(0, (c.H-len(lines))/2)+i, line)
	}
}
