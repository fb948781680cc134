package phrase

import (
	"cmp"
	"context"
	"math"
	"slices"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// repeat is a run of words that occurs more than once: a range of the suffix array.
type repeat struct {
	suffixes []int32
	length   int32
	first    int32   // its first place, which settles ties
	promise  float32 // its score, as far as that is known without looking at its surroundings
}

// repeats builds the suffix array and returns the most promising repeats of each length.
//
// Suffixes are bucketed by their first word, and each bucket is split by the next word, and so on
// while it holds enough of them. That walks the suffix tree from the top, in parallel, with no
// array of common-prefix lengths to build. A suffix ends with its sentence or after MaxWords, so the
// cost is linear in the text whatever its shape. Suffixes that cannot begin a phrase are left out.
func (t *text) repeats(ctx context.Context, perLength int) ([]repeat, error) {
	least := t.leastCount()
	starts := make([]int32, len(t.usage.Counts)+1)
	for id, count := range t.usage.Counts {
		starts[id+1] = starts[id]
		if int(count) >= least && t.roles[id].start() >= leastEdge {
			starts[id+1] += count
		}
	}
	suffixes, next := make([]int32, starts[len(t.usage.Counts)]), slices.Clone(starts)
	for at, id := range t.IDs {
		if next[id] < starts[id+1] {
			suffixes[next[id]] = int32(at)
			next[id]++
		}
	}
	// Some of a shortlist will prove to be stumps, or to stand only inside longer phrases.
	const spare = 3
	sorters := make([]sorter, work.Workers())
	for i := range sorters {
		sorters[i] = sorter{text: t, least: least, seen: newSeen(len(t.Corpus.Documents))}
		for length := range sorters[i].best {
			sorters[i].best[length] = work.NewBest(spare*perLength, morePromising)
		}
	}
	err := work.Each(ctx, len(t.usage.Counts), 16, func(worker, lo, hi int) {
		for id := lo; id < hi && ctx.Err() == nil; id++ {
			if bucket := suffixes[starts[id]:starts[id+1]]; len(bucket) > 0 {
				sorters[worker].descend(bucket, 1)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	var byLength [MaxWords + 1][]repeat
	err = work.Each(work.Stage(ctx, 1, 1), len(byLength), 1, func(_, length, _ int) {
		var group []repeat
		for i := range sorters {
			group = append(group, sorters[i].best[length].Sorted()...)
		}
		byLength[length] = work.Top(group, spare*perLength, morePromising)
	})
	return slices.Concat(byLength[:]...), err
}

// leastCount is how often a phrase must occur: twice, and more in a corpus large enough for chance.
func (t *text) leastCount() int { return max(2, int(math.Log10(float64(len(t.IDs)+1)))-2) }

// sorter is one worker's part in sorting suffixes.
type sorter struct {
	*text
	least int
	best  [MaxWords + 1]work.Best[repeat] // by length
	keys  []uint64
	seen  seen
}

// ended stands for the word after the end of a suffix.
const ended = -1

func (t *text) wordAt(suffix, depth int32) int32 {
	if depth == MaxWords || t.gap(suffix+depth) >= word.Stop {
		return ended
	}
	return t.IDs[suffix+depth]
}

// descend sorts suffixes that share their first words, and considers each repeat among them.
func (s *sorter) descend(suffixes []int32, shared int32) {
	depth := s.commonPrefix(suffixes, shared)
	s.keys = s.keys[:0]
	for _, at := range suffixes {
		s.keys = append(s.keys, uint64(s.wordAt(at, depth)+1)<<32|uint64(at))
	}
	slices.Sort(s.keys)
	for i, key := range s.keys {
		suffixes[i] = int32(uint32(key))
	}
	s.consider(suffixes, shared, depth)
	for rest := suffixes; len(rest) >= s.least; {
		next, n := s.wordAt(rest[0], depth), 1
		for n < len(rest) && s.wordAt(rest[n], depth) == next {
			n++
		}
		if n >= s.least && next != ended {
			s.descend(rest[:n], depth+1)
		}
		rest = rest[n:]
	}
}

func (t *text) commonPrefix(suffixes []int32, depth int32) int32 {
	for ; ; depth++ {
		next := t.wordAt(suffixes[0], depth)
		if next == ended || slices.ContainsFunc(suffixes[1:], func(at int32) bool {
			return t.wordAt(at, depth) != next
		}) {
			return depth
		}
	}
}

// consider shortlists the longest prefix with a fit last word, of those that only these suffixes have.
func (s *sorter) consider(suffixes []int32, shortest, longest int32) {
	for length := longest; length >= shortest; length-- {
		words := s.IDs[suffixes[0]:][:length]
		if s.roles[words[length-1]].end() < leastEdge || length == 1 && !s.roles[words[0]].compound() {
			continue
		}
		most := float32(s.form(words, len(suffixes)) * weight(len(suffixes)))
		if floor, _ := s.best[length].Floor(); most >= floor.promise {
			spread := s.spread(len(suffixes), s.documents(suffixes, &s.seen))
			s.best[length].Offer(repeat{suffixes, length, slices.Min(suffixes), most * float32(spread)})
		}
		return
	}
}

func morePromising(a, b repeat) int {
	return cmp.Or(cmp.Compare(b.promise, a.promise), cmp.Compare(a.first, b.first))
}
