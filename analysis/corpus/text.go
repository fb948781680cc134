package corpus

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Span is the bytes of a text from Start up to End.
type Span struct{ Start, End int32 }

// Of returns the part of text that the span covers.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Splitter appends the words of a clean text to words, in order, leaving out the spaces and
// punctuation between them. It is safe for concurrent use.
type Splitter func(words []Span, text string) []Span

// Clean gives text the form of a paragraph: NFC, ligatures expanded, each run of white space
// made one space, and none at either end.
func Clean(text string) string {
	if isCleanASCII(text) {
		return text
	}
	clean := make([]byte, 0, len(text))
	ascii, gap := true, false
	for _, r := range text {
		if unicode.IsSpace(r) {
			gap = len(clean) > 0
			continue
		}
		if gap {
			clean, gap = append(clean, ' '), false
		}
		switch {
		case r < utf8.RuneSelf:
			clean = append(clean, byte(r))
		case isLigature(r):
			clean, ascii = norm.NFKC.AppendString(clean, string(r)), false
		default:
			clean, ascii = utf8.AppendRune(clean, r), false
		}
	}
	if !ascii {
		clean = norm.NFC.Bytes(clean)
	}
	return string(clean)
}

func isCleanASCII(text string) bool {
	for i := range len(text) {
		if text[i]-' ' > '~'-' ' {
			return false
		}
	}
	return !strings.HasPrefix(text, " ") && !strings.HasSuffix(text, " ") && !strings.Contains(text, "  ")
}

// isLigature covers the Latin and Armenian presentation forms, which are typesetting and not spelling.
func isLigature(r rune) bool { return 'ﬀ' <= r && r <= 'ﬆ' || 'ﬓ' <= r && r <= 'ﬗ' }

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan,
}

// Unspaced reports whether a character belongs to a script written without spaces between words.
func Unspaced(r rune) bool {
	const firstThai, longVowelMark = 0x0E00, 'ー'
	return r >= firstThai && (r == longVowelMark || unicode.In(r, unspacedScripts...))
}
