package vector

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// mostTerms bounds the vocabulary, and with it the size of the model.
const mostTerms = 32_000

// pairWeight is the worth of a pair beside a stem. Its two stems are counted already.
const pairWeight = 0.5

// fitVocabulary chooses and weighs the terms that recur in a sample of paragraphs, in reading order,
// and completes the space's style.
func (s *Space) fitVocabulary(ctx context.Context, sample []int32) (*vocabulary, error) {
	x, style, short := s.Index, s.Style(), shortness(s.TypicalWords())
	all, texts := stemAll(x, sample, style)
	tallies := all.tally(x, sample, texts)
	rarity := func(t word.Holders) float64 { return math.Log(float64(len(sample)+1) / float64(t.Paragraphs)) }
	topical := slices.Repeat([]float64{1}, len(all.stems))
	spread := newSpread(x, sample)
	var fixed []float64 // by stem: near 0 for a value, which says nothing of a paragraph's kind
	if style.Formulaic {
		// Each program's events keep to its own file, and no word of a line merely frames it.
		spread.strength, short = 0, 0
		fixed = s.recurrence(sample, texts, len(all.stems))
		for stem, variable := range variability(texts, len(all.stems), all.stem(anyNumber)) {
			fixed[stem] = math.Sqrt(fixed[stem]) * unlessValue(variable)
		}
	} else {
		rarities := make([]float32, len(all.stems))
		for stem := range rarities {
			rarities[stem] = float32(rarity(tallies[stem]))
		}
		style.Opening = openingOf(texts, rarities)
		for _, share := range stampShares(x, sample, texts, len(all.stems), all.stem(anyNumber)) {
			const sometimes, nearlyAlways = 0.35, 0.75
			fixed = append(fixed, unlessValue(ramp(share, sometimes, nearlyAlways)*float64(1-style.Opening)))
		}
	}
	if short > 0 {
		var err error
		topical, err = topicality(ctx, texts, len(all.stems))
		if err != nil {
			return nil, err
		}
	}
	weigh := func(t word.Holders, topicality, fixed float64) float32 {
		return float32(rarity(t) * math.Pow(topicality/rarity(t), short/2) * spread.damping(t) * fixed)
	}

	// A term must be in two rows; but a few lines, or one that recurs, have to be told apart by words
	// that no other has.
	const fewLines = 200
	recurs := func(t word.Holders) bool {
		return t.Paragraphs > 1 || len(sample) < fewLines || style.Formulaic ||
			len(s.Paragraphs(s.Row(t.Last()))) >= manyTimes
	}
	kept := &vocabulary{style: style}
	renumbered := make([]int32, len(all.stems))
	var pairWeights []float32
	for _, term := range commonest(tallies, recurs) {
		if int(term) < len(all.stems) {
			renumbered[term] = int32(len(kept.stems))
			kept.stems = append(kept.stems, all.stems[term])
			kept.weights = append(kept.weights, weigh(tallies[term], topical[term], fixed[term]))
			continue
		}
		first, second := intern.Parts(all.pairs[int(term)-len(all.stems)])
		kept.pairs = append(kept.pairs, intern.Pair(renumbered[first], renumbered[second]))
		weight := weigh(tallies[term], math.Sqrt(topical[first]*topical[second]), min(fixed[first], fixed[second]))
		pairWeights = append(pairWeights, pairWeight*weight)
	}
	kept.weights = append(kept.weights, pairWeights...)
	kept.index()
	return kept, nil
}

// unlessValue weighs a word by the chance that it is a value. What is left of one is enough to
// split a cluster by, when the expert asks.
func unlessValue(chance float64) float64 {
	const left = 0.05
	return 1 - chance*(1-left)
}

// stemAll returns every stem of a sample, and its paragraphs as stems.
func stemAll(x *word.Index, sample []int32, style Style) (*vocabulary, [][]int32) {
	v := &vocabulary{style: style, stemIDs: map[string]int32{}}
	stems := slices.Repeat([]int32{none}, len(x.Vocabulary)) // by word
	texts := make([][]int32, len(sample))
	for i, p := range sample {
		texts[i] = slices.Clone(opening(x, p))
		for at, id := range texts[i] {
			if stems[id] == none {
				stem := style.stemOf(x.Vocabulary[id])
				if _, known := v.stemIDs[stem]; !known {
					v.stemIDs[stem] = int32(len(v.stems))
					v.stems = append(v.stems, stem)
				}
				stems[id] = v.stemIDs[stem]
			}
			texts[i][at] = stems[id]
		}
	}
	return v, texts
}

// tally adds every pair of the texts to the vocabulary, and counts all terms.
func (v *vocabulary) tally(x *word.Index, sample []int32, texts [][]int32) []word.Holders {
	words := 0
	for _, text := range texts {
		words += len(text)
	}
	pairIDs := intern.New(words / 4)
	tallies := make([]word.Holders, len(v.stems), len(v.stems)+words/4)
	for i, p := range sample {
		doc := x.Corpus.Paragraphs[p].Doc
		for at, stem := range texts[i] {
			tallies[stem].Meet(p, doc)
			if at == 0 {
				continue
			}
			pair := intern.Pair(texts[i][at-1], stem)
			s, added := pairIDs.Add(pair)
			if added {
				tallies, v.pairs = append(tallies, word.Holders{}), append(v.pairs, pair)
			}
			tallies[len(v.stems)+int(s.Number())].Meet(p, doc)
		}
	}
	return tallies
}

// commonest returns the terms that recur, commonest first. A stem
// comes before its pairs and is kept whenever they are.
func commonest(tallies []word.Holders, recurs func(word.Holders) bool) []int32 {
	var terms []int32
	for term, t := range tallies {
		if recurs(t) {
			terms = append(terms, int32(term))
		}
	}
	return work.Top(terms, mostTerms, func(a, b int32) int {
		return int(tallies[b].Paragraphs - tallies[a].Paragraphs)
	})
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
	const few, many, fullStrength = 4, 24, 0.6
	s.strength = fullStrength * ramp(1/collision, few, many)
	return s
}

func (s *spread) damping(t word.Holders) float64 {
	expected, known := s.expected[t.Paragraphs]
	if !known {
		for i, share := range s.shares {
			expected += s.counts[i] * (1 - math.Pow(1-share, float64(t.Paragraphs)))
		}
		s.expected[t.Paragraphs] = expected
	}
	return math.Pow(min(1, float64(t.Documents)/expected), s.strength)
}
