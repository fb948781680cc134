package suggest

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/vector"
)

const (
	leases = 60
	kinds  = 7
	rent   = 0
	pets   = 3
	law    = 6
)

// project is a corpus and the expert's work on it.
type project struct {
	testing.TB
	*concept.Editor
	corpus  *corpus.Corpus
	learner *Learner
	clock   int64
}

func newProject(tb testing.TB, c *corpus.Corpus) *project {
	tb.Helper()
	p := &project{TB: tb, Editor: new(concept.Tree).Edit(), corpus: c}
	p.learner = NewLearner(testtext.Words(tb, c))
	return p
}

func leaseProject(tb testing.TB) *project {
	tb.Helper()
	return newProject(tb, testtext.Of(testtext.Leases(leases)...))
}

func (p *project) check(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p *project) decide(path string, verdict concept.Verdict, paragraphs ...corpus.ID) concept.ID {
	p.Helper()
	id, err := p.Ensure(path)
	p.check(err)
	p.check(p.Decide(id, verdict, paragraphs...))
	return id
}

// answer records a verdict as review does, each a second after the last.
func (p *project) answer(id concept.ID, paragraph corpus.ID, yes bool) {
	p.Helper()
	p.clock++
	ruling := concept.Ruling{Verdict: concept.Rejected, How: concept.Read, Signature: concept.Signature{When: p.clock}}
	if yes {
		ruling.Verdict = concept.Confirmed
	}
	p.check(p.Record(concept.Decision{Concept: id, Passage: concept.Passage{Paragraph: paragraph}, Ruling: ruling}))
}

// clauses lists the paragraphs of a kind in the leases from one up to another.
func clauses(kind, from, to int) []corpus.ID {
	var ids []corpus.ID
	for doc := from; doc < to; doc++ {
		ids = append(ids, corpus.ID(doc*kinds+kind))
	}
	return ids
}

func (p *project) labels() *Labels {
	p.Helper()
	tree, _ := p.Done()
	p.Editor = tree.Edit()
	labels, err := p.learner.Label(p.Context(), tree)
	p.check(err)
	return labels
}

func (p *project) teachAll() (ids []concept.ID) {
	for kind, clause := range testtext.Clauses {
		ids = append(ids, p.decide(clause.Name, concept.Confirmed, clauses(kind, 0, 3)...))
	}
	return ids
}

func TestAFewExamplesLabelTheRest(t *testing.T) {
	p := leaseProject(t)
	ids := p.teachAll()
	labels := p.labels()
	for paragraph := range p.corpus.Paragraphs {
		want := Suggested
		if paragraph < 3*kinds {
			want = Confirmed
		}
		got := labels.Of(paragraph)
		if len(got) != 1 || got[0].Concept != ids[paragraph%kinds] || got[0].Status != want ||
			(got[0].Confidence == 1) != (want == Confirmed) {
			t.Fatalf("paragraph %d has %+v", paragraph, got)
		}
	}
}

func TestOneConceptDoesNotClaimEverything(t *testing.T) {
	for _, examples := range []int{1, 3, 20} {
		p := leaseProject(t)
		p.decide("Law", concept.Confirmed, clauses(law, 0, examples)...)
		labels, found := p.labels(), 0
		for paragraph := range p.corpus.Paragraphs {
			switch best, _ := labels.Best(paragraph); {
			case paragraph%kinds != law && best.Confidence > 0.25:
				t.Fatalf("with %d examples paragraph %d has %+v", examples, paragraph, best)
			case best.Status >= Suggested:
				found++
			}
		}
		if found < min(5*examples+5, leases*9/10) {
			t.Errorf("%d examples find %d of %d", examples, found, leases)
		}
	}
}

func TestARejectedConceptIsNeverOffered(t *testing.T) {
	p := leaseProject(t)
	p.decide("Terms/Law", concept.Confirmed, clauses(law, 0, 5)...)
	id := p.decide("Terms/Law", concept.Rejected, clauses(law, 5, 6)...)
	p.check(p.Update(id, func(c *concept.Concept) { c.Rules = []concept.Rule{{With: []string{"governed by"}}} }))
	p.decide("Terms", concept.Rejected, clauses(law, 6, 7)...)
	labels := p.labels()
	for _, paragraph := range clauses(law, 5, 7) {
		if label, ok := labels.In(int(paragraph), id); ok {
			t.Errorf("paragraph %d has %+v", paragraph, label)
		}
	}
}

func TestAParentDoesNotCompeteWithItsChild(t *testing.T) {
	p := leaseProject(t)
	p.decide("Money", concept.Confirmed, clauses(rent, 0, 5)...)
	child := p.decide("Money/Rent", concept.Confirmed, clauses(rent, 5, 10)...)
	p.decide("Law", concept.Confirmed, clauses(law, 0, 5)...)
	labels := p.labels()
	for _, paragraph := range clauses(rent, 10, leases) {
		if got := labels.Of(int(paragraph)); len(got) != 1 || got[0].Status != Suggested {
			t.Fatalf("paragraph %d has %+v", paragraph, got)
		}
	}
	if got := labels.Counts(nil).Own(child).Suggested; got < 40 {
		t.Errorf("the child is suggested for %d", got)
	}
}

