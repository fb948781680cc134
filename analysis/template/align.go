package template

import "slices"

// Hunk is a stretch where two sequences differ: a[A0:A1] stands where b[B0:B1] does.
type Hunk struct{ A0, A1, B0, B1 int }

// Longer is the length of the longer side.
func (h Hunk) Longer() int { return max(h.A1-h.A0, h.B1-h.B0) }

const (
	// fewCells is the size of table up to which an exact alignment costs less than looking for anchors.
	fewCells = 1 << 15
	// mostCells bounds the table of one exact alignment.
	mostCells = 1 << 22
	// mostCuts bounds how often the stretches between anchors are searched for anchors of their own.
	mostCuts = 8
)

// Align returns the stretches where two sequences differ, in order. It prefers a few long runs in
// common to many short ones, as a reader does. Long sequences are first cut at runs that each has
// once, as in patience diff, so the cost stays close to linear.
func Align[T comparable](a, b []T) []Hunk {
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
	if n+m == 0 {
		return hunks
	}
	var cut []Tie
	if n*m > fewCells && cuts > 0 {
		cut = anchors(a[h.A0:h.A1], b[h.B0:h.B1])
	}
	switch {
	case len(cut) > 0:
		i, j := h.A0, h.B0
		for _, anchor := range cut {
			hunks = alignPart(hunks, a, b, Hunk{i, h.A0 + anchor.A, j, h.B0 + anchor.B}, cuts-1)
			i, j = h.A0+anchor.A+1, h.B0+anchor.B+1
		}
		return alignPart(hunks, a, b, Hunk{i, h.A1, j, h.B1}, cuts-1)
	case n == 0 || m == 0 || n*m > mostCells:
		return append(hunks, h)
	}
	return alignExactly(hunks, a, b, h)
}

// anchors ties the runs of three items that each sequence has just once, as many as keep their order.
func anchors[T comparable](a, b []T) []Tie {
	const unseen, several = -1, -2
	ties, places := make([]Tie, len(a)), make(map[[3]T]int, len(a))
	for i := range ties {
		ties[i] = Tie{A: i, B: unseen, Weight: 1}
		if i+3 > len(a) {
			continue
		}
		first, again := places[[3]T(a[i:])]
		if again {
			ties[first].B = several
		} else {
			places[[3]T(a[i:])] = i
		}
	}
	for j := range len(b) - 2 {
		i, shared := places[[3]T(b[j:])]
		if shared && ties[i].B == unseen {
			ties[i].B = j
		} else if shared {
			ties[i].B = several
		}
	}
	return Ordered(slices.DeleteFunc(ties, func(t Tie) bool { return t.B < 0 }))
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
	var joined []Hunk
	for _, h := range hunks {
		if n := len(joined) - 1; n >= 0 && h.A0-joined[n].A1 == 1 && min(h.Longer(), joined[n].Longer()) >= long {
			joined[n].A1, joined[n].B1 = h.A1, h.B1
		} else {
			joined = append(joined, h)
		}
	}
	return joined
}
