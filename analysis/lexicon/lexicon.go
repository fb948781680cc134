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
	// spaceless is set when scripts that normally have spaces, such as Latin, lack them here.
	spaceless bool
}

// Learn discovers the words of a corpus. It returns at once for a corpus that has no unspaced text.
func Learn(ctx context.Context, c *corpus.Corpus, rules Rules) (*Lexicon, error) {
	spacing := survey(c)
	model, err := train(ctx, takeSample(c, spacing))
	if err != nil {
		return nil, err
	}
	// Loading what would be saved sheds the words that were tried and dropped.
	if model, err = model.save().load(); err != nil {
		return nil, err
	}
	return (&Lexicon{model: model, spaceless: spacing.spaceless()}).With(rules), nil
}

// With returns the same words under other rules. It takes no time, as nothing is learnt again.
func (l *Lexicon) With(rules Rules) *Lexicon {
	ruled := *l
	ruled.pinned, ruled.forbidden = newWordList(without(rules.Pinned, rules.Forbidden)), newWordList(rules.Forbidden)
	return &ruled
}

// Discoverable reports whether enough of a corpus lacks spaces for learning to take any time.
// It reads a bounded part of the corpus.
func Discoverable(c *corpus.Corpus) bool {
	spacing := survey(c)
	return spacing.unspaced() || spacing.spaceless()
}
