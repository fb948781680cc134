package lexicon

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Rules are the expert's decisions on words. Letter case makes no difference to them, and a word
// that is both pinned and forbidden is forbidden.
type Rules struct {
	// Pinned words come out whole wherever they stand in unspaced text. Where two overlap, the
	// first wins, then the longer.
	Pinned []string
	// Forbidden words are never discovered: the text is cut in the next best way.
	Forbidden []string
}

// Under returns the rules together with newer ones, which win where the two disagree.
func (r Rules) Under(newer Rules) Rules {
	return Rules{
		Pinned:    slices.Concat(r.Pinned, newer.Pinned),
		Forbidden: slices.Concat(without(r.Forbidden, newer.Pinned), newer.Forbidden),
	}
}

func without(words, others []string) []string {
	index := byInitial(others)
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(index[initial(fold(word))], fold(word)) })
}

type rules struct {
	pinned    map[rune][]string // folded, by first character, longest first
	forbidden map[rune][]string
}

func compile(r Rules) rules {
	return rules{pinned: byInitial(without(r.Pinned, r.Forbidden)), forbidden: byInitial(r.Forbidden)}
}

func byInitial(words []string) map[rune][]string {
	index := map[rune][]string{}
	for _, word := range words {
		if word = fold(word); word != "" && !strings.ContainsFunc(word, unicode.IsSpace) {
			index[initial(word)] = append(index[initial(word)], word)
		}
	}
	for _, list := range index {
		slices.SortFunc(list, func(a, b string) int { return len(b) - len(a) })
	}
	return index
}

func initial(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return unicode.ToLower(r)
}

func startsWith(text, word string) bool {
	return len(word) <= len(text) && strings.EqualFold(text[:len(word)], word)
}
