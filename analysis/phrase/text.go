package phrase

import (
	"context"
	"math"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// text is the word index with what every pass needs to know about it. A position is a place in IDs.
type text struct {
	*word.Index
	texts      []extent // by place in Distinct, and one that starts at the end
	landmarks  []int32  // the text of each position that is a multiple of landmarkStep
	documentOf []int32  // by paragraph
	usage      word.Usage
	roles      []role // by word
	// expected is, by the power of two of a count, the documents that so many random positions fall in.
	expected [32]float64

	weights  []float32 // by word: what sharing it says about two places
	baseline float64   // the resemblance of places picked at random
}

// extent is where a distinct paragraph's words start, and its document.
type extent struct{ start, document int32 }

// landmarkStep makes the landmarks few enough to stay in the processor's cache, which a paragraph
// for every position would not.
const landmarkStep = 32

// placeOf returns the place in Distinct of the paragraph that holds a position.
func (t *text) placeOf(at int32) int32 {
	place := t.landmarks[at/landmarkStep]
	for t.texts[place+1].start <= at {
		place++
	}
	return place
}

// owner returns the paragraph that holds a position.
func (t *text) owner(at int32) int32 { return t.Distinct[t.placeOf(at)] }

func newText(ctx context.Context, index *word.Index) (*text, error) {
	t := &text{Index: index, usage: index.Usage(index.Distinct)}
	t.documentOf = make([]int32, len(index.Corpus.Paragraphs))
	for p, paragraph := range index.Corpus.Paragraphs {
		t.documentOf[p] = paragraph.Doc
	}
	sizes := make([]int32, len(index.Corpus.Documents))
	t.texts = make([]extent, 0, len(index.Distinct)+1)
	for place, p := range index.Distinct {
		start, end := index.Range(int(p))
		sizes[t.documentOf[p]] += end - start
		t.texts = append(t.texts, extent{start, t.documentOf[p]})
		for len(t.landmarks)*landmarkStep < int(end) {
			t.landmarks = append(t.landmarks, int32(place))
		}
	}
	t.texts = append(t.texts, extent{start: int32(len(index.IDs))})
	for _, size := range sizes {
		missed := 1 - float64(size)/float64(max(1, len(index.IDs)))
		for power := range t.expected {
			t.expected[power] += 1 - missed
			missed *= missed
		}
	}
	var all []habits
	var samples [][]int32
	passes := []func(){t.weighWords, func() { all = t.observe() }, func() { samples = t.sampleCommonWords() }}
	if err := work.Each(work.Stage(ctx, 0, 0.5), len(passes), 1, func(_, pass, _ int) { passes[pass]() }); err != nil {
		return nil, err
	}
	return t, t.learnRoles(work.Stage(ctx, 0.5, 1), all, samples)
}

// gap returns what stands before a position; the end of the text is like a paragraph's.
func (t *text) gap(at int32) word.Gap {
	if int(at) == len(t.Gaps) {
		return word.Start
	}
	return t.Gaps[at]
}

// spread compares the documents that hold some occurrences with those that chance would give.
// A party's name scores near 0. With one document, everything scores 1.
func (t *text) spread(count, documents int) float64 {
	fraction, exponent := math.Frexp(float64(count))
	low, high := t.expected[exponent-1], t.expected[exponent]
	return min(1, float64(documents)/(low+(high-low)*(2*fraction-1)))
}

// seen is a set of small integers that empties in constant time.
type seen struct {
	rounds []uint32
	round  uint32
}

func newSeen(size int) seen { return seen{rounds: make([]uint32, size), round: 1} }

func (s *seen) clear() { s.round++ }

// add reports whether n is new.
func (s *seen) add(n int32) bool {
	fresh := s.rounds[n] != s.round
	s.rounds[n] = s.round
	return fresh
}

// documents counts the documents that some positions are in.
func (t *text) documents(positions []int32, scratch *seen) (n int) {
	scratch.clear()
	for _, at := range positions {
		if scratch.add(t.texts[t.placeOf(at)].document) {
			n++
		}
	}
	return n
}

// ramp rises from 0 at low to 1 at high.
func ramp(x, low, high float64) float64 { return max(0, min(1, (x-low)/(high-low))) }
