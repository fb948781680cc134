package lexicon

import (
	"iter"
	"slices"

	"upwrite/analysis/corpus"
)

const (
	// sampleSymbols bounds the text that is learnt from.
	sampleSymbols = 600_000
	// sampleReach bounds the bytes that are looked through to find it.
	sampleReach = 16 << 20
)

// sample is the runs that words are learnt from, laid end to end.
type sample struct {
	alphabet *alphabet
	symbols  []symbol
	starts   []int32         // of each run, then of what would be the next
	given    map[int][]token // by run: its words, if the text has spaces between them
}

func (s *sample) runs() int { return len(s.starts) - 1 }

func (s *sample) run(i int) []symbol { return s.symbols[s.starts[i]:s.starts[i+1]] }

// opening returns the first runs, up to about a number of symbols.
func (s *sample) opening(symbols int) *sample {
	runs := s.runs()
	for runs > 1 && int(s.starts[runs]) > symbols {
		runs--
	}
	return &sample{alphabet: s.alphabet, symbols: s.symbols[:s.starts[runs]], starts: s.starts[:runs+1], given: s.given}
}

// takeSample gathers runs from paragraphs all over a corpus. A repeated paragraph or long run
// counts once, or it would be taken for one very common word.
func takeSample(c *corpus.Corpus, w writing, letters census) *sample {
	const longRun = 10
	s := &sample{alphabet: newAlphabet(w), starts: []int32{0}, given: map[int][]token{}}
	if letters.unspacedLetters == 0 && !w.Spaceless {
		return s
	}
	paragraphs, longRuns, reach := map[string]bool{}, map[string]bool{}, sampleReach
	for index := range scattered(len(c.Paragraphs)) {
		text := c.Paragraphs[index].Text
		text = text[:min(len(text), reach)]
		reach -= len(text)
		if text == "" {
			break
		}
		spacing := w.spacingOf(text)
		if !spacing.spaceless && !hasUnspaced(text) || paragraphs[text] {
			continue
		}
		paragraphs[text] = true
		runs, end := scanner{text: text, writing: &w}, int32(-2)
		runs.spaceless = spacing.spaceless
		for len(s.symbols) < sampleSymbols && runs.next() {
			if run := text[runs.offsets[0]:runs.at]; len(runs.offsets) > longRun {
				if longRuns[run] {
					continue
				}
				longRuns[run] = true
			}
			s.symbols = runs.symbols(s.symbols, s.alphabet.add)
			s.starts = append(s.starts, int32(len(s.symbols)))
			if spacing.segmented && len(runs.offsets) <= longestWord+1 {
				s.giveLastRun(runs.offsets[0] == end+1 && text[end] == ' ')
				end = int32(runs.at)
			}
		}
		if len(s.symbols) >= sampleSymbols {
			break
		}
	}
	return s
}

// giveLastRun notes that the last run is one word. If it follows another, the two runs become one.
func (s *sample) giveLastRun(follows bool) {
	last := s.runs() - 1
	word := token{length: int32(len(s.run(last)))}
	if follows && len(s.run(last-1))+longestWord <= longestRun {
		s.starts = slices.Delete(s.starts, last, last+1)
		last--
	}
	s.given[last] = append(s.given[last], word)
}

// scattered yields each number below n once, so that any start of the sequence is evenly spread.
func scattered(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		const goldenSection = 0.6180339887
		step := int(float64(n) * goldenSection)
		for n > 1 && gcd(step, n) != 1 {
			step++
		}
		for i, at := 0, 0; i < n && yield(at); i++ {
			at = (at + step) % n
		}
	}
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
