package lexicon

import (
	"iter"

	"upwrite/analysis/intern"
)

// table either numbers pairs from 1, or counts them.
type table struct{ intern.Table }

func newTable() table { return table{intern.New(0)} }

// number returns a pair's number, or 0.
func (t *table) number(a, b int32) int32 { return t.Number(intern.Pair(a, b)) + 1 }

// intern returns a pair's number, and whether it is new.
func (t *table) intern(a, b int32) (number int32, fresh bool) {
	s, fresh := t.Add(intern.Pair(a, b))
	return s.Number() + 1, fresh
}

func (t *table) count(a, b int32) int32 { return t.Find(intern.Pair(a, b)).Value }

// add changes a pair's count, and returns what it was.
func (t *table) add(a, b, by int32) int32 {
	s, _ := t.Add(intern.Pair(a, b))
	s.Value += by
	return s.Value - by
}

type countedPair struct{ a, b, value int32 }

// counts yields the pairs that have a count.
func (t *table) counts() iter.Seq[countedPair] {
	return func(yield func(countedPair) bool) {
		for s := range t.All() {
			if a, b := intern.Parts(s.Key); s.Value > 0 && !yield(countedPair{a, b, s.Value}) {
				return
			}
		}
	}
}

func hash(a, b int32) uint64 { return intern.Pair(a, b) * 0x9E3779B97F4A7C15 }