func TestAParagraphMayBeSuggestedForSeveralConcepts(t *testing.T) {
	p := leaseProject(t)
	p.decide("Rent", concept.Confirmed, clauses(rent, 0, 5)...)
	p.decide("Duties", concept.Confirmed, clauses(rent, 0, 5)...)
	labels := p.labels()
	for _, paragraph := range clauses(rent, 5, leases) {
		if got := labels.Of(int(paragraph)); len(got) != 2 {
			t.Fatalf("paragraph %d has %+v", paragraph, got)
		}
	}
}

func TestRepeatsAndNominationsAreSuggested(t *testing.T) {
	p := newProject(t, testtext.Of(append(testtext.Leases(10),
		[]string{"Signed and sealed", "Page two", "Signed and sealed"})...))
	id := p.decide("Odd", concept.Confirmed, 70)
	p.decide("Odd", concept.Nominated, 3)
	labels := p.labels()
	for paragraph, basis := range map[int]Basis{72: Repeat, 3: Cluster} {
		if label, _ := labels.In(paragraph, id); label.Status != Suggested || label.Basis != basis {
			t.Errorf("paragraph %d has %+v", paragraph, label)
		}
	}
}

func TestARepeatOfAnOddExampleIsGivenNoRival(t *testing.T) {
	leases := testtext.Leases(leases)
	p := newProject(t, testtext.Of(append(leases, []string{leases[9][law]})...))
	ids := p.teachAll()
	p.decide(testtext.Clauses[pets].Name, concept.Confirmed, clauses(law, 9, 10)...)
	if got := p.labels().Of(len(p.corpus.Paragraphs) - 1); len(got) != 1 || got[0].Concept != ids[pets] {
		t.Errorf("got %+v", got)
	}
}

func TestRulesCatchWhatASlowSearchFinds(t *testing.T) {
	documents := append(testtext.Leases(20), []string{"本合同适用中国法律。", "It costs $5 in the flatlands."})
	for text, want := range map[string]int{
		"GOVERNED BY": 20, "governed by, -ontario, -scotland": -1, "in the flat": -1, "中国法": 1, "$": 1, "govern": 0,
		"crowns, deposit": 0,
	} {
		p := newProject(t, testtext.Of(documents...))
		rule, err := concept.ParseRule(text)
		p.check(err)
		id := p.decide("Caught", concept.Confirmed)
		p.check(p.Update(id, func(c *concept.Concept) { c.Rules = []concept.Rule{rule} }))
		labels, caught := p.labels(), 0
		for index, paragraph := range p.corpus.Paragraphs {
			label, _ := labels.In(index, id)
			got := label.Basis == Rule && label.Status == Suggested
			read := labels.ReadText(paragraph.Text).Labels
			if slow := len(read) > 0 && read[0].Basis == Rule; got != slow {
				t.Errorf("%q on %q: %v", text, paragraph.Text, got)
			} else if got {
				caught++
			}
		}
		if want >= 0 && caught != want || want < 0 && (caught == 0 || caught >= 20) {
			t.Errorf("%q catches %d", text, caught)
		}
	}
}

func TestCountsAndMembersAgreeWithASlowCount(t *testing.T) {
	p, random := leaseProject(t), rand.New(rand.NewPCG(1, 1))
	paths := []string{"a", "a/b", "a/b/c", "a/d", "e", "e/f"}
	for range 150 {
		p.decide(paths[random.IntN(len(paths))], concept.Verdict(1+random.IntN(3)),
			corpus.ID(random.IntN(leases*kinds)))
	}
	labels := p.labels()
	for _, top := range append(p.Below(concept.Root), concept.Root) {
		var want Tally
		documents := map[int32]Status{}
		for index, paragraph := range p.corpus.Paragraphs {
			status := Unsure
			for _, label := range labels.Of(index) {
				if p.Within(label.Concept, top) {
					status = max(status, label.Status)
				}
			}
			documents[paragraph.Doc] = max(documents[paragraph.Doc], status)
			*[]*int{new(int), &want.Suggested, &want.Confirmed}[status]++
		}
		for _, status := range documents {
			*[]*int{new(int), &want.SuggestedDocuments, &want.ConfirmedDocuments}[status]++
		}
		got := labels.Counts(nil).Total(top)
		for doc := range p.corpus.Documents {
			finding := labels.Document(doc, top)
			want.ExpectedDocuments += float64(finding.Chance)
			want.PossibleDocuments += number(finding.Presence == MayHave && finding.Chance >= slight)
		}
		for index := range p.corpus.Paragraphs {
			want.Expected += float64(labels.Chance(index, top))
		}
		if got != want || len(labels.Members(top, Suggested)) != want.Paragraphs() {
			t.Errorf("%q: got %+v and %d members, want %+v", p.Path(top), got, len(labels.Members(top, Suggested)),
				want)
		}
	}
}

