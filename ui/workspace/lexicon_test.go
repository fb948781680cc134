package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/lexicon"
)

func TestMarkedWordsAreSavedAndObeyed(t *testing.T) {
	folder := t.TempDir()
	text, project := filepath.Join(folder, "bridge.txt"), filepath.Join(folder, "p.upwrite")
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	must(nil, os.WriteFile(text, []byte("南京市长江大桥。\n\n南京的长江大桥很长。\n"), 0o600))
	open := func(paths ...string) *Workspace {
		w, err := Open(t.Context(), Request{Project: project, Paths: paths})
		must(nil, err)
		must(w.Load(t.Context(), false))
		return w
	}
	hasWord := func(w *Workspace, word string) bool {
		lines, err := w.Segment(t.Context(), w.State(), []string{"南京市长江大桥"}, lexicon.Rules{})
		must(nil, err)
		return slices.Contains(strings.Fields(lines[0]), word)
	}

	w := open(text)
	if hasWord(w, "京市长江") {
		t.Fatal("the word is found without a pin")
	}
	must(w.Edit(MarkWord("京市长江", concept.Confirmed))())
	if !hasWord(w, "京市长江") {
		t.Error("the pin is not obeyed")
	}
	if _, err := w.Edit(MarkWord("two words", concept.Confirmed))(); err == nil {
		t.Error("two words were pinned as one")
	}
	must(nil, w.Close())

	w = open()
	defer func() { must(nil, w.Close()) }()
	if !hasWord(w, "京市长江") {
		t.Error("the pin was lost on reopening")
	}
	must(w.Edit(MarkWord("京市长江", concept.Rejected))())
	if hasWord(w, "京市长江") {
		t.Error("the forbidden word comes out")
	}
}
