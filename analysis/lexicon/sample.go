package lexicon

import "upwrite/analysis/corpus"

// sampleSymbols bounds the text that is learnt from.
const sampleSymbols = 1 << 20

// sample is the runs that words are learnt from, laid end to end.
type sample struct {
	alphabet *alphabet
	symbols  []symbol
	starts   []int32 // of each run, then of what would be the next
}

func (s *sample) runs() int { return len(s.starts) - 1 }

func (s *sample) run(i int) []symbol { return s.symbols[s.starts[i]:s.starts[i+1]] }

// takeSample gathers runs from paragraphs all over a corpus, counting a repeated paragraph once.
func takeSample(c *corpus.Corpus, spaceless bool) *sample {
	s := &sample{alphabet: newAlphabet(), starts: []int32{0}}
	seen := map[string]bool{}
	var runs scanner
	for index := range scattered(len(c.Paragraphs)) {
		text := c.Paragraphs[index].Text
		runs.reset(text, spaceless && !hasSpaces(text))
		if !runs.next() || seen[text] {
			continue
		}
		seen[text] = true
		for more := true; more; more = runs.next() {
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
func scattered(n int) func(yield func(int) bool) {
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
