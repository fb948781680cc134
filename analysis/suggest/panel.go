package suggest

import (
	"context"

	"upwrite/analysis/work"
)

// panel is several finders arranged by term, so that one pass over a text scores them all.
type panel struct {
	finders []*finder
	adder
}

func newPanel(finders []*finder, terms int) *panel {
	if len(finders) <= mostDense {
		return &panel{finders, newDenseAdder(finders, terms)}
	}
	return &panel{finders, newSparseAdder(finders, terms)}
}

// scorer is one goroutine's use of a panel.
type scorer struct {
	*panel
	sums, offsets []float32
	floors        []float32 // the lifts that are too slight to keep
	tops          []topTwo
}

func (p *panel) scorer() *scorer {
	const floorShare = 0.7
	n := len(p.finders)
	s := &scorer{panel: p, sums: make([]float32, n), offsets: make([]float32, n), tops: make([]topTwo, n)}
	s.floors = make([]float32, n)
	for i, f := range p.finders {
		s.offsets[i] = f.offset
		if f.effort.faint >= slight {
			s.floors[i] = f.least * floorShare
		}
	}
	return s
}

// refund is a finder's pull on one passage of a text.
type refund struct {
	finder, passage int32
	size            float32
}

// score returns each finder's best passages in a text, valid until the next call.
func (s *scorer) score(t text, refunds []refund) []topTwo {
	clear(s.tops)
	sums := s.sums
	offsets, floors, tops := s.offsets[:len(sums)], s.floors[:len(sums)], s.tops[:len(sums)]
	for i, p := range t.passages {
		s.add(sums, t.of(p))
		for _, r := range refunds {
			if int(r.passage) == i {
				sums[r.finder] -= r.size / p.scale
			}
		}
		for f, sum := range sums {
			if lift := sum*p.scale + offsets[f]; lift > floors[f] {
				tops[f].offer(lift)
			}
		}
		clear(sums)
	}
	return tops
}

func (p *panel) refunds() map[int32][]refund {
	refunds := map[int32][]refund{}
	for i, f := range p.finders {
		for _, pull := range f.pulls {
			if pull.size != 0 {
				refunds[pull.text] = append(refunds[pull.text], refund{int32(i), pull.passage, pull.size})
			}
		}
	}
	return refunds
}

// scan gives each finder its hits in the library.
func (p *panel) scan(ctx context.Context, b *library) error {
	type found struct {
		finder int32
		hit
	}
	refunds := p.refunds()
	least := make([]float32, len(p.finders))
	for i, f := range p.finders {
		least[i] = f.least
	}
	batches := make([][]found, len(b.texts)/textsPerBatch+1)
	err := work.Each(ctx, len(b.texts), textsPerBatch, func(_, lo, hi int) {
		s := p.scorer()
		var batch []found
		for at := int32(lo); at < int32(hi); at++ {
			for i, top := range s.score(b.texts[at], refunds[at]) {
				if lift := top.lift(); lift >= least[i] {
					batch = append(batch, found{int32(i), hit{at, p.finders[i].curve.chance(lift)}})
				}
			}
		}
		batches[lo/textsPerBatch] = batch
	})
	if err != nil {
		return err
	}
	for _, batch := range batches {
		for _, h := range batch {
			f := p.finders[h.finder]
			f.hits = append(f.hits, h.hit)
		}
	}
	for _, f := range p.finders {
		f.scored = true
	}
	return nil
}
