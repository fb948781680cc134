package phrase

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Hit is a place in a corpus.
type Hit struct {
	Paragraph int32
	corpus.Span
}

// Search finds any string in reading order, whatever its letter case, also inside words unless
// whole is set. Hits do not overlap.
func Search(ctx context.Context, c *corpus.Corpus, text string, whole bool) ([]Hit, error) {
	const batch = 512
	sought := []byte(word.Fold(corpus.Clean(text)))
	if len(sought) == 0 {
		return nil, nil
	}
	batches, buffers := make([][]Hit, (len(c.Paragraphs)+batch-1)/batch), make([][]byte, work.Workers())
	err := work.Each(ctx, len(c.Paragraphs), batch, func(worker, lo, hi int) {
		for p := lo; p < hi; p++ {
			text := c.Paragraphs[p].Text
			buffers[worker] = appendFolded(buffers[worker][:0], text)
			folded, original := buffers[worker], unfolder{text: text}
			for from := 0; ; {
				at := bytes.Index(folded[from:], sought)
				if at < 0 {
					break
				}
				from += at + len(sought)
				span := corpus.Span{Start: original.offset(from - len(sought)), End: original.offset(from)}
				if !whole || !insideWord(text, span.Start) && !insideWord(text, span.End) {
					batches[lo/batch] = append(batches[lo/batch], Hit{int32(p), span})
				}
			}
		}
	})
	return slices.Concat(batches...), err
}

func appendFolded(folded []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z':
			folded = append(folded, byte(r+'a'-'A'))
		case r < utf8.RuneSelf:
			folded = append(folded, byte(r))
		default:
			folded = utf8.AppendRune(folded, word.FoldRune(r))
		}
	}
	return folded
}

// unfolder turns ascending offsets in a folded text into offsets in the text, whose characters may differ in size.
type unfolder struct {
	text       string
	at, folded int
}

func (u *unfolder) offset(folded int) int32 {
	for u.folded < folded {
		r, size := utf8.DecodeRuneInString(u.text[u.at:])
		u.at, u.folded = u.at+size, u.folded+utf8.RuneLen(word.FoldRune(r))
	}
	return int32(u.at)
}

func insideWord(text string, at int32) bool {
	joins := func(r rune, _ int) bool {
		return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && !corpus.Unspaced(r)
	}
	return joins(utf8.DecodeLastRuneInString(text[:at])) && joins(utf8.DecodeRuneInString(text[at:]))
}

// Hits returns where a phrase stands in some of its Paragraphs, and in their repeats, in reading order.
func (s *Set) Hits(ctx context.Context, p *Phrase, paragraphs []int32) (hits []Hit, err error) {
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
				for _, repeat := range s.Index.Copies(int(paragraph)) {
					hits = append(hits, Hit{repeat, corpus.Span{Start: spans[at].Start, End: spans[end-1].End}})
				}
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int { return cmp.Compare(a.Paragraph, b.Paragraph) })
	return hits, nil
}

// Context returns a hit's text and up to some bytes of its paragraph on each side.
func (h Hit) Context(c *corpus.Corpus, reach int) (left, match, right string) {
	text := c.Paragraphs[h.Paragraph].Text
	from, to := max(0, int(h.Start)-reach), min(len(text), int(h.End)+reach)
	for from < int(h.Start) && !utf8.RuneStart(text[from]) {
		from++
	}
	for to > int(h.End) && to < len(text) && !utf8.RuneStart(text[to]) {
		to--
	}
	return text[from:h.Start], h.Of(text), text[h.End:to]
}

// Order is a way to sort a concordance.
type Order string

// The orders. Left compares the word before each hit, then the one before that, and so on.
const (
	ByPlace Order = "place"
	ByLeft  Order = "left"
	ByRight Order = "right"
)

// Sorted returns hits in an order. Those with the same context stay as they were.
func Sorted(ctx context.Context, c *corpus.Corpus, hits []Hit, order Order) ([]Hit, error) {
	if order == ByPlace {
		return hits, nil
	}
	const reach = 48
	type keyed struct {
		key   string
		place int
	}
	keys := make([]keyed, len(hits))
	err := work.Each(ctx, len(hits), 4096, func(_, lo, hi int) {
		var spans []corpus.Span
		var words []string
		for i := lo; i < hi; i++ {
			left, _, side := hits[i].Context(c, reach)
			if order == ByLeft {
				side = left
			}
			spans, words = word.Unicode(spans[:0], side), words[:0]
			for _, span := range spans {
				words = append(words, span.Of(side))
			}
			if order == ByLeft {
				slices.Reverse(words)
			}
			keys[i] = keyed{word.Fold(strings.Join(words, " ")), i}
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(keys, func(a, b keyed) int { return cmp.Or(strings.Compare(a.key, b.key), a.place-b.place) })
	sorted := make([]Hit, len(hits))
	for i, k := range keys {
		sorted[i] = hits[k.place]
	}
	return sorted, nil
}
