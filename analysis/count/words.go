// Package count gives the plain counts of corpus linguistics: word lists and n-grams, the
// collocates and dispersion of a query, and the keywords of a scope.
//
// Every copy of a repeated paragraph is counted, and nothing crosses the end of a paragraph.
package count

import (
	"context"
	"sort"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Words is a corpus's words, each with its usual spelling.
type Words struct {
	*word.Index
	Spellings []string // by id
}

// NewWords lets ever fewer of each word's uses vote on its spelling. The first word of a sentence
// has no vote, since its capital says nothing.
func NewWords(ctx context.Context, x *word.Index) (*Words, error) {
	w := &Words{Index: x, Spellings: make([]string, len(x.Vocabulary))}
	type poll struct{ votes, skipped, lead int32 }
	polls := make([]poll, len(x.Vocabulary))
	var spans []corpus.Span
	for _, p := range x.Distinct {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		text := x.Corpus.Paragraphs[p].Text
		start, _ := x.Range(int(p))
		spans = spans[:0]
		for i, id := range x.Words(int(p)) {
			opens := x.Gaps[int(start)+i] >= word.Stop
			poll := &polls[id]
			poll.skipped++
			if poll.skipped <= poll.votes*poll.votes/8 || opens && w.Spellings[id] != "" {
				continue
			}
			if len(spans) == 0 {
				spans = x.Split(spans, text)
			}
			// Boyer and Moore's majority vote.
			switch spelling := spans[i].Of(text); {
			case opens:
				w.Spellings[id] = spelling
				continue
			case poll.lead == 0:
				w.Spellings[id], poll.lead = spelling, 1
			case spelling == w.Spellings[id]:
				poll.lead++
			default:
				poll.lead--
			}
			poll.votes, poll.skipped = poll.votes+1, 0
		}
	}
	return w, nil
}

// Join writes some words with spaces between, except in a script that has none.
func (w *Words) Join(ids []int32) string {
	if len(ids) == 1 {
		return w.Spellings[ids[0]]
	}
	var text strings.Builder
	for i, id := range ids {
		before, _ := utf8.DecodeLastRuneInString(text.String())
		after, _ := utf8.DecodeRuneInString(w.Spellings[id])
		if i > 0 && (!corpus.Unspaced(before) || !corpus.Unspaced(after)) {
			text.WriteByte(' ')
		}
		text.WriteString(w.Spellings[id])
	}
	return text.String()
}

// ParagraphAt finds the first paragraph that has a place of the index's IDs, and the place within it.
func (w *Words) ParagraphAt(at int32) (paragraph, within int) {
	paragraph = int(w.Distinct[sort.Search(len(w.Distinct), func(i int) bool {
		_, end := w.Range(int(w.Distinct[i]))
		return end > at
	})])
	start, _ := w.Range(paragraph)
	return paragraph, int(at - start)
}

// paragraphsIn lists the paragraphs in scope, and counts their words.
func (w *Words) paragraphsIn(scope *corpus.Scope) (paragraphs []int32, words int) {
	for p := range w.Corpus.Paragraphs {
		if scope.Has(p) {
			paragraphs = append(paragraphs, int32(p))
			words += len(w.Words(p))
		}
	}
	return paragraphs, words
}
