package workspace

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/store"
	"upwrite/store/source"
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

// StructureSetting is the dials of the Structures view, which match obeys too.
var StructureSetting = Setting[StructureDials]{Name: "structures"}

// Options fills in the dials that are not set.
func (d StructureDials) Options(c *corpus.Corpus) structure.Options {
	options := structure.Defaults(len(c.Documents))
	options.Least = cmp.Or(d.Least, options.Least)
	if d.Correspondence > 0 {
		options.Correspondence = float64(d.Correspondence) / 100
	}
	return options
}

type structureKey struct {
	labels   *suggest.Labels
	clusters *cluster.Set // nil unless they stand in
	scope    *corpus.Scope
	dials    StructureDials
}

// Structures returns the saved and found structures of the documents in scope.
func (w *Workspace) Structures(ctx context.Context, state State) (*structure.Base, error) {
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return nil, err
	}
	key := structureKey{labels: labels, scope: state.Scope, dials: StructureSetting.Of(state)}
	translate := func() *structure.Translation { return structure.OfConcepts(labels, state.Scope) }
	if key.dials.Level == ClusterLevel || !hasOrder(labels) {
		if key.clusters, err = w.WholeClusters(ctx, state); err != nil {
			return nil, err
		}
		translate = func() *structure.Translation {
			return structure.OfClusters(state.Corpus, state.Scope, clusterNames(key.clusters), key.clusters.Of)
		}
	}
	return w.labelling.structures.get(ctx, w, "finding structures", key, func(ctx context.Context) (*structure.Base, error) {
		return structure.NewBase(ctx, translate(), state.Tree.Structures(), max(0, key.dials.Level), key.dials.Options(state.Part()))
	})
}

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

// Matched is some new documents read in terms of the project.
type Matched struct {
	*structure.Base
	Matches []structure.Match
	// Read has the files that were read or skipped. None of them was added.
	Read Added
}

// Match reads sources, as the project's were read unless asked otherwise, and compares them with
// the whole project. It changes nothing.
func (w *Workspace) Match(ctx context.Context, state State, paths []string, asked source.Options) (matched Matched, err error) {
	if state.Loading {
		return matched, errors.New("the text is still being read")
	}
	reader, err := w.reader(state, asked)
	if err != nil {
		return matched, err
	}
	var documents []corpus.Draft
	err = w.job(ctx, "reading", func(ctx context.Context) error {
		return reader.Read(ctx, paths, func(file source.File) error {
			matched.Read.Files, documents = append(matched.Read.Files, file), append(documents, file.Documents...)
			return nil
		})
	})
	if err != nil {
		return matched, err
	}
	if !slices.ContainsFunc(matched.Read.Files, hasText) {
		return matched, ErrNoText
	}
	state.Scope = nil
	if matched.Base, err = w.Structures(ctx, state); err != nil {
		return matched, err
	}
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return matched, err
	}
	err = w.job(ctx, "matching", func(ctx context.Context) (err error) {
		matched.Matches, err = matched.Match(ctx, labels, documents)
		return err
	})
	return matched, err
}

// appendNovel appends to the structure base, as one undoable step for the expert to review, what
// fits no structure among the paragraphs that an addition brought. It waits until that is saved.
// The summary is empty if nothing was novel.
func (w *Workspace) appendNovel(ctx context.Context, state State, growth store.Growth) (summary string, err error) {
	if growth.Paragraphs >= len(state.Corpus.Paragraphs) {
		return "", nil
	}
	state.Scope = nil
	base, err := w.Structures(ctx, state)
	if err != nil {
		return "", err
	}
	labels, err := w.Labels(ctx, state)
	if err != nil {
		return "", err
	}
	var novel []concept.Structure
	err = w.job(ctx, "looking for what is novel", func(ctx context.Context) (err error) {
		novel, err = base.Novelties(ctx, labels.Space(), growth.FirstID)
		return err
	})
	if err != nil || len(novel) == 0 {
		return "", err
	}
	return w.Edit(func(e *concept.Editor) (string, error) {
		for _, s := range novel {
			s.Steps = slices.DeleteFunc(s.Steps, func(id concept.ID) bool { return !e.Has(id) })
			if _, err := e.SaveStructure(s); err != nil {
				return "", err
			}
		}
		return "appended " + say.Count(len(novel), "novel passage") + " to the structure base", nil
	})()
}
