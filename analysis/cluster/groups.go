package cluster

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// points is the rows of a space, each with its say in where a centre lies.
type points struct {
	space   *vector.Space
	weights []float32 // by row
	pinned  []bool    // by row: it holds a pinned phrase, and stays in that phrase's group
}

func (p *points) vector(row int32) vector.Packed { return p.space.Smooth(int(row)) }

// sum returns the weighted sum of some rows' vectors, and of their weights.
func (p *points) sum(rows []int32) (sum []float32, weight float32) {
	total := vector.NewSum(p.space.Dims())
	for _, row := range rows {
		total.Add(p.weights[row], p.vector(row))
		weight += p.weights[row]
	}
	return total.Total, weight
}

// group is some rows with their scatter: the sum of their distances, as one less the cosine,
// from their centre. Every step of clustering lowers the total scatter as far as it can.
type group struct {
	rows    []int32
	centre  vector.Packed
	scatter float32
}

func (p *points) group(rows []int32) group {
	centre, weight := p.sum(rows)
	scatter := weight - vector.Normalise(centre)
	return group{rows, vector.Pack(centre), scatter}
}

// tight is the scatter under which rows are the same but for rounding.
const tight = 1e-4

// roomToHalve returns scratch space for the sample of a group's rows that two-means is run on.
func (p *points) roomToHalve() vector.Matrix {
	const sampled = 256
	return vector.NewMatrix(sampled, p.space.Dims())
}

// halve parts a group by two-means, reordering its rows. It fails if they are all alike.
func (p *points) halve(g group, unpacked vector.Matrix) (a, b group, ok bool) {
	if len(g.rows) < 2 || g.scatter < tight {
		return g, group{}, false
	}
	const steps = 5
	random := rand.New(rand.NewPCG(uint64(g.rows[0]), uint64(len(g.rows))))
	var sample [][]float32
	var weights []float32
	for i, row := range work.Evenly(g.rows, unpacked.Rows()) {
		sample, weights = append(sample, p.vector(row).Unpack(unpacked.Row(i))), append(weights, p.weights[row])
	}
	// Start from a row and the row least like it.
	first := sample[random.IntN(len(sample))]
	last, least := first, float32(2)
	for _, v := range sample {
		if similarity := vector.Dot(first, v); similarity < least {
			last, least = v, similarity
		}
	}
	means := vector.Seeds([][]float32{first, last}, 2)
	vector.KMeans(means, sample, weights, steps)
	line := means.Row(0)
	vector.Add(line, -1, means.Row(1))
	left := p.partition(g.rows, vector.Pack(line))
	if left == 0 || left == len(g.rows) {
		return g, group{}, false
	}
	return p.group(g.rows[:left]), p.group(g.rows[left:]), true
}

// partition moves to the front the rows that lie along a line, and counts them.
func (p *points) partition(rows []int32, line vector.Packed) (left int) {
	for i, row := range rows {
		if line.Dot(p.vector(row)) > 0 {
			rows[i], rows[left] = rows[left], row
			left++
		}
	}
	return left
}

// divide halves the most scattered groups, round after round, until there are so many.
func (p *points) divide(ctx context.Context, rows []int32, most int) ([]group, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	groups := []group{p.group(slices.Clone(rows))}
	rooms := make([]vector.Matrix, work.Workers())
	for i := range rooms {
		rooms[i] = p.roomToHalve()
	}
	for len(groups) < most {
		slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.scatter, a.scatter) })
		if groups[0].scatter < tight {
			break
		}
		n := min((len(groups)+3)/4, most-len(groups))
		halves := make([]group, n)
		done := float64(len(groups)) / float64(most)
		err := work.Each(work.Stage(ctx, done, done), n, 1, func(worker, i, _ int) {
			var ok bool
			groups[i], halves[i], ok = p.halve(groups[i], rooms[worker])
			if !ok {
				groups[i].scatter = 0
			}
		})
		if err != nil {
			return nil, err
		}
		groups = append(groups, slices.DeleteFunc(halves, func(g group) bool { return g.rows == nil })...)
	}
	return groups, nil
}

// settle is k-means in which a row can move only to a group that holds one of its neighbours, so
// that a step costs the same however many groups there are. Groups left empty are dropped.
func (p *points) settle(ctx context.Context, groups []group, steps int) ([]group, error) {
	for step := range steps {
		home := homes(p.space.Rows(), groups)
		next := slices.Clone(home)
		stage := work.Stage(ctx, float64(step)/float64(steps), float64(step+1)/float64(steps))
		err := work.Each(stage, len(groups), 8, func(_, lo, hi int) {
			for _, g := range groups[lo:hi] {
				for _, row := range g.rows {
					next[row] = p.bestGroup(row, groups, home)
				}
			}
		})
		if err != nil {
			return nil, err
		}
		groups, err = p.regroup(work.Stage(stage, 1, 1), next, len(groups))
		if err != nil {
			return nil, err
		}
	}
	return groups, nil
}

func (p *points) bestGroup(row int32, groups []group, home []int32) int32 {
	v, best := p.vector(row), home[row]
	if p.pinned[row] {
		return best
	}
	most := v.Dot(groups[best].centre)
	tried := append(make([]int32, 0, 32), none, best)
	for _, link := range p.space.Neighbours(int(row)) {
		if other := home[link.Row]; !slices.Contains(tried, other) {
			tried = append(tried, other)
			if similarity := v.Dot(groups[other].centre); similarity > most {
				best, most = other, similarity
			}
		}
	}
	return best
}

// regroup makes the groups that are not empty, given each row's group.
func (p *points) regroup(ctx context.Context, home []int32, n int) ([]group, error) {
	groups := make([]group, n)
	for row, i := range home {
		if i != none {
			groups[i].rows = append(groups[i].rows, int32(row))
		}
	}
	groups = slices.DeleteFunc(groups, func(g group) bool { return g.rows == nil })
	return groups, work.Each(ctx, len(groups), 8, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			groups[i] = p.group(groups[i].rows)
		}
	})
}

// none stands for no row, leaf, cluster or phrase.
const none = -1
