package surprise

import (
	"context"
	"math"

	"upwrite/analysis/intern"
	"upwrite/analysis/work"
)

const (
	// folds is how many parts the text is dealt into. Each is scored by a model of the others.
	folds = 8
	// trainingWords bounds the model, and with it time and memory. A longer text is sampled evenly.
	trainingWords = 2 << 20
	// order is the model's words of context, plus one.
	order = 3
)

// predictor is a trigram model of words, with Kneser-Ney smoothing. It spells the words that it lacks.
type predictor struct {
	tokens tokens
	// A gram's number is also its number as a context. A word's is its token, and longer ones follow.
	longer  intern.Table
	counts  []int32
	tallies []tally
	empty   int32 // the context of no words
}

// eachWord numbers the grams that end at each word, shortest first, as far as number knows them.
func (m *predictor) eachWord(ids []int32, number func(key uint64) int32, do func(token int32, s []sighting)) {
	var now, before [order]sighting
	known := 0
	for _, id := range ids {
		token, length := m.tokens.of[id], 1
		now[0] = sighting{m.empty, token}
		for ; length < order && length <= known && before[length-1].gram != intern.Absent; length++ {
			context := before[length-1].gram
			now[length] = sighting{context, number(intern.Pair(context, token))}
		}
		do(token, now[:length])
		before, known = now, length
	}
}

func (m *predictor) find(key uint64) int32 {
	number := m.longer.Number(key)
	if number == intern.Absent {
		return number
	}
	return m.empty + 1 + number
}

func (m *predictor) add(key uint64) int32 {
	slot, added := m.longer.Add(key)
	if added {
		m.counts, m.tallies = append(m.counts, 0), append(m.tallies, tally{})
	}
	return m.empty + 1 + slot.Number()
}

func (m *predictor) bits(ids []int32) (bits float64) {
	m.eachWord(ids, m.find, func(token int32, sightings []sighting) {
		chance := math.Exp2(-float64(m.tokens.bits[token]))
		for _, s := range sightings {
			count := int32(0)
			if s.gram != intern.Absent {
				count = m.counts[s.gram]
			}
			chance = m.tallies[s.context].interpolate(count, chance)
		}
		bits -= math.Log2(chance)
	})
	return bits
}

// score takes each fold out of the model in turn, and has the rest predict it.
func (ps *Passages) score(ctx context.Context, tokens tokens) error {
	x := ps.Index
	size := len(x.Vocabulary) + 1
	m := &predictor{tokens: tokens, empty: int32(size - 1), longer: intern.New(min(len(x.IDs), trainingWords) / 2)}
	m.counts, m.tallies = make([]int32, size), make([]tally, size)
	// Keeping the numbers of what was learnt saves looking them up to forget it.
	var lessons [folds][]sighting
	sampled := int(float64(len(ps.distinct)) * trainingWords / float64(max(len(x.IDs), trainingWords)))
	for _, i := range work.Spaced(len(ps.distinct), sampled) {
		p := ps.distinct[i]
		if ctx.Err() != nil {
			return ctx.Err()
		}
		m.eachWord(x.IDs[p.start:p.end], m.add, func(_ int32, sightings []sighting) {
			change(sightings, m.counts, m.tallies, 1)
			lessons[p.fold] = append(lessons[p.fold], sightings...)
		})
	}
	for fold, lesson := range lessons {
		m.relearn(lesson, -1)
		stage := work.Stage(ctx, 0.4+0.6*float64(fold)/folds, 0.4+0.6*float64(fold+1)/folds)
		err := work.Each(stage, len(ps.distinct), 1024, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				if p := &ps.distinct[i]; int(p.fold) == fold {
					p.bits = float32(m.bits(x.IDs[p.start:p.end]))
				}
			}
		})
		if err != nil {
			return err
		}
		m.relearn(lesson, 1)
	}
	return nil
}

// relearn changes the counts of some words' sightings, which lie end to end.
func (m *predictor) relearn(lesson []sighting, by int32) {
	for start, end := 0, 1; start < len(lesson); end++ {
		if end == len(lesson) || lesson[end].context == m.empty {
			change(lesson[start:end], m.counts, m.tallies, by)
			start = end
		}
	}
}
