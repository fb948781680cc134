package value

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Example is a paragraph with the places where the expert says that the value stands. With none, it has no value.
type Example struct {
	Text  string
	Spans []corpus.Span
}

// taught is an example, cut into tokens.
type taught struct {
	line
	values []run
}

func (t taught) holds(r run) bool { return slices.ContainsFunc(t.values, r.overlaps) }

// The most that is studied, so that learning takes the same time on any corpus.
const (
	sampleGroups     = 500
	sampleCandidates = 20_000
	sampleBytes      = 1 << 20
	sampleExamples   = 300
	exampleReach     = 2000 // tokens on each side of an example's value
)

// Learn fits a reader to some examples, and then again to its own surest choices in other text of their kind
// (Yarowsky, 1995). That is how "the laws of the State of Ohio" leads to "Ohio law". Each group of paragraphs
// there is expected to state one value, or none.
func Learn(ctx context.Context, examples []Example, groups [][]string) (*Reader, error) {
	var lessons []taught
	var sample []line
	for _, e := range work.Evenly(examples, sampleExamples) {
		t := newTaught(e)
		lessons, sample = append(lessons, t), append(sample, t.line)
	}
	others := sampleOf(groups)
	sample = append(sample, slices.Concat(others...)...)

	r := &Reader{finder: finder{names: newNames(sample, lessons)}, weights: make([]float32, 1<<weightBits)}
	for _, t := range lessons {
		for _, value := range t.values {
			r.admit(t.line, value)
		}
	}
	var known, open []*choice
	for _, t := range lessons {
		known = append(known, r.answered(t))
	}
	room := sampleCandidates
	for _, lines := range others {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if c := r.choice(lines, room); len(c.options) > 0 {
			open, room = append(open, c), room-len(c.options)
		}
	}
	r.contexts = newContexts(known, open)
	products := make([]float32, r.contexts.prototypes)
	for _, c := range slices.Concat(known, open) {
		for i, o := range c.options {
			c.options[i].prior = r.contexts.prior(o.description, products)
		}
	}
	return r, r.train(ctx, known, open)
}

func newTaught(e Example) taught {
	t := taught{line: tokenize(e.Text, nil)}
	centre := 0
	if len(e.Spans) > 0 {
		centre = t.cover(e.Spans[0]).from
	}
	t.tokens = t.tokens[max(0, centre-exampleReach):min(len(t.tokens), centre+exampleReach)]
	for _, span := range e.Spans {
		if r := t.cover(span); r.from < r.to {
			t.values = append(t.values, r)
		}
	}
	return t
}

// sampleOf tokenizes groups from all over a list, in an order of which any start is spread evenly too.
func sampleOf(groups [][]string) [][]line {
	groups = work.Evenly(groups, sampleGroups)
	const stride = 7
	var sample [][]line
	room, seen := sampleBytes, map[string]bool{}
	for offset := range stride {
		for i := offset; i < len(groups); i += stride {
			// A line that a log repeats would otherwise count as so many witnesses.
			whole := strings.Join(groups[i], "\n")
			if len(whole) > room || seen[whole] {
				continue
			}
			room, seen[whole] = room-len(whole), true
			var lines []line
			for _, text := range groups[i] {
				lines = append(lines, tokenize(text, nil))
			}
			sample = append(sample, lines)
		}
	}
	return sample
}

// choice describes the candidates of some lines, or none if there are more than there is room for.
func (r *Reader) choice(lines []line, room int) *choice {
	c := new(choice)
	d := describer{names: r.names}
	for p, l := range lines {
		d.line, d.candidates = l, r.find(d.candidates, l)
		if len(c.options)+len(d.candidates) > room {
			return new(choice)
		}
		for i, found := range d.candidates {
			o := option{description: d.describe(i), paragraph: p, span: l.span(found.run)}
			o.features = slices.Clone(o.features)
			c.options = append(c.options, o)
		}
	}
	return c
}

