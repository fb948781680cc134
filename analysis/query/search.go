package query

import (
	"bytes"
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Hit is a place in a corpus.
type Hit struct {
	Paragraph int32
	corpus.Span
}

// Context returns a hit's text and up to some bytes of its paragraph on each side.
func (h Hit) Context(c *corpus.Corpus, reach int) (left, match, right string) {
	text := c.Paragraphs[h.Paragraph].Text
	wide := h.Widened(text, reach)
	return text[wide.Start:h.Start], h.Of(text), text[h.End:wide.End]
}

const paragraphsPerBatch = 512

// Search finds a query in reading order, in the paragraphs in scope. It needs no index: words are
// cut only where the text holds the query's longest piece.
func Search(ctx context.Context, c *corpus.Corpus, scope *corpus.Scope, q *Query) ([]Hit, error) {
	batches := make([][]Hit, len(c.Paragraphs)/paragraphsPerBatch+1)
	readers := make([]reader, work.Workers())
	err := work.Each(ctx, len(c.Paragraphs), paragraphsPerBatch, func(worker, lo, hi int) {
		r := &readers[worker]
		var matches []Match
		var hits []Hit
		for p := lo; p < hi; p++ {
			if !scope.Has(p) {
				continue
			}
			r.open(c.Paragraphs[p].Text, q.split)
			matches = q.appendMatches(matches[:0], r, len(r.text))
			for _, m := range matches {
				hits = append(hits, Hit{int32(p), m.Span})
			}
		}
		batches[lo/paragraphsPerBatch] = hits
	})
	return slices.Concat(batches...), err
}

// Holders lists, for each query, those of the index's Distinct paragraphs that match it, ascending.
// One pass serves them all, and a query of words is tried only where its rarest-looking word stands.
func Holders(ctx context.Context, x *word.Index, queries []*Query) ([][]int32, error) {
	folded := make([]string, len(x.Vocabulary))
	for id, spelling := range x.Vocabulary {
		folded[id] = Fold(spelling)
	}
	byWord, everywhere := anchor(folded, queries)
	type holder struct{ query, paragraph int32 }
	batches := make([][]holder, len(x.Distinct)/paragraphsPerBatch+1)
	readers := make([]reader, work.Workers())
	err := work.Each(ctx, len(x.Distinct), paragraphsPerBatch, func(worker, lo, hi int) {
		r := &readers[worker]
		var tried []int32
		for _, p := range x.Distinct[lo:hi] {
			tried = append(tried[:0], everywhere...)
			for _, id := range x.Words(int(p)) {
				tried = append(tried, byWord[id]...)
			}
			if len(tried) == 0 {
				continue
			}
			slices.Sort(tried)
			r.openIndexed(x, folded, int(p))
			for _, i := range slices.Compact(tried) {
				if queries[i].holds(r) {
					batches[lo/paragraphsPerBatch] = append(batches[lo/paragraphsPerBatch], holder{i, p})
				}
			}
		}
	})
	holders := make([][]int32, len(queries))
	for _, batch := range batches {
		for _, h := range batch {
			holders[h.query] = append(holders[h.query], h.paragraph)
		}
	}
	return holders, err
}

// anchor lists the queries to try where each word stands, and those that no word announces.
func anchor(vocabulary []string, queries []*Query) (byWord [][]int32, everywhere []int32) {
	byWord = make([][]int32, len(vocabulary))
	plain := map[string][]int32{}
	for i, q := range queries {
		if q.anchors == nil || q.literal != nil || q.folding != anySpelling {
			everywhere = append(everywhere, int32(i))
			continue
		}
		for _, p := range q.anchors {
			if !p.wild && !p.unspaced {
				plain[p.text] = append(plain[p.text], int32(i))
				continue
			}
			for id, spelling := range vocabulary {
				if p.mayTouch(spelling) {
					byWord[id] = append(byWord[id], int32(i))
				}
			}
		}
	}
	for id, spelling := range vocabulary {
		byWord[id] = append(byWord[id], plain[spelling]...)
		if bare := bare(spelling); bare != spelling {
			byWord[id] = append(byWord[id], plain[bare]...)
		}
	}
	return byWord, everywhere
}

// anchorsOf picks patterns of which every match has one, or none if it cannot. Long words are the rare ones.
func anchorsOf(sequences []sequence) (anchors []pattern) {
	for _, s := range sequences {
		var best []pattern
		bestLength := 0
		for _, step := range s {
			if step.kind != wordStep {
				continue
			}
			shortest := slices.MinFunc(step.patterns, func(a, b pattern) int { return len(a.longest) - len(b.longest) })
			if len(shortest.longest) > bestLength {
				best, bestLength = step.patterns, len(shortest.longest)
			}
		}
		if best == nil {
			return nil
		}
		anchors = append(anchors, best...)
	}
	return anchors
}

// mayHold looks for the anchors in a text whose words are not yet cut.
func (q *Query) mayHold(r *reader) bool {
	if q.anchors == nil || r.hasWords {
		return true
	}
	folded := r.folded(q.folding)
	return slices.ContainsFunc(q.anchors, func(p pattern) bool { return bytes.Contains(folded, p.clue) })
}
