package chunk

import (
	"cmp"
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

// counter counts strings and keeps them in the order first seen. It is an open-addressed table,
// which takes half the time and memory of a map beside a slice.
type counter struct {
	counts []Count
	slots  []slot
	seed   maphash.Seed
}

type slot struct {
	hash   uint32
	number uint32 // in counts, plus one
}

func (c *counter) reset() {
	c.counts = c.counts[:0]
	clear(c.slots)
}

// add counts a string n more times, and reports whether it is new.
func (c *counter) add(text string, n int) bool {
	if 2*len(c.counts) >= len(c.slots) {
		c.grow()
	}
	hash, mask := uint32(maphash.String(c.seed, text)), uint32(len(c.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		s := &c.slots[at]
		if s.number == 0 {
			c.counts = append(c.counts, Count{text, n})
			*s = slot{hash, uint32(len(c.counts))}
			return true
		}
		if s.hash == hash && c.counts[s.number-1].Text == text {
			c.counts[s.number-1].Count += n
			return false
		}
	}
}

func (c *counter) grow() {
	old := c.slots
	if old == nil {
		c.seed = maphash.MakeSeed()
	}
	c.slots = make([]slot, max(2*len(old), 1<<10))
	c.counts = slices.Grow(c.counts, len(c.slots)/2-len(c.counts))
	mask := uint32(len(c.slots) - 1)
	for _, s := range old {
		if s.number == 0 {
			continue
		}
		at := s.hash & mask
		for c.slots[at].number != 0 {
			at = (at + 1) & mask
		}
		c.slots[at] = s
	}
}

// ranked returns the counts, commonest first and otherwise in the order first seen. Nearly all are
// small, and those are placed without comparing them.
func (c *counter) ranked() []Count {
	const large = 256
	var next [large + 1]int
	for _, count := range c.counts {
		next[min(count.Count, large)]++
	}
	common, place := next[large], 0
	for size := large; size >= 0; size-- {
		next[size], place = place, place+next[size]
	}
	ranked := make([]Count, len(c.counts))
	for _, count := range c.counts {
		size := min(count.Count, large)
		ranked[next[size]] = count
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
