package lexicon

import (
	"slices"
	"strings"

	"upwrite/analysis/corpus"
)

// readings holds the expert's readings by their folded letters.
type readings struct {
	pieces  map[string][]string
	longest int // in bytes
}

// Letters is what a reading is a reading of. Two with the same Letters exclude each other.
func Letters(reading string) string { return fold(strings.ReplaceAll(reading, " ", "")) }

func newReadings(texts []string) readings {
	r := readings{pieces: map[string][]string{}}
	for _, text := range texts {
		if letters := Letters(text); letters != "" {
			r.pieces[letters], r.longest = strings.Fields(fold(text)), max(r.longest, len(letters))
		}
	}
	return r
}

// apply cuts the words of a text again as the readings say, twice over, so that one reading can
// take up a word that another has made.
func (r readings) apply(text string, words []corpus.Span) []corpus.Span {
	for range 2 {
		var out []corpus.Span
		for len(words) > 0 {
			read, used := r.first(text, words)
			out, words = append(out, read...), words[used:]
		}
		words = out
	}
	return words
}

// first returns what the first few of some words become, and how many those are.
func (r readings) first(text string, words []corpus.Span) (read []corpus.Span, used int) {
	reach := 1
	for reach < len(words) && words[reach].Start == words[reach-1].End &&
		int(words[reach].End-words[0].Start) <= 2*r.longest { // folding may halve a text
		reach++
	}
	for n := reach; n > 0; n-- {
		whole := corpus.Span{Start: words[0].Start, End: words[n-1].End}
		pieces := r.pieces[fold(whole.Of(text))]
		if pieces == nil {
			continue
		}
		if read := cutInto(text, whole, pieces); !slices.Equal(read, words[:n]) {
			return read, n
		}
	}
	return words[:1], 1
}

// cutInto divides a span into some folded pieces, between symbols.
func cutInto(text string, whole corpus.Span, pieces []string) (spans []corpus.Span) {
	start := whole.Start
	for _, piece := range pieces[:len(pieces)-1] {
		end := start
		for end < whole.End && len(fold(text[start:end])) < len(piece) {
			end += int32(symbolLength(text[end:whole.End]))
		}
		if end < whole.End {
			spans, start = append(spans, corpus.Span{Start: start, End: end}), end
		}
	}
	return append(spans, corpus.Span{Start: start, End: whole.End})
}
