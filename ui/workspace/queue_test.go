package workspace

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
)

func blank(t testing.TB) *Workspace {
	w, err := Open(t.Context(), Request{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func TestQueueFinishesEditsInOrderBeforeClosingAndReportsFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, slow, full := blank(t), make(chan struct{}), errors.New("full")
		var done []int
		w.writes.Push(func() { <-slow })
		for i := range 3 {
			w.writes.PushEdit(func() (string, error) { done = append(done, i); return "", full })
		}
		go func() {
			synctest.Wait()
			close(slow)
		}()
		if err := w.Close(); !errors.Is(err, full) || !slices.Equal(done, []int{0, 1, 2}) {
			t.Errorf("edits %v, error %v", done, err)
		}
	})
}

func TestQueueSavesTextThatWasShownThoughClosingComesAtOnce(t *testing.T) {
	project := filepath.Join(t.TempDir(), "leases.upwrite")
	w, err := Open(t.Context(), Request{Project: project, Paths: []string{testtext.Folder(t, testtext.Leases(200))}})
	if err != nil {
		t.Fatal(err)
	}
	go w.Load(t.Context(), false) //nolint:errcheck // closing may end it
	for w.State().Loading {
		<-w.Changed()
	}
	shown := len(w.State().Corpus.Paragraphs)
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	if saved := len(fittedProject(t, project).State().Corpus.Paragraphs); saved != shown {
		t.Errorf("%d paragraphs were shown, and %d saved", shown, saved)
	}
}

func TestAnOptionThatCannotBeSavedIsReported(t *testing.T) {
	w := fittedProject(t, filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, testtext.Leases(3)))
	SetOption(w, pipeline.NewOption("beyond JSON", 0.0), math.Inf(1))
	if err := w.Close(); err == nil || w.State().SettingsUnsaved == nil {
		t.Error("the failure was discarded")
	}
}
