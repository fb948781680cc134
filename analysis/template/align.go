package template

import "slices"

// Hunk is a stretch where two sequences differ: a[A0:A1] stands where b[B0:B1] does.
type Hunk struct{ A0, A1, B0, B1 int }

// mostCells bounds the table of one exact alignment.
const mostCells = 1 << 20

// Align returns the stretches where two sequences differ, in order. It prefers a few long runs in
// common to many short ones, as a reader does. Sequences too long to align exactly are first cut at
// items that each has once, so the cost stays close to linear.
func Align[T comparable](a, b []T) []Hunk {
	const mostCuts = 24 // deep
	return alignPart(nil, a, b, Hunk{0, len(a), 0, len(b)}, mostCuts)
}

func alignPart[T comparable](hunks []Hunk, a, b []T, h Hunk, cuts int) []Hunk {
	for h.A0 < h.A1 && h.B0 < h.B1 && a[h.A0] == b[h.B0] {
		h.A0, h.B0 = h.A0+1, h.B0+1
	}
	for h.A0 < h.A1 && h.B0 < h.B1 && a[h.A1-1] == b[h.B1-1] {
		h.A1, h.B1 = h.A1-1, h.B1-1
	}
	n, m := h.A1-h.A0, h.B1-h.B0
	switch {
	case n+m == 0:
		return hunks
	case n == 0 || m == 0 || cuts == 0:
		return append(hunks, h)
	case n*m <= mostCells:
		return alignExactly(hunks, a, b, h)
	}
	i, j, found := anchor(a[h.A0:h.A1], b[h.B0:h.B1])
	if !found {
		return append(hunks, h)
	}
	hunks = alignPart(hunks, a, b, Hunk{h.A0, h.A0 + i, h.B0, h.B0 + j}, cuts-1)
	return alignPart(hunks, a, b, Hunk{h.A0 + i + 1, h.A1, h.B0 + j + 1, h.B1}, cuts-1)
}

// anchor finds the run of three items, nearest the middle of a, that each sequence has just once.
func anchor[T comparable](a, b []T) (i, j int, found bool) {
	const several = -1
	once := func(items []T) map[[3]T]int {
		places := map[[3]T]int{}
		for at := range len(items) - 2 {
			run := [3]T(items[at:])
			if _, again := places[run]; again {
				places[run] = several
			} else {
				places[run] = at
			}
		}
		return places
	}
	inA, inB := once(a), once(b)
	for step := range len(a) {
		if i = len(a)/2 + step/2; step%2 == 1 {
			i = len(a)/2 - step/2 - 1
		}
		if i+3 <= len(a) {
			if j, found = inB[[3]T(a[i:])]; found && j != several && inA[[3]T(a[i:])] != several {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}

// An item in common gains matchGain, and each run of them costs runCost.
const matchGain, runCost = 4, 3

// alignExactly finds the alignment of greatest gain. Row by row, outside[j] is the most that a[i:]
// and b[j:] can gain; inside[j] is the same just after a match, when a further one costs no runCost.
func alignExactly[T comparable](hunks []Hunk, a, b []T, h Hunk) []Hunk {
	a, b = a[h.A0:h.A1], b[h.B0:h.B1]
	const takeOutside, takeInside, skipA = 1, 2, 4
	choices := make([]uint8, len(a)*len(b))
	outside, inside := make([]int32, len(b)+1), make([]int32, len(b)+1)
	for i := range slices.Backward(a) {
		row, diagonal := choices[i*len(b):][:len(b)], int32(0)
		for j := len(b) - 1; j >= 0; j-- {
			skip := outside[j+1]
			if outside[j] >= skip {
				skip, row[j] = outside[j], skipA
			}
			take := diagonal + matchGain
			diagonal, outside[j], inside[j] = inside[j], skip, skip
			if a[i] == b[j] && take >= skip {
				inside[j], row[j] = take, row[j]|takeInside
				if take-runCost >= skip {
					outside[j], row[j] = take-runCost, row[j]|takeOutside
				}
			}
		}
	}
	i, j, i0, j0, take := 0, 0, 0, 0, uint8(takeOutside)
	closeHunk := func() {
		if i > i0 || j > j0 {
			hunks = append(hunks, Hunk{h.A0 + i0, h.A0 + i, h.B0 + j0, h.B0 + j})
		}
	}
	for i < len(a) && j < len(b) {
		switch choice := choices[i*len(b)+j]; {
		case choice&take != 0:
			closeHunk()
			i, j, i0, j0, take = i+1, j+1, i+1, j+1, takeInside
		case choice&skipA != 0:
			i, take = i+1, takeOutside
		default:
			j, take = j+1, takeOutside
		}
	}
	i, j = len(a), len(b)
	closeHunk()
	return hunks
}

// coarsened joins hunks that only one chance item parts, where each is a rewording of some length.
func coarsened(hunks []Hunk) []Hunk {
	const long = 4
	size := func(h Hunk) int { return max(h.A1-h.A0, h.B1-h.B0) }
	var joined []Hunk
	for _, h := range hunks {
		if n := len(joined) - 1; n >= 0 && h.A0-joined[n].A1 == 1 && min(size(h), size(joined[n])) >= long {
			joined[n].A1, joined[n].B1 = h.A1, h.B1
		} else {
			joined = append(joined, h)
		}
	}
	return joined
}
