package pipeline

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
)

var (
	first  = NewOption("first of a test", 0)
	second = NewOption("second of a test", 0)
	third  = NewOption("third of a test", 0)
)

func blank(tb testing.TB) *Engine { return New(tb.Context(), nil, func() {}) }

// The slow version is the same arithmetic with no memo.
func TestMemoGivesWhatComputingAfreshGivesUnderConcurrentRequests(t *testing.T) {
	lower := Memo("lower", func(r *Run) (int, error) {
		runtime.Gosched()
		if first.Of(r) == 0 {
			return second.Of(r), nil
		}
		return 10 * first.Of(r), nil
	})
	upper := MemoFor("upper", func(r *Run, times int) (int, error) {
		below, err := lower(r)
		runtime.Gosched()
		return times*below + 1000*third.Of(r), err
	})
	engine := blank(t)
	var askers sync.WaitGroup
	for seed := range uint64(8) {
		askers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			for range 300 {
				a, b, c, times := random.IntN(2), random.IntN(2), random.IntN(2), 1+random.IntN(2)
				want := times*cmp.Or(10*a, b) + 1000*c
				got, err := upper(engine.Run(t.Context(), third.With(second.With(first.With(State{}, a), b), c)), times)
				if got != want || err != nil {
					t.Errorf("got %d and %v, want %d", got, err, want)
				}
			}
		})
	}
	askers.Wait()
}

func TestMemoOutlivesItsCallerUntilOneOfItsInputsChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var runs []*Run
		engine := blank(t)
		endless := Memo("waiting", func(r *Run) (int, error) {
			runs = append(runs, r)
			value := first.Of(r)
			<-r.Done()
			return value, r.Err()
		})
		askAndGiveUp := func(state State) {
			ctx, giveUp := context.WithCancel(t.Context())
			go endless(engine.Run(ctx, state)) //nolint:errcheck // it is given up
			synctest.Wait()
			giveUp()
			synctest.Wait()
		}
		askAndGiveUp(State{})
		askAndGiveUp(second.With(State{}, 1))
		if len(runs) != 1 || runs[0].Err() != nil {
			t.Fatalf("%d runs for the same inputs", len(runs))
		}
		askAndGiveUp(first.With(State{}, 1))
		if len(runs) != 2 || runs[0].Err() == nil || runs[1].Err() != nil {
			t.Fatal("the newer request did not replace the older")
		}
	})
}

func TestMemoKeepsResultsButNotFailures(t *testing.T) {
	engine, calls := blank(t), 0
	fickle := Memo("working", func(r *Run) (int, error) {
		calls++
		switch calls {
		case 1:
			panic("broken")
		case 2:
			engine.Stop()
		}
		return calls, r.Err()
	})
	get := func() (int, error) { return fickle(engine.Run(t.Context(), State{})) }
	if _, err := get(); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("a panic gave %v", err)
	}
	if _, err := get(); !errors.Is(err, ErrStopped) {
		t.Errorf("stopping gave %v", err)
	}
	for range 2 {
		if got, err := get(); got != 3 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	}
}
