package ppm

import (
	"context"
	"math"

	"upwrite/analysis/intern"
	"upwrite/analysis/work"
)

// Evaluation measures a model on a test text while both that and the training text are being
// rewritten. A change costs only the grams that it touches, and a measurement one step for each
// different gram, with no search: every gram of either text is linked to its shorter ones.
type Evaluation struct {
	layers []layer
	tested []int32 // by gram of the top layer: its count in the test text
}

// NewEvaluation starts with no text.
func NewEvaluation(order int) *Evaluation {
	e := &Evaluation{layers: make([]layer, order+1)}
	for length := range e.layers {
		e.layers[length] = layer{gramIndex: intern.New(0), contextIndex: intern.New(0)}
	}
	return e
}

// Train adds some symbols to the training text once, or takes them out if times is -1.
// As many of them as the order are only the context of the rest.
func (e *Evaluation) Train(symbols []Symbol, times int32) {
	e.eachGram(symbols, func(number int32) {
		for length := len(e.layers) - 1; length >= 0; length-- {
			g := &e.layers[length].grams[number]
			c := &e.layers[length].contexts[g.context]
			g.count, c.total = g.count+times, c.total+times
			if g.count != 0 && g.count != times {
				break // it neither came nor went
			}
			c.distinct, number = c.distinct+times, g.shorter
		}
	})
}

// Test does the same for the test text.
func (e *Evaluation) Test(symbols []Symbol, times int32) {
	e.eachGram(symbols, func(number int32) { e.tested[number] += times })
}

func (e *Evaluation) eachGram(symbols []Symbol, do func(number int32)) {
	order := len(e.layers) - 1
	for at := order; at < len(symbols); at++ {
		if symbols[at] == Start {
			continue
		}
		number := e.link(symbols[at-order : at+1])
		if int(number) == len(e.tested) {
			e.tested = append(e.tested, 0)
		}
		do(number)
	}
}

// link returns the number of a gram, which it makes with no count if need be.
func (e *Evaluation) link(run []Symbol) int32 {
	length := len(run) - 1
	l, contextKey := &e.layers[length], keyOf(run[:length])
	s, added := l.gramIndex.Add(extend(contextKey, run[length]))
	if added {
		g := gram{context: l.context(contextKey)}
		if length > 0 {
			g.shorter = e.link(run[1:])
		}
		l.grams = append(l.grams, g)
	}
	return s.Number()
}

// Information is the model's surprise at the whole test text, in bits. The alphabet must hold
// every symbol of both texts.
func (e *Evaluation) Information(ctx context.Context, alphabet int) (bits float64, err error) {
	const batch = 1 << 14
	err = work.Each(ctx, len(e.layers)-1, 1, func(_, i, _ int) {
		e.layers[len(e.layers)-1-i].exclude(&e.layers[len(e.layers)-2-i])
	})
	if err != nil {
		return 0, err
	}
	sums := make([]float64, (len(e.tested)+batch-1)/batch)
	err = work.Each(ctx, len(e.tested), batch, func(_, lo, hi int) {
		// A logarithm costs more than the rest of a step, so the rare grams, which are most, share one.
		const rare, nearUnderflow = 3, 1e-100
		sum, product := 0.0, 1.0
		for number := lo; number < hi; number++ {
			times := e.tested[number]
			if times == 0 {
				continue
			}
			chance := e.probability(int32(number), alphabet)
			if times > rare {
				sum -= float64(times) * math.Log(chance)
				continue
			}
			for range times {
				product *= chance
			}
			if product < nearUnderflow {
				sum, product = sum-math.Log(product), 1
			}
		}
		sums[lo/batch] = sum - math.Log(product)
	})
	for _, sum := range sums {
		bits += sum / math.Ln2
	}
	return bits, err
}

func (e *Evaluation) probability(number int32, alphabet int) float64 {
	d := descent{chance: 1}
	for length := len(e.layers) - 1; length >= 0; length-- {
		g := &e.layers[length].grams[number]
		if d.through(e.layers[length].contexts[g.context], g.count) {
			return d.chance
		}
		number = g.shorter
	}
	return d.unseen(alphabet)
}
