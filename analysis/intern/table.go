// Package intern numbers 64-bit keys in the order that they come.
//
// Looking up a pair of words or a run of characters is the inner loop of several analyses, and an
// open-addressed table is several times quicker at it than a map.
package intern

import (
	"iter"
	"runtime"
)

// Absent is the number of a key that a table lacks.
const Absent = -1

// Table numbers keys from 0, and keeps a value beside each. Make one with New.
// Any number of goroutines may read it while none adds to it.
type Table struct {
	slots []Slot
	size  int32
}

// Slot holds a key, or is empty. It is valid until the table next gains a key.
type Slot struct {
	Key    uint64
	number int32 // plus one, so that the zero Slot is empty
	Value  int32 // the caller's, such as a count; 0 in an empty slot
}

// Number returns the number of the slot's key, or Absent.
func (s *Slot) Number() int32 { return s.number - 1 }

// Pair makes one key of two numbers.
func Pair(first, second int32) uint64 { return uint64(first)<<32 | uint64(uint32(second)) }

// Parts undoes Pair.
func Parts(pair uint64) (first, second int32) { return int32(pair >> 32), int32(pair) }

// New returns a table that holds the expected number of keys before it has to grow.
func New(expected int) Table { return Table{slots: make([]Slot, 16+2*expected)} }

// Len is the number of keys.
func (t *Table) Len() int { return int(t.size) }

// Room is the number of keys that can be added before the table grows. Past five eighths full,
// searches that fail become long.
func (t *Table) Room() int { return 5*len(t.slots)/8 - int(t.size) }

func (t *Table) home(key uint64) int {
	const scatter = 0x9E3779B97F4A7C15 // 2⁶⁴ divided by the golden ratio
	return int(((key ^ key>>32) * scatter >> 32) * uint64(len(t.slots)) >> 32)
}

// Find returns a key's slot, or an empty one that must stay so.
func (t *Table) Find(key uint64) *Slot {
	for at := t.home(key); ; at++ {
		if at == len(t.slots) {
			at = 0
		}
		if s := &t.slots[at]; s.Key == key || s.number == 0 {
			return s
		}
	}
}

// Number returns a key's number, or Absent.
func (t *Table) Number(key uint64) int32 { return t.Find(key).number - 1 }

// Add returns a key's slot, and whether the key is new.
func (t *Table) Add(key uint64) (s *Slot, added bool) {
	s = t.Find(key)
	if s.number != 0 {
		return s, false
	}
	if t.Room() <= 0 {
		t.Grow(2)
		s = t.Find(key)
	}
	t.size++
	*s = Slot{Key: key, number: t.size}
	return s, true
}

// Grow makes the table some times larger, for a caller who knows better than doubling.
func (t *Table) Grow(times float64) {
	old := t.slots
	t.slots = make([]Slot, int(times*float64(len(old))))
	for _, moved := range old {
		if moved.number != 0 {
			*t.Find(moved.Key) = moved
		}
	}
}

// Clear empties the table and keeps its memory.
func (t *Table) Clear() {
	clear(t.slots)
	t.size = 0
}

// Prefetch has the processor wait for the slots of many keys at once, where searches would wait
// for one after another.
func (t *Table) Prefetch(keys []uint64) {
	var fetched uint64
	for _, key := range keys {
		fetched += t.slots[t.home(key)].Key
	}
	runtime.KeepAlive(fetched)
}

// All yields the slot of each key, in an order that depends only on what was added.
func (t *Table) All() iter.Seq[*Slot] {
	return func(yield func(*Slot) bool) {
		for i := range t.slots {
			if s := &t.slots[i]; s.number != 0 && !yield(s) {
				return
			}
		}
	}
}