// answered is the choice that an example settles. Its value is right wherever the paragraph repeats it.
func (r *Reader) answered(t taught) *choice {
	c := r.choice([]line{t.line}, math.MaxInt)
	var keys []hash
	for _, value := range t.values {
		keys = append(keys, hashOf(t.parse(value).Key))
	}
	c.settle(keys...)
	c.weight = 1
	return c
}

func (c *choice) settle(keys ...hash) {
	var right []option
	for i := range c.options {
		o := &c.options[i]
		o.right = slices.Contains(keys, o.key)
		if o.right {
			right = append(right, *o)
		}
	}
	for i := range c.options {
		o := &c.options[i]
		o.near = slices.ContainsFunc(right, func(r option) bool {
			return r.paragraph == o.paragraph && r.span.Start < o.span.End && o.span.Start < r.span.End
		})
	}
}

func (r *Reader) score(c *choice) {
	for i, o := range c.options {
		c.options[i].odds = r.odds(o)
	}
}

// train fits the examples, and then a growing share of the model's own surest choices beside them.
func (r *Reader) train(ctx context.Context, known, open []*choice) error {
	const (
		rounds, lastShare = 4, 0.8
		sure              = 0.5 // the least confidence of a choice that teaches
		// Together the guesses weigh as much as so many times the examples, counting at least usualExamples, and
		// none weighs more than mostWeight, so that they cannot talk down a correction.
		guessWeight, usualExamples, mostWeight = 3, 5, 0.5
	)
	r.fit(known)
	for round := 1; round <= rounds && ctx.Err() == nil; round++ {
		for _, c := range open {
			r.score(c)
			best, confidence := c.best()
			c.settle(best.key)
			c.weight = confidence
		}
		slices.SortStableFunc(open, func(a, b *choice) int { return cmp.Compare(b.weight, a.weight) })
		guesses := open[:int(float64(len(open)*round)*lastShare/rounds)]
		for len(guesses) > 0 && guesses[len(guesses)-1].weight < sure {
			guesses = guesses[:len(guesses)-1]
		}
		for _, c := range guesses {
			c.weight *= min(mostWeight, guessWeight*float64(max(usualExamples, len(known)))/float64(len(guesses)))
		}
		r.fit(slices.Concat(guesses, known))
		if r.forms == 1<<nameForm {
			r.known = valuesOf(slices.Concat(guesses, known))
		}
	}
	return ctx.Err()
}

func valuesOf(choices []*choice) table[bool] {
	keys := setOf()
	for _, c := range choices {
		for _, o := range c.options {
			if o.right {
				keys[o.key] = true
			}
		}
	}
	return keys
}

// fit minimises the loss of some settled choices, with a penalty on squared weights, by gradient descent.
func (r *Reader) fit(choices []*choice) {
	const epochs, firstRate, halfRateEpoch, penalty = 12, 0.3, 4, 0.3
	clear(r.weights)
	for epoch := range epochs {
		rate := firstRate / (1 + float64(epoch)/halfRateEpoch)
		shrink := float32(1 / (1 + rate*penalty))
		for i := range r.weights {
			r.weights[i] *= shrink
		}
		for _, c := range choices {
			r.step(c, rate*c.weight)
		}
	}
}

// step learns two things from a choice: that the right value beats all else, and that without it there would be
// none. The second is how the model comes to say "not found" before it has been shown a paragraph without a value.
func (r *Reader) step(c *choice, rate float64) {
	// More of the second loses values in rare wordings; less fills redacted ones with whatever stands near.
	const withoutWeight, negligible = 0.5, 1e-4
	r.score(c)
	all, right, wrong := 1.0, 0.0, 1.0
	for _, o := range c.options {
		all += o.odds
		if o.right {
			right += o.odds
		} else if !o.near {
			wrong += o.odds
		}
	}
	for _, o := range c.options {
		gradient := o.odds / all
		if o.right {
			gradient -= o.odds / right
		} else if !o.near {
			gradient += withoutWeight * o.odds / wrong
		}
		if math.Abs(gradient) < negligible {
			continue
		}
		for _, f := range o.features {
			r.weights[f.index] -= float32(rate*gradient) * f.strength
		}
	}
}
