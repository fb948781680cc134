package structure

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
	"upwrite/analysis/testtext"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

// leasePaths are the concepts of testtext.Clauses.
var leasePaths = []string{
	"Money/Rent",
	"Money/Deposit",
	"Care/Repairs",
	"Care/Pets",
	"Care/Insurance",
	"General/Notices",
	"General/Law",
}

const foreign = "Stars wheeled slowly over the silent harbour while gulls slept on the breakwater."

// project is some documents, of which the first leases are confirmed.
type project struct {
	testing.TB
	*concept.Editor
	learner *suggest.Learner
	space   *vector.Space
	labels  *suggest.Labels
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newProject(tb testing.TB, documents [][]string) *project {
	tb.Helper()
	space := must(vector.Fit(tb.Context(), must(word.NewIndex(tb.Context(), testtext.Of(documents...), word.Unicode))))
	p := &project{TB: tb, Editor: new(concept.Tree).Edit(), learner: suggest.NewLearner(space.Index), space: space}
	for paragraph := range 5 * len(leasePaths) {
		must(
			0,
			p.Decide(must(p.Ensure(leasePaths[paragraph%len(leasePaths)])), concept.Confirmed, corpus.ID(paragraph)),
		)
	}
	return p
}

func (p *project) base(level int) *Base {
	tree, _ := p.Done()
	p.Editor, p.labels = tree.Edit(), must(p.learner.Label(p.Context(), tree))
	return must(NewBase(p.Context(), OfConcepts(p.labels, nil), tree.Structures(), level, Defaults(40)))
}

func (p *project) save(standing concept.Standing, paths ...string) {
	s := concept.Structure{Kind: concept.Skeleton, Standing: standing}
	for _, path := range paths {
		s.Steps = append(s.Steps, must(p.Find(path)))
	}
	must(p.SaveStructure(s))
}

func TestDocumentsAreReadAtALevel(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	for level, want := range map[int]string{0: strings.Join(leasePaths, " → "), 1: "Money → Care → General"} {
		if b := p.base(
			level,
		); len(b.Entries) != 1 || b.Spell(b.Entries[0].Steps) != want ||
			b.Entries[0].Documents != 40 {
			t.Errorf("level %d: %+v", level, b.Entries)
		}
	}
}

func TestAKeptStructureReplacesTheFoundOneAtAnyLevel(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	p.save(concept.Kept, "Money", "Care/Repairs", "Care/Pets", "Care/Insurance", "General")
	if b := p.base(
		0,
	); len(b.Entries) != 1 || b.Entries[0].Standing() != "kept" ||
		b.Entries[0].Members[39].Correspondence != 1 {
		t.Errorf("got %+v", b.Entries)
	}
}

func TestNoveltiesAreWhatFitsNoStructure(t *testing.T) {
	leases := testtext.Leases(43)
	leases[41] = slices.Insert(
		leases[41],
		2,
		foreign,
		"Page 2",
		"Violins answered oboes throughout an endless andante nobody had rehearsed.",
	)
	leases[42] = []string{leases[42][6], leases[42][3], leases[42][0]}
	p := newProject(t, leases)
	b := p.base(0)
	novel := must(b.Novelties(t.Context(), p.space, 40*7))
	if len(novel) != 2 || b.Spell(b.stepsOf(novel[0].Steps)) != "General/Law → Care/Pets → Money/Rent" ||
		!slices.Equal(novel[1].Paragraphs, []corpus.ID{41*7 + 2, 41*7 + 4}) {
		t.Fatalf("got %+v", novel)
	}
	for _, s := range novel {
		must(p.SaveStructure(s))
	}
	b = p.base(0)
	if again := must(b.Novelties(t.Context(), p.space, 40*7)); len(again) != 0 || len(b.Entries) != 3 {
		t.Errorf("%d entries, and novel again: %+v", len(b.Entries), again)
	}
}

func TestAPlacingSaysWhatIsExpectedAndOutOfOrder(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	b := p.base(0)
	var paragraphs [][]Step
	for _, kind := range []int{5, 0, 1, 3, 4, 6} {
		paragraphs = append(paragraphs, []Step{b.StepOf(must(p.Find(leasePaths[kind])))})
	}
	expected := func(b *Base, placing Placing) int {
		return len(slices.DeleteFunc(b.Expectations(placing, false), func(e Expectation) bool { return !e.Expected }))
	}
	placing := b.Place(paragraphs)
	if !placing.Fits || b.Spell(placing.OutOfOrder()) != "General/Notices" || expected(b, placing) != len(leasePaths) {
		t.Errorf("got %+v", placing)
	}
	// With the structure dismissed, what most of the corpus has is still expected.
	p.save(concept.Dismissed, leasePaths...)
	b = p.base(0)
	placing = b.Place(paragraphs)
	if placing.Structure != nil || expected(b, placing) != len(leasePaths) {
		t.Errorf("dismissed: %+v", placing)
	}
	// A kept one is all that is expected.
	p.save(concept.Kept, "Money", "Care/Pets", "Care/Insurance", "General/Law")
	b = p.base(0)
	placing = b.Place(paragraphs)
	if expected(b, placing) != 4 {
		t.Errorf("kept: %+v", b.Expectations(placing, false))
	}
}
