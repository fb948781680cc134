package lexicon

import (
	"unicode"
	"unicode/utf8"
)

// longestRun bounds the symbols that are cut at once, and with them memory.
const longestRun = 2048

// scanner finds the runs of a text: the stretches of letters whose words must be discovered.
type scanner struct {
	text    string
	writing *writing
	spacing
	forbidden wordList // a symbol that may not be a word is never left in a run of its own by a change of script
	offsets   []int32  // of the current run: where each symbol starts, then where the last one ends
	at        int
}

// opens reports whether letters of a class make runs.
func (s *scanner) opens(c class) bool {
	return c.unspaced() && !s.segmented || s.spaceless && c == spacedLetter
}

// next moves to the next run, if there is one.
func (s *scanner) next() bool {
	s.offsets = s.offsets[:0]
	var (
		last      rune
		lastClass class
	)
	for s.at < len(s.text) && len(s.offsets) < longestRun {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		class := s.writing.classOf(r)
		open := s.opens(class)
		if len(s.offsets) > 0 && (!open || s.parts(last, r, lastClass, class) && !s.besideForbidden()) {
			break
		}
		if open {
			s.offsets = append(s.offsets, int32(s.at))
			last, lastClass, size = r, class, symbolLength(s.text[s.at:])
		}
		s.at += size
	}
	if len(s.offsets) == 0 {
		return false
	}
	s.offsets = append(s.offsets, int32(s.at))
	return true
}

// parts reports whether a word must end between two letters.
func (s *scanner) parts(a, b rune, before, after class) bool {
	if before == after {
		return after == spacedLetter && !s.writing.Cased && unicode.IsUpper(b) && unicode.IsLower(a)
	}
	return before != ideograph || after != hiragana // an ending may follow its stem
}

func (s *scanner) besideForbidden() bool {
	return s.forbidden.has(s.text[s.offsets[len(s.offsets)-1]:s.at]) ||
		s.forbidden.has(s.text[s.at:s.at+symbolLength(s.text[s.at:])])
}

// symbols appends the current run's symbols, as numbered by a function.
func (s *scanner) symbols(run []symbol, number func(string) symbol) []symbol {
	for i, end := range s.offsets[1:] {
		run = append(run, number(s.text[s.offsets[i]:end]))
	}
	return run
}
