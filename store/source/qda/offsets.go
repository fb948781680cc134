package qda

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// counting is how a program counts positions in a text. The specification says code points and
// leaves the rest open, and a project does not say which way it went.
type counting uint8

const (
	inUTF16    counting = 1 << iota // a character above U+FFFF is two, as NVivo counts
	crlfIsOne                       // as ATLAS.ti counts
	markCounts                      // a byte order mark is the first character
	endIsLast                       // the end is the last character, and not the one after it
	countings  = endIsLast << 1
)

const byteOrderMark = "\ufeff"

// usualCounting is what the program that wrote a project is known to do, and whether that was measured.
func usualCounting(origin string) (c counting, measured bool) {
	origin = strings.ToLower(origin)
	switch {
	case strings.Contains(origin, "nvivo"):
		return inUTF16, true
	case strings.Contains(origin, "atlas"):
		return crlfIsOne, false
	}
	return 0, false
}

// mattersIn masks the choices that make a difference in a text.
func mattersIn(text string) counting {
	mask := endIsLast
	if strings.ContainsFunc(text, func(r rune) bool { return utf16.RuneLen(r) == 2 }) {
		mask |= inUTF16
	}
	if strings.Contains(text, "\r\n") {
		mask |= crlfIsOne
	}
	if strings.HasPrefix(text, byteOrderMark) {
		mask |= markCounts
	}
	return mask
}

// spans turns the positions of selections into bytes of a text. One past its end is cut short.
func (c counting) spans(text string, selections []*selection) []corpus.Span {
	type wanted struct {
		position int
		offset   *int32
	}
	spans := make([]corpus.Span, len(selections))
	queue := make([]wanted, 0, 2*len(selections))
	for i, s := range selections {
		end := min(s.End, len(text))
		if c&endIsLast != 0 {
			end++
		}
		queue = append(queue, wanted{s.Start, &spans[i].Start}, wanted{end, &spans[i].End})
	}
	slices.SortFunc(queue, func(a, b wanted) int { return cmp.Compare(a.position, b.position) })
	offset, position := 0, 0
	if c&markCounts == 0 && strings.HasPrefix(text, byteOrderMark) {
		offset = len(byteOrderMark)
	}
	for _, next := range queue {
		for position < next.position && offset < len(text) {
			r, size := utf8.DecodeRuneInString(text[offset:])
			if c&crlfIsOne != 0 && strings.HasPrefix(text[offset:], "\r\n") {
				size++
			}
			offset, position = offset+size, position+1
			if c&inUTF16 != 0 && utf16.RuneLen(r) == 2 {
				position++
			}
		}
		*next.offset = int32(offset)
	}
	return spans
}

// findCounting picks the way of counting under which the most selections start and end with a word,
// and start with the words that they are named by.
func findCounting(origin string, texts []*text) counting {
	var scores [countings]int
	for _, t := range texts {
		if len(t.placed) == 0 {
			continue
		}
		mask := mattersIn(t.raw)
		var own [countings]int
		for c := range countings {
			if c&mask == c {
				own[c] = fit(t.raw, t.placed, c.spans(t.raw, t.placed))
			}
			scores[c] += own[c&mask]
		}
	}
	usual, measured := usualCounting(origin)
	if measured {
		const margin = 8 // two selections' worth
		scores[usual] += margin
	}
	// Among equals, the fewest departures from the usual come first.
	best := usual
	for departure := range countings {
		if scores[usual^departure] > scores[best] {
			best = usual ^ departure
		}
	}
	return best
}

func fit(text string, selections []*selection, spans []corpus.Span) (score int) {
	const nameBytes, named = 12, 4
	for i, span := range spans {
		if span.Start >= span.End {
			continue
		}
		first, _ := utf8.DecodeRuneInString(text[span.Start:])
		last, _ := utf8.DecodeLastRuneInString(text[:span.End])
		score += edgeFit(text, span.Start, first) + edgeFit(text, span.End, last)
		name := selections[i].Name
		if name != "" && strings.HasPrefix(span.Of(text), name[:min(len(name), nameBytes)]) {
			score += named
		}
	}
	return score
}

// edgeFit is 0 for an edge inside a word, 1 for one that takes in a space, and 2 for a clean one.
func edgeFit(text string, at int32, inside rune) int {
	inWord := func(r rune) bool { return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !corpus.Unspaced(r) }
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at:])
	switch {
	case inWord(before) && inWord(after):
		return 0
	case unicode.IsSpace(inside):
		return 1
	}
	return 2
}
