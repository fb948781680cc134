package phrase

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// role says how fit a word is for the edges of a phrase, from 0 to 1. It does the work of a stop
// list, and is learnt from the corpus in any language.
type role struct {
	substance float32 // it has a meaning of its own, unlike "of", "my" and "的"
	closes    float32 // it can come before punctuation, unlike "the" and "prior"
}

// leastEdge is the fitness below which a word is never at a phrase's edge.
const leastEdge = 0.15

func (r role) start() float64 { return float64(r.substance) }
func (r role) end() float64   { return float64(r.substance * r.closes) }

// habits is what a word's occurrences have in common.
type habits struct {
	closes        int32   // occurrences before punctuation
	before, after float32 // summed rarity of its neighbours
	follower      int32   // the word after it, if any has a majority
	lead          int32   // that word's lead in the running vote
	followed      int32   // occurrences before follower
}

func (t *text) learnRoles(ctx context.Context) error {
	all := t.observe()
	total, closings := float64(len(t.IDs)), 0.0
	for _, h := range all {
		closings += float64(h.closes)
	}
	usual := closings / total
	// closing compares a word with the usual, trusting few occurrences little.
	closing := func(id int32) float64 {
		return (float64(all[id].closes)/usual + 3) / (float64(t.counts[id]) + 3)
	}
	samples := t.sampleCommonWords()
	resemblers := t.newResemblers()
	t.roles = make([]role, len(all))
	return work.Each(ctx, len(all), 256, func(worker, lo, hi int) {
		for id := int32(lo); id < int32(hi); id++ {
			h, count := all[id], float64(t.counts[id])
			grammar := 0.0
			if sample := samples[id]; sample != nil {
				// Grammar is common words that lean on what follows or cling to rarer words,
				// unless they mark a topic or mostly qualify one noun, as "third" does "party".
				share := math.Log10(count / total)
				leans := 1 - ramp(closing(id), 0.4, 1.1)
				clings := ramp(float64(max(h.before, h.after))/count, 0.52, 0.66)
				topical := ramp(resemblers[worker].cohesion(sample, 1), 0.012, 0.035)
				qualifies := ramp(float64(h.followed)/count, 0.3, 0.6) * ramp(closing(h.follower), 0.6, 1.1)
				excused := max(topical, qualifies) * (1 - ramp(share, -2.4, -2))
				grammar = ramp(share, math.Log10(commonShare), -3.2) * ramp(count, commonCount-1, 3*commonCount) * max(leans, clings) * (1 - excused)
			}
			if !strings.ContainsFunc(t.Vocabulary[id], unicode.IsLetter) {
				grammar = 1 - leastEdge/2
			}
			t.roles[id] = role{float32(1 - grammar), float32(ramp(closing(id), 0.1, 0.8))}
		}
	})
}

// observe gathers the habits of every word.
func (t *text) observe() []habits {
	rarity := t.rarities()
	all := make([]habits, len(t.counts))
	for at, id := range t.IDs {
		h := &all[id]
		if t.gap(int32(at+1)) >= word.Pause {
			h.closes++
			continue
		}
		next := t.IDs[at+1]
		h.after += rarity[next]
		all[next].before += rarity[id]
		switch {
		case h.follower == next:
			h.lead++
		case h.lead == 0:
			h.follower, h.lead = next, 1
		default:
			h.lead--
		}
	}
	for at := 1; at < len(t.IDs); at++ {
		if h := &all[t.IDs[at-1]]; h.follower == t.IDs[at] && t.Gaps[at] < word.Pause {
			h.followed++
		}
	}
	return all
}

// rarities gives each word the share of the text that commoner words make up.
func (t *text) rarities() []float32 {
	order := make([]int32, len(t.counts))
	for id := range order {
		order[id] = int32(id)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(int(t.counts[b]-t.counts[a]), int(a-b)) })
	rarity, commoner := make([]float32, len(order)), int32(0)
	for _, id := range order {
		rarity[id] = float32(commoner+t.counts[id]/2) / float32(len(t.IDs))
		commoner += t.counts[id]
	}
	return rarity
}

// A word is common when it has this share of the text, and occurs at least so often.
const (
	commonShare = 1.0 / 10000
	commonCount = 8
)

// sampleCommonWords picks evenly spaced positions of each common word.
func (t *text) sampleCommonWords() [][]int32 {
	const size = 48
	least := max(commonCount, int32(commonShare*float64(len(t.IDs))))
	samples, credit := make([][]int32, len(t.counts)), make([]int32, len(t.counts))
	for at, id := range t.IDs {
		if count := t.counts[id]; count >= least {
			if credit[id] += size; credit[id] >= count {
				credit[id] %= count
				samples[id] = append(samples[id], int32(at))
			}
		}
	}
	return samples
}
