package chunk

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// Separator is a symbol that stands just before cuts. A paragraph's end is not a cut.
type Separator struct {
	Symbol      rune
	Count       int     // of cuts
	Share       float64 // of all cuts
	Reliability float64 // the share of the symbol's occurrences that a cut follows
}

// Every symbol stands before some cut by chance, and common letters before many. A separator is
// told from these anomalies by how dependably a cut follows it. A letter or digit is usually
// content, so it counts only if it accounts for most cuts by itself.
const (
	leastShare, leastReliability             = 0.005, 0.2
	leastLetterShare, leastLetterReliability = 0.5, 0.75
)

func (s Separator) isAnomaly() bool {
	if inWord(s.Symbol) {
		return s.Share < leastLetterShare || s.Reliability < leastLetterReliability
	}
	return s.Share < leastShare || s.Reliability < leastReliability
}

// findSeparators reads the symbols before cuts off the distinct chunks, commonest first.
func findSeparators(chunks []Count, paragraphs []string, wanted func(int) bool) (separators, anomalies []Separator) {
	var before, occurrences symbolCounts
	cuts := 0
	for _, chunk := range chunks {
		var last rune
		for _, last = range chunk.Text {
			occurrences.add(last, chunk.Count)
		}
		before.add(last, chunk.Count)
		cuts += chunk.Count
	}
	for p, text := range paragraphs {
		if text != "" && wanted(p) {
			last, _ := utf8.DecodeLastRuneInString(text)
			before.add(last, -1)
			occurrences.add(last, -1)
			cuts--
		}
	}
	var found []Separator
	for _, symbol := range before.symbols() {
		count := before.of(symbol)
		found = append(found, Separator{symbol, count, float64(count) / float64(cuts),
			float64(count) / float64(occurrences.of(symbol))})
	}
	slices.SortStableFunc(found, func(a, b Separator) int { return cmp.Compare(b.Count, a.Count) })
	for _, s := range found {
		if s.isAnomaly() {
			anomalies = append(anomalies, s)
		} else {
			separators = append(separators, s)
		}
	}
	return separators, anomalies
}
