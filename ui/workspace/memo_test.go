package workspace

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

func blank(t testing.TB) *Workspace {
	w, err := Open(t.Context(), Request{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return w
}

func TestMemoOutlivesItsCallerUntilANewerKeyReplacesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := blank(t)
		var (
			m    memo[int, int]
			runs []context.Context
		)
		askAndGiveUp := func(key int) {
			ctx, giveUp := context.WithCancel(t.Context())
			go m.get(ctx, w, "waiting", key, func(ctx context.Context) (int, error) { //nolint:errcheck // it is given up
				runs = append(runs, ctx)
				<-ctx.Done()
				return 0, ctx.Err()
			})
			synctest.Wait()
			giveUp()
			synctest.Wait()
		}
		askAndGiveUp(1)
		askAndGiveUp(1)
		if len(runs) != 1 || runs[0].Err() != nil {
			t.Fatalf("%d runs for one key", len(runs))
		}
		askAndGiveUp(2)
		if len(runs) != 2 || runs[0].Err() == nil || runs[1].Err() != nil {
			t.Fatal("the newer key did not replace the older")
		}
	})
}

func TestMemoKeepsResultsButNotFailures(t *testing.T) {
	w := blank(t)
	var m memo[int, int]
	get := func(compute func(context.Context) (int, error)) (int, error) {
		return m.get(t.Context(), w, "working", 1, compute)
	}
	if _, err := get(func(context.Context) (int, error) { panic("broken") }); err == nil || !strings.Contains(err.Error(), "broken") {
		t.Errorf("a panic gave %v", err)
	}
	if _, err := get(func(ctx context.Context) (int, error) { w.Stop(); return 0, ctx.Err() }); !errors.Is(err, ErrStopped) {
		t.Errorf("stopping gave %v", err)
	}
	for value := range 2 {
		if got, err := get(func(context.Context) (int, error) { return 7 + value, nil }); got != 7 || err != nil {
			t.Errorf("got %d, %v", got, err)
		}
	}
}

func TestQueueFinishesEditsInOrderBeforeClosingAndReportsFailures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, slow, full := blank(t), make(chan struct{}), errors.New("full")
		var done []int
		w.writes.push(func() { <-slow })
		for i := range 3 {
			w.writes.pushEdit(func() (string, error) { done = append(done, i); return "", full })
		}
		go func() {
			synctest.Wait()
			if w.writes.needed.Err() != nil {
				t.Error("closing cut short a write that edits wait for")
			}
			close(slow)
		}()
		if err := w.Close(); !errors.Is(err, full) || !slices.Equal(done, []int{0, 1, 2}) {
			t.Errorf("edits %v, error %v", done, err)
		}
	})
}
