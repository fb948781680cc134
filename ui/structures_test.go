package ui

import (
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/store/source"
)

// saveEdit saves a plan as if from another view.
func (d *driver) saveEdit(plan concept.Plan) {
	d.Helper()
	if _, err := d.app.host.Workspace.Edit(plan)(); err != nil {
		d.Fatal(err)
	}
}

// openNamedLeases has a concept for each kind of clause, confirmed in the first five leases.
func openNamedLeases(t *testing.T) *driver {
	t.Helper()
	d := openLeases(t)
	d.saveEdit(func(e *concept.Editor) (string, error) {
		for paragraph := range 5 * len(testtext.Clauses) {
			id, _ := e.Ensure(testtext.Clauses[paragraph%len(testtext.Clauses)].Name)
			if err := e.Decide(id, concept.Confirmed, corpus.ID(paragraph)); err != nil {
				return "", err
			}
		}
		return "named the clauses", nil
	})
	return d
}

func TestAStructureIsNamedEditedAndKept(t *testing.T) {
	d := openNamedLeases(t)
	d.press("6")
	d.see(`document +7 +40`)
	d.see(`1 ● Rent +100%`)
	d.see(`00\.txt +100%.*▆+ ▆+`)

	d.press("shift+down", "shift+down", "shift+down") // faster than the structures are found again
	d.see(`▸4 ● Rent`)
	d.see(`1 structure `)
	d.see(`▒`)
	d.press("e", "House lease", "enter")
	d.see(`✓ House lease`)
	d.press("l", ":Remove the selected step")
	d.lose(`● Insurance`)
	d.press("u")
	d.see(`5 ● Insurance`)

	d.saveEdit(func(e *concept.Editor) (string, error) {
		pets, _ := e.Find("Pets")
		repairs, _ := e.Find("Repairs")
		return "merged", e.Merge(pets, repairs)
	})
	d = d.reopen()
	d.press("6")
	d.see(`✓ House lease +(kept +)?document +6`)
	d.press("x")
	d.see(`✗ House lease`)
	d.press("d")
	d.lose(`House lease +`)
}

func TestTheDialsChangeWhatIsAStructure(t *testing.T) {
	d := openNamedLeases(t)
	d.press("6")
	d.see(`concepts · 3\+ documents · 60% alike`)
	d.press("}", "]", ":Show only larger")
	d.see(`4\+ documents · 72% alike`)
	for range 32 {
		d.press(":Show only larger")
	}
	d.see(`No order recurs yet`)
	d.press("0")
	d.see(`1 structure `)
}

func TestClustersStandInAndANovelPassageBecomesAConcept(t *testing.T) {
	d := openLeases(t)
	d.press("6")
	d.see(`clusters · 3\+ documents`)
	d.see(`document +\d+ +40`)
	d.press("y")
	d.see(`Clusters come and go`)

	story := testtext.Folder(t, [][]string{{"Stars wheeled slowly over the silent harbour while gulls slept on the breakwater."}})
	if _, err := d.app.host.Workspace.Grow(t.Context(), []string{story}, source.Options{}); err != nil {
		t.Fatal(err)
	}
	d.see(`1 novel to review`)
	d.press("G")
	d.see(`Passage of 1 paragraph`)
	d.press("c", "Night", "enter")
	d.see(`Made “Night” from the passage`)
	d.press("x")
	d.lose(`novel to review`)
}
