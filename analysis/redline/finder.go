package redline

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// UnknownNumber is the id, in a query, of a number that no known text holds.
const UnknownNumber = word.Unknown - 1

// edge stands before the first word of a text and after its last.
const edge = UnknownNumber - 1

// These bound the work for one query. On contracts, doubling them finds a closer text for few paragraphs.
const (
	mostPostings = 96  // texts kept for one pair of words
	mostVisits   = 600 // postings read, the rarest pairs first
	// Candidates is the most texts that a search returns.
	Candidates = 12
)

// Texts are the known texts that a Finder searches, as word ids.
type Texts struct {
	Count    int
	Words    func(text int) []int32
	IsNumber []bool // by word id. Any number is like any other.
}

// kind is a word's id, or the one id that stands for all numbers.
func (t Texts) kind(id int32) int32 {
	if id >= 0 && t.IsNumber[id] {
		return UnknownNumber
	}
	return id
}

// keys appends a key for each pair of neighbouring words, and last one for the very words of the whole text.
func (t Texts) keys(keys []uint64, words []int32) []uint64 {
	previous, whole := edge, uint64(0)
	for _, id := range words {
		kind := t.kind(id)
		keys = append(keys, pairKey(previous, kind))
		previous, whole = kind, (bits.RotateLeft64(whole, 23)^uint64(id+4))*golden
	}
	return append(keys, pairKey(previous, edge), whole|1)
}

// golden is 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses nothing and spreads keys well.
const golden = 0x9E3779B97F4A7C15

func pairKey(first, second int32) uint64 { return (uint64(first+4)<<32 | uint64(second+4)) * golden }

// Finder finds the known texts most like each of some queries.
//
// An index of all the known texts would cost more to build than one contract does to match. So the
// pairs of words in the queries go in a table, and one pass over the known texts lists which hold them.
type Finder struct {
	texts    Texts
	shift    int
	table    []entry // open addressing, by the high bits of a key
	postings []int32
}

type entry struct {
	key     uint64
	holders int32 // known texts that have it
	place   int32 // the last holder met, plus one; once all are counted, where its postings end
}

func (f *Finder) find(key uint64) int {
	at := int(key >> f.shift)
	for f.table[at].key != key && f.table[at].key != 0 {
		at = (at + 1) & (len(f.table) - 1)
	}
	return at
}

// NewFinder prepares to search for the queries, and for no others.
func NewFinder(ctx context.Context, texts Texts, queries [][]int32) (*Finder, error) {
	f := &Finder{texts: texts}
	f.enter(queries)
	type hit struct{ entry, text int32 }
	var (
		hits []hit
		keys []uint64
	)
	// A stride of a large prime visits every text, and makes the first holders of a pair a fair sample.
	const stride, reportEvery = 2_147_483_647, 4096
	for i := range texts.Count {
		if i%reportEvery == 0 {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			work.Report(ctx, float64(i)/float64(texts.Count))
		}
		text := int32(int64(i) * stride % int64(texts.Count))
		keys = texts.keys(keys[:0], texts.Words(int(text)))
		for _, key := range keys {
			at := f.find(key)
			e := &f.table[at]
			if e.key == 0 || e.place == text+1 {
				continue
			}
			e.holders, e.place = e.holders+1, text+1
			if e.holders <= mostPostings {
				hits = append(hits, hit{int32(at), text})
			}
		}
	}
	start := int32(0)
	for at := range f.table {
		f.table[at].place = start
		start += min(f.table[at].holders, mostPostings)
	}
	f.postings = make([]int32, len(hits))
	for _, h := range hits {
		f.postings[f.table[h.entry].place] = h.text
		f.table[h.entry].place++
	}
	return f, nil
}

// enter puts the queries' keys in the table, which doubles to stay half empty.
func (f *Finder) enter(queries [][]int32) {
	const firstBits = 10
	f.table, f.shift = make([]entry, 1<<firstBits), 64-firstBits
	var keys []uint64
	used := 0
	for _, query := range queries {
		keys = f.texts.keys(keys[:0], query)
		for _, key := range keys {
			e := &f.table[f.find(key)]
			if e.key != 0 {
				continue
			}
			e.key = key
			used++
			if 2*used > len(f.table) {
				f.grow()
			}
		}
	}
}

func (f *Finder) grow() {
	old := f.table
	f.table, f.shift = make([]entry, 2*len(old)), f.shift-1
	for _, e := range old {
		if e.key != 0 {
			f.table[f.find(e.key)] = e
		}
	}
}

// Candidate is a known text, with its likeness to a query.
type Candidate struct {
	Text     int32
	Likeness float32
}

// Searcher is one goroutine's use of a Finder.
type Searcher struct {
	*Finder
	Gauge
	scores  []float32 // by text; all zero between searches
	touched []int32
	keys    []uint64
	lists   []uint64 // an entry's holders above its place in the table
}

// Searcher returns a new one.
func (f *Finder) Searcher() *Searcher {
	return &Searcher{Finder: f, Gauge: Gauge{Texts: f.texts}, scores: make([]float32, f.texts.Count)}
}

// Nearest returns the known texts most like a query, likest first. It leaves the Gauge set to the query.
func (s *Searcher) Nearest(query []int32) []Candidate {
	s.keys, s.lists, s.touched = s.texts.keys(s.keys[:0], query), s.lists[:0], s.touched[:0]
	last := len(s.keys) - 1
	s.credit(s.table[s.find(s.keys[last])], math.MaxInt16) // the very same words always make the list
	for _, key := range s.keys[:last] {
		at := s.find(key)
		if holders := s.table[at].holders; holders > 0 {
			// The key breaks ties, as a place in the table would depend on the other queries.
			s.lists = append(s.lists, uint64(min(holders, math.MaxUint16))<<48|key>>48<<32|uint64(at))
		}
	}
	slices.Sort(s.lists)
	visits := 0
	for _, list := range slices.Compact(s.lists) {
		e := s.table[uint32(list)]
		s.credit(e, float32(bits.Len(uint(s.texts.Count/int(e.holders)))))
		visits += int(min(e.holders, mostPostings))
		if visits > mostVisits+len(query) {
			break
		}
	}
	best := s.shortlist()
	s.Set(query)
	for i, c := range best {
		best[i].Likeness = s.Likeness(s.texts.Words(int(c.Text)))
	}
	slices.SortFunc(best, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Likeness, a.Likeness), cmp.Compare(a.Text, b.Text))
	})
	return best
}

func (s *Searcher) credit(e entry, weight float32) {
	for _, text := range s.postings[e.place-min(e.holders, mostPostings) : e.place] {
		if s.scores[text] == 0 {
			s.touched = append(s.touched, text)
		}
		s.scores[text] += weight
	}
}

// shortlist takes the texts of highest score, and clears the scores. A text longer than the query
// holds some of its pairs by chance, and is marked down for that.
func (s *Searcher) shortlist() []Candidate {
	best, length := make([]Candidate, 0, Candidates+1), float32(len(s.keys))
	for _, text := range s.touched {
		score := s.scores[text]
		s.scores[text] = 0
		if len(best) == Candidates && score <= best[Candidates-1].Likeness {
			continue
		}
		score *= min(1, 2*length/(length+float32(len(s.texts.Words(int(text))))))
		at := len(best)
		for at > 0 && best[at-1].Likeness < score {
			at--
		}
		best = slices.Insert(best, at, Candidate{text, score})
		best = best[:min(len(best), Candidates)]
	}
	return best
}
