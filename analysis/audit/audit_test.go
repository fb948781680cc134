package audit

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
	"upwrite/analysis/testtext"
)

// world is reports of which a quarter are about a knee. A fifth of those do not say so, and some others do.
type world struct {
	*testing.T
	*concept.Editor
	corpus  *corpus.Corpus
	learner *suggest.Learner
	truth   []bool
	knee    concept.ID
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newWorld(t *testing.T, seed uint64) *world {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	w := &world{T: t, Editor: new(concept.Tree).Edit()}
	var documents [][]string
	for range 600 {
		knee, part := random.IntN(4) == 0, []string{"elbow", "ankle", "wrist", "neck"}[random.IntN(4)]
		if knee && random.IntN(5) > 0 || random.IntN(25) == 0 {
			part = "knee"
		}
		text := fmt.Sprintf("worker %c%c slipped at pit %c and hurt his %s", 'a'+random.IntN(26), 'a'+random.IntN(26),
			'a'+random.IntN(26), part)
		documents, w.truth = append(documents, []string{text}), append(w.truth, knee)
	}
	w.corpus = testtext.Of(documents...)
	w.learner = suggest.NewLearner(testtext.Words(t, w.corpus))
	w.knee = must(w.Ensure("Knee"))
	for p := range 40 {
		w.answer(p)
	}
	return w
}

func (w *world) answer(p int) {
	verdict := concept.Rejected
	if w.truth[p] {
		verdict = concept.Confirmed
	}
	must(0, w.Decide(w.knee, verdict, corpus.ID(p)))
}

func (w *world) labels() *suggest.Labels {
	tree, _ := w.Done()
	w.Editor = tree.Edit()
	return must(w.learner.Label(w.Context(), tree))
}

func (w *world) draw(n int) concept.Audit {
	sample := must(Draw(w.labels(), w.knee, n))
	must(0, w.Update(w.knee, func(c *concept.Concept) { c.Audit = sample }))
	return sample
}

func (w *world) answerAll() Report {
	for _, p := range Questions(w.corpus, w.Tree, w.knee) {
		w.answer(p)
	}
	return Measure(w.labels(), w.knee)
}

func (w *world) truly() (count, precision, recall float64) {
	var right float64
	found := w.labels().Members(w.knee, suggest.Suggested)
	for _, m := range found {
		if w.truth[m.Paragraph] {
			right++
		}
	}
	count = float64(len(slices.DeleteFunc(slices.Clone(w.truth), func(yes bool) bool { return !yes })))
	return count, right / float64(len(found)), right / count
}

func TestIntervalsHoldTheTruth(t *testing.T) {
	const worlds = 30
	held, bias := 0, 0.0
	for seed := range uint64(worlds) {
		w := newWorld(t, seed)
		w.draw(UsualSize)
		r := w.answerAll()
		count, precision, recall := w.truly()
		for e, truth := range map[Estimate]float64{r.Count: count, r.Precision: precision, r.Recall: recall} {
			if e.Low <= truth && truth <= e.High {
				held++
			}
		}
		bias += (r.Count.Value/count - 1) / worlds
		if r.Stale || r.Answered != UsualSize {
			t.Fatalf("got %+v", r)
		}
	}
	if held < 3*worlds*88/100 || math.Abs(bias) > 0.08 {
		t.Errorf("%d of %d intervals hold the truth, and the count is off by %.2f", held, 3*worlds, bias)
	}
}

func TestASampleOfEverythingIsExact(t *testing.T) {
	w := newWorld(t, 1)
	w.draw(10_000)
	r := w.answerAll()
	if count, _, _ := w.truly(); r.Count != (Estimate{count, count, count}) || r.Recall.Low != 1 || r.Caveat() != "" {
		t.Errorf("got %+v, want %v", r, count)
	}
}

func TestAnswersTeachNothingAndAreNotAskedInReview(t *testing.T) {
	w := newWorld(t, 2)
	sample := w.draw(UsualSize).Sample()
	before := w.labels()
	for _, m := range before.Review(w.knee, nil, 1000) {
		if slices.Contains(sample, corpus.ID(m.Paragraph)) {
			t.Fatalf("review asks about %d", m.Paragraph)
		}
	}
	if r := Measure(before, w.knee); r.Ready || !r.Small() {
		t.Errorf("with no answers: %+v", r)
	}
	w.answerAll()
	after := w.labels()
	for p := range w.truth {
		if got, want := after.Blind(p, w.knee), before.Under(p, w.knee); got != want {
			t.Fatalf("paragraph %d went from %+v to %+v", p, want, got)
		}
	}
}

func TestASampleGrowsUntilItIsStale(t *testing.T) {
	w := newWorld(t, 3)
	first := w.draw(20).Sample()
	small := w.answerAll()
	second := w.draw(200).Sample()
	large := w.answerAll()
	lost := func(p corpus.ID) bool { return !slices.Contains(second, p) }
	if len(second) != 200 || slices.ContainsFunc(first, lost) || !small.Small() || large.Small() {
		t.Errorf("from %+v to %+v", small, large)
	}
	for p := 40; p < 300; p++ {
		w.answer(p)
	}
	if _, err := Draw(w.labels(), w.knee, 250); !errors.Is(err, ErrStale) || !Measure(w.labels(), w.knee).Stale {
		t.Errorf("after more teaching: %v", err)
	}
}

func TestWhatCameInBulkIsAuditedToo(t *testing.T) {
	w := newWorld(t, 4)
	for p := 40; p < 340; p++ {
		must(0, w.DecideAs(concept.Bulk, w.knee, concept.Confirmed, corpus.ID(p)))
	}
	w.draw(200)
	if r := w.answerAll(); r.Precision.High > 0.6 {
		t.Errorf("got %+v", r)
	}
}

func TestKappa(t *testing.T) {
	// By hand: 0.7 agree, and chance gives 0.5 × 0.6 + 0.5 × 0.4 = 0.5.
	if kappa, _ := (Agreement{Both: 20, OnlyOurs: 5, OnlyTheirs: 10, Neither: 15}).Kappa(); math.Abs(kappa-0.4) > 1e-9 {
		t.Errorf("got %v", kappa)
	}
	if _, defined := (Agreement{Both: 3}).Kappa(); defined {
		t.Error("one answer throughout has a kappa")
	}
}

func TestCodersAreComparedWhereBothHaveSpoken(t *testing.T) {
	c := testtext.Of([]string{"a", "b", "c", "d", "e", "f"})
	code := func(confirmed map[string][]corpus.ID) *concept.Editor {
		e := new(concept.Tree).Edit()
		for _, path := range []string{"Body/Knee", "Body/Eye", "Gear/Truck"} {
			must(0, e.Decide(must(e.Ensure(path)), concept.Confirmed, confirmed[path]...))
		}
		return e
	}
	ours := code(map[string][]corpus.ID{"Body/Knee": {0, 1, 3, 4, 5}, "Body/Eye": {2}})
	theirs := code(map[string][]corpus.ID{"Body/Knee": {0}, "Body/Eye": {1, 2}, "Gear/Truck": {3}})
	must(0, theirs.DecideAs(concept.Cluster, must(theirs.Find("Body/Knee")), concept.Confirmed, 4))
	same := map[corpus.ID]corpus.ID{0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 5}
	knee := Agree(c, nil, ours.Tree, theirs.Tree, same)[1]
	if knee.Both != 1 || knee.Neither != 1 || !slices.Equal(knee.Disagreements, []Disagreement{{1, true}}) {
		t.Errorf("got %+v", knee)
	}
}

func TestScoresAgainstKnownLabels(t *testing.T) {
	w := newWorld(t, 5)
	truth := new(concept.Tree).Edit()
	knee := must(truth.Ensure("Knee"))
	var want Score
	labels := w.labels()
	for p := 40; p < len(w.truth); p++ {
		verdict, suggested := concept.Rejected, labels.Under(p, w.knee).Status == suggest.Suggested
		if w.truth[p] {
			verdict = concept.Confirmed
			want.Labelled++
		}
		if suggested {
			want.Suggested++
		}
		if suggested && w.truth[p] {
			want.Right++
		}
		must(0, truth.Decide(knee, verdict, corpus.ID(p)))
	}
	want.Path = "Knee"
	got := Against(labels, truth.Tree, nil)
	wrong := want.Labelled + want.Suggested - 2*want.Right
	if got.Concepts[0] != want || got.Right != got.Compared-wrong ||
		got.Confusions[0].Paragraphs+got.Confusions[1].Paragraphs != wrong {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestNoesAloneAreNoEvidenceOfMisses(t *testing.T) {
	r := Report{Found: 100}
	r.estimate([]cell{{found: true, size: 100, yes: 20}, {last: true, size: 80_000, no: 20}}, 0)
	if r.Recall.High != 1 || r.Count.Low > 100 || r.Recall.Low > 0.1 {
		t.Errorf("got %+v", r)
	}
	r = Report{Found: 100}
	r.estimate([]cell{
		{found: true, size: 100, yes: 20}, {size: 100, yes: 5, no: 15}, {last: true, size: 80_000, no: 5},
	}, 0)
	if r.Recall.High != r.RecallAbove.High {
		t.Errorf("recall is %v, and %v without the least likely", r.Recall, r.RecallAbove)
	}
}
