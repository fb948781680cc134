package lexicon

import (
	"fmt"

	"upwrite/analysis/say"
)

// Advice says, in a sentence, why a corpus's words were not looked for or cannot be trusted.
// It is empty when there is nothing to say.
func (l *Lexicon) Advice() string {
	switch {
	case l.writing.Segmented:
		return "the text has spaces between its words already, and they are kept"
	case l.TooShort():
		return fmt.Sprintf("the text is too short to learn its words from: it has %s, and these are little more "+
			"than guesses below about %s", say.Count(l.learnt.Symbols, "letter"), say.Number(symbolsNeeded))
	case l.learnt.Symbols > 0:
		return ""
	case l.learnt.Bare:
		return "nothing is cut: the lines look like single words, or the text is too short to learn its words from"
	}
	return "nothing is cut: the text has spaces between its words already"
}

// TooShort reports whether words were discovered in too little text to be trusted.
func (l *Lexicon) TooShort() bool {
	return !l.writing.Segmented && l.learnt.Symbols > 0 && l.learnt.Symbols < symbolsNeeded
}

// source describes the text that a lexicon was learnt from.
type source struct {
	Symbols int
	Bare    bool // it has hardly a space
}

// symbolsNeeded is about the length from which six words in ten come out right, in English, Thai,
// Chinese and Japanese alike. At a third of it, English and Thai have three in ten.
const symbolsNeeded = 10_000
