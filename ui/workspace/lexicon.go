package workspace

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
)

type lexiconMemos struct {
	learnt memo[*corpus.Corpus, *lexicon.Lexicon]
	ruled  memo[ruledLexicon, *lexicon.Lexicon]
}

type ruledLexicon struct {
	learnt *lexicon.Lexicon
	marks  string
}

// Lexicon returns the words discovered in the whole corpus, obeying the pinned and forbidden ones.
// The pointer changes only when the corpus or those words do, so it can serve in a memo's key.
func (w *Workspace) Lexicon(ctx context.Context, state State) (*lexicon.Lexicon, error) {
	learnt, err := w.discovering.learnt.get(ctx, w, "discovering words", state.Corpus, func(ctx context.Context) (*lexicon.Lexicon, error) {
		return w.learnWords(ctx, state)
	})
	if err != nil {
		return nil, err
	}
	key := ruledLexicon{learnt, state.Tree.Marks(concept.WordMark).Key()}
	return w.discovering.ruled.get(ctx, w, "discovering words", key, func(context.Context) (*lexicon.Lexicon, error) {
		return learnt.With(WordRules(state)), nil
	})
}

// WordRules are the words that the expert has pinned and forbidden.
func WordRules(state State) lexicon.Rules {
	marks := state.Tree.Marks(concept.WordMark)
	return lexicon.Rules{Pinned: marks.Confirmed, Forbidden: marks.Rejected}
}

// learnWords takes the lexicon from the project if it was learnt from this text, and saves it there if not.
func (w *Workspace) learnWords(ctx context.Context, state State) (*lexicon.Lexicon, error) {
	const piece = "lexicon"
	if state.Loading || w.file() == nil || !lexicon.Discoverable(state.Corpus) {
		return lexicon.Learn(ctx, state.Corpus, lexicon.Rules{})
	}
	saved, err := w.savedModel(ctx, piece)
	if err != nil {
		return nil, err
	}
	stamp, learnt := textStamp(state.Corpus), new(lexicon.Lexicon)
	if strings.HasPrefix(string(saved), string(stamp)) && learnt.UnmarshalBinary(saved[len(stamp):]) == nil {
		return learnt, nil
	}
	if learnt, err = lexicon.Learn(ctx, state.Corpus, lexicon.Rules{}); err != nil {
		return nil, err
	}
	w.saveModel(piece, func() ([]byte, error) {
		data, err := learnt.MarshalBinary()
		return append(stamp, data...), err
	})
	return learnt, nil
}

// textStamp tells one state of a project's text from another. Changed text always gets new IDs.
func textStamp(c *corpus.Corpus) []byte {
	ids := make([]byte, 0, 4*len(c.Paragraphs))
	for _, paragraph := range c.Paragraphs {
		ids = binary.LittleEndian.AppendUint32(ids, uint32(paragraph.ID))
	}
	return binary.LittleEndian.AppendUint64(nil, uint64(c.Bytes)<<32|uint64(crc32.ChecksumIEEE(ids)))
}

// MarkWord pins a word (Confirmed), forbids it (Rejected), or leaves it to discovery again (Undecided).
func MarkWord(text string, verdict concept.Verdict) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		text := corpus.Clean(text)
		if text == "" || strings.ContainsFunc(text, unicode.IsSpace) {
			return "", errors.New("a word is one or more characters with no space among them")
		}
		marks := e.Marks(concept.WordMark)
		for _, marked := range append(marks.Confirmed, marks.Rejected...) {
			if word.Fold(marked) == word.Fold(text) {
				e.SetMark(concept.WordMark, marked, concept.Undecided)
			}
		}
		e.SetMark(concept.WordMark, text, verdict)
		switch verdict {
		case concept.Confirmed:
			return "pinned the word " + say.Quoted(text), nil
		case concept.Rejected:
			return "forbade the word " + say.Quoted(text), nil
		}
		return "left the word " + say.Quoted(text) + " to discovery", nil
	}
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
