package template

import (
	"cmp"
	"slices"
)

// mostTypical picks the n texts that best predict the word pairs of the others: they have those
// that are common, and few besides.
func mostTypical(texts [][]int32, n int) []int {
	type pair [2]int32
	pairs, holders, total := make([]map[pair]bool, len(texts)), map[pair]int{}, 0
	for i, words := range texts {
		pairs[i] = map[pair]bool{}
		for at := range len(words) - 1 {
			if p := pair(words[at:]); !pairs[i][p] {
				pairs[i][p] = true
				holders[p]++
				total++
			}
		}
	}
	overlaps, order := make([]float64, len(texts)), make([]int, len(texts))
	for i := range texts {
		shared := 0
		for p := range pairs[i] {
			shared += holders[p] - 1
		}
		overlaps[i], order[i] = float64(shared)/float64(1+len(pairs[i])+total/len(texts)/2), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(overlaps[b], overlaps[a]) })
	return order[:min(n, len(order))]
}

// ballot is what the other texts do with each word of a model.
type ballot struct {
	voters   int
	kept     []int // by word
	replaced []int // by word: with a few others, the words around it being kept
	inserted []int // by word: texts that put something just before it

	varies []bool  // by word: the outcome
	worth  float64 // of the model: how much of the others it accounts for, and how little it adds
}

// few is the most words that can be swapped for others without the sentence being a new one.
const few = 5

// vote aligns a model with the texts that are most like it. Those that say the same in quite other
// words would only blur it.
func vote(model []int32, others [][]int32) ballot {
	type alignment struct {
		hunks  []Hunk
		shared int
	}
	alignments := make([]alignment, len(others))
	for i, other := range others {
		alignments[i] = alignment{coarsened(Align(model, other)), len(model)}
		for _, h := range alignments[i].hunks {
			alignments[i].shared -= h.A1 - h.A0
		}
	}
	slices.SortStableFunc(alignments, func(a, b alignment) int { return cmp.Compare(b.shared, a.shared) })
	b := ballot{kept: make([]int, len(model)), replaced: make([]int, len(model)), inserted: make([]int, len(model)+1)}
	for rank, a := range alignments {
		if rank >= max(2, len(others)/6) && 2*a.shared < len(model) {
			break
		}
		b.count(a.hunks)
	}
	b.decide()
	return b
}

func (b *ballot) count(hunks []Hunk) {
	b.voters++
	for at := range b.kept {
		b.kept[at]++
	}
	for _, h := range hunks {
		if h.A0 == h.A1 && h.B1-h.B0 <= few {
			b.inserted[h.A0]++
		}
		for at := h.A0; at < h.A1; at++ {
			b.kept[at]--
			if h.A1-h.A0 <= few && h.B1 > h.B0 {
				b.replaced[at]++
			}
		}
	}
}

// decide finds the words that vary: those that few texts have, those that a good part of the texts
// with their context replace, and stray common words in the midst of such.
func (b *ballot) decide() {
	b.varies = make([]bool, len(b.kept))
	for at, kept := range b.kept {
		kept++ // by the model itself
		b.varies[at] = 5*kept <= 2*(b.voters+1) || 3*b.replaced[at] >= kept+b.replaced[at]
	}
	runs := b.runs()
	for i, run := range runs {
		around := 0
		for _, neighbour := range slices.Concat(runs[max(0, i-1):i], runs[i+1:min(len(runs), i+2)]) {
			around += len(neighbour)
		}
		// A short fixed run must be anchored: the more that varies around it, the longer it must be.
		if !run[0] && (len(run) == 1 && around > 3 || len(run) == 2 && around > few+1 || len(run) == 3 &&
			around > 4*few) {
			for at := range run {
				run[at] = true
			}
		}
	}
	fixed := 0
	for at, varies := range b.varies {
		if !varies {
			fixed++
			b.worth += float64(b.kept[at])
		}
	}
	share := float64(fixed) / float64(max(1, len(b.varies)))
	b.worth *= share
	if fixed < 3 && share < 0.5 { // nothing is usual, so the model speaks for itself
		clear(b.varies)
		clear(b.inserted)
	}
}

// runs cuts varies into its stretches of one value.
func (b *ballot) runs() (runs [][]bool) {
	for rest := b.varies; len(rest) > 0; {
		n := slices.Index(rest, !rest[0])
		if n < 0 {
			n = len(rest)
		}
		runs, rest = append(runs, rest[:n]), rest[n:]
	}
	return runs
}
