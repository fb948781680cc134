package surprise

import (
	"cmp"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
)

// Strip is a document from its start to its end, in cells of equal length.
type Strip struct {
	Document int
	Bits     float64 // for each character
	Cells    []Cell
}

// Cell is a stretch of a document, told by its most surprising passage, so that one odd sentence
// shows in a long document.
type Cell struct {
	// Departure is how far that passage is above the corpus's usual surprise, in standard deviations.
	Departure float32
	Paragraph int32
	use       use
}

// Marked is the Departure above which a passage stands out: about one in forty does.
const Marked = 2

// Level puts the departure on a scale from 0 to 1 that is the same for every document.
func (c Cell) Level() float64 { return min(max((float64(c.Departure)+1)/(Marked+2), 0), 1) }

// Strip reads a document's paragraphs in scope. Its cost grows with the document.
func (ps *Passages) Strip(scope *corpus.Scope, doc, cells int) Strip {
	d, strip := ps.Index.Corpus.Documents[doc], Strip{Document: doc}
	each := func(do func(p int, u use, scored passage)) {
		for p := d.Start; p < d.End; p++ {
			for _, u := range ps.usesIn(p) {
				if scope.Has(p) {
					do(p, u, ps.distinct[u.passage])
				}
			}
		}
	}
	total, read := 0, 0
	each(func(_ int, _ use, scored passage) {
		total += int(scored.characters)
		strip.Bits += float64(scored.bits)
	})
	strip.Bits /= float64(max(total, 1))
	each(func(p int, u use, scored passage) {
		rate := ps.steady(float64(scored.bits), float64(scored.characters))
		cell := Cell{float32((rate - ps.Usual) / cmp.Or(ps.spread, 1)), int32(p), u}
		first := read * cells / total
		read += int(scored.characters)
		for at := first; at < min(cells, max(first+1, read*cells/total)); at++ {
			if at == len(strip.Cells) {
				strip.Cells = append(strip.Cells, cell)
			} else if cell.Departure > strip.Cells[at].Departure {
				strip.Cells[at] = cell
			}
		}
	})
	return strip
}

// Place finds a cell's passage in its paragraph.
func (ps *Passages) Place(cell Cell) query.Hit {
	found := []Passage{{Hit: query.Hit{Paragraph: cell.Paragraph}, use: cell.use}}
	ps.locate(found)
	return found[0].Hit
}

// Documents lists the documents in scope that have words, least predictable first, without cells.
func (ps *Passages) Documents(scope *corpus.Scope) (strips []Strip) {
	for doc := range ps.Index.Corpus.Documents {
		if strip := ps.Strip(scope, doc, 0); strip.Bits > 0 {
			strips = append(strips, strip)
		}
	}
	slices.SortStableFunc(strips, func(a, b Strip) int { return cmp.Compare(b.Bits, a.Bits) })
	return strips
}
