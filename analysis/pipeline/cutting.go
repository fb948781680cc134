package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/query"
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

// Cut is the option that holds the Cutting.
var Cut = NewOption("cut", Cutting{})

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

// threshold is read apart from the rest of the Cutting, so that turning it measures nothing again.
func threshold(r *Run, a *chunk.Analysis) chunk.Level {
	return Read(r, func(s State) chunk.Level { return Cut.Of(s).Threshold(a) })
}

// AcceptedSeparators are the symbols that the expert has accepted as separators.
func AcceptedSeparators(from Source) []rune {
	return []rune(Read(from, func(s State) string {
		return cmp.Or(Cut.Of(s).Separators, strings.Join(Marks(s, concept.SeparatorMark).Confirmed, ""))
	}))
}

var chunkText = Memo("preparing the text", func(r *Run) (*chunk.Text, error) {
	text := chunk.NewText(r.Corpus())
	if Read(r, func(s State) bool { return Cut.Of(s).Stripped }) {
		return text.Strip(r)
	}
	return text, nil
})

// Analysis gives each character of the whole corpus its level, as the Cut option asks.
var Analysis = Memo("measuring entropy", func(r *Run) (*chunk.Analysis, error) {
	options := chunk.Options{
		Method: Read(r, func(s State) chunk.Method { return Cut.Of(s).Method }),
		Order:  Read(r, func(s State) int { return Cut.Of(s).Order }),
	}
	text, err := chunkText(r)
	if err != nil {
		return nil, err
	}
	switch options.Method {
	case chunk.BySeparators:
		options.Separators = AcceptedSeparators(r)
	case chunk.ByWords:
		words, err := wordsOf(r, text)
		if err != nil {
			return nil, err
		}
		options.Words = words.Cut
	}
	return chunk.Analyse(r, text, options)
})

// wordsOf is the corpus's lexicon or, for its stripped text, one that has never seen the spaces.
func wordsOf(r *Run, text *chunk.Text) (*lexicon.Lexicon, error) {
	if !text.Stripped {
		return Lexicon(r)
	}
	learnt, err := strippedLexicon(r, text)
	if err != nil {
		return nil, err
	}
	return learnt.With(wordRules(r)), nil
}

var strippedLexicon = MemoFor("discovering words", func(r *Run, text *chunk.Text) (*lexicon.Lexicon, error) {
	texts := slices.DeleteFunc(slices.Clone(text.Paragraphs), func(paragraph string) bool { return paragraph == "" })
	return learnWords(r, corpus.New([]corpus.Draft{{Texts: texts}}))
})

// Chunks counts the chunks and separators of the documents in scope.
var Chunks = Memo("counting chunks", func(r *Run) (*chunk.Tally, error) {
	a, err := Analysis(r)
	if err != nil {
		return nil, err
	}
	var level chunk.Level
	if a.Method.HasThreshold() {
		level = threshold(r, a)
	}
	return a.Tally(r, level, r.Scope().Has)
})

// ChunkHits lists the places in scope where a chunk is cut, which are not all the places where its characters stand.
func ChunkHits(r *Run, text string) (hits []query.Hit, err error) {
	a, err := Analysis(r)
	if err != nil {
		return nil, err
	}
	var spans []corpus.Span
	c, scope, level := r.Corpus(), r.Scope(), threshold(r, a)
	for p := 0; p < len(c.Paragraphs) && r.Err() == nil; p++ {
		if scope.Has(p) && strings.Contains(a.Text.Paragraphs[p], text) {
			spans = a.Places(spans[:0], p, c.Paragraphs[p].Text, level, text)
			for _, span := range spans {
				hits = append(hits, query.Hit{Paragraph: int32(p), Span: span})
			}
		}
	}
	return hits, r.Err()
}

// Upwrite runs the paper's experiment up to a number of chunks, or chunk.UntilItTurns, and reports each step.
func Upwrite(r *Run, chunks int, report func(chunk.Step)) error {
	a, err := Analysis(r)
	if err != nil {
		return err
	}
	return r.engine.Job(r, "adding chunks", func(ctx context.Context) error {
		return a.Upwrite(ctx, threshold(r, a), chunks, report)
	})
}
