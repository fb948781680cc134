package count

import (
	"sort"

	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/query"
)

// PlotCells is the number of equal stretches of text in a Part's Plot.
const PlotCells = 48

// Dispersion is how a query's hits are spread over documents, or over other groups.
type Dispersion struct {
	*group.Partition
	Parts []Part // one for each group, in its order
	Range int    // the parts with a hit
	// DP is Gries's deviation of proportions (2008): the share of the hits that would have to move for
	// every part to have the same rate. It is 0 for an even spread, and near 1 for hits in one corner.
	DP float64
}

// Part is a group's hits.
type Part struct {
	Group group.Group
	Hits  []query.Hit
	Words int
	Plot  *[PlotCells]int32 // hits from its start to its end; nil if it has none
}

// PerMillion is the part's hits for each million words.
func (p Part) PerMillion() float64 { return perMillion(len(p.Hits), p.Words) }

// Dispersion shares out some hits, which are in scope and in reading order.
func (w *Words) Dispersion(scope *corpus.Scope, partition *group.Partition, hits []query.Hit) *Dispersion {
	d := &Dispersion{Partition: partition, Parts: make([]Part, len(partition.Groups))}
	allHits, allWords := 0, 0
	for i, g := range partition.Groups {
		d.Parts[i] = w.partOf(scope, partition, g, hits)
		d.Range += min(len(d.Parts[i].Hits), 1)
		allHits += len(d.Parts[i].Hits)
		allWords += d.Parts[i].Words
	}
	for _, part := range d.Parts {
		if len(part.Hits) > 0 {
			d.DP += max(0, float64(len(part.Hits))/float64(allHits)-float64(part.Words)/float64(max(allWords, 1)))
		}
	}
	return d
}

func (w *Words) partOf(scope *corpus.Scope, partition *group.Partition, g group.Group, hits []query.Hit) Part {
	part := Part{Group: g}
	var offsets []int // of its hits, were its paragraphs laid end to end
	bytes := 0
	for _, member := range g.Members {
		start, end := int(member), int(member)+1
		if !partition.ByParagraph {
			start, end = w.Corpus.Documents[member].Start, w.Corpus.Documents[member].End
		}
		hits = hits[sort.Search(len(hits), func(i int) bool { return int(hits[i].Paragraph) >= start }):]
		for p := start; p < end; p++ {
			if !scope.Has(p) {
				continue
			}
			for ; len(hits) > 0 && int(hits[0].Paragraph) == p; hits = hits[1:] {
				part.Hits = append(part.Hits, hits[0])
				offsets = append(offsets, bytes+int(hits[0].Start))
			}
			part.Words += len(w.Words(p))
			bytes += len(w.Corpus.Paragraphs[p].Text)
		}
	}
	if offsets != nil {
		part.Plot = new([PlotCells]int32)
	}
	for _, offset := range offsets {
		part.Plot[offset*PlotCells/bytes]++
	}
	return part
}
