package chunk

import (
	"cmp"
	"encoding/binary"
	"hash/maphash"
	"maps"
	"slices"
	"unicode/utf8"
)

// Count is a chunk and the number of times it is cut.
type Count struct {
	Text  string
	Count int
}

// counter counts strings that are not empty, and keeps them in the order first seen. It is an open-addressed table,
// which is several times faster than a map beside a slice.
type counter struct {
	texts []string
	slots []slot
	seed  maphash.Seed
}

type slot struct {
	key    uint64
	number uint32 // in texts, plus one
	count  uint32
}

// Most chunks are short enough to be their own key, which saves hashing and comparing them.
const packedBytes = 7

func (c *counter) keyOf(text string, start, end int) uint64 {
	size := end - start
	if size > packedBytes {
		return maphash.String(c.seed, text[start:end]) | 1<<63
	}
	var bytes [8]byte
	if start+len(bytes) <= len(text) {
		copy(bytes[:], text[start:start+len(bytes)])
	} else {
		copy(bytes[:], text[start:])
	}
	return binary.LittleEndian.Uint64(bytes[:])&(1<<(8*size&63)-1) | uint64(size)<<(8*packedBytes)
}

func (c *counter) home(key uint64) int {
	const scatter = 0x9E3779B97F4A7C15
	return int((key^key>>32)*scatter>>32) & (len(c.slots) - 1)
}

func (c *counter) reset() {
	c.texts = c.texts[:0]
	clear(c.slots)
}

// add counts part of a text n more times, and reports whether it is new.
func (c *counter) add(text string, start, end int, n uint32) bool {
	if 8*len(c.texts) >= 5*len(c.slots) {
		c.grow()
	}
	key := c.keyOf(text, start, end)
	for at := c.home(key); ; at = (at + 1) & (len(c.slots) - 1) {
		s := &c.slots[at]
		if s.key == key && (end-start <= packedBytes || c.texts[s.number-1] == text[start:end]) {
			s.count += n
			return false
		}
		if s.number == 0 {
			c.texts = append(c.texts, text[start:end])
			*s = slot{key, uint32(len(c.texts)), n}
			return true
		}
	}
}

func (c *counter) grow() {
	old := c.slots
	if old == nil {
		c.seed = maphash.MakeSeed()
	}
	c.slots = make([]slot, max(2*len(old), 1<<12))
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		at := c.home(s.key)
		for c.slots[at].number != 0 {
			at = (at + 1) & (len(c.slots) - 1)
		}
		c.slots[at] = s
	}
}

// counts returns the count of each of the texts.
func (c *counter) counts() []uint32 {
	counts := make([]uint32, len(c.texts)+1)
	for _, s := range c.slots {
		counts[s.number] = s.count
	}
	return counts[1:]
}

// ranked returns the counts, commonest first and otherwise in the order first seen. Nearly all are
// small, and those are placed without comparing them.
func (c *counter) ranked() []Count {
	const large = 256
	var next [large + 1]int
	counts := c.counts()
	for _, count := range counts {
		next[min(count, large)]++
	}
	common, place := next[large], 0
	for size := large; size >= 0; size-- {
		next[size], place = place, place+next[size]
	}
	ranked := make([]Count, len(counts))
	for number, count := range counts {
		size := min(count, large)
		ranked[next[size]] = Count{c.texts[number], int(count)}
		next[size]++
	}
	slices.SortStableFunc(ranked[:common], func(a, b Count) int { return cmp.Compare(b.Count, a.Count) })
	return ranked
}

// symbolCounts counts characters, without a map's cost for ASCII.
type symbolCounts struct {
	ascii [utf8.RuneSelf]int
	other map[rune]int
}

func (s *symbolCounts) add(r rune, n int) {
	switch {
	case r < utf8.RuneSelf:
		s.ascii[r] += n
	case s.other == nil:
		s.other = map[rune]int{r: n}
	default:
		s.other[r] += n
	}
}

func (s *symbolCounts) of(r rune) int {
	if r < utf8.RuneSelf {
		return s.ascii[r]
	}
	return s.other[r]
}

// symbols lists those with a count, in order.
func (s *symbolCounts) symbols() []rune {
	var found []rune
	for r := range s.ascii {
		found = append(found, rune(r))
	}
	found = append(found, slices.Sorted(maps.Keys(s.other))...)
	return slices.DeleteFunc(found, func(r rune) bool { return s.of(r) == 0 })
}
