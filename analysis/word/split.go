// Package word cuts text into words and numbers them, so that later analyses work on integers.
package word

import (
	"encoding/binary"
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
		if end == len(text) || text[end] == ' ' {
			if end > start {
				spans = append(spans, corpus.Span{Start: int32(start), End: int32(end)})
			}
			start = end + 1
			continue
		}
		simple := true
		for ; end < len(text) && text[end] != ' '; end++ {
			simple = simple && text[end] < utf8.RuneSelf && text[end] != '_'
		}
		if simple {
			spans = appendASCIIWords(spans, text[:end], start)
		} else {
			spans = appendWords(spans, text[:end], start)
		}
		start = end + 1
	}
	return spans
}

// appendASCIIWords is appendWords for ASCII without underscores, where the rules come to little:
// letters and digits join, and so does one of a few marks between two letters or two digits.
func appendASCIIWords(spans []corpus.Span, text string, from int) []corpus.Span {
	letter := func(at int) bool { return at < len(text) && (text[at]|0x20)-'a' < 26 }
	digit := func(at int) bool { return at < len(text) && text[at]-'0' < 10 }
	for start := from; start < len(text); start++ {
		end := start
		for letter(end) || digit(end) {
			end++
			if end == len(text) {
				break
			}
			mark := text[end]
			either := mark == '.' || mark == '\''
			if (either || mark == ':') && letter(end-1) && letter(end+1) ||
				(either || mark == ',' || mark == ';') && digit(end-1) && digit(end+1) {
				end++
			}
		}
		if end > start {
			spans = append(spans, corpus.Span{Start: int32(start), End: int32(end)})
			start = end
		}
	}
	return spans
}

// ASCIIPrefix is the length of the ASCII that a text starts with. It reads eight bytes at a time.
func ASCIIPrefix(text string) (n int) {
	for n+8 <= len(text) && binary.LittleEndian.Uint64([]byte(text[n:n+8]))&0x8080808080808080 == 0 {
		n += 8
	}
	for n < len(text) && text[n] < utf8.RuneSelf {
		n++
	}
	return n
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
