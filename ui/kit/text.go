package kit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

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
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b corpus.Span) int { return int(a.Start - b.Start) }) {
		if span.Start = max(span.Start, at); span.Start < span.End {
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
			if used += cells; used > width {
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

// Number writes a count with commas: 48,113.
func Number(n int) string { return humanize.Comma(int64(n)) }

// Count writes a count with its regular noun: 1 cluster, 48,113 chunks.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Percent writes a share as a whole percentage.
func Percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

// Sentence gives a message a capital letter, as errors and summaries lack one.
func Sentence(message string) string {
	if message == "" || message[0] < 'a' || message[0] > 'z' || strings.ContainsAny(strings.SplitN(message, " ", 2)[0], `./\`) {
		return message // also where it starts with a file's name
	}
	return strings.ToUpper(message[:1]) + message[1:]
}
