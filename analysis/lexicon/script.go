package lexicon

import (
	"sync"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// class is what discovery needs to know of a character.
type class uint8

const (
	nonLetter class = iota
	spacedLetter
	ideograph
	hiragana
	katakana
	unspacedLetter // of an alphabet: Thai, Lao, Khmer, Myanmar or Tibetan
	classes
)

func (c class) unspaced() bool { return c > spacedLetter }

var basicPlane = sync.OnceValue(func() *[1 << 16]class {
	var table [1 << 16]class
	for r := range table {
		table[r] = classify(rune(r))
	}
	return &table
})

func classOf(r rune) class {
	switch {
	case r < utf8.RuneSelf:
		if uint32(r|0x20-'a') < 26 {
			return spacedLetter
		}
		return nonLetter
	case r < 0xE00 || r >= 1<<16 || 0x2000 <= r && r < 0x2070: // spares Western text the table
		return classify(r)
	}
	return basicPlane()[r]
}

func classify(r rune) class {
	switch {
	case unicode.Is(unicode.Han, r):
		return ideograph
	case !unicode.IsLetter(r):
		return nonLetter
	case unicode.Is(unicode.Hiragana, r):
		return hiragana
	case unicode.Is(unicode.Katakana, r), r == 'ー', r == 'ｰ':
		return katakana
	case corpus.Unspaced(r):
		return unspacedLetter
	}
	return spacedLetter
}
