package chunk

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"unicode/utf8"

	"upwrite/analysis/ppm"
	"upwrite/analysis/work"
)

const (
	trialBytes         = 128 << 10 // the text that trial cuts are made in
	trialTrainingBytes = 1 << 20   // the text that trial orders are trained on
	trialOrders        = 5
	trialThresholds    = 16
	// fewestCuts, as a share of all places, keeps a threshold that cuts nothing out of the trials.
	// In a short text with a large alphabet it would win, as most chunks are seen only once.
	fewestCuts = 0.07

	// An order above the best is taken when its chunks are all but as good and it predicts
	// clearly better, because the same model draws the entropy and guesses the next symbol.
	nearlyAsGood    = 0.94 // of the bits that the best order's cuts save
	clearlyBetterBy = 0.9  // of the information at the order below
)

// Choice is the automatic threshold, with the evidence for it and for the order.
//
// Good chunks recur, so a text is short to write down as a list of its chunks and then which comes
// where. The threshold and order that make this description shortest are the ones chosen.
type Choice struct {
	Threshold Level
	Curve     []Trial // at the order in use, by rising threshold
	Orders    []Trial // the best of each order; empty when the order was given
}

// Trial is the description length that one setting gives.
type Trial struct {
	Order     int
	Threshold Level
	Bits      float64 // per character
	// Information is the model's mean surprise at a character, held out. It depends on the order alone.
	Information float64
}

func shorter(a, b Trial) int { return cmp.Compare(a.Bits, b.Bits) }

// contender is an order on trial.
type contender struct {
	scorer      scorer
	levels      []Level // of the bench
	chunks      counter
	curve       []Trial
	information float64
}

// choose trains a scorer of an order, or of the best order if that is 0, and finds its best threshold.
func choose(ctx context.Context, training []string, method Method, order int) (scorer, Choice, error) {
	var (
		choice Choice
		winner *contender
	)
	brief := sample(training, trialTrainingBytes)
	bench := newBench(sample(brief, trialBytes))
	whole := sync.OnceValue(func() lesson { return newLesson(training, method) })
	if order == 0 {
		// While the slower trial runs, the core that would be idle trains the likeliest order in full.
		meanwhile := func(likeliest int) {
			if len(brief) < len(training) && work.Workers() > 1 {
				winner, _ = bench.try(ctx, whole(), likeliest) // if it fails, it is tried again below
			}
		}
		contenders, err := bench.tryOrders(work.Stage(ctx, 0, 0.6), newLesson(brief, method), meanwhile)
		if err != nil {
			return scorer{}, choice, err
		}
		choice.Orders, order = bench.judge(contenders)
		if len(brief) == len(training) {
			winner = contenders[order-1]
		}
	}
	if winner == nil || winner.scorer.forward.Order() != order {
		var err error
		winner, err = bench.try(ctx, whole(), order)
		if err != nil {
			return scorer{}, choice, err
		}
	}
	choice.Curve = bench.refine(winner)
	choice.Threshold = best(choice.Curve).Threshold
	return winner.scorer, choice, nil
}

// tryOrders returns a contender for each order from 1 upwards. It calls meanwhile with the best of the
// first few while the next is still on trial.
func (b *bench) tryOrders(ctx context.Context, training lesson, meanwhile func(order int)) ([]*contender, error) {
	const firstFew = 3
	contenders := make([]*contender, trialOrders)
	try := func(ctx context.Context, lowest, highest int) error {
		return work.Each(ctx, highest-lowest+1, 1, func(_, i, _ int) {
			slowestFirst := highest - i
			// Only cancellation makes a trial fail, and Each reports that.
			contenders[slowestFirst-1], _ = b.try(ctx, training, slowestFirst)
			if slowestFirst == firstFew && ctx.Err() == nil {
				_, likeliest := b.judge(contenders[:firstFew])
				meanwhile(likeliest)
			}
		})
	}
	if err := try(work.Stage(ctx, 0, 0.2), 1, 2); err != nil {
		return nil, err
	}
	// In a large alphabet, contexts too rare to help at two characters only get rarer, and cost the most.
	const largeAlphabet = 6 // bits
	if first := contenders[0].information; first > largeAlphabet && contenders[1].information >= first {
		return contenders[:2], nil
	}
	if err := try(work.Stage(ctx, 0.2, 0.6), 3, trialOrders-1); err != nil {
		return nil, err
	}
	// The highest order costs as much as all the others, and has a chance only while they still improve.
	lower := contenders[:trialOrders-1]
	if bests, order := b.judge(lower); order < len(lower) && bests[len(lower)-1].Bits > bests[len(lower)-2].Bits {
		return lower, nil
	}
	return contenders, try(work.Stage(ctx, 0.6, 1), trialOrders, trialOrders)
}

// judge returns the best trial of each contender, and the order to take.
func (b *bench) judge(contenders []*contender) (bests []Trial, order int) {
	for _, c := range contenders {
		bests = append(bests, best(c.curve))
	}
	uncut, shortest := b.describe(contenders[0], MaxLevel)/b.characters, slices.MinFunc(bests, shorter)
	order = shortest.Order
	for order < len(bests) && uncut-bests[order].Bits > nearlyAsGood*(uncut-shortest.Bits) &&
		bests[order].Information < clearlyBetterBy*bests[order-1].Information {
		order++
	}
	return bests, order
}

