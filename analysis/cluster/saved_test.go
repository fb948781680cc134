package cluster

import (
	"errors"
	"reflect"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

func TestARestoredTreeGivesTheSameClusters(t *testing.T) {
	tree := treeOf(t, testtext.Opticks(t), Options{})
	restored, revised, err := Restore(t.Context(), tree.space, Options{}, must(tree.MarshalBinary()))
	if err != nil || revised || !reflect.DeepEqual(cut(t, tree, Shape{}).Clusters, cut(t, restored, Shape{}).Clusters) {
		t.Errorf("the clusters differ; revised %v, error %v", revised, err)
	}
}

func TestRestoreFollowsAChangedCorpus(t *testing.T) {
	tree, all := leases(t, Options{}), testtext.Of(testtext.Leases(60)...)
	var drafts []corpus.Draft
	for doc := 20; doc < len(all.Documents); doc++ {
		drafts = append(drafts, all.Draft(doc))
	}
	x := must(word.NewIndex(t.Context(), corpus.New(drafts), word.Unicode))
	space, _, err := vector.Restore(t.Context(), x, must(tree.space.MarshalBinary()))
	if err != nil {
		t.Fatal(err)
	}
	restored, revised, err := Restore(t.Context(), space, Options{}, must(tree.MarshalBinary()))
	if err != nil || !revised {
		t.Fatalf("revised %v, error %v", revised, err)
	}
	requirePure(t, cut(t, restored, Shape{Number: kinds}), kinds, kinds)
}

func FuzzRestore(f *testing.F) {
	tree := treeOf(f, testtext.Of(testtext.Leases(2)...), Options{})
	data := must(tree.MarshalBinary())
	f.Add(data)
	f.Add(data[:len(data)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		restored, _, err := Restore(t.Context(), tree.space, Options{}, data)
		if errors.Is(err, vector.ErrUnreadable) {
			return
		}
		cut(t, must(restored, err), Shape{})
	})
}
