package lexicon

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/corpus"
)

// model is a trie of words with their counts.
type model struct {
	trie  table
	count []int32
	total int
}

func train(ctx context.Context, s *sample) (*model, error) {
	m := &model{trie: newTable(), count: []int32{0}}
	for at, n := range measureAutonomy(s, 8).cut(s) {
		if n > 0 {
			m.add(s.symbols[at:at+int(n)], 1)
		}
	}
	return m, ctx.Err()
}

func (m *model) add(word []symbol, count int32) {
	node := int32(0)
	for _, s := range word {
		var fresh bool
		if node, fresh = m.trie.intern(node, s); fresh {
			m.count = append(m.count, 0)
		}
	}
	m.count[node] += count
	m.total += int(count)
}

type lattice struct {
	best []float64
	back []int32
}

func (m *model) cut(ends []int32, run []symbol, banned []corpus.Span, l *lattice) []int32 {
	l.best, l.back = append(l.best[:0], make([]float64, len(run)+1)...), append(l.back[:0], make([]int32, len(run)+1)...)
	for i := range run {
		l.best[i+1] = math.Inf(-1)
	}
	for start := range run {
		node := int32(0)
		for end := start + 1; end <= min(len(run), start+8); end++ {
			if end == start+1 || node != 0 {
				node = m.trie.get(node, run[end-1])
			}
			score := -30 * float64(end-start)
			if m.count[node] > 0 {
				score = math.Log(float64(m.count[node]) / float64(m.total))
			}
			if slices.Contains(banned, corpus.Span{Start: int32(start), End: int32(end)}) {
				score = -1e6
			}
			if score += l.best[start]; score > l.best[end] {
				l.best[end], l.back[end] = score, int32(start)
			}
		}
	}
	for end := int32(len(run)); end > 0; end = l.back[end] {
		ends = append(ends, end)
	}
	slices.Reverse(ends)
	return ends
}
