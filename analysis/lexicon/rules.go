package lexicon

import (
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/word"
)

// Rules are the expert's decisions on words. Letter case and Unicode form make no difference to
// them, and a word that is both pinned and forbidden is forbidden.
type Rules struct {
	// Pinned words come out whole wherever they stand in unspaced text. Where two overlap, the
	// first wins, then the longer.
	Pinned []string
	// Forbidden words are not discovered: the text is cut in the next best way, if there is one.
	Forbidden []string
	// Readings say how to cut some letters, as "of the" or "anything" do. Unlike a pin, one holds only
	// where discovered words already start and end with it. Of two for the same letters, the later wins.
	Readings []string
}

// Under returns the rules together with newer ones, which win where the two disagree.
func (r Rules) Under(newer Rules) Rules {
	return Rules{
		Pinned:    slices.Concat(r.Pinned, newer.Pinned),
		Forbidden: slices.Concat(without(r.Forbidden, newer.Pinned), newer.Forbidden),
		Readings:  slices.Concat(r.Readings, newer.Readings),
	}
}

func without(words, others []string) []string {
	unwanted := map[string]bool{}
	for _, other := range others {
		unwanted[fold(other)] = true
	}
	return slices.DeleteFunc(slices.Clone(words), func(w string) bool { return unwanted[fold(w)] })
}

// wordList holds folded words by their initial, longest first.
type wordList map[rune][]string

func newWordList(words []string) wordList {
	list := wordList{}
	for _, w := range words {
		w = fold(w)
		if w != "" {
			list[initial(w)] = append(list[initial(w)], w)
		}
	}
	for _, alike := range list {
		slices.SortFunc(alike, func(a, b string) int { return len(b) - len(a) })
	}
	return list
}

// initial is a text's first character, folded and without its accents.
func initial(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	if parts := norm.NFD.PropertiesString(text).Decomposition(); parts != nil {
		r, _ = utf8.DecodeRune(parts)
	}
	return word.FoldRune(r)
}

// starting appends the length in bytes of each of the words that a text starts with, longest first.
func (l wordList) starting(lengths []int, text string) []int {
	for _, rest := range l[initial(text)] {
		at := 0
		for at < len(text) && rest != "" {
			n := symbolLength(text[at:])
			next := fold(text[at : at+n])
			if len(next) > len(rest) || rest[:len(next)] != next {
				break
			}
			at, rest = at+n, rest[len(next):]
		}
		if rest == "" {
			lengths = append(lengths, at)
		}
	}
	return lengths
}

// has reports whether a text is one of the words.
func (l wordList) has(text string) bool {
	return len(l) > 0 && slices.Contains(l[initial(text)], fold(text))
}
