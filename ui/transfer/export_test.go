package transfer

import (
	"errors"
	"path/filepath"
	"testing"

	"upwrite/analysis/testtext"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

func TestAnotherProcessDoesNotReadAnExportBack(t *testing.T) {
	project, folder := filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, testtext.Leases(3))
	watching, exporting := opened(t, project, folder), opened(t, project)
	to := Destination{Path: filepath.Join(folder, "labels.csv")}
	_, err := Export(t.Context(), exporting, exporting.State(), to, ExportOptions{Unsure: true})
	if err := errors.Join(err, exporting.Close()); err != nil {
		t.Fatal(err)
	}
	if added, err := watching.Grow(t.Context(), []string{folder}, source.Options{}); err != nil || added.New > 0 {
		t.Errorf("the folder gave %d new files, error %v", added.New, err)
	}
	if added, err := watching.Grow(t.Context(), []string{to.Path}, source.Options{}); err != nil || added.New != 1 {
		t.Errorf("the file by its name gave %d new files, error %v", added.New, err)
	}
}

func opened(t *testing.T, project string, paths ...string) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(t.Context(), workspace.Request{Project: project, Paths: paths})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	if _, err := w.Load(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	return w
}
