package workspace

import (
	"context"

	"upwrite/analysis/concept"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/vector"
)

type labelMemos struct {
	learner memo[*vector.Space, *suggest.Learner]
	labels  memo[labelsKey, *suggest.Labels]

	structures memo[structureKey, *structure.Base]
}

type labelsKey struct {
	learner *suggest.Learner
	tree    *concept.Tree
}

// Labels gives every paragraph of the whole corpus its concepts: those confirmed, and the program's guesses.
func (w *Workspace) Labels(ctx context.Context, state State) (*suggest.Labels, error) {
	space, err := w.Vectors(ctx, state)
	if err != nil {
		return nil, err
	}
	learner, err := w.labelling.learner.get(ctx, w, "suggesting", space, func(ctx context.Context) (*suggest.Learner, error) {
		return suggest.NewLearner(ctx, space)
	})
	if err != nil {
		return nil, err
	}
	return w.labelling.labels.get(ctx, w, "suggesting", labelsKey{learner, state.Tree}, func(ctx context.Context) (*suggest.Labels, error) {
		return learner.Label(ctx, state.Tree)
	})
}
