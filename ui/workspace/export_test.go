package workspace

import (
	"errors"
	"path/filepath"
	"testing"

	"upwrite/analysis/testtext"
	"upwrite/store/source"
)

func TestAnotherProcessDoesNotReadAnExportBack(t *testing.T) {
	project, folder := filepath.Join(t.TempDir(), "leases.upwrite"), testtext.Folder(t, testtext.Leases(3))
	watching, exporting := fittedProject(t, project, folder), fittedProject(t, project)
	to := Destination{Path: filepath.Join(folder, "labels.csv")}
	_, err := exporting.Export(t.Context(), exporting.State(), to, ExportOptions{})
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
