package surprise

import (
	"cmp"
	"iter"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
)

// Departure is how far a passage is above the corpus's usual surprise, in standard deviations.
type Departure float32

// Odd reports whether a passage stands out. Even in ordinary prose, a few in a hundred do.
func (d Departure) Odd() bool { return d >= 2 }

// Share puts a departure on a scale from 0 to 1 that is the same for every document.
func (d Departure) Share() float64 {
	const lowest, highest = -0.5, 4
	return min(max((float64(d)-lowest)/(highest-lowest), 0), 1)
}

// Cell is a stretch of a document, told by its most surprising passage, so that one odd sentence
// shows in a long document.
type Cell struct {
	Departure
	Paragraph int32
	use       use
}

// passagesOf yields the passages of a document that are in scope, each with its score.
func (ps *Passages) passagesOf(scope *corpus.Scope, doc int) iter.Seq2[Cell, passage] {
	return func(yield func(Cell, passage) bool) {
		d := ps.Index.Corpus.Documents[doc]
		for p := d.Start; p < d.End; p++ {
			for _, u := range ps.usesIn(p) {
				scored := ps.distinct[u.passage]
				cell := Cell{Departure((ps.oddness(scored) - ps.Usual) / cmp.Or(ps.spread, 1)), int32(p), u}
				if scope.Has(p) && !yield(cell, scored) {
					return
				}
			}
		}
	}
}

// Strip is a document from its start to its end, in cells of equal length; none if it has no words.
// Its cost grows with the document.
func (ps *Passages) Strip(scope *corpus.Scope, doc, cells int) []Cell {
	total, read := 0, 0
	for _, scored := range ps.passagesOf(scope, doc) {
		total += int(scored.characters)
	}
	strip := make([]Cell, 0, cells)
	for cell, scored := range ps.passagesOf(scope, doc) {
		first := read * cells / total
		read += int(scored.characters)
		for at := first; at < min(cells, max(first+1, read*cells/total)); at++ {
			if at == len(strip) {
				strip = append(strip, cell)
			} else if cell.Departure > strip[at].Departure {
				strip[at] = cell
			}
		}
	}
	return strip
}

// Locate finds the passages of some cells in their paragraphs.
func (ps *Passages) Locate(cells []Cell) []query.Hit {
	found := make([]Passage, len(cells))
	for i, cell := range cells {
		found[i] = Passage{Hit: query.Hit{Paragraph: cell.Paragraph}, use: cell.use}
	}
	ps.locate(found)
	hits := make([]query.Hit, len(found))
	for i, p := range found {
		hits[i] = p.Hit
	}
	return hits
}

// SummaryCells is the length of a Summary's strip.
const SummaryCells = 32

// Summary is a document's surprise.
type Summary struct {
	Document int
	Bits     float64 // for each character
	Odd      int     // passages
	Oddest   Cell
	Levels   []Departure
}

// Documents lists the documents in scope that have words, least predictable first.
func (ps *Passages) Documents(scope *corpus.Scope) (summaries []Summary) {
	ranks := make([]float64, len(ps.Index.Corpus.Documents))
	for doc := range ranks {
		s, characters := Summary{Document: doc}, 0.0
		for cell, scored := range ps.passagesOf(scope, doc) {
			if characters == 0 || cell.Departure > s.Oddest.Departure {
				s.Oddest = cell
			}
			if cell.Odd() {
				s.Odd++
			}
			s.Bits += float64(scored.bits)
			characters += float64(scored.characters)
		}
		if characters == 0 {
			continue
		}
		ranks[doc] = ps.steady(s.Bits, characters)
		s.Bits /= characters
		s.Levels = make([]Departure, SummaryCells)
		for i, cell := range ps.Strip(scope, doc, SummaryCells) {
			s.Levels[i] = cell.Departure
		}
		summaries = append(summaries, s)
	}
	slices.SortStableFunc(summaries, func(a, b Summary) int {
		return cmp.Compare(ranks[b.Document], ranks[a.Document])
	})
	return summaries
}
