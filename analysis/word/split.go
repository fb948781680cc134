// Package word cuts text into words and numbers them, so that later analyses work on integers.
package word

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/words"

	"upwrite/analysis/corpus"
)

// Unicode is the corpus.Splitter of Unicode's word boundaries (UAX #29). A word holds a letter or
// a number. Scripts written without spaces come out a character at a time.
func Unicode(spans []corpus.Span, text string) []corpus.Span {
	// A space is always a boundary, and most of what stands between two is a plain word.
	for start := 0; start < len(text); {
		end := start
		for end < len(text) && (text[end]|0x20)-'a' < 26 {
			end++
		}
		next := end
		if next < len(text) && (text[next] == ',' || text[next] == '.') {
			next++
		}
		if next == len(text) || text[next] == ' ' {
			if end > start {
				spans = append(spans, corpus.Span{Start: int32(start), End: int32(end)})
			}
		} else {
			for next < len(text) && text[next] != ' ' {
				next++
			}
			spans = appendWords(spans, text[:next], start)
		}
		start = next + 1
	}
	return spans
}

// appendWords applies Unicode's rules to a text from an offset on.
func appendWords(spans []corpus.Span, text string, from int) []corpus.Span {
	for tokens := words.FromString(text[from:]); tokens.Next(); {
		token, start, end := tokens.Value(), from+tokens.Start(), from+tokens.End()
		if !hasLetterOrNumber(token) {
			continue
		}
		// Underscores join words, but at their ends they are italics or a blank to fill in.
		for text[start] == '_' {
			start++
		}
		for text[end-1] == '_' {
			end--
		}
		spans = append(spans, corpus.Span{Start: int32(start), End: int32(end)})
	}
	return spans
}

func hasLetterOrNumber(token string) bool {
	for _, r := range token {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return true
		}
	}
	return false
}

// Fold gives the form under which spellings count as one word: lower case, with a plain apostrophe.
func Fold(spelling string) string { return strings.Map(FoldRune, spelling) }

// Folded cuts a text into words, and returns each folded.
func Folded(split corpus.Splitter, text string) []string {
	spans := split(nil, text)
	folded := make([]string, len(spans))
	for i, span := range spans {
		folded[i] = Fold(span.Of(text))
	}
	return folded
}

// FoldRune is Fold for one character.
func FoldRune(r rune) rune {
	switch {
	case r < utf8.RuneSelf:
		return unicode.ToLower(r)
	case r == '’':
		return '\''
	}
	return unicode.ToLower(unicode.ToUpper(r)) // by way of upper case, so that ς meets σ
}

// Gap says what stands before a word. Greater gaps part words more strongly.
type Gap uint8

// The gaps. Those from Pause up are the punctuation that a reader hears.
const (
	Space Gap = iota // a space, or nothing at all
	Link             // a mark that ties two words, as in "non-exclusive" and "and/or"
	Pause            // a comma, bracket, quotation mark or the like
	Stop             // the end of a sentence
	Start            // the start of the paragraph
)

// GapOf classifies the text between two words.
func GapOf(between string) Gap {
	if between == " " || between == "" {
		return Space
	}
	if r, size := utf8.DecodeRuneInString(between); size == len(between) && isLink(r) {
		return Link
	}
	for _, r := range between {
		if unicode.Is(unicode.Sentence_Terminal, r) {
			return Stop
		}
	}
	return Pause
}

func isLink(r rune) bool { return unicode.Is(unicode.Hyphen, r) || strings.ContainsRune("/&·'’", r) }

// Stretch returns the span from the first of some words to the last, with the other half of any
// bracket at its edge: "thirty (30)".
func Stretch(text string, words []corpus.Span) corpus.Span {
	span := corpus.Span{Start: words[0].Start, End: words[len(words)-1].End}
	open := strings.Count(span.Of(text), "(") - strings.Count(span.Of(text), ")")
	switch {
	case open > 0 && strings.HasPrefix(text[span.End:], ")"):
		span.End++
	case open < 0 && strings.HasSuffix(text[:span.Start], "("):
		span.Start--
	}
	return span
}
