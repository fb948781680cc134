package workspace

import (
	"path/filepath"
	"slices"
	"testing"

	"upwrite/analysis/testtext"
)

// fittedProject opens a project, adds some files to it, and has its model saved.
func fittedProject(t *testing.T, project string, paths ...string) *Workspace {
	t.Helper()
	w, err := Open(t.Context(), Request{Project: project, Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	if _, err = w.Load(t.Context(), false); err == nil {
		err = w.Fitted(t.Context(), w.State())
	}
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func firstVector(t *testing.T, w *Workspace) (vector []float32, added int) {
	t.Helper()
	space, err := w.Vectors(t.Context(), w.State())
	if err != nil {
		t.Fatal(err)
	}
	return space.Smooth(space.Row(0)), space.Added()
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
		sound, err := w.savedModel(t.Context(), name)
		if err == nil {
			err = w.file().SaveModel(t.Context(), name, sound[:len(sound)/2])
		}
		if err != nil {
			t.Fatal(err)
		}
		if rebuilt, err := fittedProject(t, project).savedModel(t.Context(), name); err != nil || !slices.Equal(rebuilt, sound) {
			t.Errorf("%s: %d bytes are saved, not the %d of before; error %v", name, len(rebuilt), len(sound), err)
		}
	}
}
