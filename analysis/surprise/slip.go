package surprise

import (
	"slices"
	"unicode"

	"upwrite/analysis/intern"
)

// slip is one or two letters that were written as others. Unused places are 0.
type slip struct {
	kind          slipKind
	meant, became [2]rune
}

type slipKind uint8

const (
	replaced slipKind = iota
	dropped
	added
	doubled
	swapped
	broken // one letter as two: m as rn
	merged // two as one
	joined // a space was dropped
	parted // one was added
	slipKinds
)

// slipBetween finds the one slip that turns a word into another, and in how many places it could.
func slipBetween(meant, became []rune) (s slip, ways int) {
	same := 0
	for same < min(len(meant), len(became)) && meant[same] == became[same] {
		same++
	}
	from, to := meant[same:], became[same:]
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	copy(s.meant[:], from)
	copy(s.became[:], to)
	ways = 1
	switch [2]int{len(from), len(to)} {
	case [2]int{1, 1}:
		s.kind = replaced
	case [2]int{1, 0}:
		s.kind = dropped
		if same > 0 && meant[same-1] == from[0] {
			ways++
		}
	case [2]int{0, 1}:
		s.kind = added
		if same > 0 && meant[same-1] == to[0] {
			s.kind, s.meant = doubled, s.became
		}
	case [2]int{1, 2}:
		s.kind = broken
	case [2]int{2, 1}:
		s.kind = merged
	case [2]int{2, 2}:
		s.kind = swapped
		if from[0] != to[1] || from[1] != to[0] {
			return s, 0
		}
	default:
		return s, 0
	}
	return s, ways
}

// changesNumber reports whether only digits differ, as between "node12" and "node13".
func (s slip) changesNumber() bool {
	notDigit := func(r rune) bool { return r != 0 && !unicode.IsDigit(r) }
	return s.meant[0] != 0 && !slices.ContainsFunc(s.meant[:], notDigit) && !slices.ContainsFunc(s.became[:], notDigit)
}

// neighbours finds the words one slip from a word. Two such words are the same once a letter or two
// is cut from each (the symmetric deletion method), so each word is filed under all its cuts.
type neighbours struct {
	last    intern.Table // by cut: the latest of its entries, plus one
	entries []entry
}

type entry struct{ word, earlier int32 }

func newNeighbours(words int) *neighbours { return &neighbours{last: intern.New(12 * words)} }

func eachCut(w []rune, do func(hash uint64)) {
	const prime = 0x100000001b3
	var prefix uint64 = 0xcbf29ce484222325
	for at := range len(w) + 1 {
		for cut := min(1, len(w)-at); cut <= min(2, len(w)-at); cut++ {
			hash := prefix
			for _, r := range w[at+cut:] {
				hash = (hash ^ uint64(r)) * prime
			}
			do(hash)
		}
		if at < len(w) {
			prefix = (prefix ^ uint64(w[at])) * prime
		}
	}
}

func (n *neighbours) add(id int32, w []rune) {
	eachCut(w, func(hash uint64) {
		slot, _ := n.last.Add(hash)
		n.entries = append(n.entries, entry{id, slot.Value})
		slot.Value = int32(len(n.entries))
	})
}

// near lists the words that share a cut with one. A crowded cut gives only the last that were added.
func (n *neighbours) near(found []int32, w []rune) []int32 {
	const crowd = 64
	eachCut(w, func(hash uint64) {
		for at, left := n.last.Find(hash).Value, crowd; at > 0 && left > 0; left-- {
			found = append(found, n.entries[at-1].word)
			at = n.entries[at-1].earlier
		}
	})
	slices.Sort(found)
	return slices.Compact(found)
}
