package phrase

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
)

// Hits returns where a phrase stands in some of its Paragraphs, and in their repeats, in reading order.
func (s *Set) Hits(ctx context.Context, p *Phrase, paragraphs []int32) (hits []query.Hit, err error) {
	for _, paragraph := range paragraphs {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		words, spans := s.Index.Words(int(paragraph)), s.Index.Spans(int(paragraph))
		start, _ := s.Index.Range(int(paragraph))
		for at := range len(words) - len(p.Words) + 1 {
			end := at + len(p.Words)
			// A phrase that was found keeps to its sentence; one that the expert gave need not.
			gaps := s.Index.Gaps[int(start)+at+1 : int(start)+end]
			if slices.Equal(words[at:end], p.Words) && (p.given || !slices.Contains(gaps, word.Stop)) {
				span := corpus.Span{Start: spans[at].Start, End: spans[end-1].End}
				for _, repeat := range s.Index.Copies(int(paragraph)) {
					hits = append(hits, query.Hit{Paragraph: repeat, Span: span})
				}
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b query.Hit) int { return cmp.Compare(a.Paragraph, b.Paragraph) })
	return hits, nil
}