// best is the shortest trial; of several that make the same cuts, the middle one.
func best(curve []Trial) Trial {
	shortest := slices.MinFunc(curve, shorter)
	first := slices.Index(curve, shortest)
	last := first
	for last+1 < len(curve) && curve[last+1].Bits == shortest.Bits {
		last++
	}
	return curve[(first+last)/2]
}

// bench is the text that settings are tried on.
type bench struct {
	text       *Text
	seq        ppm.Sequence
	characters float64
	spelling   []float64 // the bits that spell out the text up to each byte, by the frequencies of its characters
}

func newBench(texts []string) *bench {
	b := &bench{text: textOf(texts, false), seq: sequenceOf(texts, false)}
	var counts symbolCounts
	for _, text := range texts {
		for _, r := range text {
			counts.add(r, 1)
			b.characters++
		}
	}
	b.spelling = make([]float64, 1, b.text.Bytes()+1)
	for _, text := range texts {
		for at, r := range text {
			bits := b.spelling[len(b.spelling)-1] + math.Log2(b.characters/float64(counts.of(r)))
			for range runeStart(text, at+1) - at {
				b.spelling = append(b.spelling, bits)
			}
		}
	}
	return b
}

// try trains an order and describes the bench at thresholds spread evenly over its levels.
func (b *bench) try(ctx context.Context, training lesson, order int) (*contender, error) {
	quiet := work.WithProgress(ctx, func(float64) {})
	s, err := training.train(quiet, order)
	if err != nil {
		return nil, err
	}
	levels, histogram, err := s.scoreAll(quiet, b.text)
	if err != nil {
		return nil, err
	}
	c := &contender{scorer: s, levels: levels}
	const everyFew = 17 // places are enough to compare the orders' predictions
	read := 0.0
	for at := ppm.MaxOrder; at < len(b.seq); at += everyFew {
		if b.seq[at] != ppm.Start {
			c.information += s.forward.At(b.seq, at, true).Information()
			read++
		}
	}
	c.information /= read
	low, high := int(histogram.Quantile(0.05)), int(histogram.Quantile(1-fewestCuts))
	for i := range trialThresholds {
		c.curve = b.add(c, c.curve, Level(low+(high-low)*i/(trialThresholds-1)))
	}
	return c, ctx.Err()
}

// refine adds trials on both sides of the best, twice.
func (b *bench) refine(c *contender) []Trial {
	curve := c.curve
	for range 2 {
		at := slices.Index(curve, best(curve))
		left, middle, right := curve[max(at-1, 0)], curve[at], curve[min(at+1, len(curve)-1)]
		curve = b.add(c, curve, (left.Threshold+middle.Threshold)/2)
		curve = b.add(c, curve, (middle.Threshold+right.Threshold)/2)
	}
	return curve
}

// add puts a threshold's trial in its place on a curve.
func (b *bench) add(c *contender, curve []Trial, threshold Level) []Trial {
	at, tried := slices.BinarySearchFunc(curve, threshold, func(t Trial, l Level) int {
		return cmp.Compare(t.Threshold, l)
	})
	if tried {
		return curve
	}
	return slices.Insert(curve, at, Trial{c.scorer.forward.Order(), threshold, b.describe(c, threshold) / b.characters,
		c.information})
}

// describe is the length in bits of the bench written as chunks, each spelled out the first time.
func (b *bench) describe(c *contender, threshold Level) (bits float64) {
	c.chunks.reset()
	letters := 0
	for p, text := range b.text.Paragraphs {
		offset := b.text.starts[p]
		for start, end := range chunksAbove(c.levels[offset:offset+len(text)], threshold) {
			if c.chunks.add(text, start, end, 1) {
				bits += b.spelling[offset+end] - b.spelling[offset+start]
				letters += utf8.RuneCountInString(text[start:end])
			}
		}
	}
	var use usage
	for _, count := range c.chunks.counts() {
		use.add(int(count))
	}
	// After each letter spelled comes whether its chunk ends there.
	ends := float64(use.entries)
	return bits + use.bits() + weight(float64(letters)) - weight(ends) - weight(float64(letters)-ends)
}

func weight(count float64) float64 { return count * math.Log2(max(count, 1)) }

// usage is how often the entries of a list are used.
type usage struct {
	entries, uses int
	repeats       float64 // Σ log₂ (count − 1)!
}

func (u *usage) add(count int) {
	u.entries++
	u.uses += count
	if count > 2 {
		u.repeats += logGamma(float64(count))
	}
}

// bits is the cost of saying, at each use, whether it is of a new entry and otherwise of which.
// An entry's chance grows with its uses so far, as in the Chinese restaurant process.
func (u usage) bits() float64 {
	least := math.Inf(1)
	for novelty := 0.01; novelty < 1e7; novelty *= 1.5 {
		least = min(least, logGamma(float64(u.uses)+novelty)-logGamma(novelty)-float64(u.entries)*math.Log2(novelty))
	}
	return least - u.repeats
}

func logGamma(x float64) float64 {
	natural, _ := math.Lgamma(x)
	return natural / math.Ln2
}
