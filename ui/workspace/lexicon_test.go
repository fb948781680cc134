package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/lexicon"
	"upwrite/analysis/pipeline"
	"upwrite/store/source"
)

func TestAddedTextIsCutWithTheSavedWordsUntilARefit(t *testing.T) {
	folder := t.TempDir()
	w, err := Open(t.Context(), Request{Project: filepath.Join(folder, "p.upwrite"), Paths: []string{folder}})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = w.Close() }()
	wordsAfterAdding := func(name, text string) []byte {
		path := filepath.Join(folder, name)
		written := os.WriteFile(path, []byte(text), 0o600)
		_, added := w.add(t.Context(), []string{path}, source.Options{}, selection{})
		words, err := pipeline.Lexicon(w.Run(t.Context(), w.State()))
		if err := errors.Join(written, added, err); err != nil {
			t.Fatal(err)
		}
		data, _ := words.MarshalBinary()
		return data
	}
	first := wordsAfterAdding("a.txt", "南京市长江大桥。")
	if !slices.Equal(first, wordsAfterAdding("b.txt", "北京有很多人。")) {
		t.Error("adding text changed the words")
	}
	w.Refit()
	if slices.Equal(first, wordsAfterAdding("c.txt", "上海也有很多人。")) {
		t.Error("refitting left the words as they were")
	}
}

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
		lines, err := pipeline.Segment(w.Run(t.Context(), w.State()), []string{"南京市长江大桥"}, lexicon.Rules{})
		must(nil, err)
		return slices.Contains(strings.Fields(lines[0]), word)
	}

	w := open(text)
	if hasWord(w, "京市长江") {
		t.Fatal("the word is found without a pin")
	}
	must(w.Edit(curate.MarkWord("京市长江", concept.Confirmed))())
	if !hasWord(w, "京市长江") {
		t.Error("the pin is not obeyed")
	}
	if _, err := w.Edit(curate.MarkWord("two words", concept.Confirmed))(); err == nil {
		t.Error("two words were pinned as one")
	}
	must(nil, w.Close())

	w = open()
	defer func() { must(nil, w.Close()) }()
	if !hasWord(w, "京市长江") {
		t.Error("the pin was lost on reopening")
	}
	must(w.Edit(curate.MarkWord("京市长江", concept.Rejected))())
	if hasWord(w, "京市长江") {
		t.Error("the forbidden word comes out")
	}
}
