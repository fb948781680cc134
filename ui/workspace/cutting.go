package workspace

import (
	"cmp"
	"context"
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/phrase"
)

// Cutting is how the expert wants the text cut into chunks. The zero value leaves all to the program.
type Cutting struct {
	Method   chunk.Method  `json:"method"`
	Order    int           `json:"order"` // 0 is chosen from the text
	Stripped bool          `json:"stripped"`
	Rule     ThresholdRule `json:"rule"`
	Fixed    chunk.Level   `json:"threshold"` // for FixedThreshold
	// Separators, from a command's flag, stand in for the accepted ones.
	Separators string `json:"-"`
}

// ThresholdRule says where the threshold comes from.
type ThresholdRule string

// The rules.
const (
	AutomaticThreshold ThresholdRule = ""
	PaperThreshold     ThresholdRule = "paper"
	FixedThreshold     ThresholdRule = "fixed"
)

// Cut is the setting that holds the Cutting.
var Cut = Setting[Cutting]{Name: "cut"}

// Threshold is the one in force for an analysis.
func (c Cutting) Threshold(a *chunk.Analysis) chunk.Level {
	switch c.Rule {
	case FixedThreshold:
		return c.Fixed
	case PaperThreshold:
		return a.PaperThreshold()
	}
	return a.Choice.Threshold
}

// AnalysisKey is all that Analysis depends on besides the corpus. The threshold is not in it.
type AnalysisKey struct {
	Method   chunk.Method
	Order    int
	Stripped bool
	Marks    string // those that the method obeys
}

// AnalysisKeyOf reads the key off a state.
func AnalysisKeyOf(state State) AnalysisKey {
	c := Cut.Of(state)
	key := AnalysisKey{Method: c.Method, Order: c.Order, Stripped: c.Stripped}
	switch c.Method {
	case chunk.ByWords:
		key.Marks = lexiconKey(state)
	case chunk.BySeparators:
		key.Marks = string(AcceptedSeparators(state))
	}
	return key
}

type cuttingMemos struct {
	text          memo[textKey, *chunk.Text]
	strippedWords memo[*chunk.Text, *lexicon.Lexicon]
	analysis      memo[analysisOf, *chunk.Analysis]
	tally         memo[tallyKey, *chunk.Tally]
}

type textKey struct {
	corpus   *corpus.Corpus
	stripped bool
}

type analysisOf struct {
	corpus *corpus.Corpus
	AnalysisKey
}

type tallyKey struct {
	analysis  *chunk.Analysis
	threshold chunk.Level
	scope     *corpus.Scope
}

// Analysis gives each character of the whole corpus its level, as the Cut setting asks.
func (w *Workspace) Analysis(ctx context.Context, state State) (*chunk.Analysis, error) {
	key := AnalysisKeyOf(state)
	text, err := w.cutting.text.get(ctx, w, "preparing the text", textKey{state.Corpus, key.Stripped}, func(ctx context.Context) (*chunk.Text, error) {
		if key.Stripped {
			return chunk.NewText(state.Corpus).Strip(ctx)
		}
		return chunk.NewText(state.Corpus), nil
	})
	if err != nil {
		return nil, err
	}
	options := chunk.Options{Method: key.Method, Order: key.Order, Separators: AcceptedSeparators(state)}
	if key.Method == chunk.ByWords {
		words, err := w.wordsOf(ctx, state, text)
		if err != nil {
			return nil, err
		}
		options.Words = words.Cut
	}
	return w.cutting.analysis.get(ctx, w, "measuring entropy", analysisOf{state.Corpus, key}, func(ctx context.Context) (*chunk.Analysis, error) {
		return chunk.Analyse(ctx, text, options)
	})
}

// wordsOf is the corpus's lexicon or, for its stripped text, one that has never seen the spaces.
func (w *Workspace) wordsOf(ctx context.Context, state State, text *chunk.Text) (*lexicon.Lexicon, error) {
	if !text.Stripped {
		return w.Lexicon(ctx, state)
	}
	learnt, err := w.cutting.strippedWords.get(ctx, w, "discovering words", text, func(ctx context.Context) (*lexicon.Lexicon, error) {
		var draft corpus.Draft
		for _, paragraph := range text.Paragraphs {
			if paragraph != "" {
				draft.Texts = append(draft.Texts, paragraph)
			}
		}
		return lexicon.Learn(ctx, corpus.New([]corpus.Draft{draft}), lexicon.Rules{})
	})
	if err != nil {
		return nil, err
	}
	return learnt.With(WordRules(state)), nil
}

// Chunks counts the chunks and separators of the documents in scope.
func (w *Workspace) Chunks(ctx context.Context, state State) (*chunk.Tally, error) {
	a, err := w.Analysis(ctx, state)
	if err != nil {
		return nil, err
	}
	key := tallyKey{analysis: a, scope: state.Scope}
	if a.Method.HasThreshold() {
		key.threshold = Cut.Of(state).Threshold(a)
	}
	return w.cutting.tally.get(ctx, w, "counting chunks", key, func(ctx context.Context) (*chunk.Tally, error) {
		return a.Tally(ctx, key.threshold, state.Scope.Has)
	})
}

// ChunkHits lists the places in scope where a chunk is cut, which are not all the places where its characters stand.
func (w *Workspace) ChunkHits(ctx context.Context, state State, text string) (hits []phrase.Hit, err error) {
	a, err := w.Analysis(ctx, state)
	if err != nil {
		return nil, err
	}
	var spans []corpus.Span
	threshold := Cut.Of(state).Threshold(a)
	for p := 0; p < len(state.Corpus.Paragraphs) && ctx.Err() == nil; p++ {
		if state.Scope.Has(p) && strings.Contains(a.Text.Paragraphs[p], text) {
			spans = a.Places(spans[:0], p, state.Corpus.Paragraphs[p].Text, threshold, text)
			for _, span := range spans {
				hits = append(hits, phrase.Hit{Paragraph: int32(p), Span: span})
			}
		}
	}
	return hits, ctx.Err()
}

// Upwrite runs the paper's experiment up to a number of chunks, or chunk.UntilItTurns, and reports each step.
func (w *Workspace) Upwrite(ctx context.Context, state State, chunks int, report func(chunk.Step)) error {
	a, err := w.Analysis(ctx, state)
	if err != nil {
		return err
	}
	return w.job(ctx, "adding chunks", func(ctx context.Context) error {
		return a.Upwrite(ctx, Cut.Of(state).Threshold(a), chunks, report)
	})
}

// AcceptedSeparators are the symbols that the expert has accepted as separators.
func AcceptedSeparators(state State) []rune {
	return []rune(cmp.Or(Cut.Of(state).Separators, strings.Join(state.Tree.Marks(concept.SeparatorMark).Confirmed, "")))
}
