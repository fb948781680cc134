package structure

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

func randomSteps(random *rand.Rand, length, kinds int) []Step {
	steps := make([]Step, length)
	for i := range steps {
		steps[i] = Step(random.IntN(kinds))
	}
	return steps
}

func randomOrder(random *rand.Rand, length, kinds int) []Step {
	var order []Step
	for _, kind := range random.Perm(kinds)[:length] {
		order = append(order, Step(kind))
	}
	return order
}

// noisy drops, adds, repeats and swaps parts of an order.
func noisy(random *rand.Rand, order []Step, kinds int) []Step {
	steps := slices.DeleteFunc(slices.Clone(order), func(Step) bool { return random.Float64() < 0.1 })
	steps = slices.Insert(steps, random.IntN(len(steps)+1), Step(random.IntN(kinds)))
	if i := random.IntN(3 * len(steps)); i+1 < len(steps) {
		steps[i], steps[i+1] = steps[i+1], steps[i]
	}
	if i := random.IntN(4 * len(steps)); i < len(steps) {
		steps = slices.Insert(steps, min(i+2, len(steps)), steps[i])
	}
	return steps
}

func planted(seed uint64, documents int) (orders [][]Step, sequences []Sequence) {
	random := rand.New(rand.NewPCG(seed, 1))
	for range 4 {
		orders = append(orders, randomOrder(random, 8, 20))
	}
	for doc := range documents {
		sequences = append(sequences, sequenceOf(noisy(random, orders[doc%4], 20)...))
	}
	return orders, sequences
}

func find(tb testing.TB, documents []Sequence) []Structure {
	tb.Helper()
	found, err := Find(tb.Context(), documents, Defaults(len(documents)))
	if err != nil {
		tb.Fatal(err)
	}
	return found
}

func TestWithJoinsNeighboursOnOneStep(t *testing.T) {
	got := Sequence{}.With(1, 0).With(2, 0).With(1, 1).With(2, 1).With(3, 2).With(1, 3).With(1, 4+reach)
	want := Sequence{{1, 0, 1}, {2, 0, 1}, {3, 2, 2}, {1, 3, 3}, {1, 4 + reach, 4 + reach}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAlignmentIsTheHeaviestCommonSubsequence(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var a aligner
	for range 3000 {
		flow := Flow{Steps: randomSteps(random, random.IntN(8), 6)}
		for range flow.Steps {
			flow.Presence = append(flow.Presence, float64(1+random.IntN(4))/4)
		}
		o := a.outline(sequenceOf(randomSteps(random, random.IntN(12), 8)...))
		var slow func(i, j int) float64
		slow = func(i, j int) float64 {
			if i == len(o.parts) || j == len(flow.Steps) {
				return 0
			}
			best := max(slow(i+1, j), slow(i, j+1))
			if o.parts[i].Step == flow.Steps[j] {
				best = max(best, 1+flow.Presence[j]+slow(i+1, j+1))
			}
			return best
		}
		a.use(flow)
		weight, previous := 0.0, int32(-1)
		for j, place := range a.align(o).Places {
			if (place.Fit != Missing) != slices.Contains(o.steps, flow.Steps[j]) ||
				place.Fit == InOrder && place.Paragraph <= previous {
				t.Fatalf("%v along %v: step %d has %+v", o.parts, flow, j, place)
			}
			if place.Fit == InOrder {
				weight, previous = weight+1+flow.Presence[j], place.Paragraph
			}
		}
		if want := slow(0, 0); weight != want {
			t.Fatalf("%v along %v weighs %v, want %v", o.parts, flow, weight, want)
		}
	}
}

func TestCorrespondence(t *testing.T) {
	for name, c := range map[string]struct {
		steps []Step
		want  float64
	}{
		"same":     {[]Step{0, 1, 2, 3}, 1},
		"repeated": {[]Step{0, 1, 2, 1, 2, 3}, 1},
		"swapped":  {[]Step{0, 2, 1, 3}, 7.0 / 8},
		"dropped":  {[]Step{0, 1, 3}, 6.0 / 7},
		"added":    {[]Step{0, 1, 9, 2, 3}, 8.0 / 9},
		"other":    {[]Step{7, 8}, 0},
		"empty":    {nil, 0},
	} {
		if got := Align(plain([]Step{0, 1, 2, 3}), sequenceOf(c.steps...)).Correspondence; math.Abs(got-c.want) > 1e-9 {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestPlantedSkeletonsAreRecovered(t *testing.T) {
	for seed := range uint64(60) {
		orders, documents := planted(seed, 120)
		found := find(t, documents)
		for _, order := range orders {
			if !slices.ContainsFunc(
				found[:4],
				func(s Structure) bool { return !s.Run && slices.Equal(s.Steps, order) && s.Documents >= 24 },
			) {
				t.Errorf("seed %d: %v is not among the first four", seed, order)
			}
		}
	}
}

func TestDialsNarrowTheSkeletons(t *testing.T) {
	_, documents := planted(1, 120)
	if found, _ := findSkeletons(t.Context(), documents, Options{Least: 40, Correspondence: 0.6}); len(found) != 0 {
		t.Errorf("%d skeletons of 40 documents among sets of 30", len(found))
	}
	found, _ := findSkeletons(t.Context(), documents, Options{Least: 3, Correspondence: 0.85})
	if len(found) < 4 {
		t.Fatalf("%d skeletons", len(found))
	}
	for _, s := range found {
		if last := s.Members[len(s.Members)-1]; last.Correspondence < 0.85 || s.Documents < 3 {
			t.Errorf("%d documents, down to %.2f", s.Documents, last.Correspondence)
		}
	}
}

func book(random *rand.Rand, run []Step, times, filler, kinds int) Sequence {
	var steps []Step
	for range times {
		steps = append(append(steps, noisy(random, run, kinds)...), randomSteps(random, random.IntN(filler), kinds)...)
	}
	return sequenceOf(steps...)
}

func TestARunIsFoundInOneBook(t *testing.T) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 3))
		run := randomOrder(random, 5, 30)
		found := find(t, []Sequence{book(random, run, 40, 20, 30)})
		if len(found) == 0 || !found[0].Run || !slices.Equal(found[0].Steps, run) || len(found[0].Members) < 30 {
			t.Errorf("seed %d: %v is not the first of %d", seed, run, len(found))
		}
	}
}

func TestARunThatRepeatsBackToBackStartsAtItsStart(t *testing.T) {
	run := []Step{3, 1, 0, 2}
	found := find(t, []Sequence{sequenceOf(slices.Repeat(run, 12)...)})
	if len(found) != 1 || !slices.Equal(found[0].Steps, run) || len(found[0].Members) != 12 {
		t.Errorf("got %+v", found)
	}
}

func TestRandomOrderHasNoRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	if found := find(t, []Sequence{sequenceOf(randomSteps(random, 20000, 25)...)}); len(found) != 0 {
		t.Errorf("found %v", found[0].Steps)
	}
}

