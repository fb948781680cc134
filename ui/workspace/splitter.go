package workspace

import (
	"context"
	"fmt"

	"upwrite/analysis/chunk"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// WordSource is what phrases and clusters are built from.
type WordSource string

// The sources of words.
const (
	// UsualWords are Unicode words, and discovered ones in scripts that are written without spaces.
	UsualWords     WordSource = "auto"
	UnicodeWords   WordSource = "unicode"
	SeparatedWords WordSource = "separators" // between the accepted separators
	ChunkWords     WordSource = "chunks"     // as the Cut setting cuts them
)

// WordsFrom is the setting that holds the WordSource.
var WordsFrom = Setting[WordSource]{Name: "words", Default: UsualWords}

// WordSourceOf is the source in force: with no separator accepted, each paragraph would be one word.
func WordSourceOf(state State) WordSource {
	source := WordsFrom.Of(state)
	if source == SeparatedWords && len(AcceptedSeparators(state)) == 0 {
		return UsualWords
	}
	return source
}

// SplitterKey is equal, also from one run to the next, whenever Splitter splits a corpus alike. It is quick.
func SplitterKey(state State) string {
	switch source := WordSourceOf(state); source {
	case UnicodeWords:
		return string(source)
	case SeparatedWords:
		return fmt.Sprint(source, AcceptedSeparators(state))
	case ChunkWords:
		return fmt.Sprint(source, Cut.Of(state), AnalysisKeyOf(state))
	}
	return string(UsualWords) + lexiconKey(state)
}

// Splitter gives the words that phrases and clusters are built from, in known text or new.
func (w *Workspace) Splitter(ctx context.Context, state State) (corpus.Splitter, error) {
	switch WordSourceOf(state) {
	case UnicodeWords:
		return word.Unicode, nil
	case SeparatedWords:
		return chunk.SeparatorSplitter(AcceptedSeparators(state)), nil
	case ChunkWords:
		a, err := w.Analysis(ctx, state)
		if err != nil {
			return nil, err
		}
		return a.Splitter(Cut.Of(state).Threshold(a)), nil
	}
	words, err := w.Lexicon(ctx, state)
	if err != nil {
		return nil, err
	}
	return words.Words, nil
}
