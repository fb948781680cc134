package ui

import (
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
	"upwrite/store"
	"upwrite/ui/workspace"
)

func (d *driver) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

// makeConcept presses the keys that make an empty concept.
func (d *driver) makeConcept(name string) { d.press("5", "c", name, "enter") }

// lock holds the project as another program would, until the function that it returns is called.
func (d *driver) lock() (free func()) {
	db, err := sql.Open("sqlite", d.request.Project+"?_pragma=busy_timeout(60000)&_txlock=exclusive")
	d.must(err)
	tx, err := db.Begin()
	d.must(err)
	d.Cleanup(func() { _, _ = tx.Rollback(), db.Close() })
	return func() { d.must(tx.Rollback()) }
}

// editFile makes a concept in a project file as another process would, and returns the paths of all that it has.
func (d *driver) editFile(path, name string) (paths string) {
	p, err := store.Open(d.Context(), path)
	d.must(err)
	if name != "" {
		_, err = p.Edit(d.Context(), curate.NewConcept(concept.Root, name, curate.Evidence{}))
		d.must(err)
	}
	tree, err := p.LoadTree(d.Context())
	d.must(err)
	d.must(p.Close())
	for c := range tree.Walk(concept.Root) {
		paths += tree.Path(c.ID) + " "
	}
	return strings.TrimSpace(paths)
}

func TestAnEditThatMeetsALockedFileWaitsInSightAndIsSaved(t *testing.T) {
	d := openLeases(t)
	free := d.lock()
	d.makeConcept("First")
	d.see(`NOT SAVED: another program is holding`)
	d.makeConcept("Second/Inside")
	d.see(`2 edits, the first made “First”`)
	d.press("q")
	d.see("Your work is not all saved")
	d.press("esc")
	free()
	d.lose("NOT SAVED")
	d.see("Inside")
	if got := d.editFile(d.request.Project, "Third"); got != "First Second Second/Inside Third" || d.quit {
		t.Errorf("the file has %q", got)
	}
	d.see("Third") // with no key
}

func TestQuittingWithAnUnsavedEditSavesACopyOrFails(t *testing.T) {
	for _, answer := range []string{"y", "x", "a closed terminal"} {
		d := openLeases(t)
		d.makeConcept("Saved")
		d.see("Made “Saved”")
		d.lock()
		d.makeConcept("Waiting")
		copied := strings.Replace(d.request.Project, ".upwrite", "-rescued.upwrite", 1)
		d.press("q")
		d.see("Your work is not all saved")
		switch answer {
		case "y":
			d.press("y")
			d.see("Save a copy as")
			d.press(copied, "enter")
			d.until("the end", func() bool { return d.quit })
		case "x":
			d.press("x")
		}
		if err := d.app.host.Workspace.Close(); (err == nil) != (answer == "y") {
			t.Errorf("%s: closing gave %v", answer, err)
		}
		if _, err := os.Stat(
			copied,
		); (err == nil) == (answer == "x") ||
			err == nil && d.editFile(copied, "") != "Saved Waiting" {
			t.Errorf("%s: the copy is wrong: %v", answer, err)
		}
	}
}

func TestAReplacedFileIsShownAndTheExpertsVersionIsKept(t *testing.T) {
	d := openLeases(t)
	d.makeConcept("Shared")
	d.see("Made “Shared”")
	synced, free := filepath.Join(t.TempDir(), "synced.upwrite"), d.lock()
	data, err := os.ReadFile(d.request.Project)
	free()
	d.must(err)
	d.must(os.WriteFile(synced, data, 0o600))
	d.editFile(synced, "Theirs")
	d.makeConcept("Mine")
	d.see("Made “Mine”")
	d.press("e", "Renamed")
	d.until("the model", func() bool { return !d.app.busy() })
	d.must(os.Rename(synced, d.request.Project))
	d.press("enter")
	d.see("file was replaced")
	d.until("the rename", func() bool { return !d.app.host.Workspace.Saving() })
	theirs, mine := d.editFile(d.request.Project, ""), d.editFile(d.state().Replaced.Copy, "")
	if theirs != "Shared Theirs" || mine != "Shared Renamed" {
		t.Errorf("the file has %q, and the copy %q", theirs, mine)
	}
}

func TestCheckingAndWithdrawingWhatCameWithACluster(t *testing.T) {
	d := openLeases(t)
	d.press("4")
	d.see(`\d clusters`)
	d.press("c", "Kind", "enter")
	d.see("Made “Kind”")
	d.press(":Check or withdraw what was confirmed unread")
	d.see(`confirmed: \d+ with a cluster`)
	d.press("y")
	d.see(`confirmed: 1 read, \d+ with a cluster`)
	d.press("d")
	d.see("Nothing is unread")
	d.press(":List only what is unread")
	d.see(`confirmed +read +Kind`)
}

func TestANoteOnAPassageIsFoundChangedAndUndone(t *testing.T) {
	d := openLeases(t)
	d.press("v", "v", "i", "Too dear", "enter")
	d.see("Wrote a note")
	d.press(":Show the notes")
	d.see(`Too dear +\w+ +00.txt`)
	d.press("i", "?", "enter")
	d.see(`Too dear\?`)
	d.press("u")
	d.lose(`Too dear\?`)
}

func TestRemovingErasingAndAddingAreEachUndoneOrNot(t *testing.T) {
	d := openLeases(t)
	documents := func(n int) {
		d.Helper()
		d.until("the count", func() bool { return len(d.state().Corpus.Documents) == n })
	}
	d.press("7")
	d.see("00.txt")
	d.press("d")
	documents(39)
	d.press("u")
	documents(40)
	d.makeConcept("Kept")
	_, err := d.app.host.Workspace.Grow(
		t.Context(),
		[]string{testtext.Folder(t, [][]string{{"Quite new words."}})},
		d.request.Options,
	)
	d.must(err)
	documents(41)
	d.press("u")
	documents(40)
	d.press("1", ":Erase the document")
	d.see("Erase “\\d+.txt” for good")
	d.press("enter", "y")
	documents(39)
	d.press("u")
	d.see("nothing to undo")
	if d.state().Tree.Len() != 1 {
		t.Error("undoing the addition undid an edit")
	}
}

func TestARenamedFolderIsOfferedItsProject(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := testtext.Folder(t, testtext.Leases(5))
	d := start(t, workspace.Request{Paths: []string{folder}, Keep: true})
	d.until("the text", func() bool {
		recent, _ := store.RecentProjects()
		return len(recent) > 0 &&
			!d.state().Loading
	})
	d.makeConcept("Kept")
	d.must(d.app.host.Workspace.Close())
	renamed := filepath.Join(t.TempDir(), "renamed")
	d.must(os.Rename(folder, renamed))

	d = start(t, workspace.Request{Paths: []string{renamed}, Keep: true})
	d.see("Open the project that this corpus had")
	d.press("y")
	d.until("the reopening", func() bool { return d.quit })
	d = start(t, *d.app.next)
	d.see("Found 5 moved files")
	if state := d.state(); state.Tree.Len() != 1 || len(state.Corpus.Documents) != 5 {
		t.Errorf("%d concepts, %d documents", state.Tree.Len(), len(state.Corpus.Documents))
	}
}

func TestRemovingTheLastDocumentFromInsideItLeavesAnEmptyProject(t *testing.T) {
	d := open(t, testtext.Folder(t, testtext.Leases(1)))
	d.press("7")
	d.see("00.txt")
	d.press("enter", ":Remove the document")
	d.see("holds no text")
	d.press(":Show the notes", "esc", "u")
	d.see("00.txt")
}
