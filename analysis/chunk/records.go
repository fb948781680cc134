package chunk

import (
	"slices"
	"unicode/utf8"
)

const (
	leastRecords, mostRecords = 20, 1000 // that a layout is learned from
	leastWidth, mostWidth     = 4, 512   // of a record, in characters

	// columnEffect is how many times likelier two characters must be to match when they are in
	// the same column. Prose that merely comes in lines of one length has no such effect.
	columnEffect = 1.4
)

// findRecords returns some different records if texts are made of records of one width, either
// one to a text or run together.
func findRecords(texts []string) [][]rune {
	width := commonWidth(texts)
	if width == 0 {
		width = period(texts)
	}
	if width < leastWidth {
		return nil
	}
	var records [][]rune
	seen := map[string]bool{}
	for _, text := range texts {
		runes := []rune(text[:runeStart(text, 4*mostRecords*width/len(texts)+utf8.UTFMax*width)])
		for record := range slices.Chunk(runes, width) {
			if len(record) == width && len(records) < 2*mostRecords && !seen[string(record)] {
				seen[string(record)], records = true, append(records, record)
			}
		}
	}
	if len(records) < leastRecords || !hasColumns(records) {
		return nil
	}
	return records
}

// commonWidth is the length of nine in ten of some texts, or 0. The rest may be headers and trailers.
func commonWidth(texts []string) int {
	var counts [mostWidth + 1]int
	for _, text := range texts {
		if width := utf8.RuneCountInString(text[:min(len(text), utf8.UTFMax*(mostWidth+1))]); width <= mostWidth {
			counts[width]++
			if counts[width] >= leastRecords && 10*counts[width] >= 9*len(texts) {
				return width
			}
		}
	}
	return 0
}

// period is the distance at which the characters of a typical text tend to repeat, or 0. A short
// one is taken as typical, so that one long table does not make records of a book.
func period(texts []string) int {
	const enough = 16 << 10
	bySize := slices.SortedFunc(slices.Values(texts), func(a, b string) int { return len(a) - len(b) })
	left := 0
	for _, text := range bySize {
		left += len(text)
	}
	// The typical text holds the tenth part of all the bytes, counting from the shortest text.
	typical := 0
	for left /= 10; left > len(bySize[typical]); typical++ {
		left -= len(bySize[typical])
	}
	text := bySize[typical]
	runes := []rune(text[:runeStart(text, enough)])
	matches := make([]float64, min(len(runes)/leastRecords, mostWidth)+1)
	if len(matches) <= leastWidth {
		return 0
	}
	for lag := leastWidth; lag < len(matches); lag++ {
		same := 0
		for i, r := range runes[lag:] {
			if r == runes[i] {
				same++
			}
		}
		matches[lag] = float64(same) / float64(len(runes)-lag)
	}
	// Multiples of the period match as well as it does.
	usual, most := coincidence(runes), slices.Max(matches)
	if most < columnEffect*usual {
		return 0
	}
	return slices.IndexFunc(matches, func(match float64) bool { return match > usual+0.75*(most-usual) })
}

func hasColumns(records [][]rune) bool {
	width, within := len(records[0]), 0.0
	column := make([]rune, len(records))
	for x := range width {
		for y, record := range records {
			column[y] = record[x]
		}
		within += coincidence(column) / float64(width)
	}
	return within > columnEffect*coincidence(slices.Concat(records...))
}

// coincidence is the chance that two of some characters are the same.
func coincidence(runes []rune) float64 {
	var counts symbolCounts
	pairs := 0
	for _, r := range runes {
		pairs += counts.of(r)
		counts.add(r, 1)
	}
	return float64(2*pairs) / float64(len(runes)*(len(runes)-1))
}
