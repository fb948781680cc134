package pipeline

import (
	"cmp"
	"context"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
)

// StructureDials say how structures are found. The zero value suits any corpus.
type StructureDials struct {
	// Level is that of the tree at which documents are read, from 1 at its top. At 0 each concept
	// is itself, and clusters stand in while there are too few concepts to have an order.
	Level          int `json:"level,omitempty"`
	Least          int `json:"least,omitempty"`          // documents of a skeleton, or occurrences of a run
	Correspondence int `json:"correspondence,omitempty"` // in percent
}

// ClusterLevel is the Level at which clusters stand in for concepts.
const ClusterLevel = -1

// StructureOption is the dials of the Structures view, which match obeys too.
var StructureOption = NewOption("structures", StructureDials{})

// Options fills in the dials that are not set.
func (d StructureDials) Options(c *corpus.Corpus) structure.Options {
	options := structure.Defaults(len(c.Documents))
	options.Least = cmp.Or(d.Least, options.Least)
	if d.Correspondence > 0 {
		options.Correspondence = float64(d.Correspondence) / 100
	}
	return options
}

// Structures are the saved and found structures of the documents in scope.
func Structures(r *Run) (*structure.Base, error) { return structuresOf(r, r.Scope()) }

var structuresOf = MemoFor("finding structures", func(r *Run, scope *corpus.Scope) (*structure.Base, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	dials, part := StructureOption.Of(r), State{Corpus: r.Corpus(), Scope: scope}.Part()
	var translation *structure.Translation
	if dials.Level != ClusterLevel && hasOrder(labels) {
		translation = structure.OfConcepts(labels, scope)
	} else {
		clusters, err := WholeClusters(r)
		if err != nil {
			return nil, err
		}
		translation = structure.OfClusters(r.Corpus(), scope, clusterNames(clusters), clusters.Of)
	}
	return structure.NewBase(r, translation, r.Tree().Structures(), max(0, dials.Level), dials.Options(part))
})

func clusterNames(set *cluster.Set) []string {
	names := make([]string, len(set.Clusters))
	for i, c := range set.Clusters {
		names[i] = c.Label
	}
	return names
}

// hasOrder reports whether two concepts at least hold paragraphs.
func hasOrder(labels *suggest.Labels) bool {
	held := 0
	for c := range labels.Tree().Walk(concept.Root) {
		held += min(1, labels.Counts(nil).Own(c.ID).Paragraphs())
	}
	return held >= 2
}

// Novelties are the passages, from a paragraph's ID on, that fit no structure.
func Novelties(r *Run, from corpus.ID) ([]concept.Structure, error) {
	base, _, err := wholeStructures(r)
	if err != nil {
		return nil, err
	}
	space, err := Vectors(r)
	if err != nil {
		return nil, err
	}
	return Job(r, "looking for what is novel", func(ctx context.Context) ([]concept.Structure, error) {
		return base.Novelties(ctx, space, from)
	})
}

func wholeStructures(r *Run) (*structure.Base, *suggest.Labels, error) {
	base, err := structuresOf(r, nil)
	if err != nil {
		return nil, nil, err
	}
	labels, err := Labels(r)
	return base, labels, err
}
