package lexicon

import (
	"math"
	"slices"
)

// The first cut of a sample uses no model. A string's autonomy is how sharply branching entropy
// rises at both its ends, compared with other strings of its length (Magistry and Sagot, 2012).

// level is the distinct strings of one length. A string whose two ends are both unique is left out.
type level struct {
	at      []int32      // by position in the sample: the string that starts there, or 0
	count   []int32      // by string
	within  [2][]int32   // by string: the one of the level before, less its last symbol and less its first
	entropy [2][]float32 // by string: of the symbol after it, and of the one before
}

func symbolLevel(s *sample) *level {
	none := make([]int32, len(s.alphabet.texts))
	l := &level{at: s.symbols, count: make([]int32, len(none)), within: [2][]int32{none, none}}
	for _, symbol := range s.symbols {
		l.count[symbol]++
	}
	return l
}

// cutByAutonomy cuts each run so that its symbols stand in the most autonomous strings.
func cutByAutonomy(s *sample) [][]token {
	current := symbolLevel(s)
	var entropy float32
	for _, count := range current.count {
		share := float32(count) / float32(len(s.symbols))
		entropy -= share * ln(share)
	}
	shorter := [2][]float32{{entropy}, {entropy}}

	// Words of all scripts hold about as many bits, whatever their number of symbols.
	const longestBits = 40
	scores := make([][]float32, min(longestWord, int(longestBits*math.Ln2/max(entropy, 2)+0.5)))
	for i := range scores {
		longer := current.extend(s, i+1)
		autonomy := current.autonomy(shorter)
		scores[i] = make([]float32, len(s.symbols))
		for at, number := range current.at {
			scores[i][at] = float32(i+1) * autonomy[number]
		}
		current, shorter = longer, current.entropy
	}
	return bestPaths(s, scores)
}

// extend finds the strings that are a symbol longer than those of a length, and with them this level's entropies.
func (l *level) extend(s *sample, length int) *level {
	longer := &level{at: make([]int32, len(s.symbols)), count: []int32{0}, within: [2][]int32{{0}, {0}}}
	numbers := newTable()
	for run := range s.runs() {
		for at := int(s.starts[run]); at+length < int(s.starts[run+1]); at++ {
			head, tail := l.at[at], l.at[at+1]
			if head == 0 || tail == 0 || l.count[head] == 1 && l.count[tail] == 1 {
				continue
			}
			number, fresh := numbers.intern(head, s.symbols[at+length])
			if fresh {
				longer.count = append(longer.count, 0)
				longer.within = [2][]int32{append(longer.within[0], head), append(longer.within[1], tail)}
			}
			longer.at[at] = number
			longer.count[number]++
		}
	}
	// The end of a run counts as a symbol never seen before.
	for side := range l.entropy {
		entropy := make([]float32, len(l.count))
		for number, count := range l.count {
			entropy[number] = ln(float32(count))
		}
		for number, count := range longer.count {
			if part := longer.within[side][number]; count > 1 {
				entropy[part] -= float32(count) * ln(float32(count)) / float32(l.count[part])
			}
		}
		l.entropy[side] = entropy
	}
	return longer
}

// autonomy adds up, for each string, the standard scores of its two changes in entropy.
func (l *level) autonomy(shorter [2][]float32) []float32 {
	const silent, certain = -100, 1e-3 // the score of a side that says nothing; an entropy that is none
	scores := make([]float32, len(l.count))
	for side, entropies := range l.entropy {
		rise := func(number int) (float64, bool) {
			before := shorter[side][l.within[side][number]]
			return float64(entropies[number] - before), l.count[number] > 0 && max(before, entropies[number]) > certain
		}
		var sum, squares, n float64
		for number := range scores {
			if r, ok := rise(number); ok {
				sum, squares, n = sum+r, squares+r*r, n+1
			}
		}
		mean := sum / max(n, 1)
		spread := math.Sqrt(max(squares/max(n, 1)-mean*mean, 1e-6))
		for number := range scores {
			if r, ok := rise(number); ok {
				scores[number] += float32((r - mean) / spread)
			} else {
				scores[number] += silent
			}
		}
	}
	return scores
}

// bestPaths cuts each run for the highest total, given the score of each length at each position.
func bestPaths(s *sample, scores [][]float32) [][]token {
	cuts := make([][]token, s.runs())
	best, lengths := make([]float32, longestRun+1), make([]int32, longestRun+1)
	for run := range cuts {
		start, size := int(s.starts[run]), len(s.run(run))
		for end := 1; end <= size; end++ {
			best[end] = impossible
			for n := 1; n <= min(end, len(scores)); n++ {
				if score := best[end-n] + scores[n-1][start+end-n]; score > best[end] {
					best[end], lengths[end] = score, int32(n)
				}
			}
		}
		for end := int32(size); end > 0; end -= lengths[end] {
			cuts[run] = append(cuts[run], token{length: lengths[end]})
		}
		slices.Reverse(cuts[run])
	}
	return cuts
}
