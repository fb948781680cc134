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

type rules struct {
	pinned    map[rune][]string // folded, by first character, longest first
	forbidden map[rune][]string
}

func compile(r Rules) rules {
	forbidden := byInitial(r.Forbidden)
	pinned := slices.DeleteFunc(slices.Clone(r.Pinned), func(word string) bool { return lists(forbidden, word) })
	return rules{pinned: byInitial(pinned), forbidden: forbidden}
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

func lists(index map[rune][]string, word string) bool {
	word = fold(word)
	return slices.Contains(index[initial(word)], word)
}

func startsWith(text, word string) bool {
	return len(word) <= len(text) && strings.EqualFold(text[:len(word)], word)
}
