// Package phrase finds the useful repeated runs of words in a corpus, and the paragraphs that
// share them, after Collier (1994), "N-gram cluster identification during empirical knowledge
// representation generation".
//
// The passes are: learn from the corpus which words can begin and end a phrase (roles.go); sort
// the suffixes to list every repeat (suffix.go); make the promising repeats whole and score them
// (candidate.go, resemblance.go); and keep the best at each length, longest first, counting a
// subphrase only where it stands outside those kept (keep.go).
package phrase

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// MaxWords is the length of the longest phrase. A phrase also stays within its sentence.
const MaxWords = 64

// DefaultPerLength is how many phrases of each length are kept unless Options says otherwise.
const DefaultPerLength = 2000

// StripCells is the number of equal stretches of the corpus in a Phrase's Strip.
const StripCells = 48

// Options are the expert's say in what counts as a phrase.
type Options struct {
	PerLength int      // the paper's n; 0 is DefaultPerLength
	Banned    []string // never kept
	Pinned    []string // always kept, if the corpus has them
}

// Phrase is a useful repeated run of words.
type Phrase struct {
	Text  string  // in its usual spelling
	Words []int32 // ids in the word index

	Count     int // all its occurrences
	Own       int // those outside longer phrases, with a repeated paragraph counted once
	Documents int

	Score    float64 // its worth as a term; Own, Spread and Cohesion all go into it
	Spread   float64 // its documents, as a share of those that chance would put it in
	Cohesion float64 // how much more alike its surroundings are than any two places, 0 to 1
	Pinned   bool

	Paragraphs []int32 // the distinct paragraphs that hold it, ascending

	given bool // pinned or banned
}

// Set is the phrases of a corpus. It is immutable. A phrase's number is its place in Phrases.
type Set struct {
	Index   *word.Index
	Phrases []Phrase // the pinned, then the rest; best first
	Banned  []Phrase // those of Options.Banned, in its order

	uses      []use   // grouped by distinct paragraph, best phrase first
	useStarts []int32 // by place in Index.Distinct
}

// use is an occurrence of a phrase.
type use struct {
	at     int32 // in Index.IDs
	phrase int32
	own    bool // it stands outside any longer phrase
}

// Find lists the phrases of a corpus.
func Find(ctx context.Context, index *word.Index, options Options) (*Set, error) {
	perLength := cmp.Or(options.PerLength, DefaultPerLength)
	const perWord = 12 // its suffix, and its places in candidates
	if err := work.Afford("finding phrases", perWord*len(index.IDs)); err != nil {
		return nil, err
	}
	t, err := newText(work.Stage(ctx, 0, 0.15), index)
	if err != nil {
		return nil, err
	}
	repeats, err := t.repeats(work.Stage(ctx, 0.15, 0.55), perLength)
	if err != nil {
		return nil, err
	}
	candidates, err := t.candidates(work.Stage(ctx, 0.55, 0.85), repeats)
	if err != nil {
		return nil, err
	}
	candidates, banned := t.obey(candidates, options)
	s, err := t.describe(work.Stage(ctx, 0.85, 1), t.keep(candidates, perLength), banned)
	if err != nil {
		return nil, err
	}
	for i, text := range options.Banned {
		s.Banned[i].Text = cmp.Or(s.Banned[i].Text, text) // the corpus may not have it
	}
	return s, nil
}

func (s *Set) usesIn(paragraph int) []use {
	place := s.Index.Place(paragraph)
	return s.uses[s.useStarts[place]:s.useStarts[place+1]]
}

// Of returns the numbers of all the phrases in a paragraph, subphrases included, best first.
func (s *Set) Of(paragraph int) []int32 {
	uses := s.usesIn(paragraph)
	numbers := make([]int32, len(uses))
	for i, u := range uses {
		numbers[i] = u.phrase
	}
	return slices.Compact(numbers)
}

// Mark is where a phrase stands in a paragraph's text.
type Mark struct {
	corpus.Span
	Phrase int32
	Own    bool // it stands outside any longer phrase
}

// Marks returns every occurrence of a phrase in a paragraph, in reading order. They may overlap.
func (s *Set) Marks(paragraph int) []Mark {
	uses := s.inReadingOrder(paragraph)
	if len(uses) == 0 {
		return nil
	}
	spans := s.Index.Spans(paragraph)
	start, _ := s.Index.Range(paragraph)
	marks := make([]Mark, len(uses))
	for i, u := range uses {
		words := spans[u.at-start:][:len(s.Phrases[u.phrase].Words)]
		marks[i] = Mark{corpus.Span{Start: words[0].Start, End: words[len(words)-1].End}, u.phrase, u.own}
	}
	return marks
}

// quality is the paper's worth of an n-gram, n + (n-1)/2, times the spread that it leaves out.
func (p *Phrase) quality() float64 {
	n := float64(len(p.Words))
	return (n + (n-1)/2) * p.Spread
}

// Weight is how likely a paragraph is to correlate with others: the quality of its phrases per word.
func (s *Set) Weight(paragraph int) float64 {
	sum := 0.0
	for _, u := range s.usesIn(paragraph) {
		if u.own {
			sum += s.Phrases[u.phrase].quality()
		}
	}
	return sum / float64(max(1, len(s.Index.Words(paragraph))))
}

// Weighed is a paragraph with its Weight.
type Weighed struct {
	Paragraph int32
	Weight    float64
}

// Heaviest returns the distinct paragraphs that have any weight, heaviest first.
func (s *Set) Heaviest() (all []Weighed) {
	for _, p := range s.Index.Distinct {
		if weight := s.Weight(int(p)); weight > 0 {
			all = append(all, Weighed{p, weight})
		}
	}
	slices.SortFunc(all, func(a, b Weighed) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), int(a.Paragraph-b.Paragraph))
	})
	return all
}

// Texts returns the spellings of some phrases, given by their numbers.
func (s *Set) Texts(numbers []int32) []string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = s.Phrases[number].Text
	}
	return texts
}

// Strip counts the paragraphs that hold a phrase in each of StripCells stretches of the corpus.
type Strip [StripCells]int32

// Strip shows where in the corpus a phrase falls.
func (s *Set) Strip(p *Phrase) (strip Strip) {
	total := len(s.Index.Corpus.Paragraphs)
	for _, paragraph := range p.Paragraphs {
		strip[int(paragraph)*StripCells/total]++
	}
	return strip
}
