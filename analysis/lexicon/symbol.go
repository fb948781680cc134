package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/word"
)

// symbol numbers the smallest piece of text that a word cannot end inside.
type symbol = int32

// symbolLength measures the symbol that starts a text. That is a grapheme cluster, with the next
// one if it is a vowel written before its consonant, or a syllable where a mark ends each.
func symbolLength(text string) int {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return 1
	}
	n := len(graphemes.FromString(text).First())
	r, _ := utf8.DecodeRuneInString(text)
	if classOf(r) != unspacedLetter {
		return n
	}
	if unicode.Is(unicode.Tibetan, r) {
		const syllableMark, longestSyllable = "\u0f0b", 32
		for n < longestSyllable && startsWithUnspacedLetter(text[n:]) {
			n += len(graphemes.FromString(text[n:]).First())
		}
		if strings.HasPrefix(text[n:], syllableMark) {
			n += len(syllableMark)
		}
	} else if unicode.Is(unicode.Logical_Order_Exception, r) && startsWithUnspacedLetter(text[n:]) {
		n += len(graphemes.FromString(text[n:]).First())
	}
	return n
}

func startsWithUnspacedLetter(text string) bool {
	r, _ := utf8.DecodeRuneInString(text)
	return classOf(r) == unspacedLetter
}

// fold gives the spellings that count as the same one form.
func fold(text string) string { return norm.NFC.String(word.Fold(text)) }

// alphabet numbers folded symbols. The first numbers, one for each class, stand for the symbols that it lacks.
type alphabet struct {
	texts   []string
	classes []class
	numbers map[string]symbol
	ascii   [utf8.RuneSelf]symbol
	writing writing
}

func newAlphabet(w writing) *alphabet {
	a := &alphabet{writing: w, texts: make([]string, classes), numbers: map[string]symbol{}}
	for class := range classes {
		a.classes = append(a.classes, class)
	}
	return a
}

// fold gives a symbol the form that it is numbered under.
func (a *alphabet) fold(text string) string {
	if a.writing.Cased {
		return norm.NFC.String(text)
	}
	return fold(text)
}

func (a *alphabet) find(text string) symbol {
	if len(text) == 1 && text[0] < utf8.RuneSelf && a.ascii[text[0]] != 0 {
		return a.ascii[text[0]]
	}
	if s, ok := a.numbers[text]; ok {
		return s
	}
	if s, ok := a.numbers[a.fold(text)]; ok {
		return s
	}
	return symbol(a.writing.classOf(initial(text)))
}

func (a *alphabet) add(text string) symbol {
	if s := a.find(text); s >= symbol(classes) {
		return s
	}
	return a.push(strings.Clone(a.fold(text)))
}

// push gives a folded symbol the next number.
func (a *alphabet) push(text string) symbol {
	s := symbol(len(a.texts))
	a.texts, a.classes = append(a.texts, text), append(a.classes, a.writing.classOf(initial(text)))
	a.numbers[text] = s
	if len(text) == 1 && text[0] < utf8.RuneSelf {
		a.ascii[text[0]] = s
		if !a.writing.Cased {
			a.ascii[unicode.ToUpper(rune(text[0]))] = s
		}
	}
	return s
}
