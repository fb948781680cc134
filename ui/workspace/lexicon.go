package workspace

import (
	"context"
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/vector"
)

type lexiconMemos struct {
	learnt memo[learntLexicon, *lexicon.Lexicon]
	saving lastSave
	ruled  memo[ruledLexicon, *lexicon.Lexicon]
}

type learntLexicon struct {
	corpus *corpus.Corpus
	stamp  string
}

type ruledLexicon struct {
	learnt *lexicon.Lexicon
	marks  string
}

// Lexicon returns the words discovered in the whole corpus, obeying the pinned and forbidden ones.
// In a project they stay as first learnt until the model is refitted.
func (w *Workspace) Lexicon(ctx context.Context, state State) (*lexicon.Lexicon, error) {
	learnt, err := w.discovering.learnt.get(ctx, w, "discovering words", learntLexicon{state.Corpus, refitStamp(state)}, func(ctx context.Context) (*lexicon.Lexicon, error) {
		return w.learnWords(ctx, state)
	})
	if err != nil {
		return nil, err
	}
	key := ruledLexicon{learnt, lexiconKey(state)}
	return w.discovering.ruled.get(ctx, w, "discovering words", key, func(context.Context) (*lexicon.Lexicon, error) {
		return learnt.With(WordRules(state)), nil
	})
}

// WordRules are the words that the expert has pinned and forbidden.
func WordRules(state State) lexicon.Rules {
	marks := state.Tree.Marks(concept.WordMark)
	return lexicon.Rules{Pinned: marks.Confirmed, Forbidden: marks.Rejected}
}

// lexiconKey is equal, also from one run to the next, whenever Lexicon cuts a project's text alike.
func lexiconKey(state State) string {
	return refitStamp(state) + state.Tree.Marks(concept.WordMark).Key()
}

func refitStamp(state State) string { return strconv.Itoa(refits.Of(state)) }

// learnWords keeps the lexicon as a piece of the fitted model, so that text which is added later is
// cut as the fitted text was.
func (w *Workspace) learnWords(ctx context.Context, state State) (*lexicon.Lexicon, error) {
	learn := func() (*lexicon.Lexicon, error) { return lexicon.Learn(ctx, state.Corpus, lexicon.Rules{}) }
	if !lexicon.Discoverable(state.Corpus) {
		return learn()
	}
	return restoreOrFit(ctx, w, state, modelPiece[*lexicon.Lexicon]{
		name: "lexicon", stamp: refitStamp, saving: &w.discovering.saving, fit: learn,
		restore: func(data []byte) (*lexicon.Lexicon, bool, error) {
			saved := new(lexicon.Lexicon)
			if saved.UnmarshalBinary(data) != nil {
				return nil, false, vector.ErrUnreadable
			}
			return saved, false, nil
		},
	})
}

// Segment puts single spaces between the words of each line, which need not be of the corpus.
// Further rules hold for this call alone, and win over the project's.
func (w *Workspace) Segment(ctx context.Context, state State, lines []string, further lexicon.Rules) (spaced []string, err error) {
	words, err := w.Lexicon(ctx, state)
	if err != nil {
		return nil, err
	}
	words = words.With(WordRules(state).Under(further))
	err = w.job(ctx, "cutting words", func(ctx context.Context) (err error) {
		spaced, err = words.Segment(ctx, lines)
		return err
	})
	return spaced, err
}
