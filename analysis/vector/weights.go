package vector

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/word"
)

// tally counts the paragraphs and documents that hold a term, while paragraphs come in order.
type tally struct {
	paragraphs, documents int32
	paragraph, document   int32 // the last ones met, plus one
}

func (t *tally) meet(paragraph, document int32) {
	if t.paragraph != paragraph+1 {
		t.paragraph = paragraph + 1
		t.paragraphs++
	}
	if t.document != document+1 {
		t.document = document + 1
		t.documents++
	}
}

// fitVocabulary chooses and weighs the terms that recur in a sample of paragraphs, in reading order.
func fitVocabulary(x *word.Index, sample []int32) *vocabulary {
	all := &vocabulary{stemIDs: map[string]int32{}}
	stems := make([]int32, len(x.Vocabulary)) // by word: its stem plus one
	words := 0
	for _, p := range sample {
		for _, id := range opening(x, p) {
			words++
			if stems[id] == 0 {
				stem := stemOf(x.Vocabulary[id])
				if _, known := all.stemIDs[stem]; !known {
					all.stemIDs[stem] = int32(len(all.stems))
					all.stems = append(all.stems, stem)
				}
				stems[id] = all.stemIDs[stem] + 1
			}
		}
	}
	all.pairIDs = newTable(words)
	tallies := make([]tally, len(all.stems), len(all.stems)+words/4)
	for _, p := range sample {
		doc, previous := x.Corpus.Paragraphs[p].Doc, none
		for _, id := range opening(x, p) {
			stem := stems[id] - 1
			tallies[stem].meet(p, doc)
			if previous != none {
				term := all.pairIDs.add(pairOf(previous, stem), int32(len(tallies)))
				if int(term) == len(tallies) {
					tallies, all.pairs = append(tallies, tally{}), append(all.pairs, pairOf(previous, stem))
				}
				tallies[term].meet(p, doc)
			}
			previous = stem
		}
	}
	return all.keep(tallies, len(sample), newSpread(x, sample))
}

// keep returns the terms that enough paragraphs hold, commonest first among stems and among pairs.
func (v *vocabulary) keep(tallies []tally, paragraphs int, spread *spread) *vocabulary {
	least := int32(2)
	if paragraphs < 50 {
		least = 1 // a few lines, each perhaps repeated many times, must still be told apart
	}
	var terms []int32
	for term, t := range tallies {
		if t.paragraphs >= least {
			terms = append(terms, int32(term))
		}
	}
	// The sort is stable, so a stem comes before its pairs and is kept whenever they are.
	slices.SortStableFunc(terms, func(a, b int32) int { return cmp.Compare(tallies[b].paragraphs, tallies[a].paragraphs) })
	terms = terms[:min(len(terms), 50000)]

	kept := &vocabulary{}
	renumbered := make([]int32, len(v.stems))
	var pairWeights []float32
	for _, term := range terms {
		t := tallies[term]
		weight := math.Pow(float64(1)+math.Log(float64(paragraphs+1)/float64(t.paragraphs+1)), float64(1)) * spread.damping(t)
		if int(term) < len(v.stems) {
			renumbered[term] = int32(len(kept.stems))
			kept.stems, kept.weights = append(kept.stems, v.stems[term]), append(kept.weights, float32(weight))
			continue
		}
		pair := v.pairs[int(term)-len(v.stems)]
		kept.pairs = append(kept.pairs, pairOf(renumbered[pair>>32], renumbered[uint32(pair)]))
		pairWeights = append(pairWeights, float32(weight*float64(1)))
	}
	kept.weights = append(kept.weights, pairWeights...)
	kept.index()
	return kept
}

// spread compares the documents that hold a term with the number that chance would put it in.
// A party's name fills one contract and is damped; the words of a clause are spread over many.
type spread struct {
	shares   []float64 // of the words: each distinct share that a document has
	counts   []float64 // how many documents have each share
	strength float64
	expected map[int32]float64 // by number of paragraphs
}

func newSpread(x *word.Index, sample []int32) *spread {
	sizes, total := make([]int, len(x.Corpus.Documents)), 0.0
	for _, p := range sample {
		words := len(opening(x, p))
		sizes[x.Corpus.Paragraphs[p].Doc] += words
		total += float64(words)
	}
	slices.Sort(sizes)
	s := &spread{expected: map[int32]float64{}}
	collision := 1e-9
	for i, size := range sizes {
		share := float64(size) / max(total, 1)
		if i == 0 || size != sizes[i-1] {
			s.shares, s.counts = append(s.shares, share), append(s.counts, 0)
		}
		s.counts[len(s.counts)-1]++
		collision += share * share
	}
	// Among a few documents, what keeps to one of them is as likely its subject as its accident.
	const few, many = 4, 24
	s.strength = float64(1) * min(max((1/collision-few)/(many-few), 0), 1)
	return s
}

func (s *spread) damping(t tally) float64 {
	expected, known := s.expected[t.paragraphs]
	if !known {
		for i, share := range s.shares {
			expected += s.counts[i] * (1 - math.Pow(1-share, float64(t.paragraphs)))
		}
		s.expected[t.paragraphs] = expected
	}
	return math.Pow(min(1, (float64(t.documents)-dsub)/(expected-dsub)), s.strength)
}

var dsub = float64(0)
