package ui

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store"
	"upwrite/ui/workspace"
)

// put writes a file that looks finished long ago, and returns its path.
func put(t *testing.T, folder, name, text string) string {
	t.Helper()
	path, past := filepath.Join(folder, name), time.Now().Add(-time.Hour)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.Chtimes(path, past, past); err != nil {
		t.Fatal(err)
	}
	return path
}

func (d *driver) holds(texts ...string) {
	d.Helper()
	d.until("the paragraphs wanted", func() bool {
		var held []string
		for _, paragraph := range d.state().Corpus.Paragraphs {
			held = append(held, paragraph.Text)
		}
		return !d.state().Loading && slices.Equal(held, texts)
	})
}

func startNew(t *testing.T, request workspace.Request) *driver {
	t.Helper()
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	request.Project = filepath.Join(t.TempDir(), "test.upwrite")
	return start(t, request)
}

func TestStartScreenOpensAFileAndThenOffersIt(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := t.TempDir()
	t.Chdir(folder)
	path := put(t, folder, "notes.txt", "The gate sticks in wet weather.")
	d := start(t, workspace.Request{})
	d.see("notes.txt")
	d.press("G")
	d.see("The gate sticks")
	d.press("enter")
	opened := start(t, *d.app.next)
	opened.holds("The gate sticks in wet weather.")

	opened.until("the project to be remembered", func() bool {
		recent, _ := store.RecentProjects()
		return len(recent) == 1
	})
	d = start(t, workspace.Request{})
	d.see("Recent projects")
	d.press("enter")
	if !slices.Equal(d.app.next.Paths, []string{path}) {
		t.Errorf("reopens %v", d.app.next.Paths)
	}
}

func TestQuestionsOfEncodingAndColumn(t *testing.T) {
	d := startNew(t, workspace.Request{Paths: []string{put(t, t.TempDir(), "desk.csv",
		"ask,reply\nIs the caf\xe9 open on every day?,It opens at nine.\n")}})
	d.see(`(?s)Which encoding.*windows-1252.*Is the café open`)
	d.press("enter")
	d.see(`(?s)Which column.*ask.*Is the café open`)
	d.press("j")
	d.see("It opens at nine")
	d.press("enter")
	d.holds("It opens at nine.")
}

func TestSkippingTheOnlyFileEndsWithItsReason(t *testing.T) {
	d := startNew(t, workspace.Request{Paths: []string{put(t, t.TempDir(), "old.txt", "caf\xe9")}})
	d.see("Which encoding")
	d.press("esc")
	d.until("the end", func() bool { return d.quit && d.app.failure != nil })
}

func TestAddFilesOnScreen(t *testing.T) {
	folder := t.TempDir()
	d := open(t, put(t, folder, "a.txt", "The first."))
	second := put(t, folder, "b.txt", "The second.")
	for _, outcome := range []string{"Added 1 file", "Nothing new"} {
		d.press("A", "o", second, "enter")
		d.see(`▸\s*b\.txt`)
		d.press("enter")
		d.see(outcome)
		d.holds("The first.", "The second.")
	}
}

func TestWatchAnEmptyFolder(t *testing.T) {
	folder := t.TempDir()
	d := startNew(t, workspace.Request{Paths: []string{folder}, Watch: true})
	d.see("Watching")
	put(t, folder, "a.txt", "It has arrived.")
	d.holds("It has arrived.")
	d.lose("as they arrive")
}

const survey = "who,theme,travel,food\nAna,Parking,The car park is always full.,The soup is often cold.\n" +
	"Ana,,The bus comes too late.,The menu never changes here.\n"

func TestSeveralColumnsAreMarkedAndLabelsAreOffered(t *testing.T) {
	d := startNew(t, workspace.Request{Paths: []string{put(t, t.TempDir(), "survey.csv", survey)}})
	d.see("Which column")
	d.press(" ", " ", "enter")
	d.holds("The car park is always full.", "The soup is often cold.", "The bus comes too late.",
		"The menu never changes here.")
	d.see("I makes concepts of the 1 label in column “theme”")
	d.press("I")
	d.see("Concepts from column “theme”")
	d.press("enter")
	d.see("1 new concept, 2 confirmed")
}

func TestATableIsReadAgainWithOtherColumns(t *testing.T) {
	d := startNew(t, workspace.Request{Paths: []string{put(t, t.TempDir(), "survey.csv", survey)}})
	d.see("Which column")
	d.press("enter")
	d.holds("The car park is always full.", "The bus comes too late.")
	d.press(":Choose which columns")
	d.see(`✓ travel`)
	d.press("j", " ", "enter")
	d.until("both columns", func() bool { return len(d.state().Corpus.Paragraphs) == 4 })
	d.press(":Group a table")
	d.see("agree in which column")
	d.press("who", "enter")
	d.until("one document", func() bool { return len(d.state().Corpus.Documents) == 1 })
	if ids := d.state().Corpus.IDs([]int32{0, 1, 2, 3}); !slices.Equal(ids, []corpus.ID{0, 2, 1, 3}) {
		t.Errorf("the paragraphs have the ids %v", ids)
	}
}

func TestATranscriptShowsWhoSpeaks(t *testing.T) {
	talk := "[00:00:03] Ana: How did it start?\n[00:01:10] Ben: It was the rota.\n[00:02:00] Ana: And what came next?"
	d := open(t, put(t, t.TempDir(), "talk.txt", talk))
	d.see("talk.txt · Ana · ¶ 1")
	d.press("b")
	d.see(`Ben · 00:01:10.*\n.*2  It was the rota`)
}
