package template

import (
	"math/rand/v2"
	"testing"
)

func TestOrderedIsTheHeaviestChain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		var ties []Tie
		for a, b := range random.Perm(random.IntN(12)) {
			ties = append(ties, Tie{a, b, 1 + random.IntN(5)})
		}
		want, ending := 0, make([]int, len(ties))
		for i, tie := range ties {
			for j, before := range ties[:i] {
				if before.B < tie.B {
					ending[i] = max(ending[i], ending[j])
				}
			}
			ending[i] += tie.Weight
			want = max(want, ending[i])
		}
		got, last := 0, Tie{A: -1, B: -1}
		for _, tie := range Ordered(ties) {
			if tie.A <= last.A || tie.B <= last.B {
				t.Fatalf("%v crosses %v", tie, last)
			}
			got, last = got+tie.Weight, tie
		}
		if got != want {
			t.Fatalf("%v: weight %d, want %d", ties, got, want)
		}
	}
}
