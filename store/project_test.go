package store

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/store/source"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newProject(tb testing.TB) *Project {
	p := must(Create(tb.Context(), filepath.Join(tb.TempDir(), "a #1?%20.upwrite"), corpus.ByParagraph))
	tb.Cleanup(func() { _ = p.Close() })
	return p
}

// filledProject has paragraphs to decide on.
func filledProject(tb testing.TB, paragraphs int) *Project {
	p := newProject(tb)
	add(tb, p, file("/x/filling.txt", slices.Repeat([]string{"x"}, paragraphs)...))
	return p
}

// another opens the same file, as a second process would.
func another(tb testing.TB, p *Project) *Project {
	other := must(Open(tb.Context(), p.Path()))
	tb.Cleanup(func() { _ = other.Close() })
	must(other.Load(tb.Context()))
	return other
}

func file(path string, texts ...string) source.File {
	name := filepath.Base(path)
	return source.File{
		Path:      path,
		Name:      name,
		Digest:    sha256.Sum256(fmt.Append(nil, texts)),
		Documents: []corpus.Draft{{Name: name, Texts: texts}},
	}
}

func add(tb testing.TB, p *Project, files ...source.File) Growth {
	return must(p.Add(tb.Context(), Batch{Files: files}, func(Snapshot) {}))
}

func making(path string, paragraphs ...corpus.ID) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return "made " + path, e.Decide(must(e.Ensure(path)), concept.Confirmed, paragraphs...)
	}
}

func renaming(id concept.ID, name string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		return "renamed", e.Update(id, func(c *concept.Concept) { c.Name = name })
	}
}

func TestAClosedProjectIsOneFileWithEverything(t *testing.T) {
	p, ctx := newProject(t), t.Context()
	add(t, p, file("/x/a.txt", "one", "two\x00"))
	must(p.Edit(ctx, making("A/B", 1)))
	model := bytes.Repeat([]byte("model"), 1<<20)
	must(0, errors.Join(p.SaveSettings(ctx, map[string]any{"order": 3}), p.SaveModel(ctx, "m", model), p.Close()))
	if entries := must(os.ReadDir(filepath.Dir(p.Path()))); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}

	p = another(t, p)
	text, tree := p.Snapshot().Text, p.Snapshot().Tree
	if !slices.Equal(text.Corpus.Draft(0).Texts, []string{"one", "two\x00"}) ||
		tree.Verdict(must(tree.Find("A/B")), 1) != concept.Confirmed {
		t.Errorf("text %v, decisions %v", text.Corpus.Paragraphs, slices.Collect(tree.Decisions()))
	}
	if string(must(p.Settings(ctx))["order"]) != "3" || !bytes.Equal(must(p.Model(ctx, "m")), model) {
		t.Error("a setting or the model is lost")
	}
}

func TestTwoProcessesKeepEachOthersEdits(t *testing.T) {
	first, ctx := filledProject(t, 3), t.Context()
	must(first.Edit(ctx, making("Shared")))
	second := another(t, first)
	must(first.Edit(ctx, making("First", 1)))
	must(second.Edit(ctx, making("Second", 2)))
	if _, err := first.Undo(ctx); !errors.Is(err, ErrConflict) {
		t.Errorf("undoing the other's edit unseen: %v", err)
	}
	must(first.Edit(ctx, renaming(1, "Mine")))
	if _, err := second.Edit(ctx, renaming(1, "Theirs")); !errors.Is(err, ErrConflict) {
		t.Errorf("renaming over the other's name: %v", err)
	}
	add(t, first, file("/x/a.txt", "one"))
	add(t, second, file("/x/b.txt", "two"))

	final := another(t, first).Snapshot()
	for _, path := range []string{"Mine", "First", "Second"} {
		must(final.Tree.Find(path))
	}
	if got := listed(final.Text); got != "0:x 1:x 2:x 3:one 4:two" {
		t.Errorf("paragraphs %s", got)
	}
}

