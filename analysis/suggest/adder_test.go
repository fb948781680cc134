package suggest

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBothAddersGiveThePlainSums(t *testing.T) {
	const terms = 200
	random := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, lanes, 2*lanes + 3} {
		var passage []term
		for _, id := range random.Perm(terms)[:60] {
			passage = append(passage, term(id))
		}
		finders, want := make([]*finder, n), make([]float32, n)
		for i := range finders {
			finders[i] = &finder{}
			weights := map[term]float32{}
			for _, id := range random.Perm(terms)[:50] {
				weights[term(id)] = random.Float32() - 0.5
				finders[i].weights = append(finders[i].weights, weighted{term(id), weights[term(id)]})
			}
			for _, id := range passage {
				want[i] += weights[id]
			}
		}
		for _, a := range []adder{newDenseAdder(finders, terms), newSparseAdder(finders, terms)} {
			got := make([]float32, n)
			a.add(got, passage)
			if !slices.Equal(got, want) {
				t.Errorf("%T of %d finders: got %v, want %v", a, n, got, want)
			}
		}
	}
}
