// Package vector places paragraphs in a space where those that say the same lie close together.
//
// A paragraph's terms are its stems and pairs of stems, weighted by rarity and damped when they
// keep to few documents. A projection takes the terms to a short plain vector. Averaging that with
// the nearest neighbours' gives the smooth vector, which tells kinds of paragraph apart better.
//
// Paragraphs that have the same words, numbers apart, are repeats. They share a row, and vectors and
// neighbours belong to rows. How a corpus is best read is measured from it: see Style.
package vector

import (
	"runtime"
	"sync"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Space is a fitted model with a corpus placed in it. It is immutable, as is all that it returns.
type Space struct {
	Index *word.Index

	vocabulary    *vocabulary
	projection    packedMatrix // by term
	mean          []float32
	plain, smooth packedMatrix // by row
	graph         graph
	forest        []tree

	stems              []int32 // by word of the Index
	rowOf              []int32 // by distinct text of the Index
	paragraphs, starts []int32 // the paragraphs grouped by row, and where each row's start

	fitted corpus.ID         // the IDs from this one on came after the fit
	masked map[int32][]int32 // by row: its words, where some are left out

	weighers sync.Pool
}

// Added counts the paragraphs that were placed after the fit, and had no part in it.
func (s *Space) Added() (paragraphs int) {
	for _, paragraph := range s.Index.Corpus.Paragraphs {
		if paragraph.ID >= s.fitted {
			paragraphs++
		}
	}
	return paragraphs
}

// Style is what kind of text the space was fitted to.
func (s *Space) Style() Style { return s.vocabulary.style }

// Mass is how many paragraphs a row counts for: all its repeats in formulaic text. In prose a copy
// counts for nothing, but a line that comes back with other numbers is a stock message, and does.
func (s *Space) Mass(row int) float32 {
	if s.vocabulary.style.Formulaic {
		return float32(len(s.Paragraphs(row)))
	}
	texts := 0
	for _, p := range s.Paragraphs(row) {
		if s.Index.First(int(p)) == int(p) {
			texts++
		}
	}
	if texts < manyTimes {
		return 1
	}
	return float32(texts)
}

// Dims is the length of a vector.
func (s *Space) Dims() int { return s.projection.dims }

// Rows is the number of rows.
func (s *Space) Rows() int { return len(s.starts) - 1 }

// Row returns the row of the paragraph at an index.
func (s *Space) Row(paragraph int) int { return int(s.rowOf[s.Index.Place(paragraph)]) }

// Paragraphs returns a row's paragraphs, ascending: one at least, with its repeats.
func (s *Space) Paragraphs(row int) []int32 {
	return s.paragraphs[s.starts[row]:s.starts[row+1]:s.starts[row+1]]
}

// Plain returns a row's own vector. It has length one, or zero if none of its words recurs.
func (s *Space) Plain(row int) Packed { return s.plain.row(int32(row)) }

// Smooth returns a row's vector averaged with its neighbours'. It has the length of Plain.
func (s *Space) Smooth(row int) Packed { return s.smooth.row(int32(row)) }

// Neighbours returns at most Degree other rows, those nearest to a row, nearest first.
func (s *Space) Neighbours(row int) []Link { return s.graph.of(int32(row)).filled() }

// TermCount is the number of terms.
func (s *Space) TermCount() int { return len(s.vocabulary.weights) }

// Weight is how much a word of the Index says about a paragraph that holds it; 0 if it is no term.
func (s *Space) Weight(id int32) float32 {
	if stem := s.stems[id]; stem != none {
		return s.vocabulary.weights[stem]
	}
	return 0
}

// TypicalWords is the length of the row that the median word is in. Unlike the median row's, it is
// not swayed by page numbers and headings.
func (s *Space) TypicalWords() (length int) {
	var wordsAt [mostWords + 1]int
	total := 0
	for row := range s.Rows() {
		words := len(s.Words(row))
		wordsAt[words] += words
		total += words
	}
	for rest := total / 2; rest > wordsAt[length]; length++ {
		rest -= wordsAt[length]
	}
	return length
}

// Stem returns the term of a word of the Index, which its inflections share; -1 if it is no term.
func (s *Space) Stem(id int32) int32 { return s.stems[id] }

// Words returns the words that placed a row: the opening ones of its first paragraph.
// Those left out by Without are word.Unknown.
func (s *Space) Words(row int) []int32 {
	if words, ok := s.masked[int32(row)]; ok {
		return words
	}
	return opening(s.Index, s.Paragraphs(row)[0])
}

// Terms works out the terms of the paragraph at an index, in order of ID and of length one.
func (s *Space) Terms(paragraph int) []Term {
	w := s.weigher()
	defer s.weighers.Put(w)
	return sortedTerms(s.weigh(w, opening(s.Index, int32(paragraph))))
}

func (s *Space) weigher() *weigher {
	if w, ok := s.weighers.Get().(*weigher); ok {
		return w
	}
	return &weigher{}
}

// weigh returns the terms of some words of the Index, valid until w is used again.
func (s *Space) weigh(w *weigher, words []int32) []Term {
	w.stems = w.stems[:0]
	for _, id := range words {
		stem := none
		if id != word.Unknown {
			stem = s.stems[id]
		}
		w.stems = append(w.stems, stem)
	}
	return w.weigh(s.vocabulary)
}

// project returns the plain vector of some terms, valid until w is used again.
func (s *Space) project(w *weigher, terms []Term) []float32 {
	if w.sum.Total == nil {
		w.sum = NewSum(s.Dims())
	}
	var fetched int8
	for _, term := range terms {
		fetched ^= s.projection.fetch(term.ID)
	}
	runtime.KeepAlive(fetched)
	plain := w.sum.Total
	clear(plain)
	for _, term := range terms {
		w.sum.Add(term.Weight, s.projection.row(term.ID))
	}
	if Normalise(plain) < 1e-6 {
		clear(plain)
		return plain
	}
	Add(plain, -1, s.mean)
	Normalise(plain)
	return plain
}
