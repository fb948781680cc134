package cluster

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Shape says how to cut a Tree. The zero value is the suggested number of clusters.
type Shape struct {
	Number int `json:"number,omitempty"`
	// Splits name, in turn, a paragraph whose cluster is split in two. Each adds to Number.
	Splits []corpus.ID `json:"splits,omitempty"`
}

// Cut makes the clusters of a shape, at most as many as it asks for.
func (t *Tree) Cut(ctx context.Context, shape Shape) (*Set, error) {
	number := min(cmp.Or(max(shape.Number, 0), t.Suggested()), t.Most())
	groups, err := t.groups(work.Stage(ctx, 0, 0.4), number)
	if err != nil {
		return nil, err
	}
	for _, id := range shape.Splits {
		groups = t.split(groups, id)
	}
	s := &Set{Tree: t, Shape: Shape{number, shape.Splits}, Clusters: make([]Cluster, len(groups))}
	s.home = homes(t.space.Rows(), groups)
	describers := make([]describer, work.Workers())
	err = work.Each(work.Stage(ctx, 0.4, 1), len(groups), 4, func(worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			s.Clusters[i] = describers[worker].describe(s, groups[i])
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(s.Clusters, func(a, b Cluster) int { return cmp.Compare(b.score, a.score) })
	for i, c := range s.Clusters {
		s.Clustered += c.Size
		for _, member := range c.Members {
			s.home[t.space.Row(int(member.Paragraph))] = int32(i)
		}
	}
	s.label()
	s.setAside()
	return s, nil
}

// groups merges the leaves down to a number of groups, with one for each pin among them, and lets
// the rows at their edges settle.
func (t *Tree) groups(ctx context.Context, number int) ([]group, error) {
	unpinned := min(max(number-len(t.pins), 1), len(t.leaves))
	home := slices.Repeat([]int32{none}, t.space.Rows())
	nodes := len(t.leaves) + len(t.merges)
	for leaf, root := range roots(len(t.leaves), t.merges[:len(t.leaves)-unpinned]) {
		for _, row := range t.leaves[leaf] {
			home[row] = root
		}
	}
	for i, p := range t.pins {
		node := int32(nodes + i)
		if i >= number-unpinned { // there are more pins than clusters, so the rest share the last
			node = int32(nodes + number - unpinned - 1)
		}
		for _, row := range p.rows {
			home[row] = node
		}
	}
	groups, err := t.regroup(work.Stage(ctx, 0, 0), home, nodes+len(t.pins))
	if err != nil {
		return nil, err
	}
	const steps = 2
	return t.settle(ctx, groups, steps)
}

// split halves the group that holds a paragraph, if there is one and it can be halved.
func (t *Tree) split(groups []group, id corpus.ID) []group {
	p, ok := t.space.Index.Corpus.Index(id)
	if !ok {
		return groups
	}
	for i, g := range groups {
		if slices.Contains(g.rows, int32(t.space.Row(p))) {
			if a, b, ok := t.halve(g, t.roomToHalve()); ok {
				groups[i] = a
				return append(groups, b)
			}
			break
		}
	}
	return groups
}

// homes returns each row's group, or none.
func homes(rows int, groups []group) []int32 {
	home := slices.Repeat([]int32{none}, rows)
	for i, g := range groups {
		for _, row := range g.rows {
			home[row] = int32(i)
		}
	}
	return home
}
