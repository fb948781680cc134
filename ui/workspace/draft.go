package workspace

import (
	"context"

	"upwrite/analysis/curate"
)

// Draft proposes a tree over the current clusters.
func (w *Workspace) Draft(ctx context.Context, state State) (*curate.Draft, error) {
	set, err := w.Clusters(ctx, state)
	if err != nil {
		return nil, err
	}
	branches, err := set.Hierarchy(ctx)
	return &curate.Draft{Set: set, Branches: branches, Corpus: state.Corpus}, err
}
