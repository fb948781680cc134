package redline

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"upwrite/analysis/intern"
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
	table    intern.Table // the queries' keys; a Value counts the known texts that hold one
	ends     []int32      // by number in the table: where its postings end
	postings []int32
}

// NewFinder prepares to search for the queries, and for no others.
func NewFinder(ctx context.Context, texts Texts, queries [][]int32) (*Finder, error) {
	words := 0
	for _, query := range queries {
		words += len(query)
	}
	const wordsPerKey = 4 // in a hundred contracts; the table grows if there are more
	f := &Finder{texts: texts, table: intern.New(words / wordsPerKey)}
	var keys []uint64
	for _, query := range queries {
		keys = texts.keys(keys[:0], query)
		for _, key := range keys {
			f.table.Add(key)
		}
	}
	hits, err := f.scan(ctx)
	if err != nil {
		return nil, err
	}
	f.ends, f.postings = make([]int32, f.table.Len()), make([]int32, len(hits))
	start := int32(0)
	for slot := range f.table.All() {
		f.ends[slot.Number()] = start
		start += min(slot.Value, mostPostings)
	}
	for _, h := range hits {
		f.postings[f.ends[h.key]] = h.text
		f.ends[h.key]++
	}
	return f, nil
}

type hit struct{ key, text int32 }

// scan counts the uses of each key, and lists the first of them.
func (f *Finder) scan(ctx context.Context) (hits []hit, err error) {
	// A stride of a large prime visits every text, and makes the first holders of a pair a fair sample.
	const stride, reportEvery = 2_147_483_647, 4096
	var keys []uint64
	lastHolder := make([]int32, f.table.Len()) // plus one
	for i := range f.texts.Count {
		if i%reportEvery == 0 {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			work.Report(ctx, float64(i)/float64(f.texts.Count))
		}
		text := int32(int64(i) * stride % int64(f.texts.Count))
		keys = f.texts.keys(keys[:0], f.texts.Words(int(text)))
		f.table.Prefetch(keys)
		for _, key := range keys {
			slot := f.table.Find(key)
			switch number := slot.Number(); {
			case number == intern.Absent:
			case slot.Value >= mostPostings:
				slot.Value++
			case lastHolder[number] != text+1:
				slot.Value++
				lastHolder[number], hits = text+1, append(hits, hit{number, text})
			}
		}
	}
	return hits, nil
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
	lists   []uint64 // to sort by: a key's uses, its high bits, and its place in keys
}

// Searcher returns a new one.
func (f *Finder) Searcher() *Searcher {
	return &Searcher{Finder: f, Gauge: Gauge{Texts: f.texts}, scores: make([]float32, f.texts.Count)}
}

// Nearest returns the known texts most like a query, likest first. It leaves the Gauge set to the query.
func (s *Searcher) Nearest(query []int32) []Candidate {
	s.keys, s.lists, s.touched = s.texts.keys(s.keys[:0], query), s.lists[:0], s.touched[:0]
	last := len(s.keys) - 1
	s.credit(s.table.Find(s.keys[last]), math.MaxInt16) // the very same words always make the list
	s.table.Prefetch(s.keys)
	for at, key := range s.keys[:last] {
		if uses := s.table.Find(key).Value; uses > 0 {
			s.lists = append(s.lists, uint64(min(uses, math.MaxUint16))<<48|key>>48<<32|uint64(at))
		}
	}
	slices.Sort(s.lists)
	visits, previous := 0, uint64(0)
	for _, list := range s.lists {
		key := s.keys[uint32(list)]
		if key == previous {
			continue
		}
		slot := s.table.Find(key)
		s.credit(slot, float32(1+bits.Len(uint(s.texts.Count/int(slot.Value)))))
		visits, previous = visits+int(min(slot.Value, mostPostings)), key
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

func (s *Searcher) credit(slot *intern.Slot, weight float32) {
	end := s.ends[slot.Number()]
	for _, text := range s.postings[end-min(slot.Value, mostPostings) : end] {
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
