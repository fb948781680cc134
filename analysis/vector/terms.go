package vector

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/intern"
	"upwrite/analysis/word"
)

// Term is a stem, or a pair of adjacent stems, with its weight in a paragraph.
type Term struct {
	ID     int32 // below Space.TermCount
	Weight float32
}

// Overlap is the cosine of two paragraphs' terms, each in order of ID.
func Overlap(a, b []Term) float32 {
	var sum float32
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].ID < b[0].ID:
			a = a[1:]
		case a[0].ID > b[0].ID:
			b = b[1:]
		default:
			sum += a[0].Weight * b[0].Weight
			a, b = a[1:], b[1:]
		}
	}
	return sum
}

// none stands for a stem or a term that the vocabulary lacks.
const none int32 = -1

// stemOf cuts a folded word short, which joins most inflections in most languages. All numbers
// share one stem. Formulaic text has long names that differ only at their ends, and is not cut.
func (style Style) stemOf(folded string) string {
	if isNumber(folded) {
		return style.numberStem(folded)
	}
	if style.Formulaic {
		return folded
	}
	letters := 0
	for at, r := range folded {
		if unicode.IsMark(r) {
			continue
		}
		letters++
		if letters > stemLetters {
			return folded[:at]
		}
	}
	return folded
}

// numberStem is the stem of a word that holds a digit.
func (style Style) numberStem(folded string) string {
	if len(style.Codes) > 0 && style.Codes[shapeOf(folded)] {
		return shapeOf(folded)
	}
	return anyNumber
}

const anyNumber = "0"

const stemLetters = 5

// vocabulary is the terms of a space: the stems, and then the pairs.
type vocabulary struct {
	style   Style
	stems   []string
	pairs   []uint64
	weights []float32 // by term

	stemIDs map[string]int32
	pairIDs intern.Table // numbered as in pairs
}

// index builds the look-up tables.
func (v *vocabulary) index() {
	v.stemIDs = make(map[string]int32, len(v.stems))
	for id, stem := range v.stems {
		v.stemIDs[stem] = int32(id)
	}
	v.pairIDs = intern.New(len(v.pairs))
	for _, pair := range v.pairs {
		v.pairIDs.Add(pair)
	}
}

func (v *vocabulary) stem(folded string) int32 {
	if id, ok := v.stemIDs[v.style.stemOf(folded)]; ok {
		return id
	}
	return none
}

func (v *vocabulary) pair(first, second int32) int32 {
	if number := v.pairIDs.Number(intern.Pair(first, second)); number != intern.Absent {
		return int32(len(v.stems)) + number
	}
	return none
}

// weigher turns stems into weighted terms. It holds one goroutine's scratch space.
type weigher struct {
	stems  []int32
	terms  []Term
	places []int32 // by term: its place in terms plus one, while a paragraph is read
	sum    Sum
	_      [64]byte // keeps two goroutines' weighers, side by side in a slice, off one cache line
}

// weigh returns the terms of w.stems, in order of appearance and scaled to length one. The result
// is valid until the next call.
func (w *weigher) weigh(v *vocabulary) []Term {
	if w.places == nil {
		w.places = make([]int32, len(v.weights))
	}
	w.terms = w.terms[:0]
	previous := none
	for _, stem := range w.stems {
		if stem != none {
			w.count(stem)
			if previous != none {
				w.count(v.pair(previous, stem))
			}
		}
		previous = stem
	}
	var square float32
	for i := range w.terms {
		term := &w.terms[i]
		w.places[term.ID] = 0
		if term.Weight > 1 {
			term.Weight = 1 + float32(math.Log(float64(term.Weight)))
		}
		term.Weight *= v.weights[term.ID] * v.style.prominence(i)
		square += term.Weight * term.Weight
	}
	scale := float32(1 / math.Sqrt(max(float64(square), 1e-12)))
	for i := range w.terms {
		w.terms[i].Weight *= scale
	}
	return w.terms
}

// prominence favours a paragraph's first terms, in a corpus that states a subject before its provisos.
func (style Style) prominence(place int) float32 {
	const boost, lead = 4, 32
	return 1 + boost*style.Opening*min(1, lead/float32(place+1))
}

func (w *weigher) count(term int32) {
	if term == none {
		return
	}
	if w.places[term] == 0 {
		w.terms = append(w.terms, Term{ID: term})
		w.places[term] = int32(len(w.terms))
	}
	w.terms[w.places[term]-1].Weight++
}

func sortedTerms(terms []Term) []Term {
	return slices.SortedFunc(slices.Values(terms), func(a, b Term) int { return cmp.Compare(a.ID, b.ID) })
}

// mostWords is how much of a paragraph is read. Its opening places it well enough, and one endless
// line then costs no more than a page.
const mostWords = 1000

// opening returns the words of a paragraph that count.
func opening(x *word.Index, paragraph int32) []int32 {
	words := x.Words(int(paragraph))
	return words[:min(len(words), mostWords)]
}

// isNumber reports whether a word is a number, a date, a code or the like: whether it holds a digit.
func isNumber(folded string) bool { return strings.ContainsFunc(folded, unicode.IsDigit) }
