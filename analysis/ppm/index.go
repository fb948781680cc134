package ppm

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

// slider gives the key of a run of fixed length as it moves along a sequence.
type slider struct {
	key     uint64
	leaving uint64 // the weight of the symbol that has just left the run
}

// sliderOver starts on the run that ends just before a sequence's first real symbol.
func sliderOver(seq Sequence, length int) slider {
	s := slider{key: keyOf(seq[MaxOrder-length : MaxOrder]), leaving: 1}
	for range length {
		s.leaving *= base
	}
	return s
}

// step returns the key of the run with the incoming symbol added, then drops the outgoing one.
func (s *slider) step(incoming, outgoing Symbol) uint64 {
	longer := extend(s.key, incoming)
	s.key = longer - uint64(outgoing)*s.leaving
	return longer
}

const absent = -1

// index numbers keys in the order that they come. It is an open-addressed table, which is
// several times faster than a map at the one thing that training and scoring do.
type index struct {
	slots []int32 // a key's number plus one
	keys  []uint64
	shift uint8
}

func newIndex(expected int) index {
	x := index{shift: 60, keys: make([]uint64, 0, expected)}
	for 1<<(64-x.shift) < 3*expected {
		x.shift--
	}
	x.slots = make([]int32, 1<<(64-x.shift))
	return x
}

// probe returns a key's number or absent, and the slot where it is or belongs.
func (x *index) probe(key uint64) (number int32, slot int) {
	const scatter = 0xD6E8FEB86659FD93
	for slot = int(key * scatter >> (x.shift & 63)); ; slot = (slot + 1) & (len(x.slots) - 1) {
		if number = x.slots[slot] - 1; number == absent || x.keys[number] == key {
			return number, slot
		}
	}
}

func (x *index) find(key uint64) int32 {
	number, _ := x.probe(key)
	return number
}

// insert numbers a key that probe found absent.
func (x *index) insert(key uint64, slot int) int32 {
	x.keys = append(x.keys, key)
	x.slots[slot] = int32(len(x.keys))
	if 3*len(x.keys) > len(x.slots) {
		x.shift--
		x.slots = make([]int32, 2*len(x.slots))
		for number, key := range x.keys {
			_, slot := x.probe(key)
			x.slots[slot] = int32(number + 1)
		}
	}
	return int32(len(x.keys) - 1)
}
