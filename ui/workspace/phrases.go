package workspace

import (
	"context"
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/phrase"
	"upwrite/analysis/template"
	"upwrite/analysis/word"
	"upwrite/store/exchange"
)

// PhrasesPerLength is the paper's n: how many phrases of each length are kept.
var PhrasesPerLength = Setting[int]{Name: "phrases per length", Default: phrase.DefaultPerLength}

// phraseMemos are for the whole corpus, and for the part of it in scope.
type phraseMemos struct{ whole, part phraseChain }

type phraseChain struct {
	words   memo[indexKey, *word.Index]
	phrases memo[phrasesKey, *phrase.Set]
}

type indexKey struct {
	corpus   *corpus.Corpus
	splitter string
}

type phrasesKey struct {
	words     *word.Index
	perLength int
	marks     string
}

// Words is the whole corpus cut into the words that the expert has chosen to build on.
func (w *Workspace) Words(ctx context.Context, state State) (*word.Index, error) {
	return w.indexOf(ctx, state, state.Corpus, &w.phrasing.whole)
}

// Phrases is the phrases of the whole corpus, with the expert's pins and bans obeyed.
func (w *Workspace) Phrases(ctx context.Context, state State) (*phrase.Set, error) {
	return w.phrasesOf(ctx, state, state.Corpus, &w.phrasing.whole)
}

// PhrasesInScope is Phrases for the documents in scope. Its paragraph indexes are those of state.Part.
func (w *Workspace) PhrasesInScope(ctx context.Context, state State) (*phrase.Set, error) {
	if state.Scope == nil {
		return w.Phrases(ctx, state)
	}
	return w.phrasesOf(ctx, state, state.Part(), &w.phrasing.part)
}

func (w *Workspace) indexOf(ctx context.Context, state State, c *corpus.Corpus, chain *phraseChain) (*word.Index, error) {
	split, err := w.Splitter(ctx, state)
	if err != nil {
		return nil, err
	}
	return chain.words.get(ctx, w, "reading words", indexKey{c, SplitterKey(state)}, func(ctx context.Context) (*word.Index, error) {
		return word.NewIndex(ctx, c, split)
	})
}

func (w *Workspace) phrasesOf(ctx context.Context, state State, c *corpus.Corpus, chain *phraseChain) (*phrase.Set, error) {
	index, err := w.indexOf(ctx, state, c, chain)
	if err != nil {
		return nil, err
	}
	marks, perLength := state.Tree.Marks(concept.PhraseMark), max(1, PhrasesPerLength.Of(state))
	return chain.phrases.get(ctx, w, "finding phrases", phrasesKey{index, perLength, marks.Key()}, func(ctx context.Context) (*phrase.Set, error) {
		return phrase.Find(ctx, index, phrase.Options{PerLength: perLength, Pinned: marks.Confirmed, Banned: marks.Rejected})
	})
}

// PhrasesKey is equal for states in which Phrases gives the same for one corpus. It is quick.
func PhrasesKey(state State) string {
	return fmt.Sprint(SplitterKey(state), PhrasesPerLength.Of(state), state.Tree.Marks(concept.PhraseMark).Key())
}

// Template finds what some paragraphs of the whole corpus usually say. It is not memoised: its work is bounded.
func (w *Workspace) Template(ctx context.Context, state State, paragraphs []int32) (*template.Template, error) {
	index, err := w.Words(ctx, state)
	if err != nil {
		return nil, err
	}
	return template.New(ctx, index, paragraphs)
}

// Find lists the places in scope where a string stands; see phrase.Search.
func Find(ctx context.Context, state State, text string, whole bool) ([]phrase.Hit, error) {
	hits, err := phrase.Search(ctx, state.Corpus, text, whole)
	return slices.DeleteFunc(hits, func(hit phrase.Hit) bool { return !state.Scope.Has(int(hit.Paragraph)) }), err
}

// ConcordanceTable has a row for each hit, with up to some bytes of context on each side.
func ConcordanceTable(c *corpus.Corpus, hits []phrase.Hit, reach int) exchange.Table {
	table := exchange.Table{Columns: []string{"id", "doc", "left", "match", "right"}, Rows: make([][]any, len(hits))}
	for i, hit := range hits {
		left, match, right := hit.Context(c, reach)
		table.Rows[i] = []any{int(c.Paragraphs[hit.Paragraph].ID), c.DocumentOf(int(hit.Paragraph)).Name, left, match, right}
	}
	return table
}
