package chunk

import (
	"context"
	"sort"
	"sync/atomic"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Tally is the chunks and separators of a text at one threshold.
type Tally struct {
	Threshold Level
	Chunks    []Count // commonest first, then in reading order
	Total     int     // of their counts
	// Each is commonest first. Together they are every symbol that stands before a cut.
	Separators, Anomalies []Separator
}

// Common returns the chunks that are cut at least a number of times.
func (t *Tally) Common(least int) []Count {
	return t.Chunks[:sort.Search(len(t.Chunks), func(i int) bool { return t.Chunks[i].Count < least })]
}

// Tally counts the chunks of the paragraphs that are wanted.
func (a *Analysis) Tally(ctx context.Context, threshold Level, wanted func(paragraph int) bool) (*Tally, error) {
	// Each worker counts one stretch of the text. Merged in order, they rank ties alike however many there are.
	t, parts := a.Text, make([]counter, work.Workers())
	var done atomic.Int64
	err := work.Each(work.WithProgress(ctx, func(float64) {}), len(parts), 1, func(_, part, _ int) {
		first := sort.SearchInts(t.starts, t.Bytes()*part/len(parts))
		last := sort.SearchInts(t.starts, t.Bytes()*(part+1)/len(parts))
		var chunks counter
		unreported := 0
		for p := first; p < last && ctx.Err() == nil; p++ {
			if !wanted(p) {
				continue
			}
			text := t.Paragraphs[p]
			for start, end := range chunksAbove(a.levelsOf(p), a.bar(threshold)) {
				chunks.add(text, start, end, 1)
				unreported += end - start
				if unreported > batchBytes {
					work.Report(ctx, float64(done.Add(int64(unreported)))/float64(t.Bytes()))
					unreported = 0
					if ctx.Err() != nil {
						return
					}
				}
			}
		}
		parts[part] = chunks
	})
	if err != nil {
		return nil, err
	}
	all := &parts[0]
	for _, part := range parts[1:] {
		for number, count := range part.counts() {
			all.add(part.texts[number], 0, len(part.texts[number]), count)
		}
	}
	tally := &Tally{Threshold: threshold, Chunks: all.ranked()}
	for _, chunk := range tally.Chunks {
		tally.Total += chunk.Count
	}
	tally.Separators, tally.Anomalies = findSeparators(tally.Chunks, t.Paragraphs, wanted)
	return tally, ctx.Err()
}

// Places appends the spans of a paragraph that are cut as a chunk. Written is the paragraph before any
// stripping, and the spans are in that.
func (a *Analysis) Places(spans []corpus.Span, paragraph int, written string, threshold Level,
	chunk string) []corpus.Span {
	known, text := len(spans), a.Text.Paragraphs[paragraph]
	for start, end := range chunksAbove(a.levelsOf(paragraph), a.bar(threshold)) {
		if text[start:end] == chunk {
			spans = append(spans, corpus.Span{Start: int32(start), End: int32(end)})
		}
	}
	if a.Text.Stripped {
		unstripAll(written, spans[known:])
	}
	return spans
}
