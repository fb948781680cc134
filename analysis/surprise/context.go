package surprise

import (
	"context"
	"math"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
)

// setting is what stands on each side of a word: another word, or punctuation, which is numbered
// after the words.
type setting struct{ before, after int32 }

// company says how well a word suits a setting, from the pairs that the corpus has.
type company struct {
	*word.Index
	pairs intern.Table // only those asked about
	uses  []int32      // of each word and kind of punctuation
	total float64
	// The uses of each before and after a word that the corpus has once, which is how new words behave.
	beforeNew, afterNew []int32
	newWords            float64
}

func (c *company) settingAt(at int32) setting {
	neighbour := func(gapAt, wordAt int32) int32 {
		gap := word.Start
		if int(gapAt) < len(c.Gaps) {
			gap = c.Gaps[gapAt]
		}
		if gap == word.Space {
			return c.IDs[wordAt]
		}
		return int32(len(c.Vocabulary)) + int32(min(gap, word.Stop))
	}
	return setting{neighbour(at, at-1), neighbour(at+1, at+1)}
}

func (c *company) askAbout(first, second int32) { c.pairs.Add(intern.Pair(first, second)) }

func (c *company) count(ctx context.Context, counts []int32) error {
	size := len(c.Vocabulary) + int(word.Start)
	c.uses, c.beforeNew, c.afterNew = make([]int32, size), make([]int32, size), make([]int32, size)
	copy(c.uses, counts)
	meet := func(first, second int32) {
		if slot := c.pairs.Find(intern.Pair(first, second)); slot.Number() != intern.Absent {
			slot.Value++
		}
	}
	for at, id := range c.IDs {
		if at%(1<<16) == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		s := c.settingAt(int32(at))
		meet(id, s.after)
		if int(s.before) >= len(c.Vocabulary) {
			meet(s.before, id)
			c.uses[s.before]++
		}
		if counts[id] == 1 {
			c.beforeNew[s.before]++
			c.afterNew[s.after]++
			c.newWords++
		}
	}
	c.total = float64(len(c.IDs))
	return nil
}

// lift is how many times likelier a neighbour is beside some words than anywhere, smoothed as Witten
// and Bell do, with Heaps' law for the number of different neighbours.
func (c *company) lift(neighbour, together int32, uses float64) float64 {
	different := 1.5 * math.Pow(max(uses, 1), 0.75)
	anywhere := float64(max(c.uses[neighbour], 1)) / c.total
	return (float64(together)/anywhere + different) / (uses + different)
}

// suits is the log of how much likelier a setting is around the words meant than around a new word.
func (c *company) suits(s setting, first, last int32, isNew bool) float64 {
	own := int32(0)
	if isNew {
		own = 1
	}
	before := c.lift(s.before, c.pairs.Find(intern.Pair(s.before, first)).Value, float64(c.uses[first]))
	after := c.lift(s.after, c.pairs.Find(intern.Pair(last, s.after)).Value, float64(c.uses[last]))
	before /= c.lift(s.before, c.beforeNew[s.before]-own, c.newWords)
	after /= c.lift(s.after, c.afterNew[s.after]-own, c.newWords)
	return math.Log(before * after)
}
