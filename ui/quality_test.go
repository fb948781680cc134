package ui

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/testtext"
	"upwrite/ui/workspace"
)

// openLabelled opens leases as rows with a date and a column of labels, and teaches two of its kinds. It also
// returns the project of a colleague who has rejected one of our examples.
func openLabelled(t *testing.T) (d *driver, colleague string) {
	t.Helper()
	var rows strings.Builder
	rows.WriteString("kind,signed,text\n")
	for i, lease := range testtext.Leases(12) {
		for kind, text := range lease {
			fmt.Fprintf(&rows, "%s,%d-03-14,%q\n", testtext.Clauses[kind].Name, 2020+i%4, text)
		}
	}
	path := filepath.Join(t.TempDir(), "rows.csv")
	if err := os.WriteFile(path, []byte(rows.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	d, other := open(t, path), open(t, path)
	for _, each := range []*driver{d, other} {
		each.teach(0, 4)
		each.teach(1, 4)
	}
	doubted := curate.Member{Paragraph: other.state().Corpus.Paragraphs[0]}
	doubted.Concept = other.state().Tree.Children(concept.Root)[0]
	if _, err := other.app.host.Workspace.Edit(curate.Decide(concept.Rejected, doubted))(); err != nil {
		t.Fatal(err)
	}
	return d, other.request.Project
}

func TestGuessesAreScoredAgainstAColumnAndAColleague(t *testing.T) {
	d, colleague := openLabelled(t)
	name := testtext.Clauses[0].Name
	d.press("5", ":Score the guesses")
	d.see("▸ kind")
	d.press("enter")
	d.see(`(?s)Against the column.*` + name + ` +8 +8 +100% +100%`)

	d.press("esc", ":Measure agreement", colleague, "enter")
	d.see(name + ` +8 +3 +1 +0 +88%`)
	d.press("enter")
	d.see("you said yes, they said no")
	d.press("x")
	d.see("That was the last")
	d.press("esc")
	d.see(name + ` +8 +3 +0 +0 +100%`)
}

// TestRandomInputOnEveryScreen starts at each screen that random keys would seldom reach.
func TestRandomInputOnEveryScreen(t *testing.T) {
	d, colleague := openLabelled(t)
	t.Chdir(t.TempDir()) // where exports land
	// A step that starts with ~ waits for the screen to show the rest.
	routes := [][]string{
		{"5", "r"},
		{"5", ":Audit the concept"},
		{"5", ":Score the guesses", "~▸ kind", "enter"},
		{"5", ":Measure agreement", colleague, "enter", "~Kappa", "enter"},
		{":Show the decisions"},
		{"1", "b", "v", "i", "A remark", "enter", ":Show the notes"},
		{"1", "b", "v", "V"},
		{"2", ":Show the surprising words"},
		{"2", ":Show where each document departs"},
		{"3", ":Show the word list"},
		{"3", "f", "rent*", "enter", ":Show the collocates"},
		{"3", "f", "rent*", "enter", ":Show the dispersion"},
		{"7", "~84 documents", "space", "space", ":Compare the"},
		{"7", "]"}, {"7", "]", "]"}, {"7", "]", "]", "]"}, {"7", "["},
	}
	if err := d.app.host.Workspace.Close(); err != nil {
		t.Fatal(err)
	}
	saved, err := os.ReadFile(d.request.Project)
	if err != nil {
		t.Fatal(err)
	}
	for i, route := range routes {
		t.Run(strings.Join(route[:min(2, len(route))], " "), func(t *testing.T) {
			for seed := range uint64(*randomSeeds) {
				project := filepath.Join(t.TempDir(), "copy.upwrite")
				if err := os.WriteFile(project, saved, 0o600); err != nil {
					t.Fatal(err)
				}
				d := start(t, workspace.Request{Paths: []string{project}})
				d.until("the text", func() bool { return !d.state().Loading })
				for _, step := range route {
					if pattern, waits := strings.CutPrefix(step, "~"); waits {
						d.see(pattern)
					} else {
						d.press(step)
					}
				}
				d.settle()
				d.pressAtRandom(rand.New(rand.NewPCG(seed, uint64(i))), 80)
			}
		})
	}
}