func TestAnEditThatCannotBeSavedSaysSoAndChangesNothing(t *testing.T) {
	many := make([]corpus.ID, 50_000)
	for i := range many {
		many[i] = corpus.ID(i)
	}
	for cause, pragma := range map[string]string{
		"the disk is full": "max_page_count(1)", "read-only": "query_only(true)",
	} {
		p := filledProject(t, len(many))
		must(p.Edit(t.Context(), making("Kept")))
		p.db = must(connect(p.path, pragma))
		if _, err := p.Edit(t.Context(), making("Lost", many...)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
		if here, saved := p.Snapshot().Tree.Len(), another(t, p).Snapshot().Tree.Len(); here != 1 || saved != 1 {
			t.Errorf("%s: %d concepts here, %d in the file", cause, here, saved)
		}
	}
}

func TestAnUnfitFileIsRefusedUntouched(t *testing.T) {
	p := newProject(t)
	add(t, p, file("/x/opticks.txt", testtext.Opticks(t).Draft(0).Texts...))
	sound := must(os.ReadFile(p.Path()))
	changed := func(at int, with ...byte) []byte { return slices.Concat(sound[:at], with, sound[at+len(with):]) }

	foreign := filepath.Join(t.TempDir(), "foreign.db")
	db := must(sql.Open("sqlite", foreign))
	must(db.Exec(`PRAGMA journal_mode = wal; CREATE TABLE project (unit)`))
	must(0, db.Close())

	for n, test := range []struct {
		cause    string
		contents []byte
	}{
		{"is empty", nil},
		{"not an upwrite project", []byte("Dear colleague,")},
		{"another program's", must(os.ReadFile(foreign))},
		{"newer upwrite", changed(versionAt+3, formatVersion+1)},
		{"damaged", sound[:len(sound)/2]},
		{"damaged", changed(len(sound)/2, make([]byte, 40_000)...)},
		{"damaged", bytes.ReplaceAll(sound, []byte("Refrangibility"), []byte("Xefrangibility"))},
	} {
		path := filepath.Join(t.TempDir(), "p.upwrite")
		must(0, os.WriteFile(path, test.contents, 0o600))
		p, err := Open(t.Context(), path)
		if err == nil {
			_, err = p.Add(t.Context(), Batch{Files: []source.File{file("/x/more.txt", "more")}}, func(Snapshot) {})
			must(0, p.Close())
		}
		if err == nil || !strings.Contains(err.Error(), test.cause) {
			t.Errorf("case %d: got %v, want %q", n, err, test.cause)
		}
		if !bytes.Equal(must(os.ReadFile(path)), test.contents) {
			t.Errorf("%s: the file was changed", test.cause)
		}
	}
}

func TestACorpusFindsItsProjectHoweverItIsSpelled(t *testing.T) {
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	folder := t.TempDir()
	t.Chdir(folder)
	one, other := must(
		DefaultPath([]string{"a", "b/"}, nil),
	), must(
		DefaultPath([]string{filepath.Join(folder, "b"), "./a"}, nil),
	)
	if one != other || one == must(DefaultPath([]string{"a"}, nil)) {
		t.Errorf("%s and %s", one, other)
	}
	if must(DefaultPath([]string{"-"}, []byte("x"))) == must(DefaultPath([]string{"-"}, []byte("y"))) {
		t.Error("different piped texts share a project")
	}
}

func BenchmarkLoad(b *testing.B) {
	p, texts := newProject(b), testtext.Opticks(b).Draft(0).Texts
	var files []source.File
	for i := range 50 {
		files = append(files, file(fmt.Sprintf("/x/%d.txt", i), texts...))
	}
	add(b, p, files...)
	b.SetBytes(int64(p.Snapshot().Text.Corpus.Bytes))
	for b.Loop() {
		must(0, another(b, p).Close())
	}
}

func BenchmarkLoadRows(b *testing.B) {
	p, rows := newProject(b), make([]string, 300_000)
	for i := range rows {
		rows[i] = fmt.Sprintf("T%d open The worker on line %d caught a finger in the press, and was seen by the nurse.",
			i, i)
	}
	add(b, p, tickets("/x/t.csv", rows...))
	must(p.Edit(b.Context(), making("A", numbers(len(rows)/3)...)))
	for b.Loop() {
		must(0, another(b, p).Close())
	}
}

func BenchmarkEdit(b *testing.B) {
	const paragraphs = 1 << 20
	p := filledProject(b, paragraphs)
	for paragraph := corpus.ID(0); b.Loop(); paragraph++ {
		must(p.Edit(b.Context(), making("A", paragraph%paragraphs)))
	}
}
