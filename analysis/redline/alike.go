package redline

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/template"
	"upwrite/analysis/work"
)

// Two paragraphs are one, edited, from this likeness on. Unrelated clauses of one contract reach about 0.3.
const (
	alikeInPlace   = 0.33 // where they stand between the same paragraphs
	alikeElsewhere = 0.55
)

const (
	// shortestMoved is the least words of a paragraph that is known again after it was both moved and edited.
	shortestMoved = 6
	// window is how far from its own place in a gap a paragraph looks for a partner, beside those that a search finds.
	window = 4
)

// pairAlike pairs what is left, the likest first.
func (r *reviser) pairAlike(ctx context.Context) error {
	olds, news := unpaired(r.older), unpaired(r.newer)
	texts := Texts{Count: len(olds), IsNumber: r.isNumber, Words: func(k int) []int32 { return r.older[olds[k]].words }}
	queries := make([][]int32, len(news))
	for k, j := range news {
		queries[k] = r.newer[j].words
	}
	finder, err := NewFinder(work.Stage(ctx, 0, 0.3), texts, queries)
	if err != nil {
		return err
	}
	type offer struct {
		i, j  int
		score float32
	}
	var offers []offer
	searcher := finder.Searcher()
	for _, gap := range r.gaps() {
		for j := gap.B0; j < gap.B1 && ctx.Err() == nil; j++ {
			if r.newer[j].partner >= 0 {
				continue
			}
			own := gap.A0 + (j-gap.B0)*(gap.A1-gap.A0)/(gap.B1-gap.B0)
			consider := func(i int, likeness float32) {
				const inPlaceBonus, stepCost = 0.15, 0.001
				cost := stepCost * float32(min(max(i-own, own-i), 2*window))
				if gap.A0 <= i && i < gap.A1 && likeness >= alikeInPlace {
					offers = append(offers, offer{i, j, likeness + inPlaceBonus - cost})
				} else if likeness >= alikeElsewhere && len(r.newer[j].words) >= shortestMoved {
					offers = append(offers, offer{i, j, likeness - cost})
				}
			}
			for _, c := range searcher.Nearest(r.newer[j].words) {
				consider(olds[c.Text], c.Likeness)
			}
			for i := max(gap.A0, own-window); i < min(gap.A1, own+window+1); i++ {
				consider(i, searcher.Likeness(r.older[i].words))
			}
		}
	}
	slices.SortStableFunc(offers, func(a, b offer) int { return cmp.Compare(b.score, a.score) })
	for _, o := range offers {
		if r.older[o.i].partner < 0 && r.newer[o.j].partner < 0 {
			r.pair(o.i, o.j)
		}
	}
	r.pairReplaced()
	return ctx.Err()
}

// pairReplaced pairs a paragraph with the only one that stands in its place, if both are short, as a
// name or a table's cell is, or if one was cut down to a piece of itself.
func (r *reviser) pairReplaced() {
	const short, kept = 6, 0.6 // words; a share of the shorter
	for _, gap := range r.gaps() {
		if gap.A1-gap.A0 != 1 || gap.B1-gap.B0 != 1 || r.older[gap.A0].partner >= 0 || r.newer[gap.B0].partner >= 0 {
			continue
		}
		a, b, shared := r.older[gap.A0].words, r.newer[gap.B0].words, 0
		for _, run := range runs(a, b) {
			shared += run.length - 1
		}
		if max(len(a), len(b)) <= short || float64(shared) > kept*float64(min(len(a), len(b))) {
			r.pair(gap.A0, gap.B0)
		}
	}
}

// gaps lists the stretches of both versions between the pairs that are in order.
func (r *reviser) gaps() []template.Hunk {
	var gaps []template.Hunk
	i, j := 0, 0
	for _, tie := range append(r.inOrder(), template.Tie{A: len(r.older), B: len(r.newer)}) {
		if tie.B > j {
			gaps = append(gaps, template.Hunk{A0: i, A1: tie.A, B0: j, B1: tie.B})
		}
		i, j = tie.A+1, tie.B+1
	}
	return gaps
}
