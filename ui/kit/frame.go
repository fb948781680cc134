package kit

import (
	"image"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// Frame is the window as a grid of cells. Everything on screen passes through it, so no line can be
// wider than the window and no control character in the expert's text can reach the terminal.
type Frame struct {
	width, height int
	cells         []cell
	regions       []region
	rendered      []byte
	caret         *image.Point
}

type cell struct {
	r     rune    // 0 in the right half of a wide character
	marks [3]rune // combining
	style Style
}

// region is a part of the frame that answers the mouse.
type region struct {
	area  Canvas
	click func(x, y int)
	wheel func(lines int)
}

// Reset blanks the frame at a size, and returns all of it to draw on.
func (f *Frame) Reset(width, height int) Canvas {
	f.width, f.height, f.regions, f.caret = width, height, f.regions[:0], nil
	f.cells = slices.Grow(f.cells[:0], width*height)[:width*height]
	for i := range f.cells {
		f.cells[i] = cell{r: ' '}
	}
	return Canvas{frame: f, W: width, H: height}
}

// Render returns the frame's lines, with a theme's escape sequences or, for a nil theme, as plain text.
func (f *Frame) Render(theme *Theme) string {
	out := f.rendered[:0]
	for y := range f.height {
		if y > 0 {
			out = append(out, '\n')
		}
		style := Plain
		for _, c := range f.cells[y*f.width : (y+1)*f.width] {
			if c.r == 0 {
				continue
			}
			if theme != nil && c.style != style && (c.r != ' ' || (c.style|style)&^(inks|Bold|Italic) != 0) {
				style, out = c.style, append(out, theme.escape(c.style)...)
			}
			out = utf8.AppendRune(out, c.r)
			for i := 0; i < len(c.marks) && c.marks[i] != 0; i++ {
				out = utf8.AppendRune(out, c.marks[i])
			}
		}
		if style != Plain {
			out = append(out, reset...)
		}
	}
	f.rendered = out
	return string(out)
}

// Click gives a click to every region that takes one there, so a pane and its row can both answer.
func (f *Frame) Click(x, y int) {
	for _, r := range f.regions {
		if r.click != nil && r.area.holds(x, y) {
			r.click(x-r.area.x, y-r.area.y)
		}
	}
}

// Wheel gives a turn of the wheel to the topmost region that takes one there.
func (f *Frame) Wheel(x, y, lines int) {
	for _, r := range slices.Backward(f.regions) {
		if r.wheel != nil && r.area.holds(x, y) {
			r.wheel(lines)
			return
		}
	}
}

// set writes one cell, and blanks the other half of a wide character that it cuts.
func (f *Frame) set(at int, c cell) {
	if f.cells[at].r == 0 && c.r != 0 {
		f.cells[at-1] = cell{r: ' ', style: f.cells[at-1].style}
	}
	if next := at + 1; next < len(f.cells) && f.cells[next].r == 0 {
		f.cells[next].r = ' '
	}
	f.cells[at] = c
}

// Bubble Tea takes characters of ambiguous width as narrow whatever the locale, so we must too.
var widths = runewidth.Condition{StrictEmojiNeutral: true}

// Glyph returns what stands for a character on screen and how many cells it takes: none if it
// combines with the one before. A character that is not drawn at all comes back as 0.
func Glyph(r rune) (shown rune, width int) {
	switch {
	case ' ' <= r && r <= '~', '─' <= r && r <= '▟':
		return r, 1
	case r < ' ':
		return '␀' + r, 1
	case r <= 0x9f:
		return '␡', 1
	// Terminals disagree on the width of what these join or vary, and direction marks reorder the screen.
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Me, unicode.Zl, unicode.Zp), 0x1f3fb <= r &&
		r <= 0x1f3ff:
		return 0, 0
	case 0x1f1e6 <= r && r <= 0x1f1ff: // flags, as their letters
		return 'A' + r - 0x1f1e6, 1
	case unicode.Is(unicode.Mn, r):
		return r, 0
	}
	return r, widths.RuneWidth(r)
}

// Width is the number of cells that a text takes.
func Width(text string) int {
	total := 0
	for _, r := range text {
		_, width := Glyph(r)
		total += width
	}
	return total
}

// Fit returns the longest start of a text that takes at most some cells. It reads no further.
func Fit(text string, cells int) string {
	for at, r := range text {
		_, width := Glyph(r)
		cells -= width
		if cells < 0 {
			return text[:at]
		}
	}
	return text
}

// FitEnd returns the longest end of a text that takes at most some cells.
func FitEnd(text string, cells int) string {
	for at := len(text); at > 0; {
		r, size := utf8.DecodeLastRuneInString(text[:at])
		_, width := Glyph(r)
		cells -= width
		if cells < 0 {
			return text[at:]
		}
		at -= size
	}
	return text
}

// Caret is the insertion point, or nil if nothing is being typed.
func (f *Frame) Caret() *image.Point { return f.caret }
