package cluster

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"upwrite/analysis/vector"
)

// Branch is a node of a drafted hierarchy: one cluster, or a group of branches.
type Branch struct {
	Name     string // no sibling has it
	Cluster  int    // its number, if the branch has no Children
	Children []Branch
	Size     int // paragraphs in it and below it
}

// Clusters lists the clusters in and below a branch.
func (b Branch) Clusters() []int {
	if b.Children == nil {
		return []int{b.Cluster}
	}
	var clusters []int
	for _, child := range b.Children {
		clusters = append(clusters, child.Clusters()...)
	}
	return clusters
}

// Hierarchy drafts a tree over the clusters: one level for a handful, two for some dozens, and
// three beyond. At each level, the branch with the best cluster comes first.
func (s *Set) Hierarchy(ctx context.Context) ([]Branch, error) {
	branches := make([]Branch, len(s.Clusters))
	for i, c := range s.Clusters {
		branches[i] = Branch{Name: c.Label, Cluster: i, Size: c.Size}
	}
	const handful, dozens = 5, 60
	levels := 3
	if len(branches) <= handful {
		levels = 1
	} else if len(branches) <= dozens {
		levels = 2
	}
	for ; levels > 1; levels-- {
		// Every level gathers about as many branches into one.
		groups := math.Pow(float64(len(branches)), 1-1/float64(levels))
		if levels == 2 {
			groups *= 1.5
		}
		var err error
		if branches, err = s.gather(ctx, branches, int(math.Ceil(groups))); err != nil {
			return nil, err
		}
	}
	return branches, nil
}

// gather merges branches into so many. One that nothing joins stays as it is.
func (s *Set) gather(ctx context.Context, branches []Branch, groups int) ([]Branch, error) {
	sums := make([][]float32, len(branches))
	for i, branch := range branches {
		// Each branch counts alike, or the small ones would be joined whatever they say.
		sums[i] = make([]float32, s.Tree.space.Dims())
		for _, cluster := range branch.Clusters() {
			vector.Add(sums[i], s.Clusters[cluster].weight, s.Clusters[cluster].centre)
		}
		vector.Normalise(sums[i])
	}
	merges, err := mergeAll(ctx, sums)
	if err != nil {
		return nil, err
	}
	var parents []Branch
	places := map[int32]int{}
	for i, root := range roots(len(branches), merges[:len(branches)-groups]) {
		if _, known := places[root]; !known {
			places[root], parents = len(parents), append(parents, Branch{Cluster: none})
		}
		parent := &parents[places[root]]
		parent.Children, parent.Size = append(parent.Children, branches[i]), parent.Size+branches[i].Size
	}
	var m miner
	taken := namesTaken{}
	for i, parent := range parents {
		if len(parent.Children) == 1 {
			parents[i] = parent.Children[0]
		} else {
			parents[i].Name = s.name(&m, parent, len(parents))
		}
		parents[i].Name = taken.unique(parents[i].Name)
	}
	return parents, ctx.Err()
}

// name joins the few words or terms that best tell a group from the rest. It looks for them in
// rows from all of the group's clusters.
func (s *Set) name(m *miner, group Branch, groups int) string {
	const sampled, parts, longestTerm = 120, 3, 2
	clusters := group.Clusters()
	var rows []placed
	for _, cluster := range clusters {
		c := s.Clusters[cluster]
		n := min(len(c.Members), (sampled*c.Size+group.Size/2)/group.Size)
		for i := range n {
			rows = append(rows, placed{row: int32(s.Tree.space.Row(int(c.Members[i*(len(c.Members)+1)/2/n].Paragraph)))})
		}
	}
	var terms []string
	for _, p := range m.mine(s.Tree, rows, groups, longestTerm) {
		terms = append(terms, p.text)
	}
	return cmp.Or(strings.Join(terms[:min(len(terms), parts)], ", "), s.Clusters[slices.Min(clusters)].Label)
}
