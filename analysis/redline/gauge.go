package redline

import (
	"math"
	"math/bits"
	"slices"

	"upwrite/analysis/word"
)

// Gauge measures how like one text many others are, without aligning them.
type Gauge struct {
	Texts Texts // only IsNumber is used

	query  []int32
	shift  int
	counts []uint16 // the query's words and pairs, by hash; a collision adds one here or there
	own    []uint32 // the places in counts that the query fills
	taken  []uint32
}

// Set makes a text the one that others are measured against.
func (g *Gauge) Set(query []int32) {
	for _, at := range g.own {
		g.counts[at] = 0
	}
	const sparseness = 6 // bits: one place in 32 is filled at most
	size := bits.Len(uint(len(query))) + sparseness
	if len(g.counts) < 1<<size {
		g.counts = make([]uint16, 1<<size)
	}
	g.query, g.shift = query, 64-size
	g.own = g.places(g.own[:0], query)
	for _, at := range g.own {
		g.counts[at]++
	}
}

// places appends where each word of a text, and each pair, is counted.
func (g *Gauge) places(places []uint32, words []int32) []uint32 {
	previous := edge
	for _, id := range words {
		kind := g.Texts.kind(id)
		if kind != word.Unknown {
			places = append(
				places,
				uint32(pairKey(edge, kind)*golden>>g.shift),
				uint32(pairKey(previous, kind)>>g.shift),
			)
		}
		previous = kind
	}
	return places
}

// Likeness is the share of their words and pairs of words that two texts have in common, with one
// number counting nearly as much as another. Only the very same words make 1.
func (g *Gauge) Likeness(other []int32) float32 {
	if slices.Equal(g.query, other) {
		return 1
	}
	g.taken = g.places(g.taken[:0], other)
	shared := 0
	for _, at := range g.taken {
		met := (uint32(g.counts[at]) + math.MaxUint16) >> 16 // 1 unless it is 0, with no branch to mispredict
		g.counts[at] -= uint16(met)
		g.taken[shared] = at
		shared += int(met)
	}
	for _, at := range g.taken[:shared] {
		g.counts[at]++
	}
	// Among texts that differ only in numbers, the one with most words in the same places is likest.
	const placeWeight = 0.01
	inPlace := 0
	for i := range min(len(g.query), len(other)) {
		if g.query[i] == other[i] {
			inPlace++
		}
	}
	return ((1-placeWeight)*float32(shared) + placeWeight*float32(2*inPlace)) / float32(len(g.query)+len(other))
}