func TestGatherFollowsAnEditedOrder(t *testing.T) {
	documents := []Sequence{
		sequenceOf(0, 1, 2),
		sequenceOf(5, 6),
		sequenceOf(0, 2),
		sequenceOf(5, 6, 7, 8, 9, 0, 1, 2, 4, 0, 1, 2),
	}
	skeleton := gather(documents, []Step{0, 1, 2}, false, Defaults(4))
	if skeleton.Documents != 2 || !slices.Equal(skeleton.Presence, []float64{1, 0.5, 1}) {
		t.Errorf("skeleton: %+v", skeleton)
	}
	if run := gather(documents, []Step{0, 1, 2}, true, Defaults(4)); run.Documents != 3 || len(run.Members) != 4 {
		t.Errorf("run: %+v", run)
	}
}

func TestTinyInputsHaveNoStructures(t *testing.T) {
	for _, documents := range [][]Sequence{nil, {nil}, {sequenceOf(0)}, slices.Repeat([]Sequence{sequenceOf(4)}, 50)} {
		if found := find(t, documents); len(found) != 0 {
			t.Errorf("%v gives %+v", documents, found)
		}
	}
}

func TestFindIsTheSameOnOneCore(t *testing.T) {
	_, documents := planted(7, 600)
	want := find(t, documents)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !reflect.DeepEqual(find(t, documents), want) {
		t.Error("results differ")
	}
}

func TestFindStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, documents := planted(7, 100)
	if _, err := Find(ctx, documents, Defaults(100)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkFind(b *testing.B) {
	random := rand.New(rand.NewPCG(5, 5))
	_, alike := planted(1, 100_000)
	unlike := make([]Sequence, 100_000)
	for doc := range unlike {
		unlike[doc] = sequenceOf(randomSteps(random, 2+random.IntN(5), 40)...)
	}
	long := []Sequence{book(random, randomOrder(random, 6, 300), 60_000, 20, 300)}
	for name, documents := range map[string][]Sequence{"100,000 alike": alike, "100,000 unlike": unlike,
		"a million parts": long} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				find(b, documents)
			}
		})
	}
}
