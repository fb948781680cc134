package chunk

import (
	"context"
	"math"
	"slices"
	"unicode/utf8"

	"upwrite/analysis/ppm"
	"upwrite/analysis/work"
)

// Level is an amount of entropy, in hundredths of a bit.
type Level uint16

const (
	// Bit is the level of one bit.
	Bit Level = 100
	// MaxLevel is above the entropy of any alphabet of Unicode characters.
	MaxLevel = 21 * Bit

	// marked is added to the level of a character where a method without a threshold cuts.
	marked Level = 1 << 15
)

// ThresholdOf returns the level that is passed by whatever passes a number of bits.
func ThresholdOf(bits float64) Level {
	const slack = 1e-6 // 4.35 is stored as 4.3499…
	return Level(min(max(bits*float64(Bit)+slack, 0), float64(MaxLevel)))
}

// Bits returns the level in bits.
func (l Level) Bits() float64 { return float64(l) / float64(Bit) }

// levelOf rounds up, so that a level passes a threshold just when the entropy does.
func levelOf(bits float32) Level {
	return min(Level(math.Ceil(float64(max(bits, 0))*float64(Bit))), MaxLevel)
}

// scorer gives characters their levels.
type scorer struct {
	jump     bool
	forward  *ppm.Predictor
	backward *ppm.Predictor // nil unless both directions are read
}

// lesson is some texts laid out once, for scorers of any order to learn from.
type lesson struct {
	method     Method
	directions []ppm.Sequence // forwards, and then backwards if the method reads both ways
}

func newLesson(texts []string, method Method) lesson {
	l := lesson{method, []ppm.Sequence{sequenceOf(texts, false)}}
	if method == ByBoth {
		l.directions = append(l.directions, sequenceOf(texts, true))
	}
	return l
}

func (l lesson) train(ctx context.Context, order int) (scorer, error) {
	var models [2]*ppm.Predictor
	err := work.Each(ctx, len(l.directions), 1, func(_, direction, _ int) {
		// Training fails only when it is cancelled, which Each reports.
		models[direction], _ = ppm.NewPredictor(ctx, l.directions[direction], order)
	})
	return scorer{jump: l.method == ByJump, forward: models[0], backward: models[1]}, err
}

// scratch is one goroutine's working space for scoring.
type scratch struct {
	seq               ppm.Sequence
	forward, backward []float32
}

// surround widens part of a text by all the context that a model can use, on both sides.
func surround(text string, from, to int) (start, end int) {
	const margin = (ppm.MaxOrder + 2) * utf8.UTFMax
	return runeStart(text, max(from-margin, 0)), runeStart(text, to+margin)
}

func entropiesOf(p *ppm.Predictor, seq ppm.Sequence, reuse []float32) []float32 {
	entropies := slices.Grow(reuse[:0], len(seq))[:len(seq)]
	entropies[ppm.MaxOrder-1] = math.MaxFloat32 // so that there is no jump at a text's start
	p.Entropies(entropies, seq)
	return entropies
}

// score sets levels, which has a place for each byte of a text, for the characters that start
// between two offsets. A combining mark keeps level 0, so it is never cut from its letter.
func (s scorer) score(levels []Level, text string, from, to int, w *scratch) {
	start, end := surround(text, from, to)
	w.seq = w.seq[:0].Append(text[start:end])
	w.forward = entropiesOf(s.forward, w.seq, w.forward)
	last := len(w.seq) - 1
	if s.backward != nil {
		slices.Reverse(w.seq[ppm.MaxOrder:last])
		w.backward = entropiesOf(s.backward, w.seq, w.backward)
	}
	at := ppm.MaxOrder + utf8.RuneCountInString(text[start:from])
	for offset, r := range text[from:to] {
		bits := w.forward[at]
		switch {
		case s.jump:
			bits -= w.forward[at-1]
		case s.backward != nil:
			bits = (bits + w.backward[last-(at-ppm.MaxOrder)]) / 2
		}
		if !isMark(r) {
			levels[from+offset] = levelOf(bits)
		}
		at++
	}
}

// scoreAll returns a level for each byte of a text, and how many places have each level.
func (s scorer) scoreAll(ctx context.Context, t *Text) ([]Level, *Histogram, error) {
	levels := make([]Level, t.Bytes())
	workers := make([]struct {
		scratch
		histogram Histogram
	}, work.Workers())
	err := work.Each(ctx, len(levels), batchBytes, func(worker, lo, hi int) {
		w := &workers[worker]
		t.overlapping(lo, hi, func(p, from, to int) {
			own := levels[t.starts[p]:t.starts[p+1]]
			s.score(own, t.Paragraphs[p], from, to, &w.scratch)
			for _, level := range own[max(from, 1):to] {
				w.histogram[level]++
			}
		})
	})
	histogram := new(Histogram)
	for i := range workers {
		for level := 1; level < len(histogram); level++ {
			histogram[level] += workers[i].histogram[level]
		}
	}
	return levels, histogram, err
}

// Histogram counts the places inside paragraphs that have each level above zero.
type Histogram [MaxLevel + 1]int

// above is the number of cuts that a threshold makes.
func (h *Histogram) above(threshold Level) (cuts int) {
	for _, count := range h[min(threshold, MaxLevel)+1:] {
		cuts += count
	}
	return cuts
}

// Quantile is the lowest level that a share of the places do not pass.
func (h *Histogram) Quantile(share float64) Level {
	left := int(math.Ceil(share * float64(h.above(0))))
	for level, count := range h {
		left -= count
		if left <= 0 {
			return Level(level)
		}
	}
	return MaxLevel
}
