package pipeline

import (
	"upwrite/analysis/count"
	"upwrite/analysis/query"
)

// Search is something to find: a query, or a string as it stands.
type Search struct {
	Text    string
	Literal bool
	Whole   bool // a literal string may not begin or end inside a word
}

// Query reads a search for the corpus's words.
func (s Search) Query(r *Run) (*query.Query, error) {
	if s.Literal {
		return query.Literal(s.Text, s.Whole), nil
	}
	if query.IsExpression(s.Text) {
		return query.Parse(s.Text, nil) // it need not wait for words to be discovered
	}
	split, err := Splitter(r)
	if err != nil {
		return nil, err
	}
	return query.Parse(s.Text, split)
}

// Find lists the places in scope that match, in reading order.
func Find(r *Run, search Search) ([]query.Hit, error) {
	q, err := search.Query(r)
	if err != nil {
		return nil, err
	}
	return query.Search(r, r.Corpus(), r.Scope(), q)
}

// SpeltWords is the words of the whole corpus, with their usual spellings.
var SpeltWords = Memo("reading words", func(r *Run) (*count.Words, error) {
	index, err := Words(r)
	if err != nil {
		return nil, err
	}
	return count.NewWords(r, index)
})

// Grams is the word list, or the plain n-grams, of what is in scope.
var Grams = MemoFor("counting words", func(r *Run, options count.GramOptions) (*count.Grams, error) {
	words, err := SpeltWords(r)
	if err != nil {
		return nil, err
	}
	return words.Grams(r, r.Scope(), options)
})

// Keywords compares what is in scope with the rest.
var Keywords = MemoFor("finding keywords", func(r *Run, options count.KeywordOptions) ([]count.Keyword, error) {
	words, err := SpeltWords(r)
	if err != nil {
		return nil, err
	}
	return words.Keywords(r, r.Scope(), options)
})

// Collocates ranks the words near some hits in scope.
func Collocates(r *Run, hits []query.Hit, options count.CollocateOptions) ([]count.Collocate, error) {
	words, err := SpeltWords(r)
	if err != nil {
		return nil, err
	}
	return words.Collocates(r, r.Scope(), hits, options)
}

// Dispersion shares out some hits in scope among groups.
func Dispersion(r *Run, hits []query.Hit, by Grouping) (*count.Dispersion, error) {
	words, err := SpeltWords(r)
	if err != nil {
		return nil, err
	}
	partition, err := Groups(r, by)
	if err != nil {
		return nil, err
	}
	return words.Dispersion(r.Scope(), partition, hits), nil
}
