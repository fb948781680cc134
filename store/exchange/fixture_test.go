package exchange

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// edited applies changes to a tree; a failure among them panics.
func edited(tree *concept.Tree, change func(e *concept.Editor) error) *concept.Tree {
	e := tree.Edit()
	if err := change(e); err != nil {
		panic(err)
	}
	tree, _ = e.Done()
	return tree
}

func decide(tree *concept.Tree, path string, verdict concept.Verdict, paragraphs ...corpus.ID) *concept.Tree {
	return edited(tree, func(e *concept.Editor) error { return e.Decide(must(e.Ensure(path)), verdict, paragraphs...) })
}

// sample has awkward names, a name that repeats, and a verdict of each kind.
func sample() Project {
	c := corpus.New([]corpus.Draft{
		{Name: "in/a.txt", Fields: []corpus.Field{{Name: "Site", Value: "<north>"}},
			Texts: []string{"Café 😀 first.", "Governed by the laws of Ohio.", "<script>x</script>"}},
		{Name: "in - a.txt", Texts: []string{"Notices are in writing.", "Governed by the laws of Ohio."}},
	})
	tree := decide(new(concept.Tree), `General/Law & "venue"`, concept.Confirmed, 1, 4)
	tree = decide(tree, `General/Other`, concept.Nominated, 3)
	tree = decide(tree, `通知 and\/or <b>/Other`, concept.Confirmed, 2, 1)
	tree = decide(tree, `General`, concept.Rejected, 0)
	tree = edited(tree, func(e *concept.Editor) error {
		return e.Update(must(e.Find("General")), func(c *concept.Concept) {
			c.Description, c.AltNames = "Two\nlines, a \\ and *stars*.", []string{"Boilerplate"}
		})
	})
	return Project{Name: "sample", Tree: tree, Corpus: c}
}

func written(write func(io.Writer) error) *bytes.Reader {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		panic(err)
	}
	return bytes.NewReader(out.Bytes())
}

func textOf(r io.Reader) string { return string(must(io.ReadAll(r))) }

type importer interface {
	Import(*concept.Editor) (curate.Outcome, error)
}

func imported(tree *concept.Tree, from importer) (after *concept.Tree, outcome curate.Outcome) {
	after = edited(tree, func(e *concept.Editor) (err error) {
		outcome, err = from.Import(e)
		return err
	})
	return after, outcome
}

func expectPaths(t *testing.T, tree *concept.Tree, want ...string) {
	t.Helper()
	var got []string
	for c := range tree.Walk(concept.Root) {
		got = append(got, tree.Path(c.ID))
	}
	if !slices.Equal(got, want) {
		t.Errorf("paths %q, want %q", got, want)
	}
}

// expectNotes wants one note for each text, holding it.
func expectNotes(t *testing.T, outcome curate.Outcome, want ...string) {
	t.Helper()
	all := fmt.Sprint(outcome.Notes)
	if len(outcome.Notes) != len(want) ||
		slices.ContainsFunc(want, func(text string) bool { return !strings.Contains(all, text) }) {
		t.Errorf("notes %s, want %q", all, want)
	}
}
