package cluster

import (
	"cmp"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// Set is one cut of a Tree. It is immutable. A cluster's number is its place in Clusters.
type Set struct {
	Tree  *Tree
	Shape Shape // with its Number filled in
	// Clusters come best first: those that are closely knit and spread over many documents.
	Clusters []Cluster
	// Aside is the paragraphs in no cluster, by reason and then most repeated first.
	Aside []Aside
	// Clustered counts the paragraphs in clusters, and Total those set aside as well.
	Clustered, Total int

	home []int32 // by row: its cluster, or none
}

// Cluster is paragraphs of one kind.
type Cluster struct {
	Label   string   // no other in the Set has it
	Phrases []string // best first, as the text spells them
	// Members lists the core and then the rest, each most typical first.
	Members []Member
	// Size counts paragraphs, and CoreSize those of the core, repeats included.
	Size, CoreSize, Documents int
	Pinned                    bool // its first phrase is one that the expert pinned

	phrases   []phrase
	centre    vector.Packed
	score     float64
	divisible bool
}

// Member is a paragraph of a cluster, which stands for its repeats.
type Member struct {
	Paragraph  int32
	Repeats    []int32 // ascending, from Paragraph itself
	Core       bool    // it holds one of the cluster's phrases, and lies well inside
	Similarity float32 // to the cluster's centre, up to 1
}

// Aside is a paragraph in no cluster, which stands for its repeats.
type Aside struct {
	Paragraph int32
	Repeats   []int32 // ascending, from Paragraph itself
	Reason    Reason
}

// Typical returns the cluster's most typical paragraph.
func (c Cluster) Typical() int { return int(c.Members[0].Paragraph) }

// Paragraphs returns all the cluster's paragraphs in the order of Members: CoreSize of the core,
// and then the rest.
func (c Cluster) Paragraphs() []int32 {
	paragraphs := make([]int32, 0, c.Size)
	for _, member := range c.Members {
		paragraphs = append(paragraphs, member.Repeats...)
	}
	return paragraphs
}

// Of returns the number of the cluster that holds the paragraph at an index.
func (s *Set) Of(paragraph int) (cluster int, ok bool) {
	home := s.home[s.Tree.space.Row(paragraph)]
	return int(home), home != none && (s.Tree.included == nil || s.Tree.included[paragraph])
}

// Split returns the shape of this set with one cluster split in two. It fails if the cluster's
// members are all alike.
func (s *Set) Split(cluster int) (shape Shape, ok bool) {
	c := s.Clusters[cluster]
	id := s.Tree.space.Index.Corpus.Paragraphs[c.Typical()].ID
	return Shape{s.Shape.Number, append(slices.Clone(s.Shape.Splits), id)}, c.divisible
}

// Neighbour is another cluster, with the cosine of the two centres.
type Neighbour struct {
	Cluster    int
	Similarity float32
}

// Nearest returns the n clusters most like one, nearest first.
func (s *Set) Nearest(cluster, n int) []Neighbour {
	var others []Neighbour
	for i := range s.Clusters {
		if i != cluster {
			others = append(others, Neighbour{i, s.Clusters[i].centre.Dot(s.Clusters[cluster].centre)})
		}
	}
	return work.Top(others, n, func(a, b Neighbour) int { return cmp.Compare(b.Similarity, a.Similarity) })
}

func (s *Set) setAside() {
	s.Total = s.Clustered
	for row, reason := range s.Tree.reasons {
		if reason != kept && reason != excluded {
			repeats := s.Tree.paragraphs(int32(row))
			s.Aside = append(s.Aside, Aside{repeats[0], repeats, reason})
			s.Total += len(repeats)
		}
	}
	slices.SortFunc(s.Aside, func(a, b Aside) int {
		return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(len(b.Repeats), len(a.Repeats)),
			cmp.Compare(a.Paragraph, b.Paragraph))
	})
}
