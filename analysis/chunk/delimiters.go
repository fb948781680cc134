package chunk

import (
	"slices"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// findDelimiters returns the punctuation that gives a log or a record dump its shape, or nil.
//
// Entropy alone misses these: where fields hold random numbers, the model is no less certain after
// a delimiter than after any digit.
func findDelimiters(texts []string) []rune {
	const (
		enough       = 2 << 10 // bytes of each text
		widestFields = 25      // characters, on average
		mostSigns    = 256
	)
	perRecord := map[rune][]int{}
	var all symbolCounts
	characters, unspaced := 0, 0
	for record, text := range texts {
		text = text[:runeStart(text, enough)]
		_, closing := utf8.DecodeLastRuneInString(text) // a full stop ends every sentence, and delimits nothing
		for _, r := range text[:len(text)-closing] {
			characters++
			switch {
			case corpus.Unspaced(r):
				unspaced++
			case !inWord(r) && (perRecord[r] != nil || len(perRecord) < mostSigns):
				if perRecord[r] == nil {
					perRecord[r] = make([]int, len(texts))
				}
				perRecord[r][record]++
				all.add(r, 1)
			}
		}
	}
	var regular, dominant []rune
	fields := 0
	for _, r := range all.symbols() {
		slices.Sort(perRecord[r])
		// The same number in nearly all records, leaving room for a header and for quoted values.
		if usual := perRecord[r][len(texts)/10]; usual > 0 && usual == perRecord[r][len(texts)*8/10] {
			regular, fields = append(regular, r), fields+usual
		}
		if all.of(r)*widestFields > characters {
			dominant = append(dominant, r)
		}
	}
	switch {
	case len(texts) >= leastRecords && fields >= 2 && fields*len(texts)*widestFields > characters:
		if spaces := perRecord[' ']; spaces != nil && spaces[len(texts)/10] >= 2 && !slices.Contains(regular, ' ') {
			regular = append(regular, ' ') // between the leading fields, and then in a message of any length
		}
		return regular
	case characters >= leastRecords*widestFields && 2*unspaced < characters && !slices.Contains(dominant, ' '):
		return dominant // lists of any length, or records run together
	}
	return nil
}
