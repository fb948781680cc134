package lexicon

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/word"
)

// census counts the letters of some text by how they are spaced.
type census struct {
	spacedLetters int
	crowded       int // the spaced letters that stand in a run too long to be a word
	spaces        int

	unspacedLetters int
	bulk            int // of the unspaced letters: an ideograph or kana counts as two of an alphabet's
	partings        int // the spaces that have an unspaced letter on both sides
	widest          int // the most bulk between two spaces or signs
}

// longestSpacedWord is more letters than all but a few words have, in any language with spaces.
const longestSpacedWord = 24

func (c *census) add(text string) {
	run, bulk, parted, last := 0, 0, false, ' '
	for _, r := range text {
		class := classOf(r)
		switch {
		case class == spacedLetter:
			c.spacedLetters++
			if unicode.IsLower(last) && unicode.IsUpper(r) {
				run = 0 // a program's long names are no sign of lost spaces
			}
			run++
			if run == longestSpacedWord {
				c.crowded += run
			} else if run > longestSpacedWord {
				c.crowded++
			}
			bulk, parted = 0, false
		case class.unspaced():
			size := 2
			if class == unspacedLetter {
				size = 1
			}
			if parted {
				c.partings++
			}
			c.unspacedLetters++
			c.bulk += size
			run, bulk, parted = 0, bulk+size, false
			c.widest = max(c.widest, bulk)
		case unicode.IsSpace(r):
			c.spaces++
			run, bulk, parted = 0, 0, parted || bulk > 0
		case !unicode.IsMark(r):
			run, bulk, parted = 0, 0, false
		}
		last = r
	}
}

func (c census) unspaced() bool { return 100*c.unspacedLetters > c.spacedLetters }

// crowdedEnough reports whether many letters are crowded, or else a few with hardly a space to be seen.
func (c census) crowdedEnough() bool {
	letters := c.spacedLetters + c.unspacedLetters
	return 5*c.crowded > letters ||
		50*c.crowded > letters && 100*c.spaces < letters && c.spacedLetters > c.unspacedLetters
}

// segmented reports whether the unspaced letters of so many lines have spaces between their words.
// Segmented Chinese, Japanese and Thai have a parting for every four or five of bulk; Thai as it is
// written, with spaces between phrases, has one for over twenty.
func (c census) segmented(lines int) bool {
	const mostBulk = 8
	return c.partings >= lines && c.bulk <= mostBulk*c.partings
}

// hasUnspaced reports whether a text has a letter of an unspaced script. It is quick on Western text.
func hasUnspaced(text string) bool {
	const firstOfThreeBytes = 0xE0
	for i := word.ASCIIPrefix(text); i < len(text); i += 1 + word.ASCIIPrefix(text[i+1:]) {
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
	text = strings.TrimSpace(text)
	if !strings.ContainsFunc(text, unicode.IsSpace) {
		return false
	}
	var c census
	c.add(text)
	return c.spacedLetters <= longestSpacedWord/2*(c.spaces+1)
}

// spacing says which letters of a text are to be cut into words.
type spacing struct {
	spaceless bool // those of scripts such as Latin are
	segmented bool // those of scripts such as Chinese are not
}

// spacingOf judges one text of a corpus. A long one can show by itself that it is segmented.
func (w *writing) spacingOf(text string) spacing {
	s := spacing{spaceless: w.Spaceless && !hasSpaces(text)}
	if w.Segmented || strings.Contains(text, " ") && hasUnspaced(text) {
		const fewestPartings, widestWord = 6, 16
		var c census
		c.add(text)
		s.segmented = c.segmented(fewestPartings) || w.Segmented && (c.partings > 0 || c.widest <= widestWord/2)
	}
	return s
}
