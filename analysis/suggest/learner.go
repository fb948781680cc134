// Package suggest proposes a concept for every paragraph from what the expert has confirmed and
// rejected, and says how sure it is and why.
//
// Which concept is a contest: a ridge regression on the paragraphs' vectors picks a few candidates,
// the terms that open each concept's paragraphs rescore them, and neighbours share their beliefs.
// Whether the winner really holds the paragraph is a second question, since most of a corpus may
// belong to no concept yet: the confidence weighs the win against nearness to the expert's examples.
package suggest

import (
	"context"
	"sync"

	"upwrite/analysis/concept"
	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// openingWords is how much of a paragraph gives its opening terms. A paragraph tends to announce
// its subject there, and a short one fits whole.
const openingWords = 24

// Learner holds what labelling needs of a space whatever the decisions, so that each decision
// costs little. It is safe for concurrent use.
type Learner struct {
	space     *vector.Space
	mean      []float32
	openings  [][]vector.Term // by row
	usual     []float32       // by term: its mean weight in an opening
	frequency func() []float32
	rules     ruleIndex
}

// NewLearner prepares to label the paragraphs of a space.
func NewLearner(ctx context.Context, space *vector.Space) (*Learner, error) {
	l := &Learner{
		space: space, mean: make([]float32, space.Dims()),
		openings: make([][]vector.Term, space.Rows()), usual: make([]float32, space.TermCount()),
		rules: ruleIndex{index: space.Index, holders: map[string][]int32{}},
	}
	l.frequency = sync.OnceValue(func() []float32 { return frequencies(space.Index) })
	err := work.Each(ctx, space.Rows(), rowsPerBatch, func(_, lo, hi int) {
		size := 0
		for row := lo; row < hi; row++ {
			size += 2 * len(opening(l.words(row)))
		}
		terms := make([]vector.Term, 0, size)
		for row := lo; row < hi; row++ {
			start := len(terms)
			terms = space.AppendTerms(terms, opening(l.words(row)))
			l.openings[row] = terms[start:]
		}
	})
	share := 1 / float32(space.Rows())
	for row, terms := range l.openings {
		vector.Add(l.mean, share*plainShare, space.Plain(row))
		vector.Add(l.mean, share*(1-plainShare), space.Smooth(row))
		for _, term := range terms {
			l.usual[term.ID] += share * term.Weight
		}
	}
	return l, err
}

const rowsPerBatch = 512

func (l *Learner) words(row int) []int32 { return l.space.Index.Words(int(l.space.Paragraphs(row)[0])) }

func opening(words []int32) []int32 { return words[:min(len(words), openingWords)] }

// plainShare is how much of a paragraph's features is its own vector; the rest is its neighbours'.
const plainShare = 0.5

// blend sets x to the features of a paragraph: zero if the space knows none of its words.
func (l *Learner) blend(x, plain, smooth []float32) {
	clear(x)
	if vector.Dot(plain, plain) > 0 {
		vector.Add(x, plainShare, plain)
		vector.Add(x, 1-plainShare, smooth)
		vector.Add(x, -1, l.mean)
		vector.Normalise(x)
	}
}

func (l *Learner) features(x []float32, row int) []float32 {
	l.blend(x, l.space.Plain(row), l.space.Smooth(row))
	return x
}

// Label learns from a tree's decisions and labels every paragraph.
func (l *Learner) Label(ctx context.Context, tree *concept.Tree) (*Labels, error) {
	m := newModel(l, tree)
	if err := m.learn(work.Stage(ctx, 0, 0.8)); err != nil {
		return nil, err
	}
	return m.label(work.Stage(ctx, 0.8, 1))
}
