package vector

import (
	"context"
	"slices"

	"upwrite/analysis/work"
)

// Degree is the number of neighbours that the space keeps for each row.
const Degree = 15

// Link leads to a row, with the cosine of the two plain vectors.
type Link struct {
	Row        int32
	Similarity float32
}

// shortlist holds the best links met so far, best first. Places not yet filled have the row none.
type shortlist []Link

func newShortlist(n int) shortlist { return slices.Repeat(shortlist{{Row: none}}, n) }

// offer adds a link if it is among the best and not yet there.
func (l shortlist) offer(row int32, similarity float32) {
	if similarity > l[len(l)-1].Similarity {
		l.insert(row, similarity)
	}
}

func (l shortlist) insert(row int32, similarity float32) {
	at := 0
	for _, link := range l {
		if link.Row == row {
			return
		}
		if link.Similarity >= similarity {
			at++
		}
	}
	copy(l[at+1:], l[at:])
	l[at] = Link{row, similarity}
}

func (l shortlist) filled() []Link {
	for len(l) > 0 && l[len(l)-1].Row == none {
		l = l[:len(l)-1]
	}
	return l
}

// graph is a shortlist of Degree links for each row, end to end.
type graph []Link

func (g graph) of(row int32) shortlist { return shortlist(g[int(row)*Degree : int(row+1)*Degree]) }

// link finds nearly all the nearest neighbours of the rows from fresh on, and smooths their
// vectors. It looks first among the rows that share a leaf of the forest, then among neighbours'
// neighbours (Dong, Charikar and Li, 2011). Earlier rows keep their vectors and may gain links.
func (s *Space) link(ctx context.Context, fresh int32) (err error) {
	var placed []int32
	for row := range s.Rows() {
		if v := s.plain.Row(row); Dot(v, v) > 0 {
			placed = append(placed, int32(row))
		}
	}
	if s.forest, err = growForest(work.Stage(ctx, 0, 0.2), s.plain, placed); err != nil {
		return err
	}
	// In a tree's order, a row mostly needs the vectors that the last one did.
	order := slices.DeleteFunc(slices.Clone(s.forest[0].Rows), func(row int32) bool { return row < fresh })
	const improvements = 2
	var steps []func(context.Context) error
	for _, t := range s.forest {
		steps = append(steps, func(ctx context.Context) error { return s.graph.linkLeaves(ctx, s.plain, t.leaves(), fresh) })
	}
	for range improvements {
		steps = append(steps, func(ctx context.Context) error { return s.graph.improve(ctx, s.plain, order) })
	}
	steps = append(steps, func(ctx context.Context) error { return s.smoothRows(ctx, order) })
	return inTurn(work.Stage(ctx, 0.2, 1), steps...)
}

func (g graph) linkLeaves(ctx context.Context, vectors Matrix, leaves [][]int32, fresh int32) error {
	return work.Each(ctx, len(leaves), 8, func(_, lo, hi int) {
		for _, rows := range leaves[lo:hi] {
			for i, a := range rows {
				v, links := vectors.Row(int(a)), g.of(a)
				for _, b := range rows[:i] {
					if max(a, b) >= fresh {
						similarity := Dot(v, vectors.Row(int(b)))
						links.offer(b, similarity)
						g.of(b).offer(a, similarity)
					}
				}
			}
		}
	})
}

// improve offers some rows their neighbours' neighbours, and each neighbour the row in return.
func (g graph) improve(ctx context.Context, vectors Matrix, order []int32) error {
	const fan = 9 // of the nearest neighbours are followed
	next := slices.Clone(g)
	marks := make([][]int32, work.Workers())
	err := eachRow(ctx, len(order), func(worker, i int) {
		if marks[worker] == nil {
			marks[worker] = make([]int32, vectors.Rows())
		}
		row, met := order[i], marks[worker]
		v, links := vectors.Row(int(row)), next.of(row)
		met[row] = row + 1
		near := g.of(row).filled()
		for _, link := range near {
			met[link.Row] = row + 1
		}
		for _, link := range near[:min(len(near), fan)] {
			for _, far := range g.of(link.Row)[:fan] {
				if far.Row != none && met[far.Row] != row+1 {
					met[far.Row] = row + 1
					links.offer(far.Row, Dot(v, vectors.Row(int(far.Row))))
				}
			}
		}
	})
	copy(g, next)
	for _, row := range order {
		for _, link := range next.of(row).filled() {
			g.of(link.Row).offer(row, link.Similarity)
		}
	}
	return err
}

// search finds the rows nearest to a vector: it starts in the forest, and walks the graph for as
// long as that brings it closer.
func (s *Space) search(v []float32, n int) []Link {
	best := newShortlist(max(n, 2*Degree))
	const measured, walked = 1, 2
	state := make(map[int32]uint8, 1024)
	measure := func(row int32) {
		if state[row] == 0 {
			state[row] = measured
			best.offer(row, Dot(v, s.plain.Row(int(row))))
		}
	}
	for _, t := range s.forest {
		for _, row := range t.leafOf(s.plain, v) {
			measure(row)
		}
	}
	for {
		next := slices.IndexFunc(best.filled(), func(link Link) bool { return state[link.Row] != walked })
		if next < 0 {
			return best[:n].filled()
		}
		row := best[next].Row
		state[row] = walked
		for _, link := range s.graph.of(row).filled() {
			measure(link.Row)
		}
	}
}

// smoothRows averages some rows' vectors with their neighbours' a few times over, which draws
// paragraphs of one kind together even where they share few words. It works in place, a block of
// rows at a time: that needs no second matrix, and does not depend on the number of cores.
func (s *Space) smoothRows(ctx context.Context, rows []int32) error {
	const block, rounds = 4096, 3
	for _, row := range rows {
		copy(s.smooth.Row(int(row)), s.plain.Row(int(row)))
	}
	means := NewMatrix(min(block, len(rows)), s.Dims())
	for round := range rounds {
		done := float64(round) / rounds
		for some := range slices.Chunk(rows, block) {
			err := eachRow(work.Stage(ctx, done, done), len(some), func(_, i int) {
				s.blend(means.Row(i), s.plain.Row(int(some[i])), s.Neighbours(int(some[i])))
				if round == rounds-1 {
					coarsen(means.Row(i))
				}
			})
			if err != nil {
				return err
			}
			for i, row := range some {
				copy(s.smooth.Row(int(row)), means.Row(i))
			}
		}
	}
	return nil
}

// blend sets mean to the weighted mean of a plain vector and its neighbours' smooth ones.
func (s *Space) blend(mean, plain []float32, links []Link) {
	copy(mean, plain)
	for _, link := range links {
		Add(mean, link.Similarity*link.Similarity, s.smooth.Row(int(link.Row)))
	}
	Normalise(mean)
}
