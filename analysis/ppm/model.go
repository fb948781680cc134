package ppm

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/intern"
)

// Model holds the counts of a training sequence.
type Model struct {
	layers   []layer // by length of context
	alphabet int     // the symbols seen, and one that stands for all others
}

// layer holds the contexts of one length, and their grams: a context with a symbol that followed it.
type layer struct {
	// The top layer's gramIndex is searched at every place, and so keeps as its values what is needed
	// most: a gram's count while training, and afterwards the bits of its held-out entropy.
	gramIndex, contextIndex intern.Table
	grams                   []gram
	contexts                []tally
}

type gram struct {
	count   int32
	context int32
	shorter int32 // the same symbol's gram in the layer below
	at      int32 // where in the training sequence it first ended
}

// tally sums the grams of a context.
type tally struct {
	total, distinct int32
	excluded        int32 // the total of their shorter grams
}

func train(ctx context.Context, seq Sequence, order int) (*Model, error) {
	m := &Model{layers: make([]layer, order+1)}
	if err := m.layers[order].count(ctx, seq, order); err != nil {
		return nil, err
	}
	for length := order; length >= 0; length-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m.layers[length].gatherContexts(seq, length)
		if length > 0 {
			m.layers[length].shorten(&m.layers[length-1], seq, length)
		}
	}
	m.alphabet = m.Seen() + 1
	return m, nil
}

// Order is the length of the model's longest context.
func (m *Model) Order() int { return len(m.layers) - 1 }

// Seen is the number of different symbols in the training sequence.
func (m *Model) Seen() int { return len(m.layers[0].grams) }

// count fills the top layer, the only one that is counted from the sequence itself.
func (l *layer) count(ctx context.Context, seq Sequence, order int) error {
	// A guess from prose, to spare most of the regrowing.
	l.gramIndex = intern.New(len(seq) >> max(1, 10-3*order/2))
	var firsts []int32
	eachStretch(&l.gramIndex, seq, order, func(start int, keys []uint64) bool {
		for i, key := range keys {
			if seq[start+i] == Start {
				continue
			}
			s := l.gramIndex.Find(key)
			if s.Number() == intern.Absent {
				if l.gramIndex.Room() <= 0 {
					// Grams grow as a power of the text (Heaps' law), which says how many are still to come.
					l.gramIndex.Grow(max(1.5, math.Pow(float64(len(seq))/float64(start+i), 0.7)))
					firsts = slices.Grow(firsts, l.gramIndex.Room())
				}
				s, _ = l.gramIndex.Add(key)
				firsts = append(firsts, int32(start+i))
			}
			s.Value++
		}
		return ctx.Err() == nil
	})
	l.grams = make([]gram, len(firsts))
	for s := range l.gramIndex.All() {
		l.grams[s.Number()] = gram{count: s.Value, at: firsts[s.Number()]}
	}
	return ctx.Err()
}

func (l *layer) gatherContexts(seq Sequence, length int) {
	l.contextIndex = intern.New(len(l.grams) / 3)
	l.contexts = make([]tally, 0, len(l.grams)/3)
	for i := range l.grams {
		g := &l.grams[i]
		g.context = l.context(keyOf(seq[int(g.at)-length : g.at]))
		l.contexts[g.context].total += g.count
		l.contexts[g.context].distinct++
	}
}

// context returns the number of a context, which it makes if need be.
func (l *layer) context(key uint64) int32 {
	s, added := l.contextIndex.Add(key)
	if added {
		l.contexts = append(l.contexts, tally{})
	}
	return s.Number()
}

// shorten fills the layer below, where each of this layer's grams counts once.
func (l *layer) shorten(below *layer, seq Sequence, length int) {
	below.gramIndex = intern.New(len(l.grams) / 3)
	below.grams = make([]gram, 0, len(l.grams)/3)
	for i := range l.grams {
		g := &l.grams[i]
		s, added := below.gramIndex.Add(keyOf(seq[int(g.at)-length+1 : g.at+1]))
		if added {
			below.grams = append(below.grams, gram{at: g.at})
		}
		g.shorter = s.Number()
		below.grams[g.shorter].count++
	}
	l.exclude(below)
}

// exclude works out how much of the layer below each context's followers account for.
func (l *layer) exclude(below *layer) {
	for number := range l.contexts {
		l.contexts[number].excluded = 0
	}
	for _, g := range l.grams {
		l.contexts[g.context].excluded += min(g.count, 1) * below.grams[g.shorter].count
	}
}

// descent follows a symbol's chance down from the longest context.
type descent struct {
	chance float64
	above  tally
}

// through passes a context in which the symbol has a count, and reports whether the chance is final.
func (d *descent) through(c tally, count int32) bool {
	distinct := c.distinct - d.above.distinct
	all := float64(c.total - d.above.excluded + distinct)
	d.above = c
	switch {
	case count > 0:
		d.chance *= float64(count) / all
	case distinct > 0:
		d.chance *= float64(distinct) / all
	}
	return count > 0
}

// unseen is the chance of a symbol that no context had.
func (d *descent) unseen(alphabet int) float64 {
	return d.chance / float64(alphabet-int(d.above.distinct))
}

func (l *layer) countOf(contextKey uint64, symbol Symbol) int32 {
	if number := l.gramIndex.Number(extend(contextKey, symbol)); number != intern.Absent {
		return l.grams[number].count
	}
	return 0
}

// probability is the chance of a symbol after a history. One sighting of the forgotten symbol
// after that history is taken out of the counts first; to forget nothing, pass Start.
func (m *Model) probability(history []Symbol, symbol, forgotten Symbol) float64 {
	d := descent{chance: 1}
	for length := m.Order(); length >= 0; length-- {
		l, key := &m.layers[length], keyOf(history[len(history)-length:])
		number := l.contextIndex.Number(key)
		if number == intern.Absent {
			forgotten = Start
			continue
		}
		c, count := l.contexts[number], l.countOf(key, symbol)
		if forgotten != Start {
			c, count, forgotten = m.forget(length, key, c, count, symbol, forgotten)
		}
		if d.through(c, count) {
			return d.chance
		}
	}
	return d.unseen(m.alphabet)
}

// forget takes one sighting out of a context's tally, and out of the count of the symbol asked
// about if that is the one. Only a gram that vanishes leaves something to forget in the layer below.
func (m *Model) forget(length int, key uint64, c tally, count int32, symbol, forgotten Symbol) (tally, int32, Symbol) {
	l := &m.layers[length]
	number := l.gramIndex.Number(extend(key, forgotten))
	if number == intern.Absent {
		return c, count, Start
	}
	c.total--
	if symbol == forgotten {
		count--
	}
	g := l.grams[number]
	if g.count > 1 {
		return c, count, Start
	}
	c.distinct--
	if length > 0 {
		c.excluded -= m.layers[length-1].grams[g.shorter].count
	}
	return c, count, forgotten
}
