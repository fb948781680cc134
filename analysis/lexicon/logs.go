package lexicon

import (
	"math"
	"sync"
)

// Scores are natural logarithms of probabilities. Three digits are enough, so they come from tables.

// impossible is the score of what cannot happen.
const impossible = -1e30

// Two scores further apart than sumReach add up to the greater.
const sumReach, sumSteps = 10, 25

var (
	mantissaLogs [1 << 10]float32
	// sums holds, for each difference of two scores, what the lesser adds and its share of 2^32.
	sums [sumReach * sumSteps]struct {
		gain  float32
		share uint32
	}
)

// fillTables must be called before ln or mixer.mix.
var fillTables = sync.OnceFunc(func() {
	for i := range mantissaLogs {
		mantissaLogs[i] = float32(math.Log1p((float64(i) + 0.5) / float64(len(mantissaLogs))))
	}
	for i := range sums {
		ratio := math.Exp(-(float64(i) + 0.5) / sumSteps)
		sums[i].gain, sums[i].share = float32(math.Log1p(ratio)), uint32(ratio/(1+ratio)*(1<<32))
	}
})

// ln is the logarithm of a positive number.
func ln(x float32) float32 {
	bits := math.Float32bits(x)
	return float32(int32(bits>>23)-127)*math.Ln2 + mantissaLogs[bits>>13&1023]
}

// mixer chooses among ways to reach one place. The zero mixer takes the best. Any other is the
// state of a random sequence: it adds up the ways and takes each in proportion to its probability,
// so that following the choices backwards draws a path from the exact distribution.
type mixer uint64

// mix returns the score of two ways together, and whether to take the new one.
func (m *mixer) mix(old, way float32) (float32, bool) {
	gap := (way - old) * sumSteps
	take := gap > 0
	if !take {
		gap, way = -gap, old
	}
	if *m == 0 || !(gap < sumReach*sumSteps) {
		return way, take
	}
	*m *= 0xF1357AEA2E62A9C5
	sum := &sums[int(gap)]
	return way + sum.gain, take != (uint32(*m>>32) < sum.share)
}
