package vector

import (
	"context"
	"runtime"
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

// floor is the similarity that a new link must beat.
func (l shortlist) floor() float32 { return l[len(l)-1].Similarity }

// offer adds a link if it is among the best and not yet there.
func (l shortlist) offer(row int32, similarity float32) {
	if similarity > l.floor() {
		l.insert(row, similarity)
	}
}

// insert returns the new floor. It relies on a row's similarity being exactly the same each time that it is offered.
func (l shortlist) insert(row int32, similarity float32) float32 {
	at := len(l) - 1
	for at > 0 && l[at-1].Similarity < similarity {
		at--
	}
	for equal := at - 1; equal >= 0 && l[equal].Similarity == similarity; equal-- {
		if l[equal].Row == row {
			return l.floor()
		}
	}
	for to := len(l) - 1; to > at; to-- {
		l[to] = l[to-1]
	}
	l[at] = Link{row, similarity}
	return l.floor()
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
		if !s.Plain(row).IsZero() {
			placed = append(placed, int32(row))
		}
	}
	s.forest, err = growForest(work.Stage(ctx, 0, 0.2), &s.plain, placed)
	if err != nil {
		return err
	}
	// In a tree's order, a row mostly needs the vectors that the last one did.
	order := slices.DeleteFunc(slices.Clone(s.forest[0].rows), func(row int32) bool { return row < fresh })
	const improvements = 2
	var steps []func(context.Context) error
	for _, t := range s.forest {
		steps = append(steps, func(ctx context.Context) error {
			return s.graph.linkLeaves(ctx, &s.plain, t.leaves(), fresh)
		})
	}
	for range improvements {
		steps = append(steps, func(ctx context.Context) error { return s.graph.improve(ctx, &s.plain, order) })
	}
	steps = append(steps, func(ctx context.Context) error { return s.smoothRows(ctx, order) })
	return inTurn(work.Stage(ctx, 0.2, 1), steps...)
}

func (g graph) linkLeaves(ctx context.Context, vectors *packedMatrix, leaves [][]int32, fresh int32) error {
	return work.Each(ctx, len(leaves), 8, func(_, lo, hi int) {
		var scratch products
		for _, leaf := range leaves[lo:hi] {
			// The fresh rows come last, and each meets all before it.
			var (
				buffer  [leafRows]int32
				floors  [leafRows]float32 // what each row's links must beat, in one place
				fetched int8
			)
			rows := append(buffer[:0], leaf...)
			slices.Sort(rows)
			for i, row := range rows {
				floors[i] = g.of(row).floor()
				fetched ^= vectors.fetch(row) ^ int8(g.of(row)[0].Row)
			}
			runtime.KeepAlive(fetched)
			for i, a := range rows {
				if a < fresh {
					continue
				}
				for j, similarity := range scratch.of(vectors, vectors.row(a), rows[:i]) {
					if similarity > floors[i] {
						floors[i] = g.of(a).insert(rows[j], similarity)
					}
					if similarity > floors[j] {
						floors[j] = g.of(rows[j]).insert(a, similarity)
					}
				}
			}
		}
	})
}

// improve offers some rows their neighbours' neighbours, and each neighbour the row in return.
func (g graph) improve(ctx context.Context, vectors *packedMatrix, order []int32) error {
	// Rows are read a block at a time, and written after it, so that no second graph is needed.
	const block = 8192
	type scratch struct {
		products
		met        []int32 // by row: the last one, plus one, that it was a candidate for
		candidates []int32
	}
	workers, next := make([]scratch, work.Workers()), make(graph, min(block, len(order))*Degree)
	for start := 0; start < len(order); start += block {
		rows, done := order[start:min(start+block, len(order))], float64(start)/float64(len(order))
		err := work.Each(work.Stage(ctx, done, done), len(rows), rowsPerBatch, func(worker, lo, hi int) {
			w := workers[worker]
			if w.met == nil {
				w.met = make([]int32, vectors.rows())
			}
			for i := lo; i < hi; i++ {
				w.candidates = g.furtherNeighbours(w.candidates[:0], rows[i], w.met)
				var fetched int8
				for _, row := range w.candidates {
					fetched ^= vectors.fetch(row)
				}
				runtime.KeepAlive(fetched)
				links := next.of(int32(i))
				copy(links, g.of(rows[i]))
				for j, similarity := range w.of(vectors, vectors.row(rows[i]), w.candidates) {
					links.offer(w.candidates[j], similarity)
				}
			}
			workers[worker] = w
		})
		if err != nil {
			return err
		}
		for i, row := range rows {
			copy(g.of(row), next.of(int32(i)))
		}
		for i, row := range rows {
			for _, link := range next.of(int32(i)).filled() {
				g.of(link.Row).offer(row, link.Similarity)
			}
		}
	}
	return nil
}

// furtherNeighbours appends the neighbours of a row's nearest neighbours that are not yet its own.
func (g graph) furtherNeighbours(rows []int32, row int32, met []int32) []int32 {
	const fan = 9 // of the nearest neighbours are followed
	near := g.of(row).filled()
	met[row] = row + 1
	var fetched int32
	for _, link := range near {
		met[link.Row] = row + 1
		fetched ^= g.of(link.Row)[0].Row ^ g.of(link.Row)[fan-1].Row
	}
	runtime.KeepAlive(fetched)
	for _, link := range near[:min(len(near), fan)] {
		for _, far := range g.of(link.Row)[:fan] {
			if far.Row != none && met[far.Row] != row+1 {
				met[far.Row] = row + 1
				rows = append(rows, far.Row)
			}
		}
	}
	return rows
}

// search finds the rows nearest to a vector: it starts in the forest, and walks the graph for as
// long as that brings it closer.
func (s *Space) search(v Packed, n int) []Link {
	best := newShortlist(max(n, 2*Degree))
	const measured, walked = 1, 2
	state := make(map[int32]uint8, 1024)
	measure := func(row int32) {
		if state[row] == 0 {
			state[row] = measured
			best.offer(row, v.Dot(s.plain.row(row)))
		}
	}
	for _, t := range s.forest {
		for _, row := range t.leafOf(&s.plain, v) {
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
