package lexicon

// table maps pairs of numbers to numbers other than 0, several times faster than a Go map.
type table struct {
	slots []slot
	used  int
	shift uint
}

type slot struct{ a, b, value int32 }

func newTable() table { return table{slots: make([]slot, 16), shift: 64 - 4} }

func (t *table) find(a, b int32) *slot {
	for i := (uint64(a)<<32 | uint64(uint32(b))) * 0x9E3779B97F4A7C15 >> t.shift; ; i = (i + 1) & uint64(len(t.slots)-1) {
		if s := &t.slots[i]; s.value == 0 || s.a == a && s.b == b {
			return s
		}
	}
}

// get returns a pair's number, or 0.
func (t *table) get(a, b int32) int32 { return t.find(a, b).value }

// intern numbers pairs from 1, in the order first seen.
func (t *table) intern(a, b int32) (number int32, fresh bool) {
	s := t.find(a, b)
	if s.value != 0 {
		return s.value, false
	}
	t.used++
	*s = slot{a, b, int32(t.used)}
	if 2*t.used > len(t.slots) {
		old := t.slots
		t.slots, t.shift = make([]slot, 2*len(old)), t.shift-1
		for _, s := range old {
			if s.value != 0 {
				*t.find(s.a, s.b) = s
			}
		}
	}
	return int32(t.used), true
}
