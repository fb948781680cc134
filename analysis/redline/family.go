package redline

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Kin is the resemblance from which two documents are versions of one another.
const Kin = 0.6

// shingle is the length of the runs of words by which documents are compared (Broder, 1997). Numbers
// count as they are and each run counts once, so two days' logs of one machine do not resemble each other.
const shingle = 5

// HasDigit reports whether a word is or holds a number.
func HasDigit(spelling string) bool { return strings.ContainsFunc(spelling, unicode.IsNumber) }

// mix is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// shingles is the set of a document's runs of words, hashed and sorted. Runs go on across paragraphs.
type shingles []uint32

// shinglesOf reads a document, given as the word ids of its paragraphs. A table's row or a single
// line is too little to have versions, and has no shingles.
func shinglesOf(paragraphs [][]int32) shingles {
	hashes := hashRuns(nil, paragraphs)
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

func hashRuns(hashes []uint32, paragraphs [][]int32) []uint32 {
	const leastWords, leastAlone = 20, 200 // of a document of several paragraphs, and of one
	total := 0
	for _, words := range paragraphs {
		total += len(words)
	}
	if total < leastWords || len(paragraphs) == 1 && total < leastAlone {
		return hashes
	}
	hashes = slices.Grow(hashes, total)
	var window uint64 // each word is shifted out of it after a shingle
	for _, words := range paragraphs {
		for _, id := range words {
			window = window<<(64/shingle+1) + mix(uint64(id)+2)
			hashes = append(hashes, uint32(mix(window)))
		}
	}
	return hashes
}

// paragraphsOf lists the word ids of each paragraph of a document.
func paragraphsOf(x *word.Index, doc int) [][]int32 {
	d := x.Corpus.Documents[doc]
	paragraphs := make([][]int32, d.End-d.Start)
	for i := range paragraphs {
		paragraphs[i] = x.Words(d.Start + i)
	}
	return paragraphs
}

// resemblance is the share of the runs of both documents that they have in common.
func (s shingles) resemblance(other shingles) float64 {
	shared, total := 0, len(s)+len(other)
	for len(s) > 0 && len(other) > 0 {
		switch {
		case s[0] < other[0]:
			s = s[1:]
		case s[0] > other[0]:
			other = other[1:]
		default:
			shared, s, other = shared+2, s[1:], other[1:]
		}
	}
	return float64(shared) / float64(max(total, 1))
}

// Relative is a document in a family.
type Relative struct {
	Doc         int     // index in the corpus
	Closest     int     // the relative that it was found to resemble most
	Resemblance float64 // to that one
}

// Family is documents, in the order read, each of which is a version of another of them.
type Family []Relative

// A sketch keeps the least hash in each of some bins, and two documents are compared if they agree
// on both bins of a band. At a resemblance of Kin they agree on a bin 43% of the time, so one pair
// in 600 is missed.
const (
	bands = 32
	// mostRivals is how many earlier documents of a band's bucket each is compared with. It keeps a
	// thousand copies of one form from costing a million comparisons.
	mostRivals = 4
)

type sketch [2 * bands]uint32

// leastAgreement is nearly four standard deviations below that of two documents at Kin.
const leastAgreement = 0.2

// agreement is the share of the bins in use that hold the same hash.
func (s *sketch) agreement(other *sketch) float64 {
	same, used := 0, 0
	for i := range s {
		if min(s[i], other[i]) == math.MaxUint32 {
			continue
		}
		used++
		if s[i] == other[i] {
			same++
		}
	}
	return float64(same) / float64(used)
}

// Closest picks, of some documents of a corpus, the one that a new document is a version of, or -1.
// Of several that resemble it equally it picks the first.
func Closest(x *word.Index, documents []int32, paragraphs [][]int32) int {
	best, highest := -1, Kin
	own := sketchOf(hashRuns(nil, paragraphs))
	var hashes []uint32
	for _, doc := range documents {
		hashes = hashRuns(hashes[:0], paragraphsOf(x, int(doc)))
		if own == nil || len(hashes) == 0 || own.agreement(sketchOf(hashes)) < leastAgreement {
			continue
		}
		resemblance := shinglesOf(paragraphs).resemblance(shinglesOf(paragraphsOf(x, int(doc))))
		if resemblance > highest {
			best, highest = int(doc), resemblance
		}
	}
	return best
}

// Families groups the near-duplicates among the documents in a scope, the largest family first.
func Families(ctx context.Context, x *word.Index, scope *corpus.Scope) ([]Family, error) {
	sketches := make([]*sketch, len(x.Corpus.Documents))
	scratch := make([][]uint32, work.Workers())
	err := work.Each(work.Stage(ctx, 0, 0.4), len(sketches), 16, func(worker, lo, hi int) {
		for doc := lo; doc < hi; doc++ {
			if !scope.HasDocument(doc) {
				continue
			}
			scratch[worker] = hashRuns(scratch[worker][:0], paragraphsOf(x, doc))
			sketches[doc] = sketchOf(scratch[worker])
		}
	})
	if err != nil {
		return nil, err
	}
	rivals := rivalsOf(sketches)
	ties := make([][]Relative, len(sketches))
	err = work.Each(work.Stage(ctx, 0.4, 1), len(sketches), 4, func(_, lo, hi int) {
		for doc := lo; doc < hi; doc++ {
			if len(rivals[doc]) == 0 {
				continue
			}
			own := shinglesOf(paragraphsOf(x, doc))
			for _, other := range rivals[doc] {
				resemblance := own.resemblance(shinglesOf(paragraphsOf(x, other)))
				if resemblance >= Kin {
					ties[doc] = append(ties[doc], Relative{doc, other, resemblance})
				}
			}
		}
	})
	return gather(slices.Concat(ties...), len(sketches)), err
}

func sketchOf(hashes []uint32) *sketch {
	if len(hashes) == 0 {
		return nil
	}
	s := new(sketch)
	for bin := range s {
		s[bin] = math.MaxUint32
	}
	for _, hash := range hashes {
		s[hash%(2*bands)] = min(s[hash%(2*bands)], hash)
	}
	return s
}

// rivalsOf lists for each document the few earlier ones whose sketches agree most with its own.
func rivalsOf(sketches []*sketch) [][]int {
	rivals := make([][]int, len(sketches))
	for band := range bands {
		buckets := map[[2]uint32][]int{}
		for doc, s := range sketches {
			if s == nil || s[2*band] == math.MaxUint32 && s[2*band+1] == math.MaxUint32 {
				continue
			}
			key := [2]uint32(s[2*band:])
			bucket := buckets[key]
			for _, other := range bucket[max(0, len(bucket)-mostRivals):] {
				if !slices.Contains(rivals[doc], other) && s.agreement(sketches[other]) >= leastAgreement {
					rivals[doc] = append(rivals[doc], other)
				}
			}
			buckets[key] = append(bucket, doc)
		}
	}
	for doc, others := range rivals {
		slices.SortStableFunc(others, func(a, b int) int {
			return cmp.Compare(sketches[doc].agreement(sketches[b]), sketches[doc].agreement(sketches[a]))
		})
		rivals[doc] = others[:min(len(others), mostRivals)]
	}
	return rivals
}

// gather makes a family of each set of documents that ties connect.
func gather(ties []Relative, documents int) []Family {
	heads, closest := make([]int, documents), make([]Relative, documents)
	for doc := range heads {
		heads[doc] = doc
	}
	head := func(doc int) int {
		for heads[doc] != doc {
			heads[doc] = heads[heads[doc]]
			doc = heads[doc]
		}
		return doc
	}
	for _, tie := range ties {
		a, b := head(tie.Doc), head(tie.Closest)
		heads[max(a, b)] = min(a, b)
		for _, r := range []Relative{tie, {tie.Closest, tie.Doc, tie.Resemblance}} {
			if r.Resemblance > closest[r.Doc].Resemblance {
				closest[r.Doc] = r
			}
		}
	}
	families := make([]Family, documents)
	for doc, r := range closest {
		if r.Resemblance > 0 {
			families[head(doc)] = append(families[head(doc)], r)
		}
	}
	families = slices.DeleteFunc(families, func(f Family) bool { return f == nil })
	slices.SortStableFunc(families, func(a, b Family) int { return cmp.Compare(len(b), len(a)) })
	return slices.Clone(families)
}
