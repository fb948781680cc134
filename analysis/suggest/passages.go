package suggest

import (
	"context"
	"iter"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

const (
	passageWords = 30  // a passage ends with the sentence that brings it to so many words
	longWords    = 100 // or at the first comma after so many
	endlessWords = 160 // or anywhere
	briefWords   = 12  // a paragraph of fewer holds briefTerm

	rarityPower = 0.85 // softens inverse document frequency
	pairWeight  = 0.5  // beside a stem, since its two stems are counted already
	formWeight  = 0.6
	// lengthPivot is added to a passage's squared length, as a share of the mean one, so that
	// a few words do not count as much as a sentence (Singhal, Buckley and Mitra, 1996).
	lengthPivot = 1.2

	// headingScale keeps a heading, which has a concept's name and nothing else, from outranking its clause.
	headingScale = 0.5

	textsPerBatch = 512
)

// cuts divides words into runs of whole sentences, of some least length. A short tail joins the last run.
func (w words) cuts(least int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for from, n := 0, len(w.ids); from < n; {
			to := min(from+least, n)
			for to < n && w.gaps[to] < word.Stop && to-from < endlessWords {
				if to-from >= longWords && w.gaps[to] == word.Pause {
					break
				}
				to++
			}
			if n-to < least/3 {
				to = n
			}
			if !yield(from, to) {
				return
			}
			from = to
		}
	}
}

// text is a paragraph, or part of one, as the terms of its passages end to end.
type text struct {
	terms    []term
	passages []passage
}

// passage is some of a text's terms. Its vector is their weights times its scale.
type passage struct {
	start, end int32
	scale      float32
}

func (t text) of(p passage) []term { return t.terms[p.start:p.end] }

// library is every distinct paragraph of a corpus as passages. It does not depend on any decision.
type library struct {
	*vocabulary
	texts    []text    // in the order of Index.Distinct
	holders  []int32   // by term: the passages that hold it
	weights  []float32 // by term
	pivot    float32
	passages int
	wordy    bool // the usual paragraph is far from brief
	termSets sync.Pool
	samples  sync.Map // by size
}

func newLibrary(ctx context.Context, x *word.Index) (*library, error) {
	const bytesPerWord = 12
	if err := work.Afford("learning concepts", bytesPerWord*len(x.IDs)); err != nil {
		return nil, err
	}
	b := &library{vocabulary: newVocabulary(x), texts: make([]text, len(x.Distinct))}
	b.wordy = len(x.IDs) >= 2*briefWords*len(x.Distinct)
	b.termSets.New = func() any { return b.newTermSet() }
	scratch := make([]text, work.Workers())
	err := work.Each(work.Stage(ctx, 0.2, 0.8), len(b.texts), textsPerBatch, func(worker, lo, hi int) {
		// A batch's texts share two arrays of just the right size.
		all := text{scratch[worker].terms[:0], scratch[worker].passages[:0]}
		ends := make([][2]int, 0, hi-lo)
		for _, p := range x.Distinct[lo:hi] {
			all = b.appendText(all, b.wordsOf(int(p)), true)
			ends = append(ends, [2]int{len(all.terms), len(all.passages)})
		}
		scratch[worker] = all
		terms, passages := slices.Clone(all.terms), slices.Clone(all.passages)
		var start [2]int
		for i, end := range ends {
			b.texts[lo+i] = text{terms[start[0]:end[0]], passages[start[1]:end[1]]}
			start = end
		}
	})
	if err != nil {
		return nil, err
	}
	b.weighTerms()
	return b, work.Each(work.Stage(ctx, 0.9, 1), len(b.texts), textsPerBatch, func(_, lo, hi int) {
		for _, t := range b.texts[lo:hi] {
			b.scale(t)
		}
	})
}

// appendText appends the passages of some words, which count their terms from the first that it appends.
func (b *library) appendText(all text, w words, whole bool) text {
	seen, _ := b.termSets.Get().(*termSet)
	defer b.termSets.Put(seen)
	base := len(all.terms)
	for from, to := range w.cuts(passageWords) {
		start := len(all.terms)
		all.terms = b.appendTerms(all.terms, w.slice(from, to), seen)
		if whole && len(w.ids) < briefWords {
			all.terms = append(all.terms, briefTerm)
		}
		all.passages = append(all.passages, passage{start: int32(start - base), end: int32(len(all.terms) - base)})
	}
	return all
}

// textOf reads words that are not in the library: a whole paragraph, or else part of one.
func (b *library) textOf(w words, whole bool) text {
	t := b.appendText(text{}, w, whole)
	b.scale(t)
	return t
}

