package cluster

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"upwrite/analysis/vector"
)

func TestEachMergeIsTheCheapestOfAllPairs(t *testing.T) {
	const n, dims = 40, 8
	random := rand.New(rand.NewPCG(1, 1))
	sums := make([][]float32, n)
	for i := range sums {
		for range dims {
			sums[i] = append(sums[i], float32(random.NormFloat64()))
		}
	}
	length := func(v []float32) float64 { return math.Sqrt(float64(vector.Dot(v, v))) }
	join := func(a, b []float32) (sum []float32, cost float64) {
		sum = slices.Clone(a)
		vector.Add(sum, 1, b)
		return sum, length(a) + length(b) - length(sum)
	}
	for i, m := range must(mergeAll(t.Context(), sums, false)) {
		least := math.Inf(1)
		for a := range sums {
			for b := range a {
				if sums[a] != nil && sums[b] != nil {
					_, cost := join(sums[a], sums[b])
					least = min(least, cost)
				}
			}
		}
		sum, cost := join(sums[m.A], sums[m.B])
		if math.Abs(cost-least) > 1e-3 || math.Abs(cost-float64(m.Cost)) > 1e-3 {
			t.Fatalf("merge %d costs %v and claims %v; the least is %v", i, cost, m.Cost, least)
		}
		sums[m.A], sums[m.B] = nil, nil
		sums = append(sums, sum)
	}
	if len(sums) != 2*n-1 {
		t.Errorf("%d merges", len(sums)-n)
	}
}
