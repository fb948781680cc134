package phrase

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// role says how fit a word is for the edges of a phrase, from 0 to 1. It does the work of a stop
// list, and is learnt from the corpus in any language.
type role struct {
	substance float32 // it has a meaning of its own, unlike "of", "my" and "的"
	closes    float32 // it can come before punctuation, unlike "the" and "prior"
	// introduces is true of grammar that brings in a phrase, as "from" does, and false of grammar
	// that belongs to the next word, as "the" does.
	introduces bool
	// letters is the size of a word in a script without spaces, with an ideograph counted as two; else 0.
	letters uint8
}

// bounds are the ends of a ramp: under the first a test says no, and over the second yes.
type bounds struct{ low, high float64 }

func (b bounds) of(x float64) float64 { return ramp(x, b.low, b.high) }

var (
	// How often a word ends a clause, where the average word has 1. Articles are near 0, and most
	// nouns over 1. A word can end a phrase well before it is free of the suspicion of being grammar.
	endsPhrases = bounds{0.1, 0.8}
	standsAlone = bounds{0.4, 1.1}
	isNoun      = bounds{0.6, 1.1}

	// A word's cohesion. Grammar stands anywhere, and has next to none; a topic's words have a little;
	// only the fixed text of a log or a form has more than a tenth.
	marksTopic = bounds{0.012, 0.035}
	inFormula  = bounds{0.12, 0.25}

	// The logarithm of a word's share of the text. Grammar is rarely under one word in 1,600, and
	// whatever is over one in 125 is grammar even if it marks a topic, as "shall" does.
	commonEnough = bounds{math.Log10(commonShare), -3.2}
	tooCommon    = bounds{-2.5, -2.1}
	// In a small corpus any word has such a share, so it must also have been seen a number of times.
	seenEnough = bounds{commonCount - 1, 3 * commonCount}

	// The mean rarity of a word's neighbours on one side, which is a half for a word placed at random.
	// Articles and particles stand by rarer words than that.
	clingsToRarer = bounds{0.52, 0.66}
	// The share of a word's uses that have its usual neighbour: before it, as a noun has its article and
	// a pronoun has nothing; and after it, as "third" has "party".
	hasLeader   = bounds{0.15, 0.3}
	hasFollower = bounds{0.3, 0.6}
)

// Below leastEdge a word is never at a phrase's edge. From firmEdge it is so fit that a phrase which
// always stops short of it is a stump. A word that ends a formula but no clause lies between.
const leastEdge, looseEdge, firmEdge = 0.15, 0.3, 0.45

func (r role) start() float64 { return float64(r.substance) }
func (r role) end() float64   { return float64(r.substance * r.closes) }

// compoundLetters is the size from which a discovered word is a term in itself. Without spaces,
// nothing in the text tells one long word from a phrase of short ones.
const compoundLetters = 6

func (r role) compound() bool { return r.letters >= compoundLetters }

