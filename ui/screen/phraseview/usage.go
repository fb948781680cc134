package phraseview

import (
	"slices"

	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
	"upwrite/ui/kit"
	"upwrite/ui/screen/concordance"
)

// usage is how a term is used: a sample of its places, and the longer phrases that it is part of.
type usage struct {
	term
	lines  []concordance.Line
	longer []*phrase.Phrase
}

func usageOf(r *pipeline.Run, t term) (usage, error) {
	const mostLines, mostLonger = 60, 6
	u := usage{term: t}
	sample := work.Evenly(t.Paragraphs, mostLines)
	hits, err := t.set.Hits(r, t.Phrase, sample)
	// One line for each paragraph sampled shows more of the corpus than all the places in a few.
	hits = slices.DeleteFunc(hits, func(hit query.Hit) bool {
		return t.set.Index.First(int(hit.Paragraph)) != int(hit.Paragraph)
	})
	if len(sample) == mostLines {
		hits = slices.CompactFunc(hits, func(a, b query.Hit) bool { return a.Paragraph == b.Paragraph })
	}
	u.lines = concordance.Lines(t.set.Index.Corpus, hits[:min(len(hits), mostLines)])
	for i := 0; i < len(t.set.Phrases) && len(u.longer) < mostLonger && len(t.Words) > 0; i++ {
		if p := &t.set.Phrases[i]; len(p.Words) > len(t.Words) && holds(p.Words, t.Words) {
			u.longer = append(u.longer, p)
		}
	}
	return u, err
}

func holds(words, part []int32) bool {
	for at := range len(words) - len(part) + 1 {
		if slices.Equal(words[at:at+len(part)], part) {
			return true
		}
	}
	return false
}

func (u usage) draw(c kit.Canvas) {
	c = c.Pane(u.Text, u.summary(), false).Inset(1, 0)
	if c.H >= 24 {
		c.Print(0, 0, kit.Muted, "From the first paragraph to the last")
		concordance.DrawPlot(c.Sub(0, 1, c.W, 3), u.strip[:])
		_, c = c.SplitY(5)
		if len(u.longer) > 0 {
			c.Rule(0, "Part of")
			for i, p := range u.longer {
				c.Sub(0, i+1, c.W-8, 1).Print(0, 0, kit.Plain, p.Text)
				c.PrintRight(i+1, kit.Muted, say.Number(p.Count))
			}
			_, c = c.SplitY(len(u.longer) + 2)
		}
		c.Rule(0, "In context")
		_, c = c.SplitY(1)
	}
	shown := min(c.H, len(u.lines))
	for y := range shown {
		concordance.DrawLine(c.Row(y), u.lines[y*len(u.lines)/shown])
	}
}
