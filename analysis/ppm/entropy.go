package ppm

import (
	"context"
	"math"
	"sync"

	"upwrite/analysis/intern"
)

// Predictor is a model with its entropies worked out, once for each context.
//
// A model has memorised its training text, and at high orders would find that text all but
// certain. So a Predictor can read with the position in hand held out: it answers as if that one
// sighting had never been counted.
type Predictor struct {
	*Model
	entropy [][]float32 // by layer and context
	guesses guesses
}

// spread is what the entropy of some counts depends on.
type spread struct {
	total, distinct int32
	weight          float64 // Σ count · log₂ count
}

// entropy is that of predicting from the counts, given the entropy of what follows an escape.
func (s spread) entropy(escaped float64) float64 {
	if s.distinct == 0 {
		return escaped
	}
	all := s.total + s.distinct
	return (weightOf(all) - s.weight - weightOf(s.distinct) + float64(s.distinct)*escaped) / float64(all)
}

// with adds a symbol's count.
func (s spread) with(count int32) spread {
	return spread{s.total + count, s.distinct + 1, s.weight + weightOf(count)}
}

// without takes a symbol's count away.
func (s spread) without(count int32) spread {
	return spread{s.total - count, s.distinct - 1, s.weight - weightOf(count)}
}

var smallWeights = sync.OnceValue(func() *[1024]float64 {
	var weights [1024]float64
	for count := 1; count < len(weights); count++ {
		weights[count] = float64(count) * math.Log2(float64(count))
	}
	return &weights
})

func weightOf(count int32) float64 {
	if count <= 1 {
		return 0
	}
	if small := smallWeights(); int(count) < len(small) {
		return small[count]
	}
	return float64(count) * math.Log2(float64(count))
}

// outlook describes a context. Its followers are among those of the context one shorter, so what
// an escape leads to is the shorter context less these followers, and then that context's own
// escape. This makes the entropy of every context cost one step for each gram, whatever the alphabet.
type outlook struct {
	own     spread
	rest    spread  // the shorter context's counts, less this one's followers
	escaped float64 // the entropy after an escape
	shorter int32
}

// NewPredictor trains a model of an order from 1 to MaxOrder, and works out its entropies.
func NewPredictor(ctx context.Context, seq Sequence, order int) (*Predictor, error) {
	m, err := train(ctx, seq, order)
	if err != nil {
		return nil, err
	}
	p := &Predictor{Model: m, entropy: make([][]float32, order+1), guesses: m.gatherGuesses(seq)}
	outlooks := make([][]outlook, order+1)
	for length := range outlooks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		outlooks[length] = m.survey(length, outlooks)
		p.entropy[length] = make([]float32, len(outlooks[length]))
		for number, o := range outlooks[length] {
			p.entropy[length][number] = float32(o.own.entropy(o.escaped))
		}
	}
	top := &m.layers[order]
	heldOut := make([]uint32, len(top.grams))
	for number, g := range top.grams {
		others := outlooks[order][g.context].own.without(g.count)
		heldOut[number] = math.Float32bits(float32(m.entropyForgetting(order, g, others, outlooks)))
	}
	for s := range top.gramIndex.All() {
		s.Value = int32(heldOut[s.Number()])
	}
	return p, nil
}

// survey describes the contexts of one length, given those of all shorter lengths.
func (m *Model) survey(length int, outlooks [][]outlook) []outlook {
	l := &m.layers[length]
	found := make([]outlook, len(l.contexts))
	for _, g := range l.grams {
		o := &found[g.context]
		if length > 0 {
			shorter := m.layers[length-1].grams[g.shorter]
			if o.own.distinct == 0 {
				o.shorter, o.rest = shorter.context, outlooks[length-1][shorter.context].own
			}
			o.rest = o.rest.without(shorter.count)
		}
		o.own = o.own.with(g.count)
	}
	for number := range found {
		if o := &found[number]; length > 0 {
			o.escaped = o.rest.entropy(outlooks[length-1][o.shorter].escaped)
		} else {
			o.escaped = math.Log2(float64(m.alphabet - m.Seen()))
		}
	}
	return found
}

// entropyForgetting is the entropy from a gram's layer downwards, with one sighting of the gram
// forgotten. Others are the counts of the other symbols in play in that layer.
func (m *Model) entropyForgetting(length int, g gram, others spread, outlooks [][]outlook) float64 {
	o := &outlooks[length][g.context]
	switch {
	case g.count > 1:
		return others.with(g.count - 1).entropy(o.escaped)
	case length == 0:
		return others.entropy(math.Log2(float64(m.alphabet - m.Seen() + 1)))
	}
	return others.entropy(m.entropyForgetting(length-1, m.layers[length-1].grams[g.shorter], o.rest, outlooks))
}

// entropyAfter is the entropy of the longest known context that ends a history.
func (p *Predictor) entropyAfter(history []Symbol) float32 {
	for length := p.Order(); length >= 0; length-- {
		if number := p.layers[length].contextIndex.Number(keyOf(history[len(history)-length:])); number != intern.Absent {
			return p.entropy[length][number]
		}
	}
	return 0
}

// Entropies sets each of entropies to the held-out entropy before the symbol at the same place in
// a sequence. The places of Start are left as they are.
func (p *Predictor) Entropies(entropies []float32, seq Sequence) {
	top := &p.layers[p.Order()].gramIndex
	eachStretch(top, seq, p.Order(), func(start int, keys []uint64) bool {
		for i, key := range keys {
			if s := top.Find(key); s.Number() != intern.Absent {
				entropies[start+i] = math.Float32frombits(uint32(s.Value))
			} else if seq[start+i] != Start {
				entropies[start+i] = p.entropyAfter(seq[:start+i])
			}
		}
		return true
	})
}
