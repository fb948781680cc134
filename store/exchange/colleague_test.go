package exchange

import (
	"slices"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

func TestMergeKeepsOurDecisionsAndListsDisagreements(t *testing.T) {
	ours := corpus.New([]corpus.Draft{{Name: "a", Texts: []string{"one", "same", "same", "two"}},
		{Name: "b", Texts: []string{"three"}}})
	theirs := corpus.New([]corpus.Draft{
		{Name: "elsewhere/b", Texts: []string{"three"}},                   // 0
		{Name: "a", Texts: []string{"new", "one", "same", "same", "two"}}, // 1-5
	})
	ourTree := decide(decide(new(concept.Tree), "X", concept.Rejected, 0), "X", concept.Confirmed, 3)
	ourTree = edited(ourTree, func(e *concept.Editor) error {
		e.SetMark(concept.PhraseMark, "p", concept.Rejected)
		return nil
	})
	theirTree := decide(decide(new(concept.Tree), "Y", concept.Confirmed, 5), "X", concept.Confirmed, 0, 1, 2, 4)
	theirTree = edited(theirTree, func(e *concept.Editor) error {
		e.SetMark(concept.PhraseMark, "p", concept.Confirmed)
		_, err := e.SaveStructure(concept.Structure{Kind: concept.Run, Standing: concept.Kept,
			Steps: []concept.ID{1, 2}})
		return err
	})

	merge := curate.NewColleague(theirTree, theirs, ours)
	tree, outcome := imported(ourTree, merge)
	x, y := must(tree.Find("X")), must(tree.Find("Y"))
	if got := tree.Paragraphs(x, concept.Confirmed); !slices.Equal(got, []corpus.ID{2, 3, 4}) ||
		tree.Verdict(x, 0) != concept.Rejected {
		t.Errorf("X holds %v", got)
	}
	if saved := tree.Structures(); len(saved) != 1 || !slices.Equal(saved[0].Steps, []concept.ID{y, x}) {
		t.Errorf("structures %v", saved)
	}
	expectNotes(t, outcome, "you rejected it and they confirmed it", "now in both", "1 decision on text that is not",
		`phrase "p"`)

	e := tree.Edit()
	must(merge.Import(e))
	if _, edit := e.Done(); !edit.Empty() {
		t.Errorf("a second merge changed %+v", edit)
	}
}