func TestReviewAsksEachOpenQuestionOnceAndDoubtsFirst(t *testing.T) {
	p := newProject(t, testtext.Opticks(t))
	p.decide("a", concept.Confirmed, 100, 101, 102)
	b := p.decide("b", concept.Confirmed, 500, 501, 502)
	labels := p.labels()
	all, seen := labels.Review(concept.Root, nil, 500), map[Member]bool{}
	var early, overall float32
	for i, m := range all {
		if m.Status == Confirmed || seen[m] {
			t.Fatalf("asks %+v", m)
		}
		seen[m] = true
		overall += doubt(m.Confidence) / float32(len(all))
		if i < 10 {
			early += doubt(m.Confidence) / 10
		}
	}
	if len(all) < 50 || early < 2*overall {
		t.Errorf("%d questions; doubt %.3f at first and %.3f overall", len(all), early, overall)
	}
	if slices.ContainsFunc(labels.Review(b, nil, 500), func(m Member) bool { return m.Concept != b }) {
		t.Error("one concept's review asks about another")
	}
}

func TestPhrasesAndReasonsAreTheConceptsOwn(t *testing.T) {
	p := leaseProject(t)
	ids := p.teachAll()
	labels, paragraph := p.labels(), int(clauses(pets, 9, 10)[0])
	phrases := labels.Phrases(ids[pets], 3)
	for _, span := range labels.Why(paragraph, ids[pets], 2) {
		phrases = append(phrases, span.Of(p.corpus.Paragraphs[paragraph].Text))
	}
	if len(phrases) != 5 || slices.ContainsFunc(phrases, func(phrase string) bool {
		return !strings.Contains(testtext.Clauses[pets].Pattern, strings.Fields(phrase)[0])
	}) {
		t.Errorf("got %q", phrases)
	}
}

func TestMoreLikeFindsTheSameKind(t *testing.T) {
	p := leaseProject(t)
	space, err := vector.Fit(t.Context(), p.learner.index)
	p.check(err)
	like := MoreLike(space, pets, 10)
	if len(like) != 10 || slices.ContainsFunc(like, func(l Likeness) bool {
		return l.Paragraph%kinds != pets || l.Paragraph == pets
	}) {
		t.Errorf("got %+v", like)
	}
}

func TestNewTextIsLabelled(t *testing.T) {
	p := leaseProject(t)
	ids := p.teachAll()
	text := "No ferrets or other animals may be kept in the attic without written consent."
	if got := p.labels().ReadText(text).Labels; len(got) != 1 || got[0].Concept != ids[pets] ||
		got[0].Status != Suggested {
		t.Errorf("got %+v", got)
	}
}

func TestManyConceptsAreSearchedByGroup(t *testing.T) {
	p := leaseProject(t)
	for paragraph := range 40 * kinds {
		p.decide(fmt.Sprintf("%d/%d", paragraph%kinds, paragraph), concept.Confirmed, corpus.ID(paragraph))
	}
	labels := p.labels()
	for paragraph := 40 * kinds; paragraph < leases*kinds; paragraph++ {
		if best, _ := labels.Best(paragraph); !strings.HasPrefix(p.Path(best.Concept),
			fmt.Sprint(paragraph%kinds, "/")) {
			t.Fatalf("paragraph %d is %q", paragraph, p.Path(best.Concept))
		}
	}
}

func TestTinyCorpora(t *testing.T) {
	for _, texts := range [][]string{nil, {"..."}, {"one"}, {"one", "two"}, {"same", "same", "same"}} {
		p := newProject(t, testtext.Of(texts))
		id := p.decide("a", concept.Confirmed, 0, 99)
		labels := p.labels()
		labels.Review(concept.Root, nil, 500)
		labels.Phrases(id, 3)
		labels.ReadText("new")
		if got := labels.Counts(nil).Own(id).Confirmed; got != min(1, len(texts)) {
			t.Errorf("%q: %d confirmed", texts, got)
		}
	}
}

func opticksProject(tb testing.TB, concepts int) *project {
	tb.Helper()
	p := newProject(tb, testtext.Opticks(tb))
	for k := range concepts {
		first := corpus.ID(k * len(p.corpus.Paragraphs) / concepts)
		p.decide(fmt.Sprint(k), concept.Confirmed, first, first+1, first+2)
	}
	return p
}

func TestLabelsAreTheSameOnOneCore(t *testing.T) {
	p := opticksProject(t, 25)
	want := p.labels()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p.learner = NewLearner(p.learner.index)
	if got := p.labels(); !reflect.DeepEqual(got.claims, want.claims) ||
		!slices.Equal(got.Review(concept.Root, nil, 500), want.Review(concept.Root, nil, 500)) {
		t.Error("labels differ")
	}
}

func TestLabellingStopsWhenCancelled(t *testing.T) {
	p := leaseProject(t)
	p.teachAll()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.learner.Label(ctx, p.Tree); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkLabel(b *testing.B) {
	for _, concepts := range []int{1, 25, 5000} {
		b.Run(fmt.Sprint(concepts, " concepts"), func(b *testing.B) {
			p := opticksProject(b, concepts)
			for b.Loop() {
				p.labels()
			}
		})
	}
}
