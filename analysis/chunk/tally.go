package chunk

import (
	"context"
	"sort"
	"sync/atomic"

	"upwrite/analysis/work"
)

// Tally is the chunks and separators of a text at one threshold.
type Tally struct {
	Threshold Level
	Chunks    []Count // commonest first, then in reading order
	Total     int     // of their counts
	// Separators come before Anomalies in rank: together they are every symbol that stands before a cut.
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
			text := t.Paragraphs[p]
			if wanted(p) {
				eachChunk(a.levelsOf(p), a.bar(threshold), func(start, end int) { chunks.add(text, start, end, 1) })
			}
			if unreported += len(text); unreported > batchBytes {
				work.Report(ctx, float64(done.Add(int64(unreported)))/float64(t.Bytes()))
				unreported = 0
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

// Occurrences calls do with each place where a chunk is cut, in reading order.
func (a *Analysis) Occurrences(ctx context.Context, threshold Level, matches func(chunk string) bool, do func(paragraph, start, end int)) error {
	for p, text := range a.Text.Paragraphs {
		if err := ctx.Err(); err != nil {
			return err
		}
		eachChunk(a.levelsOf(p), a.bar(threshold), func(start, end int) {
			if matches(text[start:end]) {
				do(p, start, end)
			}
		})
	}
	return nil
}
