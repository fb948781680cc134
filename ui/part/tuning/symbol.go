package tuning

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/ppm"
	"upwrite/ui/kit"
)

// Visible shows a chunk's white space.
func Visible(text string) string {
	const longest = 1 << 10 // more than any line shows
	text = strings.ToValidUTF8(text[:min(len(text), longest)], "")
	if first, _ := utf8.DecodeRuneInString(text); unicode.Is(unicode.Mn, first) {
		text = "◌" + text // for the mark to sit on
	}
	return strings.ReplaceAll(text, " ", "·")
}

// Symbol shows one symbol on its own: a paragraph's end as ¶, and one that is not drawn at all by its number.
func Symbol(r rune) string {
	switch shown, _ := kit.Glyph(r); {
	case r == ppm.End:
		return "¶"
	case shown == 0:
		return fmt.Sprintf("%U", r)
	}
	return Visible(string(r))
}
