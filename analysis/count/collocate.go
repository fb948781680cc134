package count

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
)

// Window is how many words to each side of a hit count as near it.
type Window struct{ Left, Right int }

// DefaultWindow is the usual span in the literature, and AntConc's.
var DefaultWindow = Window{5, 5}

// CollocateOptions says how collocates are found.
type CollocateOptions struct {
	Window
	Measure Measure
	Least   int // the fewest times that a word must be near; 0 is three, or fewer for a rare query
}

// Collocate is a word that stands near a query more often than chance would have it.
type Collocate struct {
	ID          int32
	Word        string
	Left, Right int // uses on each side; one between two hits is counted once
	Documents   int // in which it is near
	Frequency   int // all its uses in scope
	Expected    float64
	Score       float64
	Measure     Measure
}

// Count is the number of its uses near the query.
func (c Collocate) Count() int { return c.Left + c.Right }

// Collocates ranks the words near some hits, which are in scope and in reading order. A word of a
// hit is never a collocate, and overlapping windows count a word once: Evert's surface co-occurrence.
func (w *Words) Collocates(
	ctx context.Context, scope *corpus.Scope, hits []query.Hit, options CollocateOptions,
) ([]Collocate, error) {
	type tally struct {
		left, right, inHits int32
		word.Holders
	}
	tallies := make([]tally, len(w.Vocabulary))
	near, inHits := 0, 0
	err := w.eachParagraph(ctx, hits, func(hits []query.Hit, runs []run) {
		p := hits[0].Paragraph
		ids, done := w.Words(int(p)), 0
		for i, r := range runs {
			end := min(len(ids), r.end+options.Right)
			if i+1 < len(runs) {
				end = min(end, runs[i+1].start)
			}
			for at := max(done, r.start-options.Left); at < end; at++ {
				t := &tallies[ids[at]]
				switch {
				case at < r.start:
					t.left++
				case at >= r.end:
					t.right++
				default:
					t.inHits++
					inHits++
					continue
				}
				t.Meet(p, w.Corpus.Paragraphs[p].Doc)
				near++
			}
			done = max(done, end)
		}
	})
	paragraphs, _ := w.paragraphsIn(scope)
	usage := w.Usage(paragraphs)
	var collocates []Collocate
	for id, t := range tallies {
		together, frequency := int(t.left+t.right), int(usage.Counts[id])
		elsewhere := frequency - together - int(t.inHits)
		c := contingency{float64(together), float64(elsewhere), float64(near), float64(usage.Total - near - inHits)}
		if together >= cmp.Or(options.Least, min(3, 1+len(hits)/10)) && c.inside > c.expected() {
			collocates = append(collocates, Collocate{
				ID: int32(id), Word: w.Spellings[id], Left: int(t.left), Right: int(t.right),
				Documents: int(t.Documents),
				Frequency: frequency, Expected: c.expected(), Score: options.Measure.of(c, len(hits)),
				Measure: options.Measure,
			})
		}
	}
	slices.SortStableFunc(collocates, func(a, b Collocate) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.Count()-a.Count())
	})
	return collocates, err
}

// Near keeps the hits that have a word in their window.
func (w *Words) Near(ctx context.Context, hits []query.Hit, id int32, window Window) (near []query.Hit, err error) {
	err = w.eachParagraph(ctx, hits, func(hits []query.Hit, runs []run) {
		ids := w.Words(int(hits[0].Paragraph))
		for i, r := range runs {
			left, right := ids[max(0, r.start-window.Left):r.start], ids[r.end:min(len(ids), r.end+window.Right)]
			if slices.Contains(left, id) || slices.Contains(right, id) {
				near = append(near, hits[i])
			}
		}
	})
	return near, err
}

// run is the words that a hit touches.
type run struct{ start, end int }

func (w *Words) eachParagraph(ctx context.Context, hits []query.Hit, do func([]query.Hit, []run)) error {
	var spans []corpus.Span
	var runs []run
	for len(hits) > 0 && ctx.Err() == nil {
		p := hits[0].Paragraph
		spans, runs = w.Split(spans[:0], w.Corpus.Paragraphs[p].Text), runs[:0]
		var r run
		for _, hit := range hits {
			if hit.Paragraph != p {
				break
			}
			for r.start < len(spans) && spans[r.start].End <= hit.Start {
				r.start++
			}
			r.end = r.start
			for r.end < len(spans) && spans[r.end].Start < hit.End {
				r.end++
			}
			runs = append(runs, r)
		}
		do(hits[:len(runs)], runs)
		hits = hits[len(runs):]
	}
	return ctx.Err()
}
