// Package symbol says what the codes of symbol fonts stand for. Such a font draws μ for the code
// of m, so a document that uses one says something other than it seems to.
package symbol

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Font is a font whose codes are not Unicode.
type Font struct {
	name  string
	runes []rune // from the code of the space on, with utf8.RuneError where there is none
}

// Windows files the codes of a symbol font in the private use area, from here on.
const privateBase = 0xf000

// Named returns the symbol font of a name, or nil for a font of ordinary letters.
func Named(name string) *Font {
	name = strings.TrimSpace(name)
	if name == "" || !strings.ContainsRune("SWZIMswzim", rune(name[0])) {
		return nil
	}
	return fonts[strings.ToLower(strings.ReplaceAll(name, " ", ""))]
}

// Unknown stands for a font that is used for symbols, and of which only the name is known.
func Unknown(name string) *Font { return &Font{name: name} }

// IsPrivate reports whether a character is a symbol font's code as Windows files it.
func IsPrivate(r rune) bool { return privateBase+' ' <= r && r <= privateBase+0xff }

// Rune returns the character that the font draws for a code, or utf8.RuneError if that is not known.
// A character that is not a code of the font stands for itself.
func (f *Font) Rune(code rune) rune {
	switch {
	case IsPrivate(code):
		code -= privateBase
	case code > 0xff || code < ' ' || unicode.IsSpace(code):
		return code
	}
	if code == ' ' {
		return code
	}
	if at := int(code - ' '); at < len(f.runes) {
		return f.runes[at]
	}
	return utf8.RuneError
}

// Describe names a code for a person: Wingdings 3 F05A.
func (f *Font) Describe(code rune) string {
	return strings.TrimSpace(fmt.Sprintf("%s %04X", f.name, code))
}
