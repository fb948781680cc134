package vector

import (
	"context"
	"slices"

	"upwrite/analysis/work"
)

// Degree is the number of neighbours that the space keeps for each row.
var Degree = 15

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
	for ; l[at].Similarity >= similarity; at++ {
		if l[at].Row == row {
			return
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

// linkRows finds nearly all the nearest neighbours of each row in the forest: first among the rows
// that share a leaf with it, then among its neighbours' neighbours (Dong, Charikar and Li, 2011).
func linkRows(ctx context.Context, vectors Matrix, forest []tree) (graph, error) {
	g := graph(newShortlist(vectors.Rows() * Degree))
	rounds := 2
	steps := float64(len(forest) + 3*rounds)
	for i, t := range forest {
		leaves := t.leaves()
		err := work.Each(work.Stage(ctx, float64(i)/steps, float64(i+1)/steps), len(leaves), 8, func(_, lo, hi int) {
			for _, leaf := range leaves[lo:hi] {
				g.linkAll(vectors, leaf)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	for round := range rounds {
		from := float64(len(forest) + 3*round)
		var err error
		if g, err = g.improved(work.Stage(ctx, from/steps, (from+3)/steps), vectors, forest[0].rows); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func (g graph) linkAll(vectors Matrix, rows []int32) {
	for i, a := range rows {
		v, links := vectors.Row(int(a)), g.of(a)
		for _, b := range rows[:i] {
			similarity := Dot(v, vectors.Row(int(b)))
			links.offer(b, similarity)
			g.of(b).offer(a, similarity)
		}
	}
}

// improved offers each row its neighbours' neighbours, and each neighbour the row in return.
// Rows are taken in a tree's order, in which one mostly needs the vectors that the last did.
func (g graph) improved(ctx context.Context, vectors Matrix, order []int32) (graph, error) {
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
		for _, link := range near {
			for _, far := range g.of(link.Row).filled() {
				if met[far.Row] != row+1 {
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
	return g, err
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

// smoothed averages each vector with its neighbours' a few times over, which draws paragraphs of
// one kind together even where they share few words.
func (g graph) smoothed(ctx context.Context, plain Matrix, order []int32) (Matrix, error) {
	rounds := 3
	smooth := Matrix{plain.Dims, slices.Clone(plain.Data)}
	spare := NewMatrix(plain.Rows(), plain.Dims)
	for round := range rounds {
		stage := work.Stage(ctx, float64(round)/float64(rounds), float64(round+1)/float64(rounds))
		err := eachRow(stage, len(order), func(_, i int) {
			row := int(order[i])
			blend(spare.Row(row), plain.Row(row), g.of(order[i]).filled(), smooth)
		})
		if err != nil {
			return Matrix{}, err
		}
		smooth, spare = spare, smooth
	}
	return smooth, nil
}

// blend sets mean to the weighted mean of a vector and its neighbours' vectors.
func blend(mean, own []float32, links []Link, vectors Matrix) {
	clear(mean)
	Add(mean, self, own)
	for _, link := range links {
		w := float32(1)
		for range simp {
			w *= link.Similarity
		}
		Add(mean, w, vectors.Row(int(link.Row)))
	}
	Normalise(mean)
}

var self, simp = float32(float64(1)), 1
