package lexicon

import (
	"context"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// stretchBytes is about the most of one line that is cut at a time, so that an endless line uses
// every core and can be cancelled.
const stretchBytes = 256 << 10

// stretch is a part of a line that starts and ends between words.
type stretch struct {
	text    string
	spacing spacing // of the whole line
}

// Segment returns each line with single spaces between the pieces that Cut finds in it.
func (l *Lexicon) Segment(ctx context.Context, lines []string) ([]string, error) {
	stretches, starts := make([]stretch, 0, len(lines)), make([]int, len(lines)+1)
	batch := 32
	for i, line := range lines {
		spacing := l.writing.spacingOf(line)
		for len(line) > 2*stretchBytes {
			seam := l.seam(line, spacing)
			stretches, line, batch = append(stretches, stretch{line[:seam], spacing}), line[seam:], 1
		}
		stretches = append(stretches, stretch{line, spacing})
		starts[i+1] = len(stretches)
	}
	cut := make([]string, len(stretches))
	err := work.Each(ctx, len(stretches), batch, func(_, lo, hi int) {
		for i, s := range stretches[lo:hi] {
			var out strings.Builder
			out.Grow(len(s.text) * 5 / 4)
			l.split(s.text, true, s.spacing, func(span corpus.Span) {
				if out.Len() > 0 {
					out.WriteByte(' ')
				}
				out.WriteString(span.Of(s.text))
			})
			cut[lo+i] = out.String()
		}
	})
	for i := range lines {
		cut[i] = strings.Trim(strings.Join(cut[starts[i]:starts[i+1]], " "), " ")
	}
	return cut[:len(lines)], err
}

// seam finds the start of a word about a stretch into a line, by cutting the text around there.
// If no word starts near, it is the line's end.
func (l *Lexicon) seam(line string, spacing spacing) int {
	const margin = 1 << 10
	from, seam := stretchBytes-margin, len(line)
	for from > 0 && !utf8.RuneStart(line[from]) {
		from--
	}
	l.split(line[from:stretchBytes+2*margin], true, spacing, func(span corpus.Span) {
		if start := from + int(span.Start); start >= stretchBytes && start < stretchBytes+margin {
			seam = min(seam, start)
		}
	})
	return seam
}
