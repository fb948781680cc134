package ppm

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/intern"
)

// Forecast is what a model expects at one place in a sequence.
type Forecast struct {
	predictor *Predictor
	history   []Symbol
	actual    Symbol
	forgotten Symbol
}

// At returns the forecast for the symbol at a place. Hold it out if the model may have been
// trained on that very place.
func (p *Predictor) At(seq Sequence, at int, holdOut bool) Forecast {
	f := Forecast{predictor: p, history: seq[at-p.Order() : at], actual: seq[at], forgotten: Start}
	if holdOut {
		f.forgotten = f.actual
	}
	return f
}

// Probability is the chance that a symbol comes next.
func (f Forecast) Probability(symbol Symbol) float64 {
	return f.predictor.probability(f.history, symbol, f.forgotten)
}

// Information is the surprise at the symbol that did come, in bits.
func (f Forecast) Information() float64 { return math.Log2(1 / f.Probability(f.actual)) }

// Entropy is the uncertainty before it came, in bits.
func (f Forecast) Entropy() float64 {
	p := f.predictor
	if s := p.layers[p.Order()].gramIndex.Find(extend(keyOf(f.history), f.forgotten)); s.Number() != intern.Absent {
		return float64(math.Float32frombits(uint32(s.Value)))
	}
	return float64(p.entropyAfter(f.history))
}

// Guess is a symbol that may come next.
type Guess struct {
	Symbol      Symbol
	Probability float64
}

// Likeliest returns the n best guesses, best first.
func (f Forecast) Likeliest(n int) []Guess {
	known := &f.predictor.guesses
	var found []Guess
	add := func(symbol Symbol) { found = append(found, Guess{symbol, f.Probability(symbol)}) }
	// Whatever followed a longer context also followed its last symbol. All other symbols are
	// predicted by the empty context, in the order of their counts there; holding out may move one.
	l, key := &f.predictor.layers[1], keyOf(f.history[len(f.history)-1:])
	if number := l.contextIndex.Number(key); number != intern.Absent {
		for _, symbol := range known.followers[known.starts[number]:known.starts[number+1]] {
			add(symbol)
		}
	}
	wanted := len(found) + n + 1
	for _, symbol := range known.commonest {
		if len(found) == wanted {
			break
		}
		if l.countOf(key, symbol) == 0 {
			add(symbol)
		}
	}
	slices.SortFunc(found, func(a, b Guess) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(a.Symbol, b.Symbol))
	})
	return found[:min(n, len(found))]
}

// guesses lists the symbols worth asking about, so that a forecast need not try the whole alphabet.
type guesses struct {
	commonest []Symbol // by their counts in the empty context
	followers []Symbol // grouped by context of one symbol
	starts    []int32  // of each group
}

func (m *Model) gatherGuesses(seq Sequence) guesses {
	singles, pairs := slices.Clone(m.layers[0].grams), &m.layers[1]
	slices.SortFunc(singles, func(a, b gram) int {
		return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.at, b.at))
	})
	found := guesses{followers: make([]Symbol, len(pairs.grams)), starts: make([]int32, len(pairs.contexts)+1)}
	for _, g := range singles {
		found.commonest = append(found.commonest, seq[g.at])
	}
	for number, c := range pairs.contexts {
		found.starts[number+1] = found.starts[number] + c.distinct
	}
	next := slices.Clone(found.starts)
	for _, g := range pairs.grams {
		found.followers[next[g.context]] = seq[g.at]
		next[g.context]++
	}
	return found
}
