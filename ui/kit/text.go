package kit

import (
	"slices"

	"upwrite/analysis/corpus"
)

// Span is a run of text in one style.
type Span struct {
	Style Style
	Text  string
}

// Text is styled text.
type Text []Span

// Styled is text in one style.
func Styled(style Style, text string) Text { return Text{{style, text}} }

// Add returns the text with more after it.
func (t Text) Add(style Style, text string) Text { return append(t, Span{style, text}) }

// Marked is a text in one style with some spans in another.
func Marked(style Style, text string, mark Style, spans []corpus.Span) Text {
	var marked Text
	at := int32(0)
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b corpus.Span) int {
		return int(a.Start - b.Start)
	}) {
		span.Start = max(span.Start, at)
		if span.Start < span.End {
			marked, at = marked.Add(style, text[at:span.Start]).Add(mark, span.Of(text)), span.End
		}
	}
	return marked.Add(style, text[at:])
}

// Width is the number of cells that the text takes.
func (t Text) Width() int {
	width := 0
	for _, span := range t {
		width += Width(span.Text)
	}
	return width
}

// Wrap breaks the text into at most some lines of a width, at spaces where it can and always at a
// line feed. It reads no more of the text than it returns.
func (t Text) Wrap(width, most int) []Text {
	var lines []Text
	for start := (position{}); len(lines) < most && width > 1 && start.span < len(t); {
		end, next := t.breakLine(start, width)
		lines, start = append(lines, t.slice(start, end)), next
	}
	return lines
}

type position struct{ span, offset int }

// breakLine finds where the line from start ends, and where the next one starts.
func (t Text) breakLine(start position, width int) (end, next position) {
	used, broken := 0, false
	for at := start; at.span < len(t); at = (position{at.span + 1, 0}) {
		for offset, r := range t[at.span].Text[at.offset:] {
			here := position{at.span, at.offset + offset}
			_, cells := Glyph(r)
			switch {
			case r == '\n':
				return here, position{here.span, here.offset + 1}
			case r == ' ':
				end, next, broken = here, position{here.span, here.offset + 1}, true
			case used > 0 && cells > 0 && (!broken && used+cells > width || corpus.Unspaced(r)):
				end, next, broken = here, here, true
			}
			used += cells
			if used > width {
				return end, next
			}
		}
	}
	return position{span: len(t)}, position{span: len(t)}
}

func (t Text) slice(from, to position) Text {
	var part Text
	for i := from.span; i <= to.span && i < len(t); i++ {
		text := t[i].Text
		if i == to.span {
			text = text[:to.offset]
		}
		if i == from.span {
			text = text[from.offset:]
		}
		part = part.Add(t[i].Style, text)
	}
	return part
}
