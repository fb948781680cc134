package lexicon

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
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

// census counts the letters of some text by how they are spaced.
type census struct {
	unspacedLetters int
	spacedLetters   int
	crowded         int // the spaced letters that stand in a run too long to be a word
	spaces          int
}

// longestSpacedWord is more letters than all but a few words have, in any language with spaces.
const longestSpacedWord = 24

func (c *census) add(text string) {
	run := 0
	for _, r := range text {
		switch class := classOf(r); {
		case class == spacedLetter:
			c.spacedLetters++
			if run++; run == longestSpacedWord {
				c.crowded += run
			} else if run > longestSpacedWord {
				c.crowded++
			}
		case class.unspaced():
			c.unspacedLetters++
			run = 0
		case unicode.IsSpace(r):
			c.spaces++
			run = 0
		case !unicode.IsMark(r):
			run = 0
		}
	}
}

func (c census) unspaced() bool { return 100*c.unspacedLetters > c.spacedLetters }

// spaceless reports whether many letters are crowded, or else a few with hardly a space to be
// seen, which tells short lines without spaces from a list of words.
func (c census) spaceless() bool {
	letters := c.spacedLetters + c.unspacedLetters
	return 5*c.crowded > letters || 50*c.crowded > letters && 100*c.spaces < letters && c.spacedLetters > c.unspacedLetters
}

// hasUnspaced reports whether a text has a letter of an unspaced script. It is quick on Western text.
func hasUnspaced(text string) bool {
	const firstOfThreeBytes = 0xE0
	for i := range len(text) {
		if text[i] >= firstOfThreeBytes {
			if r, _ := utf8.DecodeRuneInString(text[i:]); classOf(r).unspaced() {
				return true
			}
		}
	}
	return false
}

// hasSpaces reports whether a text has as many spaces as ordinary writing does.
func hasSpaces(text string) bool {
	var c census
	c.add(strings.TrimSpace(text))
	return c.spaces > 0 && c.spacedLetters <= longestSpacedWord/2*(c.spaces+1)
}

// survey takes the census of paragraphs from all over a corpus.
func survey(c *corpus.Corpus) census {
	const paragraphs, bytes = 2000, 1 << 20
	var total census
	n := min(paragraphs, len(c.Paragraphs))
	for _, paragraph := range work.Evenly(c.Paragraphs, n) {
		text := paragraph.Text
		total.add(text[:min(len(text), bytes/n)])
	}
	return total
}
