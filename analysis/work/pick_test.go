package work

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestTopAgreesWithSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	byTens := func(a, b int) int { return a/10 - b/10 }
	for range 500 {
		items, n := random.Perm(random.IntN(80)), random.IntN(12)
		want := slices.SortedStableFunc(slices.Values(items), byTens)[:min(n, len(items))]
		if got := Top(items, n, byTens); !slices.Equal(got, want) {
			t.Fatalf("top %d of %v is %v, want %v", n, items, got, want)
		}
	}
}

func TestEvenlyReachesAllOver(t *testing.T) {
	if got := Evenly([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, 3); !slices.Equal(got, []int{0, 3, 6}) {
		t.Errorf("picked %v", got)
	}
}
