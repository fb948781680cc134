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
var leasePaths = []string{"Money/Rent", "Money/Deposit", "Care/Repairs", "Care/Pets", "Care/Insurance", "General/Notices", "General/Law"}

const foreign = "Stars wheeled slowly over the silent harbour while gulls slept on the breakwater."

// project is some documents, of which the first leases are confirmed.
type project struct {
	testing.TB
	*concept.Editor
	learner *suggest.Learner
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
	p := &project{TB: tb, Editor: new(concept.Tree).Edit(), learner: must(suggest.NewLearner(tb.Context(), space))}
	for paragraph := range 5 * len(leasePaths) {
		must(0, p.Decide(must(p.Ensure(leasePaths[paragraph%len(leasePaths)])), concept.Confirmed, corpus.ID(paragraph)))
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

func (p *project) match(b *Base, texts ...string) Match {
	return must(b.Match(p.Context(), p.labels, []corpus.Draft{{Name: "new", Texts: texts}}))[0]
}

func (b *Base) spellExpected(expected []Expected) string {
	var steps []Step
	for _, e := range expected {
		steps = append(steps, e.Step)
	}
	return b.Spell(steps)
}

func TestDocumentsAreReadAtALevel(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	for level, want := range map[int]string{0: strings.Join(leasePaths, " → "), 1: "Money → Care → General"} {
		if b := p.base(level); len(b.Entries) != 1 || b.Spell(b.Entries[0].Steps) != want || b.Entries[0].Documents != 40 {
			t.Errorf("level %d: %+v", level, b.Entries)
		}
	}
}

func TestAKeptStructureReplacesTheFoundOneAtAnyLevel(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	p.save(concept.Kept, "Money", "Care/Repairs", "Care/Pets", "Care/Insurance", "General")
	if b := p.base(0); len(b.Entries) != 1 || b.Entries[0].Standing() != "kept" || b.Entries[0].Members[39].Correspondence != 1 {
		t.Errorf("got %+v", b.Entries)
	}
}

func TestADismissedStructureIsNotMatched(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	p.save(concept.Dismissed, leasePaths...)
	b := p.base(0)
	m := p.match(b, testtext.Leases(41)[40][:6]...)
	if len(b.Entries) != 1 || m.Structure != nil || b.spellExpected(m.Missing) != "General/Law" {
		t.Errorf("%d entries; matched %+v, missing %v", len(b.Entries), m.Structure, m.Missing)
	}
}

func TestMatchNamesWhatIsUnusual(t *testing.T) {
	leases := testtext.Leases(40)
	p := newProject(t, leases)
	b, known := p.base(0), leases[20]
	m := p.match(b,
		known[5], known[0], known[1], foreign,
		"No ferrets or other animals may be kept in the attic unless the neighbours give written consent.",
		known[4], strings.Replace(known[6], "shall be", "shall not be", 1))
	var statuses []Status
	for _, r := range m.Paragraphs {
		statuses = append(statuses, r.Status)
	}
	if want := []Status{Standard, Standard, Standard, Novel, Changed, Standard, Changed}; !slices.Equal(statuses, want) {
		t.Errorf("got %v, want %v", statuses, want)
	}
	if !m.Fits || b.spellExpected(m.Missing) != "Care/Repairs" || b.spellExpected(m.Moved) != "General/Notices" || m.Moved[0].Paragraph != 0 {
		t.Errorf("fits %v, missing %v, moved %v", m.Fits, m.Missing, m.Moved)
	}
	if last := m.Paragraphs[6]; !strings.Contains(last.Diff(), "shall {+not+} be") || b.Path(last.Step) != "General/Law" || m.Paragraphs[3].Step != None {
		t.Errorf("got %q in %q", last.Diff(), b.Path(last.Step))
	}
}

func TestClustersStandIn(t *testing.T) {
	p := newProject(t, testtext.Leases(40))
	names := []string{"a", "b", "c", "d", "e", "f", "g"}
	translation := OfClusters(p.base(0).Corpus, nil, names, func(paragraph int) (int, bool) { return paragraph % 7, true })
	b := must(NewBase(t.Context(), translation, nil, 0, Defaults(40)))
	if m := p.match(b, testtext.Leases(41)[40][1:]...); !m.Fits || b.spellExpected(m.Missing) != "a" || m.Count(Novel) != 0 {
		t.Errorf("got %+v", m)
	}
}

func TestTheLikelyStructureSettlesADoubtfulParagraph(t *testing.T) {
	b := &Base{Translation: &Translation{}, Options: Defaults(0), lens: lens{0, 1, 2, 3, 4}}
	b.Entries = []Entry{{Structure: Structure{Flow: plain([]Step{0, 1, 2, 3, 4})}, lens: b.lens}}
	sure := func(step Step) Reading { return Reading{Step: step, steps: []Step{step}} }
	doubtful := func(step Step) Reading { return Reading{Status: Novel, Step: None, guesses: []guess{{step, 0.6}}} }
	m := Match{Paragraphs: []Reading{doubtful(3), sure(0), doubtful(1), sure(2), sure(4)}}
	b.place(&m)
	if r := m.Paragraphs[2]; !r.Settled || r.Step != 1 || r.Status != Changed {
		t.Errorf("in its place: %+v", r)
	}
	if m.Paragraphs[0].Settled || !slices.Equal(m.Missing, []Expected{{3, 1, 0}}) {
		t.Errorf("out of place: %+v, missing %v", m.Paragraphs[0], m.Missing)
	}
}

func TestNoveltiesAreWhatFitsNoStructure(t *testing.T) {
	leases := testtext.Leases(43)
	leases[41] = slices.Insert(leases[41], 2, foreign, "Page 2", "Violins answered oboes throughout an endless andante nobody had rehearsed.")
	leases[42] = []string{leases[42][6], leases[42][3], leases[42][0]}
	p := newProject(t, leases)
	b := p.base(0)
	novel := must(b.Novelties(t.Context(), p.labels.Space(), 40*7))
	if len(novel) != 2 || b.Spell(b.stepsOf(novel[0].Steps)) != "General/Law → Care/Pets → Money/Rent" ||
		!slices.Equal(novel[1].Paragraphs, []corpus.ID{41*7 + 2, 41*7 + 4}) {
		t.Fatalf("got %+v", novel)
	}
	for _, s := range novel {
		must(p.SaveStructure(s))
	}
	b = p.base(0)
	if again := must(b.Novelties(t.Context(), p.labels.Space(), 40*7)); len(again) != 0 || len(b.Entries) != 3 {
		t.Errorf("%d entries, and novel again: %+v", len(b.Entries), again)
	}
}

func BenchmarkMatch(b *testing.B) {
	var texts []string
	for _, paragraph := range testtext.Opticks(b).Paragraphs {
		texts = append(texts, paragraph.Text)
	}
	p := newProject(b, [][]string{texts[:len(texts)-100]})
	base := p.base(0)
	for b.Loop() {
		p.match(base, texts[len(texts)-100:]...)
	}
}
