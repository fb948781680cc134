package suggest

import (
	"cmp"
	"maps"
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
)

// vocabulary turns words into terms.
type vocabulary struct {
	index        *word.Index
	endings      []string
	usualForm    map[string]int32 // by stem: its commonest word
	stems, forms []term           // by word; the usual form has no term of its own
	pairs        pairTable
	firstPair    term
	size         int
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
	v.pairs, v.size = numberPairs(x, v.stems, next)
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

// read cuts any clean text into words.
func (v *vocabulary) read(text string) (words, []corpus.Span) {
	spans := v.index.Split(nil, text)
	return v.wordsAt(text, spans, nil), spans
}

// wordsAt reads the words at some spans of a text, and looks up those that ids does not give. One that
// the corpus lacks stands as another of its stem, if there is one.
func (v *vocabulary) wordsAt(text string, spans []corpus.Span, ids []int32) words {
	w := words{make([]int32, len(spans)), make([]word.Gap, len(spans))}
	for i, span := range spans {
		if i < len(ids) && ids[i] >= 0 {
			w.ids[i] = ids[i]
		} else {
			w.ids[i] = v.nearestWord(span.Of(text))
		}
		w.gaps[i] = word.Start
		if i > 0 {
			w.gaps[i] = word.GapOf(text[spans[i-1].End:span.Start])
		}
	}
	return w
}

func (v *vocabulary) nearestWord(spelling string) int32 {
	id, known := v.index.ID(spelling)
	if !known {
		id, known = v.usualForm[v.stem(word.Fold(spelling))]
	}
	if !known {
		return word.Unknown
	}
	return id
}

// termsAt returns the terms that end at a word, or noTerm in place of each that it lacks.
func (v *vocabulary) termsAt(w words, at int) (stem, form, pair term) {
	id := w.ids[at]
	if id == word.Unknown {
		return unknownTerm, noTerm, noTerm
	}
	stem, form, pair = v.stems[id], v.forms[id], noTerm
	if at > 0 && w.gaps[at] < word.Stop && w.ids[at-1] != word.Unknown {
		pair = v.pairs.term(v.stems[w.ids[at-1]], stem)
	}
	return stem, form, pair
}

// termSet remembers the terms of the passage in hand.
type termSet struct {
	has []uint8 // by term plus one, so that noTerm has a place
}

func (v *vocabulary) newTermSet() *termSet { return &termSet{make([]uint8, v.size+1)} }

// appendTerms appends the distinct terms of some words, in order of appearance: those of termsAt.
func (v *vocabulary) appendTerms(terms []term, w words, seen *termSet) []term {
	const termsPerWord = 3
	start, n := len(terms), len(terms)
	terms = slices.Grow(terms, termsPerWord*len(w.ids))[:n+termsPerWord*len(w.ids)]
	has, previous := seen.has, noTerm
	has[noTerm+1] = 1
	for at, id := range w.ids {
		if id == word.Unknown {
			terms[n], previous = unknownTerm, noTerm
			n++
			continue
		}
		stem, form, pair := v.stems[id], v.forms[id], noTerm
		if previous != noTerm && w.gaps[at] < word.Stop {
			pair = v.pairs.term(previous, stem)
		}
		previous = stem
		// Each is written, and kept only if it is new: a branch on that would often be mispredicted.
		terms[n], n, has[stem+1] = stem, n+1-int(has[stem+1]), 1
		terms[n], n, has[form+1] = form, n+1-int(has[form+1]), 1
		terms[n], n, has[pair+1] = pair, n+1-int(has[pair+1]), 1
	}
	for _, t := range terms[start:n] {
		has[t+1] = 0
	}
	return terms[:n]
}
