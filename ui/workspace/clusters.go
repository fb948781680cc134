package workspace

import (
	"context"
	"fmt"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
	"upwrite/analysis/vector"
)

type clusterMemos struct {
	space                   memo[spaceKey, *vector.Space]
	wholeTree, partTree     memo[treeKey, *cluster.Tree]
	whole, part             memo[cutKey, *cluster.Set]
	savingSpace, savingTree lastSave
}

type treeKey struct {
	space   *vector.Space
	phrases string
	scope   *corpus.Scope
	named   *concept.Tree
}

type cutKey struct {
	tree  *cluster.Tree
	shape string
}

// The whole corpus keeps its shape while the expert looks at a part, which has its own.
var (
	wholeShape = Setting[cluster.Shape]{Name: "clusters"}
	partShape  = Setting[cluster.Shape]{Name: "clusters of a part"}
)

// namedSoFar holds the concepts as they were when the expert asked to cluster only what is left.
// Were it the current ones, the clusters would change each time that one is named. It saves as nothing.
var namedSoFar = Setting[struct{ tree *concept.Tree }]{Name: "only what is left"}

// OnlyLeft reports whether Clusters leaves out what was named when SetOnlyLeft was called.
func OnlyLeft(state State) bool { return namedSoFar.Of(state).tree != nil }

// WithOnlyLeft returns a state whose Clusters leave out what is confirmed or suggested in it.
func WithOnlyLeft(state State) State {
	return partShape.With(namedSoFar.With(state, struct{ tree *concept.Tree }{state.Tree}), cluster.Shape{})
}

// SetOnlyLeft clusters only the paragraphs that are not confirmed or suggested now, or all again.
// It does no I/O.
func (w *Workspace) SetOnlyLeft(only bool) {
	var named struct{ tree *concept.Tree }
	if only {
		named.tree = w.State().Tree
	}
	partShape.Set(w, cluster.Shape{})
	namedSoFar.Set(w, named)
}

// ClusterShape is the setting that holds the number of Clusters in a state, and those that are split.
// Its zero value lets the corpus choose.
func ClusterShape(state State) Setting[cluster.Shape] {
	if clustersPart(state) {
		return partShape
	}
	return wholeShape
}

func clustersPart(state State) bool { return state.Scope != nil || OnlyLeft(state) }

// ClustersKey is equal whenever Clusters gives the same for one corpus and scope. It is quick.
func ClustersKey(state State) string {
	return fmt.Sprintf("%s %v %p", treeStamp(state), ClusterShape(state).Of(state), namedSoFar.Of(state).tree)
}

func treeStamp(state State) string {
	return ModelStamp(state) + state.Tree.Marks(concept.PhraseMark).Key()
}

// Clusters returns the clusters that the expert is looking at: of the documents in scope, and
// perhaps only of what is left. Its indexes are those of the whole corpus.
func (w *Workspace) Clusters(ctx context.Context, state State) (*cluster.Set, error) {
	if !clustersPart(state) {
		return w.WholeClusters(ctx, state)
	}
	tree, err := w.partTree(ctx, state)
	if err != nil {
		return nil, err
	}
	return w.cutTree(ctx, &w.clustering.part, tree, partShape.Of(state))
}

// WholeClusters returns the clusters of the whole corpus, whatever part the expert is looking at.
func (w *Workspace) WholeClusters(ctx context.Context, state State) (*cluster.Set, error) {
	tree, err := w.wholeTree(ctx, state)
	if err != nil {
		return nil, err
	}
	return w.cutTree(ctx, &w.clustering.whole, tree, wholeShape.Of(state))
}

func (w *Workspace) cutTree(ctx context.Context, m *memo[cutKey, *cluster.Set], tree *cluster.Tree, shape cluster.Shape) (*cluster.Set, error) {
	return m.get(ctx, w, "clustering", cutKey{tree, fmt.Sprint(shape)}, func(ctx context.Context) (*cluster.Set, error) {
		return tree.Cut(ctx, shape)
	})
}

func (w *Workspace) wholeTree(ctx context.Context, state State) (*cluster.Tree, error) {
	space, err := w.Vectors(ctx, state)
	if err != nil {
		return nil, err
	}
	options := clusterOptions(state)
	key := treeKey{space: space, phrases: treeStamp(state)}
	return w.clustering.wholeTree.get(ctx, w, "clustering", key, func(ctx context.Context) (*cluster.Tree, error) {
		return restoreOrFit(ctx, w, state, modelPiece[*cluster.Tree]{
			name: "clusters", stamp: treeStamp, saving: &w.clustering.savingTree,
			restore: func(data []byte) (*cluster.Tree, bool, error) { return cluster.Restore(ctx, space, options, data) },
			fit:     func() (*cluster.Tree, error) { return cluster.Grow(ctx, space, options) },
		})
	})
}

func (w *Workspace) partTree(ctx context.Context, state State) (*cluster.Tree, error) {
	space, err := w.Vectors(ctx, state)
	if err != nil {
		return nil, err
	}
	options := clusterOptions(state)
	key := treeKey{space, treeStamp(state), state.Scope, namedSoFar.Of(state).tree}
	return w.clustering.partTree.get(ctx, w, "clustering", key, func(ctx context.Context) (*cluster.Tree, error) {
		options.Include = state.Scope.Has
		if key.named != nil {
			then := state
			then.Tree = key.named
			labels, err := w.Labels(ctx, then)
			if err != nil {
				return nil, err
			}
			options.Include = func(p int) bool { return state.Scope.Has(p) && !isNamed(labels.Of(p)) }
		}
		return cluster.Grow(ctx, space, options)
	})
}

func isNamed(labels []suggest.Label) bool {
	return len(labels) > 0 && labels[0].Status != suggest.Unsure
}

func clusterOptions(state State) cluster.Options {
	marks := state.Tree.Marks(concept.PhraseMark)
	return cluster.Options{Banned: marks.Rejected, Pinned: marks.Confirmed}
}
