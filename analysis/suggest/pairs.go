package suggest

import (
	"context"
	"math/bits"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// pairTable numbers the pairs of stems that recur. It is addressed by a hash of the two. The few that
// collide share a term, which does no harm to learning and spares a probe for every word. A slot is one
// bit, and its term is its rank among those that are set, so that the table stays in the cache.
type pairTable struct {
	recurs []uint64
	firsts []term // by element of recurs: the term of its lowest set bit
	shift  uint
}

func (p *pairTable) slot(first, second term) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (uint64(first)<<32 | uint64(second)) * golden >> (p.shift % 64)
}

// term is that of two adjacent stems, or noTerm.
func (p *pairTable) term(first, second term) term {
	slot := p.slot(first, second)
	upTo := p.recurs[slot/64] << (63 - slot%64)
	return (p.firsts[slot/64]+term(bits.OnesCount64(upTo)))&term(int64(upTo)>>63) + noTerm
}

// numberPairs gives terms from next on to the pairs that recur, and returns how many terms there are then.
func numberPairs(x *word.Index, stems []term, next term) (pairs pairTable, terms int) {
	const room, mostBits = 4, 22 // room is bits to spare, so that most slots are empty
	size := min(bits.Len(uint(len(x.IDs)))+room, mostBits)
	elements := (1<<size + 63) / 64
	pairs = pairTable{make([]uint64, elements), make([]term, elements), uint(64 - size)}
	type met struct{ once, twice uint64 }
	const wordsPerBatch = 1 << 18
	byWorker := make([][]met, work.Workers())
	// It is over too soon to be worth cancelling.
	_ = work.Each(context.Background(), len(x.IDs), wordsPerBatch, func(worker, lo, hi int) {
		if byWorker[worker] == nil {
			byWorker[worker] = make([]met, elements)
		}
		slots := byWorker[worker]
		for at := max(lo, 1); at < hi; at++ {
			if x.Gaps[at] < word.Stop {
				slot := pairs.slot(stems[x.IDs[at-1]], stems[x.IDs[at]])
				m, bit := &slots[slot/64], uint64(1)<<(slot%64)
				m.once, m.twice = m.once|bit, m.twice|m.once&bit
			}
		}
	})
	for i := range elements {
		var all met
		for _, slots := range byWorker {
			if slots != nil {
				all = met{all.once | slots[i].once, all.twice | slots[i].twice | all.once&slots[i].once}
			}
		}
		pairs.recurs[i], pairs.firsts[i] = all.twice, next
		next += term(bits.OnesCount64(all.twice))
	}
	return pairs, int(next)
}
