package pipeline

import (
	"errors"
	"fmt"
	"testing"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
)

func leases(n int) State {
	var drafts []corpus.Draft
	for i, texts := range testtext.Leases(n) {
		drafts = append(drafts, corpus.Draft{Name: fmt.Sprint(i), Texts: texts})
	}
	return State{Corpus: corpus.New(drafts), Tree: new(concept.Tree)}
}

func TestADraftedClusterGetsItsOfferedNameAndKeepsItsClusters(t *testing.T) {
	state := leases(20)
	r := blank(t).Run(t.Context(), state)
	draft, err := Draft(r)
	if err != nil {
		t.Fatal(err)
	}
	e := state.Tree.Edit()
	if _, err := draft.Accept(cluster.Branch{Name: "one · another", Cluster: 0})(e); err != nil {
		t.Fatal(err)
	}
	state.Tree, _ = e.Done()
	offered := curate.ClusterEvidence(state.Corpus, draft.Set.Clusters[0]).Name
	id, made := state.Tree.Child(concept.Root, offered)
	if named := curate.Named(state.Tree, state.Corpus, draft.Set); !made || named[0] != id || named[1] != concept.Root {
		t.Errorf("the concept %q was made: %t; the clusters are named %v", offered, made, named)
	}
	if !r.Holds(state) || r.Holds(ClusterShape(state).With(state, cluster.Shape{Number: 2})) {
		t.Error("clusters must follow their dial, and not the concepts")
	}
}

func TestTheThresholdIsAnInputOfTheChunksButNotOfTheEntropy(t *testing.T) {
	state, engine := leases(5), blank(t)
	entropy, chunks := engine.Run(t.Context(), state), engine.Run(t.Context(), state)
	if err := errors.Join(only(Analysis)(entropy), only(Chunks)(chunks)); err != nil {
		t.Fatal(err)
	}
	turned := Cut.With(state, Cutting{Rule: FixedThreshold, Fixed: 1})
	if !entropy.Holds(turned) || chunks.Holds(turned) || entropy.Holds(Cut.With(state, Cutting{Order: 5})) {
		t.Error("a result holds where it must not, or is thrown away for nothing")
	}
}
