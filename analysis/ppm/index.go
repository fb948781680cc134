package ppm

import "runtime"

// A run of symbols is known by its key, a polynomial in this base. Runs are never compared: among
// the few million that a model holds, two share a key about once in a million models.
const base = 0x9E3779B97F4A7C15

func keyOf(run []Symbol) (key uint64) {
	for _, symbol := range run {
		key = extend(key, symbol)
	}
	return key
}

func extend(key uint64, symbol Symbol) uint64 { return key*base + uint64(symbol) }

// eachStretch calls do with the keys of the grams of an order that end at each place of a sequence,
// a stretch at a time, until it returns false. Working out the keys first lets the processor
// wait for many of their slots at once, where a search would wait for one after another.
func (x *index) eachStretch(seq Sequence, order int, do func(start int, keys []uint64) bool) {
	if len(seq) == 0 {
		return
	}
	var buffer [256]uint64
	context, leaving := keyOf(seq[MaxOrder-order:MaxOrder]), uint64(1)
	for range order {
		leaving *= base
	}
	for start := MaxOrder; start < len(seq); start += len(buffer) {
		keys, fetched := buffer[:min(len(buffer), len(seq)-start)], uint64(0)
		for i := range keys {
			keys[i] = extend(context, seq[start+i])
			context = keys[i] - uint64(seq[start+i-order])*leaving
		}
		for _, key := range keys {
			fetched += x.slots[x.home(key)].key
		}
		runtime.KeepAlive(fetched)
		if !do(start, keys) {
			return
		}
	}
}

const absent = -1

// index numbers keys in the order that they come. It is an open-addressed table, which is
// several times faster than a map at the one thing that training and scoring do.
type index struct {
	slots []slot
	size  int32
}

type slot struct {
	key    uint64
	number int32 // plus one
	// value is for the top layer, which is searched at every place and so keeps here what it needs
	// most: a gram's count while training, and afterwards the bits of its held-out entropy.
	value uint32
}

func newIndex(expected int) index { return index{slots: make([]slot, 16+2*expected)} }

func (x *index) home(key uint64) int {
	const scatter = 0xD6E8FEB86659FD93
	return int((key * scatter >> 32) * uint64(len(x.slots)) >> 32)
}

// probe returns the slot where a key is or belongs.
func (x *index) probe(key uint64) *slot {
	for at := x.home(key); ; {
		if s := &x.slots[at]; s.key == key || s.number == 0 {
			return s
		}
		if at++; at == len(x.slots) {
			at = 0
		}
	}
}

// find returns a key's number, or absent.
func (x *index) find(key uint64) int32 { return x.probe(key).number - 1 }

// add returns a key's slot, and whether the key is new.
func (x *index) add(key uint64) (s *slot, added bool) {
	if s = x.probe(key); s.number != 0 {
		return s, false
	}
	if x.full() {
		x.grow(2)
		s = x.probe(key)
	}
	x.size++
	*s = slot{key: key, number: x.size}
	return s, true
}

func (x *index) full() bool { return 8*int(x.size) >= 5*len(x.slots) }

func (x *index) grow(times float64) {
	old := x.slots
	x.slots = make([]slot, int(times*float64(len(old))))
	for _, moved := range old {
		if moved.number != 0 {
			*x.probe(moved.key) = moved
		}
	}
}
