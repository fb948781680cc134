package query

import (
	"strings"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// pattern is one folded word of a query, with any wildcards.
type pattern struct {
	text     string
	wild     bool
	exact    bool   // see bare
	unspaced bool   // it may cover several words
	longest  string // its longest part without wildcards
	clue     []byte // what a text with a match must hold
}

func isWildcard(r rune) bool { return r == anyLetters || r == oneLetter }

func newPattern(text string, folding folding) pattern {
	p := pattern{text: folding.of(text), exact: folding == asTyped}
	text = p.text
	p.wild = strings.ContainsFunc(text, isWildcard)
	p.unspaced = strings.ContainsFunc(text, corpus.Unspaced)
	for _, part := range strings.FieldsFunc(text, isWildcard) {
		if len(part) > len(p.longest) {
			p.longest = part
		}
	}
	p.clue = []byte(p.longest)
	if p.unspaced {
		_, size := utf8.DecodeRune(p.clue)
		p.clue = p.clue[:size] // a text that was segmented may have spaces inside it
	}
	return p
}

func (p *pattern) fits(word string) bool {
	if !p.wild {
		return word == p.text || len(word) > len(p.text)+1 && !p.exact && bare(word) == p.text
	}
	return strings.Contains(word, p.longest) && (glob(p.text, word) || !p.exact && glob(p.text, bare(word)))
}

// bare takes off what an apostrophe attaches to a word that is still itself: "tenant's", "l'homme",
// "dell'anno". It leaves "can't", which a search for "can" must not find.
func bare(word string) string {
	const longestEnding = len("ll")
	first, rest, ok := strings.Cut(strings.TrimSuffix(word, "'s"), "'")
	elided := len(first) == 1 || strings.HasSuffix(first, "qu") || strings.HasSuffix(first, "ll")
	switch {
	case !ok:
		return first
	case elided && len(rest) > longestEnding:
		return rest
	}
	return word
}

// mayTouch reports whether a match could include a word. Every match has such a word.
func (p *pattern) mayTouch(word string) bool {
	if p.unspaced {
		return strings.Contains(word, p.longest[:len(p.clue)])
	}
	return p.fits(word)
}

// glob goes back only to the latest star, so it takes at worst the product of the lengths.
func glob(pattern, word string) bool {
	starPattern, starWord, starred := "", "", false
	for word != "" {
		want, wantSize := utf8.DecodeRuneInString(pattern)
		got, gotSize := utf8.DecodeRuneInString(word)
		switch {
		case want == anyLetters:
			pattern = pattern[wantSize:]
			starPattern, starWord, starred = pattern, word, true
		case pattern != "" && (want == oneLetter || want == got):
			pattern, word = pattern[wantSize:], word[gotSize:]
		case starred:
			_, skipped := utf8.DecodeRuneInString(starWord)
			starWord = starWord[skipped:]
			pattern, word = starPattern, starWord
		default:
			return false
		}
	}
	return strings.Trim(pattern, string(rune(anyLetters))) == ""
}

// Glob reports whether the whole of a name or value, spaces and all, fits a pattern of * and ?
// in any spelling.
func Glob(pattern, text string) bool { return glob(wildcards.Replace(Fold(pattern)), Fold(text)) }

var wildcards = strings.NewReplacer(`\*`, "*", `\?`, "?", "*", string(rune(anyLetters)), "?", string(rune(oneLetter)))
