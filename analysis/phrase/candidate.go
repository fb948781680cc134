package phrase

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// candidate is a whole repeat with what is known of its worth.
type candidate struct {
	words     []int32
	positions []int32 // ascending
	spread    float64
	cohesion  float64
	merit     float64 // its score for one occurrence
	pinned    bool
	banned    bool

	own []bool // by position, once kept: outside any longer phrase
	// owned counts the true entries of own.
	owned int
}

// weight is what a number of occurrences adds to a score.
func weight(count int) float64 { return math.Pow(float64(count), 0.9) }

func (c *candidate) score() float64 { return c.merit * weight(c.owned) }

// form judges a run of words by its edges, and by how much of their use it accounts for.
func (t *text) form(words []int32, count int) float64 {
	first, last := words[0], words[len(words)-1]
	bond := float64(count) / math.Sqrt(float64(t.counts[first])*float64(t.counts[last]))
	return t.roles[first].start() * t.roles[last].end() * math.Pow(bond, 0.28)
}

// candidates makes repeats whole, drops the stumps and measures the rest.
func (t *text) candidates(ctx context.Context, repeats []repeat) ([]*candidate, error) {
	all := make([]*candidate, len(repeats))
	resemblers := t.newResemblers()
	scratch := make([]seen, len(resemblers))
	for i := range scratch {
		scratch[i] = newSeen(len(t.Corpus.Documents))
	}
	err := work.Each(ctx, len(repeats), 64, func(worker, lo, hi int) {
		for i, r := range repeats[lo:hi] {
			if lead, whole := t.edges(r); whole {
				c := t.lengthened(r, lead)
				t.measure(c, resemblers[worker], &scratch[worker])
				c.merit *= t.form(c.words[len(lead):], len(c.positions))
				all[lo+i] = c
			}
		}
	})
	return slices.DeleteFunc(all, func(c *candidate) bool { return c == nil }), err
}

// edges looks at what nearly always stands around a repeat. If that reaches a word that could be
// an edge itself, the repeat is a stump of a longer one. Otherwise it returns any words that must
// lead it, as "from" does "time to time".
func (t *text) edges(r repeat) (lead []int32, whole bool) {
	const sampleSize, formula = 32, 6
	sample := evenly(r.suffixes, sampleSize)
	for depth := r.length; depth < MaxWords; depth++ {
		id, _ := t.nearlyAlways(sample, depth, depth)
		if id == ended {
			break
		}
		if t.roles[id].end() >= 3*leastEdge {
			return nil, false
		}
	}
	tied := true
	for back := int32(1); back <= MaxWords; back++ {
		id, gap := t.nearlyAlways(sample, -back, 1-back)
		if id == ended {
			break
		}
		if t.roles[id].start() >= 3*leastEdge {
			return nil, false
		}
		if tied = tied && gap < word.Pause && r.length+back <= MaxWords; tied {
			lead = slices.Insert(lead, 0, id)
		}
	}
	// A short term is whole without its article; a formula is quoted as it stands.
	if len(lead) > 0 && r.length < formula && !t.roles[lead[0]].introduces {
		return nil, true
	}
	return lead, true
}

// nearlyAlways returns the word that stands at an offset from nearly all of a sample, in the same
// sentence, or ended. The gap at gapOffset is what joins it to the phrase.
func (t *text) nearlyAlways(sample []int32, offset, gapOffset int32) (id int32, gap word.Gap) {
	const share = 0.85
	wordOf := func(at int32) int32 {
		if at+offset < 0 || int(at+offset) >= len(t.IDs) || t.gap(at+gapOffset) >= word.Stop {
			return ended
		}
		return t.IDs[at+offset]
	}
	lead := 0
	for _, at := range sample {
		switch w := wordOf(at); {
		case lead == 0:
			id, lead = w, 1
		case w == id:
			lead++
		default:
			lead--
		}
	}
	votes := 0
	for _, at := range sample {
		if id != ended && wordOf(at) == id {
			votes, gap = votes+1, max(gap, t.gap(at+gapOffset))
		}
	}
	if float64(votes) < share*float64(len(sample)) {
		return ended, gap
	}
	return id, gap
}

func evenly(all []int32, n int) []int32 {
	if len(all) <= n {
		return all
	}
	sample := make([]int32, n)
	for i := range sample {
		sample[i] = all[(2*i+1)*len(all)/(2*n)]
	}
	return sample
}

// lengthened puts lead before a repeat, and keeps the occurrences that have it.
func (t *text) lengthened(r repeat, lead []int32) *candidate {
	n := int32(len(lead))
	c := &candidate{words: slices.Concat(lead, t.IDs[r.suffixes[0]:][:r.length]), positions: make([]int32, 0, len(r.suffixes))}
	for _, at := range r.suffixes {
		if n == 0 || at >= n && slices.Equal(t.IDs[at-n:at], lead) && slices.Max(t.Gaps[at-n+1:at+1]) < word.Stop {
			c.positions = append(c.positions, at-n)
		}
	}
	slices.Sort(c.positions)
	return c
}

// measure finds a candidate's spread and cohesion, and its merit apart from its form.
func (t *text) measure(c *candidate, r *resembler, scratch *seen) {
	if len(c.positions) == 0 {
		return
	}
	const sampleSize = 24
	sample, length := evenly(c.positions, sampleSize), int32(len(c.words))
	c.spread = t.spread(len(c.positions), t.documents(c.positions, scratch))
	c.cohesion = r.cohesion(sample, length)
	var broken, closed, torn float64
	for _, at := range sample {
		if length > 1 && max(t.Gaps[at+1], t.Gaps[at+length-1]) >= word.Pause {
			broken++ // punctuation cuts off its first or last word
		}
		if t.gap(at+length) >= word.Pause {
			closed++
		}
		if t.gap(at) == word.Link || t.gap(at+length) == word.Link {
			torn++ // it starts or ends inside a compound
		}
	}
	n := float64(len(sample))
	wholeness := (1 - 0.8*broken/n) * (1 - torn/n) * (0.5 + 0.5*ramp(closed/n, 0, 0.2))
	// Beyond a point, likeness is only copying; and a few occurrences are weak evidence of it.
	likeness := min(c.cohesion, 0.12) * n / (n + 4)
	c.merit = c.spread * wholeness * math.Sqrt(0.005+likeness)
}
