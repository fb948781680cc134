package concordance

import (
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/ui/kit"
)

// Line is one line of a concordance.
type Line struct {
	Corpus *corpus.Corpus
	query.Hit
}

// Lines makes a line of each hit.
func Lines(c *corpus.Corpus, hits []query.Hit) []Line {
	lines := make([]Line, len(hits))
	for i, hit := range hits {
		lines[i] = Line{c, hit}
	}
	return lines
}

// lineReach is the bytes of context on each side that are filtered, copied and exported.
const lineReach = 80

func (l Line) String() string {
	left, match, right := l.Context(l.Corpus, lineReach)
	return left + match + right
}

// DrawLine draws a line so that the hits of one string stand under each other, in the middle.
func DrawLine(c kit.Canvas, l Line) {
	const bytesPerCell = 9 // a Thai letter with two marks
	left, match, right := l.Context(l.Corpus, bytesPerCell*c.W)
	if l.End == 0 {
		c.Print(0, 0, kit.Plain, right) // the whole paragraph is meant
		return
	}
	x := max(c.W/6, (c.W-kit.Width(kit.Fit(match, c.W)))/2)
	left = kit.FitEnd(left, x)
	c.Print(x-kit.Width(left), 0, kit.Plain, left)
	c.PrintText(x, 0, kit.Styled(kit.Accent|kit.Bold, match).Add(kit.Plain, right))
}

// passage is the hit's paragraph with the hit marked, from at most some cells before it.
func (l Line) passage(cells int) kit.Text {
	text := l.Corpus.Paragraphs[l.Paragraph].Text
	left := kit.FitEnd(text[:l.Start], cells)
	if len(left) < int(l.Start) {
		if _, words, spaced := strings.Cut(left, " "); spaced {
			left = words
		}
		left = "…" + left
	}
	return kit.Styled(kit.Plain, left).Add(kit.Accent|kit.Bold, l.Of(text)).Add(kit.Plain, text[l.End:])
}
