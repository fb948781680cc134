package pipeline

import (
	"context"
	"fmt"
	"hash/crc32"
	"strings"
	"unicode"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/vector"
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
	ChunkWords     WordSource = "chunks"     // as the Cut option cuts them
)

// WordsFrom is the option that holds the WordSource.
var WordsFrom = NewOption("words", UsualWords)

// WordSourceOf is the source in force: with no separator accepted, each paragraph would be one word.
func WordSourceOf(from Source) WordSource {
	source := WordsFrom.Of(from)
	if source == SeparatedWords && len(AcceptedSeparators(from)) == 0 {
		return UsualWords
	}
	return source
}

// splitterStamp is equal, also from one run to the next, whenever Splitter splits a corpus alike.
func splitterStamp(s State) string {
	source, lexiconStamp := WordSourceOf(s),
		learningStamp(s)+Marks(s, concept.WordMark).Key()+Marks(s, concept.ReadingMark).Key()
	switch source {
	case UnicodeWords:
		return string(source)
	case SeparatedWords:
		return fmt.Sprint(source, AcceptedSeparators(s))
	case ChunkWords:
		return fmt.Sprint(source, Cut.Of(s), AcceptedSeparators(s), lexiconStamp)
	}
	return string(UsualWords) + lexiconStamp
}

// WordList is a list of words that the expert knows to be words, to guide discovery.
type WordList struct {
	Name  string `json:"name"`  // of its file
	Words string `json:"words"` // a line each, in one string so that comparing two lists is quick
	Sum   uint32 `json:"sum"`
}

// KnownWords is the option that holds the WordList.
var KnownWords = NewOption("known words", WordList{})

// NewWordList takes the first word of each line of a text, so that a dictionary's other columns may follow.
func NewWordList(name, text string) (WordList, error) {
	var words []string
	for line := range strings.Lines(text) {
		for first := range strings.FieldsFuncSeq(line, func(r rune) bool { return unicode.IsSpace(r) || r == ',' }) {
			words = append(words, corpus.Clean(first))
			break
		}
	}
	if len(words) == 0 {
		return WordList{}, fmt.Errorf("%s has no words; give one on each line", name)
	}
	all := strings.Join(words, "\n")
	return WordList{name, all, crc32.ChecksumIEEE([]byte(all))}, nil
}

// learningStamp is equal whenever a saved lexicon serves a state.
func learningStamp(s State) string { return fmt.Sprint(Refits.Of(s), KnownWords.Of(s).Sum) }

func learnWords(r *Run, c *corpus.Corpus) (*lexicon.Lexicon, error) {
	return lexicon.Learn(r, c, strings.Fields(KnownWords.Of(r).Words))
}

// Splitter gives the words that phrases and clusters are built from, in known text or new.
func Splitter(r *Run) (corpus.Splitter, error) {
	switch Read(r, func(s State) WordSource { return WordSourceOf(s) }) {
	case UnicodeWords:
		return word.Unicode, nil
	case SeparatedWords:
		return chunk.SeparatorSplitter(AcceptedSeparators(r)), nil
	case ChunkWords:
		a, err := Analysis(r)
		if err != nil {
			return nil, err
		}
		return a.Splitter(threshold(r, a)), nil
	}
	words, err := Lexicon(r)
	if err != nil {
		return nil, err
	}
	return words.Words, nil
}

var partWords = Memo("reading words", func(r *Run) (*word.Index, error) { return indexOf(r, r.Part()) })

func indexOf(r *Run, c *corpus.Corpus) (*word.Index, error) {
	split, err := Splitter(r)
	if err != nil {
		return nil, err
	}
	return word.NewIndex(r, c, split)
}

// Lexicon is the words discovered in the whole corpus, obeying the pinned and forbidden ones.
var Lexicon = Memo("discovering words", func(r *Run) (*lexicon.Lexicon, error) {
	learnt, err := learntLexicon(r)
	if err != nil {
		return nil, err
	}
	return learnt.With(wordRules(r)), nil
})

// learntLexicon is a piece of the fitted model, so that text added later is cut as the fitted text was.
var learntLexicon = Memo("discovering words", func(r *Run) (*lexicon.Lexicon, error) {
	c := r.Corpus()
	learn := func() (*lexicon.Lexicon, error) { return learnWords(r, c) }
	slow, err := discoverable(r)
	if err != nil {
		return nil, err
	}
	if !slow {
		return learn()
	}
	return restoreOrFit(r, modelPiece[*lexicon.Lexicon]{
		name: "lexicon", stamp: learningStamp, fit: learn,
		restore: func(data []byte) (*lexicon.Lexicon, bool, error) {
			saved := new(lexicon.Lexicon)
			if saved.UnmarshalBinary(data) != nil {
				return nil, false, vector.ErrUnreadable
			}
			return saved, false, nil
		},
	})
})

func wordRules(r *Run) lexicon.Rules {
	marks := Marks(r, concept.WordMark)
	return lexicon.Rules{Pinned: marks.Confirmed, Forbidden: marks.Rejected,
		Readings: Marks(r, concept.ReadingMark).Confirmed}
}

// Segment puts single spaces between the words of each line, which need not be of the corpus.
// Further rules hold for this call alone, and win over the project's.
func Segment(r *Run, lines []string, further lexicon.Rules) ([]string, error) {
	words, err := Lexicon(r)
	if err != nil {
		return nil, err
	}
	words = words.With(wordRules(r).Under(further))
	return Job(r, "cutting words", func(ctx context.Context) ([]string, error) { return words.Segment(ctx, lines) })
}
