package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"
)

// symbol numbers the smallest piece of text that a word cannot end inside.
type symbol = int32

// unknownSymbol stands for every symbol that the sample lacked.
const unknownSymbol symbol = 0

// symbolLength measures the symbol that starts a text: a grapheme cluster, with the next one if it
// is a vowel written before its consonant.
func symbolLength(text string) int {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return 1
	}
	n := len(graphemes.FromString(text).First())
	if r, _ := utf8.DecodeRuneInString(text); unicode.Is(unicode.Logical_Order_Exception, r) {
		if next, _ := utf8.DecodeRuneInString(text[n:]); classOf(next) == unspacedLetter {
			n += len(graphemes.FromString(text[n:]).First())
		}
	}
	return n
}

// fold gives the spellings that count as the same one form.
func fold(text string) string { return norm.NFC.String(strings.ToLower(text)) }

// alphabet numbers folded symbols.
type alphabet struct {
	texts   []string
	numbers map[string]symbol
	ascii   [utf8.RuneSelf]symbol
}

func newAlphabet() *alphabet { return &alphabet{texts: []string{""}, numbers: map[string]symbol{}} }

func (a *alphabet) find(text string) symbol {
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		return a.ascii[text[0]|0x20]
	}
	if s, ok := a.numbers[text]; ok {
		return s
	}
	return a.numbers[fold(text)]
}

func (a *alphabet) add(text string) symbol {
	if s := a.find(text); s != unknownSymbol {
		return s
	}
	text = strings.Clone(fold(text))
	s := symbol(len(a.texts))
	a.texts, a.numbers[text] = append(a.texts, text), s
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		a.ascii[text[0]] = s
	}
	return s
}
