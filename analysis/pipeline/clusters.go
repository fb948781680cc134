package pipeline

import (
	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
)

// The whole corpus keeps its shape while the expert looks at a part, which has its own.
var (
	wholeShape = NewOption("clusters", cluster.Shape{})
	partShape  = NewOption("clusters of a part", cluster.Shape{})
)

// ClusterShape is the option that holds the number of Clusters, and those that are split.
// Its zero value lets the corpus choose.
func ClusterShape(from Source) Option[cluster.Shape] {
	if Read(from, clustersPart) {
		return partShape
	}
	return wholeShape
}

func clustersPart(s State) bool { return s.Scope != nil || s.Named != nil }

// OnlyLeft returns a state whose Clusters leave out what is confirmed or suggested now, or take all again.
func (s State) OnlyLeft(only bool) State {
	s.Named = nil
	if only {
		s.Named = s.Tree
	}
	return partShape.With(s, cluster.Shape{})
}

// Clusters are those that the expert is looking at: of the documents in scope, and perhaps only of
// what is left. Their indexes are those of the whole corpus.
func Clusters(r *Run) (*cluster.Set, error) {
	if Read(r, clustersPart) {
		return partClusters(r)
	}
	return WholeClusters(r)
}

// WholeClusters are those of the whole corpus, whatever part the expert is looking at.
var WholeClusters = Memo("clustering", func(r *Run) (*cluster.Set, error) { return cut(r, wholeTree, wholeShape) })

var partClusters = Memo("clustering", func(r *Run) (*cluster.Set, error) { return cut(r, partTree, partShape) })

func cut(r *Run, grow func(*Run) (*cluster.Tree, error), shape Option[cluster.Shape]) (*cluster.Set, error) {
	tree, err := grow(r)
	if err != nil {
		return nil, err
	}
	return tree.Cut(r, shape.Of(r))
}

var wholeTree = Memo("clustering", func(r *Run) (*cluster.Tree, error) {
	space, err := Vectors(r)
	if err != nil {
		return nil, err
	}
	options := clusterOptions(r)
	return restoreOrFit(r, modelPiece[*cluster.Tree]{
		name:    "clusters",
		stamp:   func(s State) string { return modelStamp(s) + Marks(s, concept.PhraseMark).Key() },
		restore: func(data []byte) (*cluster.Tree, bool, error) { return cluster.Restore(r, space, options, data) },
		fit:     func() (*cluster.Tree, error) { return cluster.Grow(r, space, options) },
	})
})

var partTree = Memo("clustering", func(r *Run) (*cluster.Tree, error) {
	space, err := Vectors(r)
	if err != nil {
		return nil, err
	}
	options, scope := clusterOptions(r), r.Scope()
	options.Include = scope.Has
	named := Read(r, func(s State) *concept.Tree { return s.Named })
	if named != nil {
		labels, err := labelsOf(r, named)
		if err != nil {
			return nil, err
		}
		options.Include = func(p int) bool { return scope.Has(p) && !isLabelled(labels.Of(p)) }
	}
	return cluster.Grow(r, space, options)
})

func isLabelled(labels []suggest.Label) bool {
	return len(labels) > 0 && labels[0].Status != suggest.Unsure
}

func clusterOptions(r *Run) cluster.Options {
	marks := Marks(r, concept.PhraseMark)
	return cluster.Options{Banned: marks.Rejected, Pinned: marks.Confirmed}
}

// Draft proposes a tree over the current clusters.
func Draft(r *Run) (*curate.Draft, error) {
	set, err := Clusters(r)
	if err != nil {
		return nil, err
	}
	branches, err := set.Hierarchy(r)
	return &curate.Draft{Set: set, Branches: branches, Corpus: r.Corpus()}, err
}
