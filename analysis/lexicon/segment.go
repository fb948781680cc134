package lexicon

import (
	"context"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Segment returns each line with single spaces between the pieces that Cut finds in it.
func (l *Lexicon) Segment(ctx context.Context, lines []string) ([]string, error) {
	spaced := make([]string, len(lines))
	err := work.Each(ctx, len(lines), 32, func(_, lo, hi int) {
		var (
			spans []corpus.Span
			out   []byte
		)
		for i := lo; i < hi; i++ {
			spans, out = l.Cut(spans[:0], lines[i]), out[:0]
			for _, span := range spans {
				out = append(append(out, span.Of(lines[i])...), ' ')
			}
			spaced[i] = string(out[:max(0, len(out)-1)])
		}
	})
	return spaced, err
}
