package chunk

import (
	"cmp"
	"maps"
	"slices"
	"unicode/utf8"

	"upwrite/analysis/intern"
)

// Count is a chunk and the number of times it is cut.
type Count struct {
	Text  string
	Count int
}

// counter counts strings that are not empty, and keeps them in the order first seen.
type counter struct {
	texts []string
	table intern.Table // its values are the counts
}

func (c *counter) reset() {
	c.texts = c.texts[:0]
	c.table.Clear()
}

// add counts part of a text n more times, and reports whether it is new.
func (c *counter) add(text string, start, end int, n uint32) bool {
	if c.texts == nil {
		c.table = intern.New(1 << 11)
	}
	s, added := c.table.Add(intern.KeyOf(text, start, end))
	s.Value += int32(n)
	if added {
		c.texts = append(c.texts, text[start:end])
	}
	return added
}

// counts returns the count of each of the texts.
func (c *counter) counts() []uint32 {
	counts := make([]uint32, len(c.texts))
	for s := range c.table.All() {
		counts[s.Number()] = uint32(s.Value)
	}
	return counts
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
