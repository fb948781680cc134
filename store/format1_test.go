package store

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"testing"

	"upwrite/analysis/concept"
)

// released unpacks a project that the release of format 1 wrote from twelve of testtext's leases and a table
// of two tickets. Its history has a step of each kind that decides, and ends with one that is undone.
func released(tb testing.TB) string {
	packed := must(os.ReadFile("testdata/format-1.upwrite.gz"))
	path := filepath.Join(tb.TempDir(), "old.upwrite")
	must(0, os.WriteFile(path, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), 0o600))
	return path
}

func opened(tb testing.TB, path string) *Project { return another(tb, &Project{path: path}) }

func TestFormat1IsReadUntouchedWithHowFromItsHistory(t *testing.T) {
	path := released(t)
	before := must(os.ReadFile(path))
	p := opened(t, path)
	text, tree := p.Snapshot().Text, p.Snapshot().Tree
	got := map[string]int{}
	for d := range tree.AllDecisions() {
		got[fmt.Sprint(tree.Path(d.Concept), " ", d.Verdict, " ", d.How)]++
		if d.Who != "" || d.When == 0 {
			t.Errorf("%v: the coder was never recorded, and the time was", d)
		}
	}
	want := map[string]int{
		"From a cluster confirmed cluster": 12, "Money/Deposit confirmed import": 2, "Money/Trust confirmed import": 1,
		"Law confirmed import": 3, "Law confirmed bulk": 9, "Leak confirmed read": 1, "Pets rejected read": 2,
		"Pets confirmed read": 2, // one was carried over and one merged in
		"Pets confirmed bulk": 2, // named together, which the history cannot tell from accepting all
	}
	if !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	changed := must(text.Changed(t.Context(), tree))
	if len(text.Corpus.Paragraphs) != 86 || len(changed) != 1 || changed[0].Successor.ID != 87 {
		t.Errorf("%d paragraphs, changed %v", len(text.Corpus.Paragraphs), changed)
	}
	if len(must(p.History(t.Context()))) != 18 || !bytes.Equal(before, must(os.ReadFile(path))) {
		t.Error("the history is short, or reading changed the file")
	}
}

func TestMigrationKeepsEverythingAndTheHistoryStillLeadsToIt(t *testing.T) {
	p, ctx := opened(t, released(t)), t.Context()
	before := p.Snapshot()
	must(0, p.SaveSettings(ctx, map[string]any{"new": 1}))
	if must(p.Load(ctx)) != before {
		t.Error("migrating made the project be read again")
	}
	p = another(t, p)
	if got, want := everything(p.Snapshot()), everything(before); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	if string(must(p.Settings(ctx))["view"]) != "3" {
		t.Error("a setting is lost")
	}
	for range 17 {
		must(p.Undo(ctx))
	}
	if _, err := p.Undo(ctx); !errors.Is(err, ErrNothingToUndo) || p.Snapshot().Tree.Len() > 0 {
		t.Errorf("got %v, and %d concepts", err, p.Snapshot().Tree.Len())
	}
	for range 17 {
		must(p.Redo(ctx))
	}
	if got, want := everything(another(t, p).Snapshot()), everything(before); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	must(p.Redo(ctx))
	tree := p.Snapshot().Tree
	if how := tree.Decision(must(tree.Find("Pets")), 31).How; how != concept.Read {
		t.Errorf("the undone step came back as %v", how)
	}
}

func TestFormat1RulesStayPlainText(t *testing.T) {
	path, ctx := released(t), t.Context()
	const plain, ruled = `"name":"Leak"`, `"name":"Leak","rules":[{"with":["[***]"],"without":["why?"]}]`
	db := must(sql.Open("sqlite", path))
	must(db.Exec(`UPDATE concepts SET record = replace(record, ?, ?)`, plain, ruled))
	must(db.Exec(`UPDATE history SET edit = replace(edit, ?, ?)`, plain, ruled))
	must(0, db.Close())
	want := fmt.Sprint([]concept.Rule{{With: []string{`[\*\*\*]`}, Without: []string{`why\?`}}})
	p := opened(t, path)
	check := func(when string) {
		tree := p.Snapshot().Tree
		if got := fmt.Sprint(tree.Concept(must(tree.Find("Leak"))).Rules); got != want {
			t.Errorf("%s: got %s, want %s", when, got, want)
		}
	}
	check("as read")
	for range 17 {
		must(p.Undo(ctx))
	}
	for range 17 {
		must(p.Redo(ctx))
	}
	check("as the migrated history makes it")
}

func TestOnlyASummaryThatShowsReadingCountsAsRead(t *testing.T) {
	for _, test := range []struct {
		summary   string
		confirmed int
		want      concept.How
	}{
		{"added “Rent is due…” (id 7) to “Rent”", 1, concept.Read},
		{"added “Rent is due…” (id 7) to “Rent”", 9, concept.Cluster},
		{"made “Rent” from 3 paragraphs", 3, concept.Read},
		{"made “Rent” from 3 paragraphs", 40, concept.Cluster},
		{"made “Rent” from the wording “Rent is due”", 1, concept.Cluster},
		{"added 2 clusters to “Rent”", 80, concept.Cluster},
		{"accepted 30 concepts from a drafted tree", 900, concept.Cluster},
		{"confirmed “Rent is due…” (id 7) as “Rent”, all at least 90% sure", 1, concept.Bulk},
		{"something else", 1, concept.Bulk},
	} {
		change := format1Change{After: concept.Confirmed, Paragraphs: numbers(test.confirmed)}
		if got := howOf(test.summary, []format1Change{change}); got != test.want {
			t.Errorf("%s, of %d: got %v", test.summary, test.confirmed, got)
		}
	}
}
