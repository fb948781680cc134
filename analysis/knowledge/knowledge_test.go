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
		draft := corpus.Draft{Fields: []corpus.Field{{Name: []string{"Site", "site"}[doc%2], Value: []string{"north", "north", "south"}[doc%3]}}}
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
	structures := must(structure.NewBase(ctx, structure.OfConcepts(labels, scope), nil, 0, structure.Defaults(len(labels.Corpus().Documents))))
	return must(New(ctx, labels, structures, scope))
}

func slowHolding(b *Base, d *Document, id concept.ID) (confirmed, suggested int32) {
	for p := d.Start; p < d.End; p++ {
		firmest := suggest.Unsure
		for _, label := range b.Labels.Of(p) {
			if b.Tree.Within(label.Concept, id) {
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

func TestHoldingsQuestionsAndGroupsAgreeWithTheSlowWay(t *testing.T) {
	c, e := leases(60)
	b := baseOf(t, learnerOf(t, c), e.Tree, nil)
	groups, pets := CountBy(b.Documents, "SITE"), must(e.Find("Pets"))
	if len(groups) != 2 || groups[0].Value != "north" || groups[0].Documents != 40 {
		t.Fatalf("groups %+v", groups)
	}
	for _, id := range e.Below(concept.Root) {
		var answer, strict []*Document
		var north Holders
		for _, d := range b.Documents {
			confirmed, suggested := slowHolding(b, d, id)
			if h := d.Holding(id); h.Confirmed != confirmed || h.Suggested != suggested {
				t.Fatalf("document %d, %s: %+v, want %d and %d", d.Index, e.Path(id), h, confirmed, suggested)
			}
			petsConfirmed, petsSuggested := slowHolding(b, d, pets)
			if confirmed+suggested > 0 && petsConfirmed+petsSuggested == 0 {
				answer = append(answer, d)
			}
			if confirmed > 0 && petsConfirmed == 0 {
				strict = append(strict, d)
			}
			if d.Field("site") == "north" {
				north.Confirmed += int(min(1, confirmed))
				north.Suggested += int(min(1, confirmed+suggested) - min(1, confirmed))
			}
		}
		q := Question{Has: []concept.ID{id}, Lacks: []concept.ID{pets}}
		got := b.Answer(q)
		if q.ConfirmedOnly = true; !slices.Equal(got, answer) || !slices.Equal(b.Answer(q), strict) || id != pets && len(answer) == 0 {
			t.Errorf("%s without Pets: %d documents, want %d", e.Path(id), len(got), len(answer))
		}
		if got := groups[0].Holders(id); got != north {
			t.Errorf("%s in the north: %+v, want %+v", e.Path(id), got, north)
		}
	}
}

func TestColumnsIgnoreTheCaseOfTheirNames(t *testing.T) {
	c, _ := leases(9)
	columns := Columns(c)
	if len(columns) != 1 || !slices.Equal(must(FindColumn(columns, "SITE")).Values, []ColumnValue{{"north", 6}, {"south", 3}}) {
		t.Errorf("columns %v", columns)
	}
}

func BenchmarkBaseAndTemplates(b *testing.B) {
	c, e := leases(2000)
	base := baseOf(b, learnerOf(b, c), e.Tree, nil)
	for b.Loop() {
		must(New(b.Context(), base.Labels, base.Structures, nil))
		must(ReadTemplates(b.Context(), base.Labels, nil, nil))
	}
}
