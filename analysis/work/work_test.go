package work

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestEachVisitsEveryItemOnce(t *testing.T) {
	for n := range 20 {
		visits := make([]int, n)
		err := Each(t.Context(), n, 3, func(_, lo, hi int) {
			for i := lo; i < hi; i++ {
				visits[i]++
			}
		})
		if err != nil || !slices.Equal(visits, slices.Repeat([]int{1}, n)) {
			t.Fatalf("%d items: visits %v, error %v", n, visits, err)
		}
	}
}

func TestEachStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Each(ctx, 1<<30, 1, func(_, _, _ int) { cancel() })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
}

func TestEachHandsAPanicToItsCaller(t *testing.T) {
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "broken") {
			t.Fatalf("recovered %q", cause)
		}
	}()
	_ = Each(t.Context(), 4, 1, func(_, _, _ int) { panic("broken") })
}

func TestStagesNest(t *testing.T) {
	var got float64
	ctx := WithProgress(t.Context(), func(done float64) { got = done })
	Report(Stage(Stage(ctx, 0.5, 1), 0, 0.5), 0.5)
	if got != 0.625 {
		t.Fatalf("got %v", got)
	}
}

func TestEachLeavesACoreFreeWhileAskedTo(t *testing.T) {
	used := make([]int, Workers())
	err := Each(WithSpareCore(t.Context(), func() bool { return true }), 200, 1, func(worker, _, _ int) {
		used[worker]++
		time.Sleep(10 * time.Microsecond)
	})
	if last := Workers() - 1; err != nil || last > 0 && used[last] > 0 {
		t.Fatalf("batches by worker %v, error %v", used, err)
	}
}
