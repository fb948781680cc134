package textview

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/ui/kit"
)

// place is a byte offset in a paragraph.
type place struct{ paragraph, offset int }

// line is the part of a paragraph that one row shows.
type line struct{ paragraph, start, end int }

// blockBytes bounds the work of wrapping: a longer paragraph starts a fresh line about this often,
// so the lines around any place are found without reading from the paragraph's start.
const blockBytes = 8 << 10

// page is the text as it is shown: as written or stripped, and wrapped to a width.
type page struct {
	corpus   *corpus.Corpus
	scope    *corpus.Scope
	stripped *chunk.Text // nil for the text as written
	width    int
}

func (pg page) text(paragraph int) string {
	if pg.stripped != nil {
		return pg.stripped.Paragraphs[paragraph]
	}
	return pg.corpus.Paragraphs[paragraph].Text
}

// neighbour is the next paragraph in scope, forwards (1) or backwards (-1).
func (pg page) neighbour(paragraph, way int) (int, bool) {
	for p := paragraph + way; 0 <= p && p < len(pg.corpus.Paragraphs); {
		switch document := pg.corpus.DocumentOf(p); {
		case pg.scope.Has(p):
			return p, true
		case way > 0:
			p = document.End
		default:
			p = document.Start - 1
		}
	}
	return paragraph, false
}

// startsCell reports whether a character that takes room starts at an offset.
func startsCell(text string, at int) bool {
	r, _ := utf8.DecodeRuneInString(text[at:])
	_, width := kit.Glyph(r)
	return at == 0 || utf8.RuneStart(text[at]) && width > 0
}

// longestCell bounds the search for a character's start among combining marks.
const longestCell = 64

// cellStart moves an offset back to the start of the character on screen that holds it.
func cellStart(text string, at int) int {
	at = max(0, min(at, len(text)-1))
	for least := at - longestCell; at > 0 && !startsCell(text, at) && (at > least || !utf8.RuneStart(text[at])); {
		at--
	}
	return at
}

// cellEnd is where the next character on screen starts.
func cellEnd(text string, at int) int {
	most := at + longestCell
	for at++; at < len(text) && !startsCell(text, at) && (at < most || !utf8.RuneStart(text[at])); {
		at++
	}
	return min(at, len(text))
}

// step moves one character, across paragraphs. It fails at either end of the text.
func (pg page) step(at place, way int) (place, bool) {
	text := pg.text(at.paragraph)
	switch next := cellEnd(text, at.offset); {
	case way > 0 && next < len(text):
		return place{at.paragraph, next}, true
	case way < 0 && at.offset > 0:
		return place{at.paragraph, cellStart(text, at.offset-1)}, true
	}
	p, ok := pg.neighbour(at.paragraph, way)
	switch {
	case !ok:
		return at, false
	case way > 0:
		return place{p, 0}, true
	}
	return pg.last(p), true
}

func (pg page) last(paragraph int) place {
	return place{paragraph, cellStart(pg.text(paragraph), len(pg.text(paragraph)))}
}

// blockStart is where a paragraph's nth block starts: after a space if one is near.
func blockStart(text string, n int) int {
	const near = 80
	at := n * blockBytes
	if n == 0 || at >= len(text) {
		return min(at, len(text))
	}
	if space := strings.LastIndexByte(text[at-near:at], ' '); space >= 0 {
		return at - near + space + 1
	}
	return cellStart(text, at)
}

func blockAround(text string, offset int) (start, end int) {
	n := offset / blockBytes
	if next := blockStart(text, n+1); next <= offset && next < len(text) {
		n++
	}
	return blockStart(text, n), blockStart(text, n+1)
}

// wrap returns the lines of the block that holds a place, and which of them holds it. Unlike
// prose elsewhere, a line keeps its last space: that has a bar too.
func (pg page) wrap(at place) (lines []line, index int) {
	text := pg.text(at.paragraph)
	start, end := blockAround(text, at.offset)
	for {
		stop := start + breakLine(text[start:end], pg.width)
		if start <= at.offset {
			index = len(lines)
		}
		lines, start = append(lines, line{at.paragraph, start, stop}), stop
		if start == end {
			return lines, index
		}
	}
}

// breakLine is the length in bytes of the first line of a text.
func breakLine(text string, width int) int {
	fits := len(kit.Fit(text, max(width, 2)))
	if fits == len(text) {
		return fits
	}
	next, _ := utf8.DecodeRuneInString(text[fits:])
	if space := strings.LastIndexByte(text[:fits], ' '); space >= fits/2 && !corpus.Unspaced(next) {
		return space + 1
	}
	if last := cellStart(text, fits-1); last > 0 && unicode.IsPunct(next) {
		return last // a full stop does not start a line
	}
	return fits
}

// lines returns the line that holds a place, and then up to n more, forwards (1) or backwards (-1).
func (pg page) lines(at place, way, n int) []line {
	var found []line
	for ok := true; ok && len(found) <= n; {
		block, index := pg.wrap(at)
		edge := block[len(block)-1].end // of the block, on the side that it is left by
		if way > 0 {
			found = append(found, block[index:]...)
		} else {
			edge = block[0].start - 1
			slices.Reverse(block[:index+1])
			found = append(found, block[:index+1]...)
		}
		at.offset = edge
		if edge < 0 || edge >= len(pg.text(at.paragraph)) {
			at.paragraph, ok = pg.neighbour(at.paragraph, way)
			if way > 0 {
				at.offset = 0
			} else {
				at = pg.last(at.paragraph)
			}
		}
	}
	return found[:min(len(found), n+1)]
}

// atColumn is the place on a line that covers a column, or the line's last.
func (pg page) atColumn(l line, column int) place {
	text := pg.text(l.paragraph)
	return place{l.paragraph, cellStart(text, min(l.start+len(kit.Fit(text[l.start:l.end], column)), l.end-1))}
}

// exactlyMapped is the longest paragraph in which a place is kept exactly when the text is stripped or restored.
const exactlyMapped = 64 << 10

// fromWritten turns an offset in a paragraph as written into one on this page.
func (pg page) fromWritten(paragraph, offset int) int {
	written := pg.corpus.Paragraphs[paragraph].Text
	offset = min(offset, len(written))
	switch {
	case pg.stripped == nil:
		return offset
	case len(written) > exactlyMapped:
		return offset * len(pg.text(paragraph)) / len(written)
	}
	return len(chunk.Strip(written[:offset]))
}

// toWritten is its inverse.
func (pg page) toWritten(paragraph, offset int) int {
	written := pg.corpus.Paragraphs[paragraph].Text
	switch {
	case pg.stripped == nil:
		return offset
	case len(written) > exactlyMapped:
		return offset * len(written) / max(1, len(pg.text(paragraph)))
	}
	return int(chunk.Unstrip(written, corpus.Span{Start: int32(offset)}).Start)
}
