package curate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/template"
)

// Follow finds what a span of a text has become in a revision of it. It fails if the span was deleted.
func Follow(old, revised string, span corpus.Span) (corpus.Span, bool) {
	if int(span.End) > len(old) {
		return corpus.Span{}, false
	}
	words := span.Of(old)
	if strings.Count(old, words) == 1 && strings.Count(revised, words) == 1 {
		at := strings.Index(revised, words)
		return corpus.Span{Start: int32(at), End: int32(at + len(words))}, true
	}
	was, wasAt := tokens(old)
	is, isAt := tokens(revised)
	first, last := 0, len(was)
	for first < last && wasAt[first].End <= span.Start {
		first++
	}
	for last > first && wasAt[last-1].Start >= span.End {
		last--
	}
	// The span covers the tokens from first up to last. An end inside a rewritten stretch takes a like
	// share of the new wording; what is inserted just outside the span stays outside.
	from, to := first, last
	for _, h := range template.Align(was, is) {
		share := func(at int) int { return h.B0 + ((at-h.A0)*(h.B1-h.B0)+(h.A1-h.A0)/2)/(h.A1-h.A0) }
		switch {
		case h.A1 <= first:
			from = first + h.B1 - h.A1
		case h.A0 <= first:
			from = share(first)
		}
		switch {
		case h.A0 >= last:
		case h.A1 <= last:
			to = last + h.B1 - h.A1
		default:
			to = share(last)
		}
	}
	if first == last || from >= to {
		return corpus.Span{}, false
	}
	return corpus.Span{Start: isAt[from].Start, End: isAt[to-1].End}, true
}

// tokens cuts a text into runs of letters and digits, and single other characters but spaces.
func tokens(text string) (words []string, spans []corpus.Span) {
	inWord := false
	for at, r := range text {
		joins := (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)) && !corpus.Unspaced(r)
		_, size := utf8.DecodeRuneInString(text[at:])
		switch end := int32(at + size); {
		case joins && inWord:
			spans[len(spans)-1].End = end
		case r != ' ':
			spans = append(spans, corpus.Span{Start: int32(at), End: end})
		}
		inWord = joins
	}
	for _, span := range spans {
		words = append(words, span.Of(text))
	}
	return words, spans
}
