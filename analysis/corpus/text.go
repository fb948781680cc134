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

// Widened takes in up to some more bytes of a text on each side, in whole characters.
func (s Span) Widened(text string, reach int) Span {
	from, to := max(0, int(s.Start)-reach), min(len(text), int(s.End)+reach)
	for from < int(s.Start) && !utf8.RuneStart(text[from]) {
		from++
	}
	for to > int(s.End) && to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	return Span{int32(from), int32(to)}
}

// Splitter appends the words of a clean text to words, in order, leaving out the spaces and
// punctuation between them. It is safe for concurrent use.
type Splitter func(words []Span, text string) []Span

// Clean gives text the form of a paragraph: NFC, ligatures expanded, each run of white space
// made one space, and none at either end.
func Clean(text string) string {
	text = strings.TrimSpace(text)
	var clean strings.Builder
	kept, ascii := 0, true // the text before kept has been dealt with
	for i := plainPrefix(text); i < len(text); i += plainPrefix(text[i:]) {
		r, size := utf8.DecodeRuneInString(text[i:])
		was, now := text[i:i+size], text[i:i+size]
		switch {
		case unicode.IsSpace(r):
			was, now = text[i:len(text)-len(strings.TrimLeftFunc(text[i:], unicode.IsSpace))], " "
		case r == utf8.RuneError:
			now = string(r)
		case isLigature(r):
			now, ascii = norm.NFKC.String(was), false
		case r >= utf8.RuneSelf:
			ascii = false
		}
		if now != was {
			clean.Grow(len(text) - kept)
			clean.WriteString(text[kept:i])
			clean.WriteString(now)
			kept = i + len(was)
		}
		i += len(was)
	}
	if kept > 0 {
		clean.WriteString(text[kept:])
		text = clean.String()
	}
	if ascii {
		return text
	}
	return norm.NFC.String(text)
}

// plainPrefix measures the start of a text that is printable ASCII with single spaces between.
// Most text is like that, so it looks at eight bytes at a time.
func plainPrefix(text string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	n := 0
	for ; n+8 <= len(text); n += 7 {
		b := text[n : n+8]
		x := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		spaces := ^(x + (0x80-'!')*ones) & highs
		if (x|^(x+(0x80-' ')*ones))&highs != 0 || spaces&(spaces>>8) != 0 {
			break
		}
	}
	printable := func(i int) bool { return i < len(text) && text[i]-'!' <= '~'-'!' }
	for printable(n) || printable(n+1) && text[n] == ' ' {
		n++
	}
	return n
}

// isLigature covers the Latin and Armenian presentation forms, which are typesetting and not spelling.
func isLigature(r rune) bool { return 'ﬀ' <= r && r <= 'ﬆ' || 'ﬓ' <= r && r <= 'ﬗ' }

var unspacedScripts = []*unicode.RangeTable{
	unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar,
	unicode.Tibetan,
}

// Unspaced reports whether a character belongs to a script written without spaces between words.
func Unspaced(r rune) bool {
	const firstThai, longVowelMark = 0x0E00, 'ー'
	return r >= firstThai && (r == longVowelMark || unicode.In(r, unspacedScripts...))
}
