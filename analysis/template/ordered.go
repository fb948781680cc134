package template

import "slices"

// Tie joins a place in one sequence to a place in another.
type Tie struct{ A, B, Weight int }

// Ordered returns the heaviest choice of ties of which no two cross. They must come in order of A,
// and have weights above zero. It takes time n log n, with a Fenwick tree of the best chain below each B.
func Ordered(ties []Tie) []Tie {
	type chain struct{ weight, last int } // last is 1 + an index into ties
	size := 0
	for _, tie := range ties {
		size = max(size, tie.B+1)
	}
	tree, previous := make([]chain, size+1), make([]int, len(ties))
	below := func(b int) (best chain) {
		for ; b > 0; b -= b & -b {
			if tree[b].weight > best.weight {
				best = tree[b]
			}
		}
		return best
	}
	for i, tie := range ties {
		before := below(tie.B)
		previous[i] = before.last
		for b := tie.B + 1; b <= size; b += b & -b {
			if before.weight+tie.Weight > tree[b].weight {
				tree[b] = chain{before.weight + tie.Weight, i + 1}
			}
		}
	}
	var chosen []Tie
	for last := below(size).last; last > 0; last = previous[last-1] {
		chosen = append(chosen, ties[last-1])
	}
	slices.Reverse(chosen)
	return chosen
}
