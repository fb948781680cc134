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

// These bound the work for one query. On contracts they find the likest text for nine paragraphs in ten.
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
	sieve    []uint64     // a bit for each of those keys, by its high bits
	shift    uint
	starts   []int32 // by number in the table: where its postings start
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
	// One bit in eight or fewer is set, so the sieve spares most keys their search of the table.
	sieveBits := bits.Len(uint(words+len(queries)+64)) + 3
	f.sieve, f.shift = make([]uint64, 1<<sieveBits/64), uint(64-sieveBits)
	var keys []uint64
	for _, query := range queries {
		keys = texts.keys(keys[:0], query)
		for _, key := range keys {
			f.table.Add(key)
			f.sieve[key>>f.shift/64] |= 1 << (key >> f.shift % 64)
		}
	}
	var scans [shares]scan
	err := work.Each(ctx, shares, 1, func(_, share, _ int) { scans[share] = f.scan(ctx, share) })
	if err != nil {
		return nil, err
	}
	f.starts = make([]int32, f.table.Len()+2)
	for slot := range f.table.All() {
		for _, s := range scans {
			slot.Value += s.keys[slot.Number()].uses
			f.starts[slot.Number()+2] += min(s.keys[slot.Number()].uses, mostPostings/shares)
		}
	}
	for number := 1; number < len(f.starts); number++ {
		f.starts[number] += f.starts[number-1]
	}
	f.postings = make([]int32, f.starts[len(f.starts)-1])
	for _, s := range scans {
		for _, h := range s.hits {
			f.postings[f.starts[h.key+1]] = h.text
			f.starts[h.key+1]++
		}
	}
	return f, nil
}

// shares is how many parts of the known texts are read at once. It is fixed, so that the postings
// are the same on any number of cores.
const shares = 2

// scan is what one share of the known texts has of the queries' keys.
type scan struct {
	keys []struct{ uses, lastHolder int32 } // by number; the holder is plus one
	hits []hit
}

type hit struct{ key, text int32 }

// scan counts the uses of each key, and lists the first of them.
func (f *Finder) scan(ctx context.Context, share int) (s scan) {
	// A stride of a large prime visits every text, and makes the first holders of a pair a fair sample.
	const stride, checkEvery = 2_147_483_647, 1024
	var keys []uint64
	s.keys = make([]struct{ uses, lastHolder int32 }, f.table.Len())
	for i := share; i < f.texts.Count; i += shares {
		if i%checkEvery == share && ctx.Err() != nil {
			break
		}
		text := int32(int64(i) * stride % int64(f.texts.Count))
		keys = f.texts.keys(keys[:0], f.texts.Words(int(text)))
		kept := 0
		for _, key := range keys {
			keys[kept] = key
			kept += int(f.sieve[key>>f.shift/64] >> (key >> f.shift % 64) & 1)
		}
		f.table.Prefetch(keys[:kept])
		for _, key := range keys[:kept] {
			number := f.table.Number(key)
			if number == intern.Absent || s.keys[number].lastHolder == text+1 {
				continue
			}
			k := &s.keys[number]
			k.uses, k.lastHolder = k.uses+1, text+1
			if k.uses <= mostPostings/shares {
				s.hits = append(s.hits, hit{number, text})
			}
		}
	}
	return s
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
	for _, text := range s.postings[s.starts[slot.Number()]:s.starts[slot.Number()+1]] {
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