func (b *library) scale(t text) {
	for i, p := range t.passages {
		t.passages[i].scale = 1 / sqrt(b.square(t.of(p))+b.pivot)
		if b.headed() && t.terms[p.end-1] == briefTerm {
			t.passages[i].scale *= headingScale
		}
	}
}

// headed reports whether documents have several paragraphs each, so that a brief one is likely a heading.
func (b *library) headed() bool {
	const several = 4
	return len(b.index.Corpus.Paragraphs) >= several*len(b.index.Corpus.Documents) && b.wordy
}

// square is the squared length of some terms' weights.
func (b *library) square(terms []term) (sum float32) {
	for _, t := range terms {
		sum += b.weights[t] * b.weights[t]
	}
	return sum
}

// weighTerms weighs each term by its rarity, damped if it keeps to few documents.
func (b *library) weighTerms() {
	x := b.index
	b.holders, b.weights = make([]int32, b.size), make([]float32, b.size)
	for _, t := range b.texts {
		b.passages += len(t.passages)
	}
	var counting sync.WaitGroup
	counting.Go(func() {
		for _, t := range b.texts {
			for _, id := range t.terms {
				b.holders[id]++
			}
		}
	})
	damping := b.spread(x.Corpus) // it needs the holders only once it is called
	counting.Wait()
	total := float64(b.passages)
	rarities := map[int32]float32{}
	for id, holders := range b.holders {
		rarity, known := rarities[holders]
		if !known {
			rarity = float32(math.Pow(math.Log(1+total/float64(max(2, holders))), rarityPower))
			rarities[holders] = rarity
		}
		b.weights[id] = rarity * damping(term(id))
		if term(id) >= b.firstPair {
			b.weights[id] *= pairWeight
		}
	}
	for _, form := range b.forms {
		if form != noTerm {
			b.weights[form] *= formWeight
		}
	}
	var squares float64
	for id, weight := range b.weights {
		squares += float64(weight*weight) * float64(b.holders[id])
	}
	b.pivot = float32(lengthPivot*squares/max(total, 1)) + tiny
}

// spread compares the documents that hold a term with the number that chance would put it in.
// A party's name fills one contract and is damped; the words of a clause are spread over many.
func (b *library) spread(c *corpus.Corpus) (damping func(term) float32) {
	// Among a few documents, what keeps to one of them is as likely its subject as its accident.
	const few, many, fullStrength, sampled = 4, 24, 0.6, 256
	strength := fullStrength * float64(ramp(float32(len(c.Documents)), few, many))
	if strength == 0 || b.passages < 2*len(c.Documents) {
		return func(term) float32 { return 1 }
	}
	type tally struct{ documents, last int32 }
	tallies, sizes := make([]tally, b.size), make([]int, len(c.Documents))
	for i, t := range b.texts {
		doc := c.Paragraphs[b.index.Distinct[i]].Doc
		sizes[doc] += len(t.passages)
		for _, id := range t.terms {
			tallies[id] = tally{tallies[id].documents + int32(number(tallies[id].last != doc+1)), doc + 1}
		}
	}
	slices.Sort(sizes)
	sizes = work.Midpoints(sizes, sampled)
	byChance := map[int32]float64{}
	return func(t term) float32 {
		holders := b.holders[t]
		if tallies[t].documents >= holders {
			return 1
		}
		expected, known := byChance[holders]
		if !known {
			for _, size := range sizes {
				expected -= math.Expm1(-float64(holders) * float64(size) / float64(b.passages))
			}
			expected *= float64(len(c.Documents)) / float64(len(sizes))
			byChance[holders] = expected
		}
		return float32(math.Pow(min(1, float64(tallies[t].documents)/expected), strength))
	}
}

// sample picks so many passages evenly from the corpus.
func (b *library) sample(n int) []pull {
	if drawn, known := b.samples.Load(n); known {
		passages, _ := drawn.([]pull)
		return passages
	}
	// A stride could fall in step with documents that are all alike, so each stretch gives a random passage.
	random := rand.New(rand.NewPCG(1, 2))
	stretches := min(n, b.passages)
	drawn := make([]pull, stretches)
	text, before := 0, 0
	for i := range drawn {
		from, to := i*b.passages/stretches, (i+1)*b.passages/stretches
		at := from + random.IntN(to-from)
		for at >= before+len(b.texts[text].passages) {
			before += len(b.texts[text].passages)
			text++
		}
		drawn[i] = pull{text: int32(text), passage: int32(at - before)}
	}
	b.samples.Store(n, drawn)
	return drawn
}
