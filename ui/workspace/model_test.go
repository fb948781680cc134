package workspace

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
	"upwrite/store/source"
)

// fittedProject opens a project, adds some files to it, and has its model saved.
func fittedProject(t *testing.T, project string, paths ...string) *Workspace {
	t.Helper()
	return fitted(t, Request{Project: project, Paths: paths})
}

func fitted(t *testing.T, request Request) *Workspace {
	t.Helper()
	w, err := Open(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	_, err = w.Load(t.Context(), false)
	if err == nil {
		err = pipeline.Fitted(w.Run(t.Context(), w.State()))
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func firstVector(t *testing.T, w *Workspace) (vector []float32, added int) {
	t.Helper()
	space, err := pipeline.Vectors(w.Run(t.Context(), w.State()))
	if err != nil {
		t.Fatal(err)
	}
	return space.Smooth(space.Row(0)).Unpack(make([]float32, space.Dims())), space.Added()
}

func TestTheSavedModelServesUntilARefit(t *testing.T) {
	project := filepath.Join(t.TempDir(), "leases.upwrite")
	fitted, _ := firstVector(t, fittedProject(t, project, testtext.Folder(t, testtext.Leases(20))))
	w := fittedProject(t, project, testtext.Folder(t, testtext.Leases(30)[20:]))
	if placed, added := firstVector(t, w); !slices.Equal(placed, fitted) || added != 70 {
		t.Errorf("adding text moved a paragraph, or %d were added", added)
	}
	w.Refit()
	if refitted, added := firstVector(t, w); slices.Equal(refitted, fitted) || added != 0 {
		t.Errorf("refitting changed nothing, or left %d out", added)
	}
}

func TestAnUnreadableModelIsRebuilt(t *testing.T) {
	project := filepath.Join(t.TempDir(), "leases.upwrite")
	w := fittedProject(t, project, testtext.Folder(t, testtext.Leases(20)))
	for _, name := range []string{"vectors", "clusters"} {
		sound, err := w.file().Model(t.Context(), name)
		if err == nil {
			err = w.file().SaveModel(t.Context(), name, sound[:len(sound)/2])
		}
		if err != nil {
			t.Fatal(err)
		}
		if rebuilt, err := fittedProject(
			t,
			project,
		).file().
			Model(t.Context(), name); err != nil ||
			!slices.Equal(rebuilt, sound) {
			t.Errorf("%s: %d bytes are saved, not the %d of before; error %v", name, len(rebuilt), len(sound), err)
		}
	}
}

func TestAnOutgrownModelIsRefittedOnlyWhileThereIsNoConcept(t *testing.T) {
	leases := testtext.Leases(40)
	for _, named := range []bool{false, true} {
		w := fittedProject(t, filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, leases[:2]))
		if named {
			if _, err := w.Edit(
				func(e *concept.Editor) (string, error) { _, err := e.Ensure("Rent"); return "made", err },
			)(); err != nil {
				t.Fatal(err)
			}
		}
		added, err := w.Grow(t.Context(), []string{testtext.Folder(t, leases[2:])}, source.Options{})
		if _, unfitted := firstVector(t, w); err != nil || added.Outgrown != named || unfitted > 0 != named {
			t.Errorf("with a concept %t: outgrown %t, %d paragraphs not fitted, error %v", named, added.Outgrown,
				unfitted, err)
		}
		if novel := w.State().Tree.Structures(); !named && len(novel) > 0 {
			t.Errorf("%d passages were appended as novel", len(novel))
		}
	}
}

func TestAnUntouchedProjectKeepsItsBytesThoughItLacksAModel(t *testing.T) {
	project := filepath.Join(t.TempDir(), "leases.upwrite")
	w := fittedProject(t, project, testtext.Folder(t, testtext.Leases(5)))
	if err := errors.Join(w.file().SaveModel(t.Context(), "vectors", nil), w.Close()); err != nil {
		t.Fatal(err)
	}
	before, _ := os.ReadFile(project)
	fitted(t, Request{Project: project, Untouched: true})
	if after, err := os.ReadFile(project); err != nil || !slices.Equal(after, before) {
		t.Errorf("the file changed; error %v", err)
	}
}

func TestTheSavedWordsFollowTheText(t *testing.T) {
	project := filepath.Join(t.TempDir(), "leases.upwrite")
	var earlier []byte
	for _, leases := range [][][]string{testtext.Leases(20), testtext.Leases(30)[20:]} {
		saved, err := fittedProject(t, project, testtext.Folder(t, leases)).file().Model(t.Context(), "words")
		if err != nil || len(saved) <= len(earlier) {
			t.Fatalf("%d bytes were saved after %d: %v", len(saved), len(earlier), err)
		}
		earlier = saved
		w := fitted(t, Request{Project: project, Untouched: true})
		restored, err := pipeline.Words(w.Run(t.Context(), w.State()))
		if err != nil {
			t.Fatal(err)
		}
		fresh, err := word.NewIndex(t.Context(), w.State().Corpus, restored.Split)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(fresh.IDs, restored.IDs) || !slices.Equal(fresh.Vocabulary, restored.Vocabulary) {
			t.Error("the project's words are not those of its text")
		}
	}
}

func TestRetouchedTextIsPlacedWithTheSavedModelWhenItIsNextWanted(t *testing.T) {
	project, leases := filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Leases(20)
	folder := testtext.Folder(t, leases)
	w := fittedProject(t, project, folder)
	fitted, _ := firstVector(t, w)
	leases[5][1] += " Thank you."
	if err := os.WriteFile(filepath.Join(folder, "05.txt"), []byte(strings.Join(leases[5], "\n\n")),
		0o600); err != nil {
		t.Fatal(err)
	}
	added, err := w.Grow(t.Context(), []string{folder}, source.Options{})
	if err := errors.Join(err, w.Close()); err != nil || !added.Retouches(w.State().Corpus) {
		t.Fatalf("%+v is no retouching; error %v", added.Growth, err)
	}
	if placed, unfitted := firstVector(t, fittedProject(t, project)); !slices.Equal(placed, fitted) || unfitted != 1 {
		t.Errorf("a paragraph moved, or %d were placed", unfitted)
	}
}
