package lexicon

import (
	"context"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Segment returns each line with single spaces between the pieces that Cut finds in it.
func (l *Lexicon) Segment(ctx context.Context, lines []string) ([]string, error) {
	spaced := make([]string, len(lines))
	err := work.Each(ctx, len(lines), 32, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			var out strings.Builder
			out.Grow(len(lines[i]) * 5 / 4)
			l.split(lines[i], true, func(span corpus.Span) {
				if out.Len() > 0 {
					out.WriteByte(' ')
				}
				out.WriteString(span.Of(lines[i]))
			})
			spaced[i] = out.String()
		}
	})
	return spaced, err
}
