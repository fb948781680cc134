package knowledge

import (
	"math/rand/v2"
	"slices"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/structure"
	"upwrite/analysis/suggest"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// leases have a column, site, and each lacks some clauses. The first twenty are confirmed, in a
// tree where Money holds Rent and Deposit; some paragraphs are confirmed for Money too.
func leases(n int) (*corpus.Corpus, *concept.Editor) {
	random, e := rand.New(rand.NewPCG(3, 4)), new(concept.Tree).Edit()
	var drafts []corpus.Draft
	next := corpus.ID(0)
	for doc, texts := range testtext.Leases(n) {
		draft := corpus.Draft{Fields: []corpus.Field{{Name: []string{"Site", "site"}[doc%2],
			Value: []string{"north", "north", "south"}[doc%3]}}}
		for kind, text := range texts {
			if random.IntN(5) == 0 {
				continue
			}
			paths := []string{testtext.Clauses[kind].Name}
			if kind < 2 {
				paths = []string{"Money/" + paths[0], "Money"}[:1+doc%2]
			}
			for _, path := range paths {
				if doc < 20 {
					must(0, e.Decide(must(e.Ensure(path)), concept.Confirmed, next))
				}
			}
			draft.Texts, next = append(draft.Texts, text), next+1
		}
		drafts = append(drafts, draft)
	}
	return corpus.New(drafts), e
}

func learnerOf(tb testing.TB, c *corpus.Corpus) *suggest.Learner {
	ctx := tb.Context()
	return suggest.NewLearner(must(word.NewIndex(ctx, c, word.Unicode)))
}

func baseOf(tb testing.TB, learner *suggest.Learner, tree *concept.Tree, scope *corpus.Scope) *Base {
	ctx := tb.Context()
	labels := must(learner.Label(ctx, tree))
	structures := must(structure.NewBase(ctx, structure.OfConcepts(labels, scope), nil, 0,
		structure.Defaults(len(labels.Corpus().Documents))))
	return must(New(ctx, labels, structures, scope))
}

func slowHolding(b *Base, d *Document, id concept.ID) (confirmed, suggested int32) {
	for p := d.Start; p < d.End; p++ {
		firmest := suggest.Unsure
		for _, label := range b.Labels.Of(p) {
			if b.Tree.Within(label.Concept, id) && b.Scope.Has(p) {
				firmest = max(firmest, label.Status)
			}
		}
		switch firmest {
		case suggest.Confirmed:
			confirmed++
		case suggest.Suggested:
			suggested++
		}
	}
	return confirmed, suggested
}

func TestHoldingsAndQuestionsAgreeWithTheSlowWay(t *testing.T) {
	c, e := leases(60)
	must(0, e.DecideAs(concept.Bulk, must(e.Find("Law")), concept.Confirmed, c.Paragraphs[c.Documents[40].End-1].ID))
	learner := learnerOf(t, c)
	odd := c.Select("odd", func(*corpus.Corpus) func(int) bool { return func(index int) bool { return index%2 == 1 } })
	for _, scope := range []*corpus.Scope{nil, odd} {
		b := baseOf(t, learner, e.Tree, scope)
		for _, id := range e.Below(concept.Root) {
			var by [suggest.Has + 1][]*Document
			for _, d := range b.Documents {
				confirmed, suggested := slowHolding(b, d, id)
				presence := b.Labels.DocumentIn(scope, d.Index, id).Presence
				h := d.Holding(id)
				if h.Confirmed != confirmed || h.Suggested != suggested || h.Presence != presence {
					t.Fatalf("document %d, %s: %+v, want %d, %d and %v", d.Index, e.Path(id), h, confirmed, suggested,
						presence)
				}
				if evidence := b.Evidence(d, id, 3); h.Paragraphs() > 0 && evidence[0].How != h.How {
					t.Fatalf("document %d, %s is %s by %+v", d.Index, e.Path(id), h.Mark(), evidence)
				}
				by[presence] = append(by[presence], d)
			}
			ids := []concept.ID{id}
			for presence, q := range []Question{suggest.Lacks: {Lacks: ids}, suggest.MayHave: {MayHave: ids},
				suggest.Has: {Has: ids}} {
				if got := b.Answer(q); !slices.Equal(got, by[presence]) {
					t.Errorf("%d documents answer %+v, want %d", len(got), q, len(by[presence]))
				}
			}
			s, tally := b.Standing(id), b.Counts.Total(id)
			if s.Has() != tally.Documents() || s.Suggested != tally.SuggestedDocuments ||
				s.MayHave != len(by[suggest.MayHave]) || s.Lacks != len(by[suggest.Lacks]) {
				t.Errorf("%s stands at %+v, against %+v", e.Path(id), s, tally)
			}
			if confirmed := b.Answer(Question{Has: ids,
				ConfirmedOnly: true}); len(confirmed) != tally.ConfirmedDocuments {
				t.Errorf("%s is confirmed in %d documents, want %d", e.Path(id), len(confirmed),
					tally.ConfirmedDocuments)
			}
		}
		if law := b.Standing(must(e.Find("Law"))); scope == nil && law.Confirmed[concept.Bulk] != 1 {
			t.Errorf("Law stands at %+v, with one document accepted in bulk", law)
		}
	}
}

func TestOnlyTheExpertRulesOutAConceptThatIsAMereName(t *testing.T) {
	c, _ := leases(20)
	e := new(concept.Tree).Edit()
	id := must(e.Ensure("Parking"))
	for _, p := range c.Paragraphs[c.Documents[2].Start:c.Documents[2].End] {
		must(0, e.Decide(id, concept.Rejected, p.ID))
	}
	b := baseOf(t, learnerOf(t, c), e.Tree, nil)
	lacking := b.Answer(Question{Lacks: []concept.ID{id}})
	if s := b.Standing(id); len(lacking) != 1 || lacking[0].Index != 2 || s.Lacks != 1 || s.Has()+s.MayHave != 19 {
		t.Errorf("%d documents lack it, and it stands at %+v", len(lacking), s)
	}
}

func BenchmarkBaseAndTemplates(b *testing.B) {
	c, e := leases(2000)
	base := baseOf(b, learnerOf(b, c), e.Tree, nil)
	for b.Loop() {
		must(New(b.Context(), base.Labels, base.Structures, nil))
		must(ReadTemplates(b.Context(), base.Labels, concept.Root, nil, nil))
	}
}
