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

	// These are known once the longer phrases are chosen.
	own   []bool // by position: outside any longer phrase
	owned int    // how many are
	score float64
}

// weight is what a number of occurrences adds to a score.
func weight(count int) float64 { return math.Pow(float64(count), 0.9) }

// form judges a run of words by its edges, and by how much of their use it accounts for.
func (t *text) form(words []int32, count int) float64 {
	first, last := t.roles[words[0]], t.roles[words[len(words)-1]]
	bond := float64(count) / math.Sqrt(float64(t.usage.Counts[words[0]])*float64(t.usage.Counts[words[len(words)-1]]))
	size := 1.0
	if len(words) <= 2 && first.letters > 0 && last.letters > 0 {
		// Two short pieces without spaces are more often one plain word than a term.
		size = 0.25 + 0.75*ramp(float64(int(first.letters)+int(last.letters)*(len(words)-1)), compoundLetters-2,
			compoundLetters+1)
	}
	const mostBond = 0.5 // so that a pair seen twice, and never apart, is not the best term there is
	return first.start() * last.end() * size * math.Pow(min(bond, mostBond), 0.28)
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
	sample := work.Midpoints(r.suffixes, sampleSize)
	for depth := r.length; depth < MaxWords; depth++ {
		id, _ := t.nearlyAlways(sample, depth, depth)
		if id == ended {
			break
		}
		if t.roles[id].end() >= firmEdge {
			return nil, false
		}
	}
	tied := true
	for back := int32(1); back <= MaxWords; back++ {
		id, gap := t.nearlyAlways(sample, -back, 1-back)
		if id == ended {
			break
		}
		if t.roles[id].start() >= firmEdge {
			return nil, false
		}
		tied = tied && gap < word.Pause && r.length+back <= MaxWords
		if tied {
			lead = slices.Insert(lead, 0, id)
		}
	}
	if len(lead) == 0 || r.length >= formula || t.roles[lead[0]].introduces {
		return lead, true
	}
	// A short term is whole without its article. But what always comes first is no article if it
	// opens the sentence, as in "how long will it take"; and without spaces it is likely a syllable.
	opening := 0
	for _, at := range sample {
		if t.Gaps[max(0, int(at)-len(lead))] >= word.Stop {
			opening++
		}
	}
	if len(sample) < formula || 3*opening < 2*len(sample) && t.roles[lead[0]].letters == 0 {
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

// lengthened puts lead before a repeat, and keeps the occurrences that have it.
func (t *text) lengthened(r repeat, lead []int32) *candidate {
	n := int32(len(lead))
	c := &candidate{words: slices.Concat(lead, t.IDs[r.suffixes[0]:][:r.length]),
		positions: make([]int32, 0, len(r.suffixes))}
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
	sampleSize := min(48, 10+250_000*len(c.positions)/len(t.IDs)) // most for the commonest, whose order is read
	sample, length := work.Midpoints(c.positions, sampleSize), int32(len(c.words))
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
