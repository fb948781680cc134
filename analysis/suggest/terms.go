package suggest

import (
	"cmp"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// term numbers what a passage can hold: a stem, a less usual form of a stem, or two adjacent stems.
type term = int32

const (
	noTerm term = -1
	// briefTerm is held by every brief paragraph, so that a few answers tell headings from clauses.
	briefTerm term = 0
	// unknownTerm stands for a word of a new text that the corpus lacks. It says nothing, but takes up room.
	unknownTerm term = 1
	firstStem   term = 2
)

const (
	stemLetters   = 5 // joins most inflections in most languages
	endings       = 3 // the commonest are taken off first, which joins short words too: "eye" and "eyes"
	longestEnding = 3 // bytes
	shortestBase  = 3 // bytes
	mostPairBits  = 22
)

// vocabulary turns words into terms.
type vocabulary struct {
	index        *word.Index
	endings      []string
	usualForm    map[string]int32 // by stem: its commonest word
	stems, forms []term           // by word; the usual form has no term of its own
	// pairs is addressed by a hash of two stems. The few that collide share a term, which does no harm
	// to learning and spares a probe for every word.
	pairs     []term
	shift     int
	firstPair term
	size      int
}

func newVocabulary(x *word.Index) *vocabulary {
	v := &vocabulary{index: x, endings: commonEndings(x), usualForm: map[string]int32{}}
	counts := make([]int32, len(x.Vocabulary))
	for _, id := range x.IDs {
		counts[id]++
	}
	spelt := make([]string, len(x.Vocabulary))
	for id, folded := range x.Vocabulary {
		spelt[id] = v.stem(folded)
		usual, known := v.usualForm[spelt[id]]
		if !known || counts[id] > counts[usual] {
			v.usualForm[spelt[id]] = int32(id)
		}
	}
	v.stems, v.forms = make([]term, len(spelt)), make([]term, len(spelt))
	next := firstStem
	for id, stem := range spelt {
		usual := v.usualForm[stem]
		if v.stems[usual] == 0 {
			v.stems[usual] = next
			next++
		}
		v.stems[id], v.forms[id] = v.stems[usual], noTerm
		if int(usual) != id && stem != numberStem && counts[id] > 1 {
			v.forms[id] = next
			next++
		}
	}
	v.firstPair = next
	v.numberPairs()
	return v
}

// commonEndings finds the endings that most often turn one of the corpus's words into another.
func commonEndings(x *word.Index) []string {
	const sampled = 20_000
	counts := map[string]int{}
	for _, folded := range work.Evenly(x.Vocabulary, sampled) {
		if hasDigit(folded) || strings.ContainsFunc(folded, corpus.Unspaced) {
			continue
		}
		for cut := max(shortestBase, len(folded)-longestEnding); cut < len(folded); cut++ {
			if _, known := x.ID(folded[:cut]); known {
				counts[folded[cut:]]++
			}
		}
	}
	return work.Top(slices.Sorted(maps.Keys(counts)), endings, func(a, b string) int {
		return cmp.Compare(counts[b], counts[a])
	})
}

const numberStem = "0"

func hasDigit(folded string) bool { return strings.ContainsFunc(folded, unicode.IsDigit) }

func (v *vocabulary) stem(folded string) string {
	if hasDigit(folded) {
		return numberStem
	}
	for _, ending := range v.endings {
		base, cut := strings.CutSuffix(folded, ending)
		if !cut || len(base) < shortestBase {
			continue
		}
		if _, known := v.index.ID(base); known {
			folded = base
			break
		}
	}
	letters := 0
	for at, r := range folded {
		if !unicode.IsMark(r) {
			letters++
		}
		if letters > stemLetters {
			return folded[:at]
		}
	}
	return folded
}

func (v *vocabulary) slot(first, second term) uint64 {
	const golden = 0x9e3779b97f4a7c15
	return (uint64(first)<<32 | uint64(second)) * golden >> v.shift
}

// numberPairs gives a term to each pair that recurs.
func (v *vocabulary) numberPairs() {
	const room = 4 // bits to spare, so that most slots are empty
	x := v.index
	size := min(bits.Len(uint(len(x.IDs)))+room, mostPairBits)
	v.shift = 64 - size
	counts := make([]uint8, 1<<size)
	previous := noTerm
	for at, id := range x.IDs {
		stem := v.stems[id]
		if x.Gaps[at] < word.Stop {
			slot := v.slot(previous, stem)
			counts[slot] = min(counts[slot]+1, 2)
		}
		previous = stem
	}
	v.pairs = make([]term, len(counts))
	next := v.firstPair
	for slot, count := range counts {
		if count > 1 {
			v.pairs[slot] = next
			next++
		}
	}
	v.size = int(next)
}

// words is a run of words, each with what stands before it.
type words struct {
	ids  []int32
	gaps []word.Gap
}

func (w words) slice(from, to int) words { return words{w.ids[from:to], w.gaps[from:to]} }

func (v *vocabulary) wordsOf(paragraph int) words {
	start, end := v.index.Range(paragraph)
	return words{v.index.IDs[start:end], v.index.Gaps[start:end]}
}

// read cuts any clean text into words. One that the corpus lacks stands as another of its stem, if there is one.
func (v *vocabulary) read(text string) (words, []corpus.Span) {
	spans := v.index.Split(nil, text)
	w := words{make([]int32, len(spans)), make([]word.Gap, len(spans))}
	for i, span := range spans {
		id, known := v.index.ID(span.Of(text))
		if !known {
			id, known = v.usualForm[v.stem(word.Fold(span.Of(text)))]
		}
		if !known {
			id = word.Unknown
		}
		w.ids[i], w.gaps[i] = id, word.Start
		if i > 0 {
			w.gaps[i] = word.GapOf(text[spans[i-1].End:span.Start])
		}
	}
	return w, spans
}

// termsAt returns the terms that end at a word, or noTerm in place of each that it lacks.
func (v *vocabulary) termsAt(w words, at int) (stem, form, pair term) {
	id := w.ids[at]
	if id == word.Unknown {
		return unknownTerm, noTerm, noTerm
	}
	stem, form, pair = v.stems[id], v.forms[id], noTerm
	if at > 0 && w.gaps[at] < word.Stop && w.ids[at-1] != word.Unknown {
		pair = cmp.Or(v.pairs[v.slot(v.stems[w.ids[at-1]], stem)], noTerm)
	}
	return stem, form, pair
}

// termSet remembers the terms of the passage in hand.
type termSet struct{ bits []uint64 }

func (v *vocabulary) newTermSet() *termSet { return &termSet{make([]uint64, v.size/64+1)} }

// appendTerms appends the distinct terms of some words, in order of appearance.
func (v *vocabulary) appendTerms(terms []term, w words, seen *termSet) []term {
	start := len(terms)
	add := func(t term) {
		if t != noTerm && seen.bits[t>>6]&(1<<(t&63)) == 0 {
			seen.bits[t>>6] |= 1 << (t & 63)
			terms = append(terms, t)
		}
	}
	for at := range w.ids {
		stem, form, pair := v.termsAt(w, at)
		if stem == unknownTerm {
			terms = append(terms, stem)
			continue
		}
		add(stem)
		add(form)
		add(pair)
	}
	for _, t := range terms[start:] {
		seen.bits[t>>6] = 0
	}
	return terms
}
