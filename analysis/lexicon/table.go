package lexicon

import "iter"

// table maps pairs of numbers to numbers other than 0, several times faster than a Go map.
// A table is used either to number pairs or to count them.
type table struct {
	slots []slot
	used  int
	shift uint
}

type slot struct{ a, b, value int32 }

func newTable() table { return table{slots: make([]slot, 16), shift: 64 - 4} }

func hash(a, b int32) uint64 { return (uint64(a)<<32 | uint64(uint32(b))) * 0x9E3779B97F4A7C15 }

func (t *table) find(a, b int32) *slot {
	for i := hash(a, b) >> (t.shift & 63); ; i = (i + 1) & uint64(len(t.slots)-1) {
		if s := &t.slots[i]; s.value == 0 || s.a == a && s.b == b {
			return s
		}
	}
}

// fill puts a pair in the empty slot that find gave for it.
func (t *table) fill(empty *slot, pair slot) {
	*empty = pair
	if t.used++; 2*t.used <= len(t.slots) {
		return
	}
	old := t.slots
	t.slots, t.shift = make([]slot, 2*len(old)), t.shift-1
	for _, s := range old {
		if s.value != 0 {
			*t.find(s.a, s.b) = s
		}
	}
}

// number returns a pair's number, or 0.
func (t *table) number(a, b int32) int32 { return t.find(a, b).value }

// intern numbers pairs from 1, in the order first seen.
func (t *table) intern(a, b int32) (number int32, fresh bool) {
	s := t.find(a, b)
	if s.value != 0 {
		return s.value, false
	}
	t.fill(s, slot{a, b, int32(t.used + 1)})
	return int32(t.used), true
}

// count returns a pair's count. Counts are stored plus one, so that one which falls to 0 keeps its slot.
func (t *table) count(a, b int32) int32 { return max(t.find(a, b).value-1, 0) }

// add changes a pair's count, and returns what it was.
func (t *table) add(a, b, by int32) int32 {
	s := t.find(a, b)
	if s.value == 0 {
		t.fill(s, slot{a, b, by + 1})
		return 0
	}
	s.value += by
	return s.value - by - 1
}

// counts yields the pairs that have a count, each with that count as its value.
func (t *table) counts() iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for _, s := range t.slots {
			if s.value > 1 && !yield(slot{s.a, s.b, s.value - 1}) {
				return
			}
		}
	}
}
