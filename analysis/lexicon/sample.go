package lexicon

import (
	"iter"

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
	starts   []int32 // of each run, then of what would be the next
}

func (s *sample) runs() int { return len(s.starts) - 1 }

func (s *sample) run(i int) []symbol { return s.symbols[s.starts[i]:s.starts[i+1]] }

// opening returns the first runs, up to about a number of symbols.
func (s *sample) opening(symbols int) *sample {
	runs := s.runs()
	for runs > 1 && int(s.starts[runs]) > symbols {
		runs--
	}
	return &sample{alphabet: s.alphabet, symbols: s.symbols[:s.starts[runs]], starts: s.starts[:runs+1]}
}

// takeSample gathers runs from paragraphs all over a corpus. A repeated paragraph or long run
// counts once, or it would be taken for one very common word.
func takeSample(c *corpus.Corpus, spacing census) *sample {
	const longRun = 10
	s := &sample{alphabet: newAlphabet(), starts: []int32{0}}
	if spacing.unspacedLetters == 0 && !spacing.spaceless() {
		return s
	}
	paragraphs, longRuns, reach := map[string]bool{}, map[string]bool{}, sampleReach
	for index := range scattered(len(c.Paragraphs)) {
		text := c.Paragraphs[index].Text
		text = text[:min(len(text), reach)]
		if reach -= len(text); text == "" {
			break
		}
		spaced := spacing.spaceless() && !hasSpaces(text)
		if !spaced && !hasUnspaced(text) || paragraphs[text] {
			continue
		}
		paragraphs[text] = true
		for runs := (scanner{text: text, spaced: spaced}); runs.next(); {
			if run := text[runs.offsets[0]:runs.at]; len(runs.offsets) > longRun {
				if longRuns[run] {
					continue
				}
				longRuns[run] = true
			}
			s.symbols = runs.symbols(s.symbols, s.alphabet.add)
			s.starts = append(s.starts, int32(len(s.symbols)))
			if len(s.symbols) >= sampleSymbols {
				return s
			}
		}
	}
	return s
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
