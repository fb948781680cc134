package cluster

import (
	"context"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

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
	settings := s.settings()
	for ; levels > 1; levels-- {
		// Every level gathers about as many branches into one.
		groups := math.Pow(float64(len(branches)), 1-1/float64(levels))
		if levels == 2 {
			groups *= 1.5
		}
		var err error
		branches, err = s.gather(ctx, settings, branches, int(math.Ceil(groups)))
		if err != nil {
			return nil, err
		}
	}
	return branches, nil
}

// gather merges branches into so many. One that nothing joins stays as it is.
func (s *Set) gather(ctx context.Context, settings vector.Matrix, branches []Branch, groups int) ([]Branch, error) {
	sums := make([][]float32, len(branches))
	for i, branch := range branches {
		// Each branch counts alike, or the small ones would be joined whatever they say.
		sums[i] = make([]float32, s.Tree.space.Dims())
		for _, cluster := range branch.Clusters() {
			vector.Add(sums[i], 1, settings.Row(cluster))
		}
		vector.Normalise(sums[i])
	}
	merges, err := mergeAll(ctx, sums, false)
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
	taken := namesTaken{}
	for i, parent := range parents {
		if len(parent.Children) == 1 {
			parents[i] = parent.Children[0]
		} else {
			parents[i].Name = s.name(parent)
		}
		parents[i].Name = taken.unique(parents[i].Name)
	}
	return parents, ctx.Err()
}

// name joins the leading phrases of a few of a group's clusters: those that stand for most of it,
// by being in the phrases of its best clusters.
func (s *Set) name(group Branch) string {
	const parts, characters = 3, 32
	clusters := slices.Sorted(slices.Values(group.Clusters()))
	var names []string
	for len(clusters) > 0 && len(names) < parts && utf8.RuneCountInString(strings.Join(names, "")) < characters {
		var best []int // the clusters that the best phrase stands for, its own first
		most := 0.0
		for _, own := range clusters {
			covered, score := []int{own}, s.Clusters[own].score
			for _, other := range clusters {
				ours, theirs := s.Clusters[own].phrases, s.Clusters[other].phrases
				if other != own && len(ours) > 0 &&
					slices.ContainsFunc(theirs[:min(len(theirs), leadingPhrases)], ours[0].overlaps) {
					covered, score = append(covered, other), score+s.Clusters[other].score/2
				}
			}
			if best == nil || score > most {
				best, most = covered, score
			}
		}
		name, _, _ := strings.Cut(s.Clusters[best[0]].Label, joiner)
		names = append(names, name)
		clusters = slices.DeleteFunc(clusters, func(i int) bool { return slices.Contains(best, i) })
	}
	return strings.Join(names, ", ")
}

// settings returns a vector for each cluster: its centre, with that of the paragraphs just before
// and after its own. Writers keep related matters together, whatever words they use for them.
func (s *Set) settings() vector.Matrix {
	settings := vector.NewMatrix(len(s.Clusters), s.Tree.space.Dims())
	centres := vector.NewMatrix(len(s.Clusters), settings.Dims)
	for i, cluster := range s.Clusters {
		cluster.centre.Unpack(centres.Row(i))
	}
	c := s.Tree.space.Index.Corpus
	for _, document := range c.Documents {
		last := none
		for p := document.Start; p < document.End; p++ {
			if this, ok := s.Of(p); ok && this != last {
				if last != none {
					vector.Add(settings.Row(this), 1, centres.Row(last))
					vector.Add(settings.Row(last), 1, centres.Row(this))
				}
				last = this
			}
		}
	}
	for i, cluster := range s.Clusters {
		// Surroundings that are the same each time add up to a long vector; chance ones cancel out.
		setting := settings.Row(i)
		for j := range setting {
			setting[j] *= 2 / float32(cluster.Size+10)
		}
		vector.Add(setting, 1, centres.Row(i))
	}
	return settings
}
