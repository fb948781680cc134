package lexicon

import "math"

// autonomy scores strings by how sharply branching entropy rises at both their ends, compared with
// other strings of their length (Magistry and Sagot, 2012).
type autonomy struct {
	// grams[n-1][i] numbers the string of n symbols at position i of the sample; 0 if it passes
	// the end of its run, or if a string inside it is already unique.
	grams  [][]int32
	scores [][]float32 // by length, then number
	counts [][]int32
}

func measureAutonomy(s *sample, longest int) *autonomy {
	a := &autonomy{}
	size := len(s.symbols)
	last := make([]bool, size) // of its run
	for _, end := range s.starts[1:] {
		last[end-1] = true
	}
	cur := newLevel(s.symbols, len(s.alphabet.texts))
	root := 0.0
	for _, c := range cur.count {
		root += plogp(c, int32(size))
	}
	for n := 1; n <= longest; n++ {
		next := cur.extend(s.symbols, last, n)
		right, left := make([]float64, len(cur.count)), make([]float64, len(cur.count))
		for g, c := range cur.count {
			if c > 0 {
				right[g], left[g] = math.Log2(float64(c)), math.Log2(float64(c))
			}
		}
		for g := 1; g < len(next.count); g++ {
			if c := float64(next.count[g]); c > 1 {
				right[next.prefix[g]] -= c * math.Log2(c) / float64(cur.count[next.prefix[g]])
				left[next.suffix[g]] -= c * math.Log2(c) / float64(cur.count[next.suffix[g]])
			}
		}
		score := make([]float32, len(cur.count))
		for side, h := range [2][]float64{right, left} {
			rise := func(g int) float64 {
				if n == 1 {
					return h[g] - root
				}
				return h[g] - cur.shorter[side][[2][]int32{cur.prefix, cur.suffix}[side][g]]
			}
			sum, squares, types := 0.0, 0.0, 0.0
			for g := 1; g < len(h); g++ {
				if r := rise(g); h[g] != 0 || r != 0 {
					sum, squares, types = sum+r, squares+r*r, types+1
				}
			}
			mean := sum / max(types, 1)
			spread := math.Sqrt(max(squares/max(types, 1)-mean*mean, 1e-6))
			for g := 1; g < len(h); g++ {
				if r := rise(g); h[g] != 0 || r != 0 {
					score[g] += float32((r - mean) / spread)
				} else {
					score[g] -= 100
				}
			}
		}
		score[0] = -200
		a.grams, a.scores, a.counts = append(a.grams, cur.at), append(a.scores, score), append(a.counts, cur.count)
		next.shorter = [2][]float64{right, left}
		cur = next
	}
	return a
}

func plogp(count, total int32) float64 {
	if count == 0 {
		return 0
	}
	p := float64(count) / float64(total)
	return -p * math.Log2(p)
}

// level is the strings of one length.
type level struct {
	at             []int32
	count          []int32
	prefix, suffix []int32
	shorter        [2][]float64
}

func newLevel(symbols []symbol, alphabet int) *level {
	l := &level{at: symbols, count: make([]int32, alphabet)}
	for _, s := range symbols {
		l.count[s]++
	}
	return l
}

func (l *level) extend(symbols []symbol, last []bool, n int) *level {
	next := &level{at: make([]int32, len(symbols)), count: []int32{0}, prefix: []int32{0}, suffix: []int32{0}}
	numbers := newTable()
	for i, g := range l.at {
		if g == 0 || last[i+n-1] || l.at[i+1] == 0 || l.count[g] < 2 && l.count[l.at[i+1]] < 2 {
			continue
		}
		number, fresh := numbers.intern(g, symbols[i+n])
		if fresh {
			next.count, next.prefix, next.suffix = append(next.count, 0), append(next.prefix, g), append(next.suffix, l.at[i+1])
		}
		next.at[i] = number
		next.count[number]++
	}
	return next
}

// cut gives the length of the word that starts at each position of the sample, or 0 inside a word.
func (a *autonomy) cut(s *sample) []uint8 {
	lengths := make([]uint8, len(s.symbols))
	best, back := make([]float32, longestRun+1), make([]uint8, longestRun+1)
	for r := range s.runs() {
		lo, size := int(s.starts[r]), len(s.run(r))
		for end := 1; end <= size; end++ {
			best[end] = -math.MaxFloat32
			for n := 1; n <= min(end, len(a.grams)); n++ {
				if score := best[end-n] + float32(n)*a.scores[n-1][a.grams[n-1][lo+end-n]]; score > best[end] {
					best[end], back[end] = score, uint8(n)
				}
			}
		}
		for end := size; end > 0; end -= int(back[end]) {
			lengths[lo+end-int(back[end])] = back[end]
		}
	}
	return lengths
}