func hasLetter(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

func unspacedLetters(text string) (n uint8) {
	for _, r := range text {
		switch {
		case !corpus.Unspaced(r):
			return 0
		case n >= 2*compoundLetters || !unicode.IsLetter(r):
		case unicode.Is(unicode.Han, r):
			n += 2
		default:
			n++
		}
	}
	return n
}

// habits is what a word's occurrences have in common.
type habits struct {
	count         float64
	closing       float64 // how often it ends a clause, where the average word has 1
	before, after float64 // the mean rarity of its neighbours
}

func (t *text) learnRoles(ctx context.Context, all []habits, samples [][]int32) error {
	resemblers := t.newResemblers()
	t.roles = make([]role, len(all))
	return work.Each(ctx, len(all), 256, func(worker, lo, hi int) {
		for id := lo; id < hi; id++ {
			h := all[id]
			substance, closes := 1.0, endsPhrases.of(h.closing)
			if !hasLetter(t.Vocabulary[id]) {
				substance = leastEdge / 2
			} else if sample := samples[id]; sample != nil {
				// In logs and forms every word is common, and few end a clause. One that keeps
				// to a formula is no grammar, whatever its habits.
				cohesion := resemblers[worker].cohesion(sample, 1)
				formulaic := inFormula.of(cohesion)
				substance, closes = max(1-t.grammar(all, sample, cohesion), formulaic), max(closes, formulaic*looseEdge)
			}
			t.roles[id] = role{float32(substance), float32(closes), h.before > h.after,
				unspacedLetters(t.Vocabulary[id])}
		}
	})
}

// grammar is how far the common word at some positions is mere grammar, from 0 to 1.
func (t *text) grammar(all []habits, sample []int32, cohesion float64) float64 {
	h := all[t.IDs[sample[0]]]
	share := math.Log10(h.count / float64(len(t.IDs)))
	common := commonEnough.of(share) * seenEnough.of(h.count)
	veryCommon := tooCommon.of(share)

	// It leans on what follows, or clings to rarer words, or, like a pronoun, comes after anything.
	leans := 1 - standsAlone.of(h.closing)
	clings := clingsToRarer.of(max(h.before, h.after))
	_, led := t.usualNeighbour(sample, -1)
	roams := veryCommon * (1 - hasLeader.of(led))

	// It is excused if it marks a topic, or mostly qualifies one noun as "third" does "party".
	excused := marksTopic.of(cohesion)
	if next, followed := t.usualNeighbour(sample, 1); next != ended {
		excused = max(excused, hasFollower.of(followed)*isNoun.of(all[next].closing))
	}
	return common * max(leans, clings, roams) * (1 - excused*(1-veryCommon))
}

// usualNeighbour returns the commonest word on one side of some positions, with no punctuation
// between, and the share of them that it stands by.
func (t *text) usualNeighbour(sample []int32, side int32) (id int32, share float64) {
	votes := map[int32]int{}
	id = ended
	for _, at := range sample {
		if t.gap(max(at, at+side)) < word.Pause {
			neighbour := t.IDs[at+side]
			votes[neighbour]++
			if votes[neighbour] > votes[id] {
				id = neighbour
			}
		}
	}
	return id, float64(votes[id]) / float64(len(sample))
}

// observe gathers the habits of every word.
func (t *text) observe() []habits {
	rarity := t.rarities()
	all := make([]habits, len(t.usage.Counts))
	for at, id := range t.IDs {
		if t.gap(int32(at+1)) < word.Pause {
			next := t.IDs[at+1]
			all[id].after += float64(rarity[next])
			all[next].before += float64(rarity[id])
		}
	}
	closings := 1.0
	for id := range all {
		// A word on its own, like "(a)", ends nothing.
		all[id].closing = float64(t.usage.Closing[id] - t.usage.Alone[id])
		closings += all[id].closing
	}
	const doubt = 3 // average occurrences added to each word, so that a rare one is taken as average
	usual := closings / float64(len(t.IDs))
	for id, h := range all {
		count := float64(t.usage.Counts[id])
		all[id] = habits{count, (h.closing/usual + doubt) / (count + doubt), h.before / count, h.after / count}
	}
	return all
}

// rarities gives each word the share of the text that commoner words make up.
func (t *text) rarities() []float32 {
	order := make([]int32, len(t.usage.Counts))
	for id := range order {
		order[id] = int32(id)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(int(t.usage.Counts[b]-t.usage.Counts[a]), int(a-b)) })
	rarity, commoner := make([]float32, len(order)), int32(0)
	for _, id := range order {
		rarity[id] = float32(commoner+t.usage.Counts[id]/2) / float32(len(t.IDs))
		commoner += t.usage.Counts[id]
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
	const size = 96 // enough to put a share within a tenth
	least := max(commonCount, int32(commonShare*float64(len(t.IDs))))
	samples, credit := make([][]int32, len(t.usage.Counts)), make([]int32, len(t.usage.Counts))
	for at, id := range t.IDs {
		if count := t.usage.Counts[id]; count >= least {
			credit[id] += size
			if credit[id] >= count {
				credit[id] %= count
				samples[id] = append(samples[id], int32(at))
			}
		}
	}
	return samples
}
