package vector

import "math/bits"

// table maps keys to numbers by open addressing. Looking up word pairs is the inner loop of
// fitting, and this is several times quicker at it than a map.
type table struct {
	slots []slot
	shift int
}

type slot struct {
	key   uint64
	value int32 // plus one; zero marks an empty slot
}

// newTable returns a table with room for so many keys. It does not grow.
func newTable(keys int) *table {
	size := bits.Len(uint(keys + keys/2 + 1))
	return &table{slots: make([]slot, 1<<size), shift: 64 - size}
}

func (t *table) find(key uint64) *slot {
	for i := key * 0x9e3779b97f4a7c15 >> t.shift; ; i = (i + 1) & uint64(len(t.slots)-1) {
		if s := &t.slots[i]; s.value == 0 || s.key == key {
			return s
		}
	}
}

// get returns a key's number, or none.
func (t *table) get(key uint64) int32 { return t.find(key).value - 1 }

// add gives a key a number unless it has one, and returns the key's number.
func (t *table) add(key uint64, value int32) int32 {
	s := t.find(key)
	if s.value == 0 {
		*s = slot{key, value + 1}
	}
	return s.value - 1
}
