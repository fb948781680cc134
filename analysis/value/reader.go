package value

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"upwrite/analysis/corpus"
)

// Reader finds the value that it was taught. It is immutable, and safe for concurrent use.
//
// The candidates are the runs of a paragraph that have the form of an example: its periods, say, or its names.
// A log-linear model chooses among them, or chooses none, by their own words and those around them.
type Reader struct {
	finder
	contexts *contexts
	weights  []float32
	known    table[bool] // the names that are the value in an example, or in a sure guess
}

// Found is a value in one of the paragraphs that were read together.
type Found struct {
	Paragraph int
	corpus.Span
	// Confidence is the model's own share of belief. It ranks doubts, and is not calibrated.
	Confidence float64
}

// leastConfidence is low because a handful of examples leaves the model shy of any new wording: on contracts,
// choices down to here are right more often than not.
const leastConfidence = 0.1

// knownBonus lets a name that is the value elsewhere be taken in a new wording: "Ohio law". Numbers get none, since
// every kind of period is 30 days somewhere.
const knownBonus = 1.5

// choice is the candidates for one value.
type choice struct {
	options []option
	weight  float64 // in training
}

// option is a candidate with what the model makes of it.
type option struct {
	description
	paragraph int
	span      corpus.Span
	prior     float32
	odds      float64 // against there being no value
	right     bool
	near      bool // it overlaps one that is right, so is wrong only in its extent
}

// scratch is the room that one reading needs.
type scratch struct {
	describer
	choice
	products []float32
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// Read finds the one value that some paragraphs state between them.
func (r *Reader) Read(texts ...string) (Found, bool) {
	if r.forms == 0 {
		return Found{}, false
	}
	s, _ := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.names, s.options = r.names, s.options[:0]
	s.products = slices.Grow(s.products[:0], r.contexts.prototypes)
	for p, text := range texts {
		s.line = tokenize(text, s.tokens)
		s.candidates = r.find(s.candidates, s.line)
		for i, c := range s.candidates {
			o := option{description: s.describe(i), paragraph: p, span: s.span(c.run)}
			o.prior = r.contexts.prior(o.description, s.products)
			if r.known[o.key] {
				o.prior += knownBonus
			}
			o.odds = r.odds(o)
			s.options = append(s.options, o)
		}
	}
	if len(s.options) == 0 {
		return Found{}, false
	}
	best, confidence := s.best()
	if confidence < leastConfidence {
		return Found{}, false
	}
	return Found{best.paragraph, best.span, confidence}, true
}

func (r *Reader) odds(o option) float64 {
	const largest = 40 // keeps sums of odds finite
	score := o.prior
	for _, f := range o.features {
		score += r.weights[f.index] * f.strength
	}
	return math.Exp(float64(max(-largest, min(largest, score))))
}

// best returns the likeliest place of the likeliest value. A value that is repeated has the odds of all its places.
func (c *choice) best() (best option, confidence float64) {
	byKey, total := map[hash]float64{}, 1.0
	for _, o := range c.options {
		byKey[o.key] += o.odds
		total += o.odds
	}
	best = slices.MaxFunc(c.options, func(a, b option) int {
		return cmp.Or(cmp.Compare(byKey[a.key], byKey[b.key]), cmp.Compare(a.odds, b.odds))
	})
	return best, byKey[best.key] / total
}
