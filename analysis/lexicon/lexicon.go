// Package lexicon discovers the words of text that is written without spaces, from the text alone.
//
// Text is first divided where Unicode says that a word must end: at spaces, punctuation, digits
// and changes of script. What is left are runs of symbols (grapheme clusters). Learn finds the
// words of a bounded sample of those runs, and the Lexicon that it returns cuts any text into them.
// docs/words.md explains the method.
package lexicon

import (
	"context"

	"upwrite/analysis/corpus"
)

// Lexicon is the words discovered in a corpus. It is immutable and safe for concurrent use.
type Lexicon struct {
	model             *model
	pinned, forbidden wordList
	readings          readings
	writing           writing
	learnt            source
}

// Learn discovers the words of a corpus, guided by any that are known. It returns at once for a
// corpus that has no unspaced text.
func Learn(ctx context.Context, c *corpus.Corpus, known []string) (*Lexicon, error) {
	w, letters := survey(c)
	s := takeSample(c, w, letters)
	model, err := train(ctx, s, known)
	if err != nil {
		return nil, err
	}
	// Loading what would be saved sheds the words that were tried and dropped.
	model, err = model.save().load()
	if err != nil {
		return nil, err
	}
	learnt := source{Symbols: len(s.symbols), Bare: letters.spaces == 0}
	return &Lexicon{model: model, writing: w, learnt: learnt}, nil
}

// With returns the same words under other rules. It takes no time, as nothing is learnt again.
func (l *Lexicon) With(rules Rules) *Lexicon {
	ruled := *l
	ruled.pinned, ruled.forbidden = newWordList(without(rules.Pinned, rules.Forbidden)), newWordList(rules.Forbidden)
	ruled.readings = newReadings(rules.Readings)
	return &ruled
}

// Discoverable reports whether enough of a corpus lacks spaces for learning to take any time.
// It reads a bounded part of the corpus.
func Discoverable(c *corpus.Corpus) bool {
	w, letters := survey(c)
	return letters.unspaced() || w.Spaceless
}

// MostlyUnspaced reports whether most of a corpus's words have to be discovered. It reads as much as Discoverable.
func MostlyUnspaced(c *corpus.Corpus) bool {
	w, letters := survey(c)
	return w.Spaceless || !w.Segmented && letters.bulk > letters.spacedLetters
}
