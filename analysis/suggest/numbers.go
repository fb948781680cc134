package suggest

import (
	"math"
	"slices"
)

// tiny keeps a divisor from zero.
const tiny = 1e-9

func sqrt(x float32) float32     { return float32(math.Sqrt(float64(x))) }
func exp(x float32) float32      { return float32(math.Exp(float64(x))) }
func ln(x float32) float32       { return float32(math.Log(float64(x))) }
func pow(x, y float32) float32   { return float32(math.Pow(float64(x), float64(y))) }
func logistic(x float32) float32 { return 1 / (1 + exp(-x)) }

func number(b bool) int {
	if b {
		return 1
	}
	return 0
}

// ramp rises from 0 at from to 1 at to.
func ramp(x, from, to float32) float32 { return min(max((x-from)/(to-from), 0), 1) }

// softmax turns scores, times a sharpness, into shares.
func softmax(scores []float32, sharpness float32) {
	const negligible = -12
	top := slices.Max(scores)
	for i, score := range scores {
		scores[i] = 0
		if gap := (score - top) * sharpness; gap > negligible {
			scores[i] = exp(gap)
		}
	}
	normalise(scores)
}

// normalise makes shares add up to one, unless all are zero.
func normalise(shares []float32) {
	var sum float32 = tiny * tiny
	for _, share := range shares {
		sum += share
	}
	for i := range shares {
		shares[i] /= sum
	}
}

// quantile reads sorted values at a share of the way along. It is 0 if there are none.
func quantile(sorted []float32, share float32) float32 {
	if len(sorted) == 0 {
		return 0
	}
	return sorted[min(len(sorted)-1, int(share*float32(len(sorted))))]
}
