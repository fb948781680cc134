package workspace

import (
	"path/filepath"
	"testing"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
)

func TestADraftedClusterGetsTheNameThatIsOfferedForIt(t *testing.T) {
	w := fittedProject(t, filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, testtext.Leases(20)))
	draft, err := w.Draft(t.Context(), w.State())
	if err == nil {
		_, err = w.Edit(draft.Accept(cluster.Branch{Name: "one · another", Cluster: 0}))()
	}
	if err != nil {
		t.Fatal(err)
	}
	offered := curate.ClusterEvidence(w.State().Corpus, draft.Set.Clusters[0]).Name
	if _, made := w.State().Tree.Child(concept.Root, offered); !made {
		t.Errorf("there is no concept %q", offered)
	}
}
