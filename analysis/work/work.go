// Package work spreads a long computation over the cores, with progress and cancellation, and picks
// the samples and shortlists that bound one.
package work

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

type progressKey struct{}

// WithProgress returns a context whose computations tell report how far they are, from 0 to 1.
// Report may be called often and from several goroutines.
func WithProgress(ctx context.Context, report func(done float64)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// Report tells whoever listens on ctx that a share of the work is done.
func Report(ctx context.Context, done float64) {
	if report, ok := ctx.Value(progressKey{}).(func(float64)); ok {
		report(done)
	}
}

// Stage returns a context for one step of a computation, which fills its progress from one share to another.
func Stage(ctx context.Context, from, to float64) context.Context {
	return WithProgress(ctx, func(done float64) { Report(ctx, from+done*(to-from)) })
}

type spareKey struct{}

// WithSpareCore returns a context whose computations leave one core free whenever wanted says so.
func WithSpareCore(ctx context.Context, wanted func() bool) context.Context {
	return context.WithValue(ctx, spareKey{}, wanted)
}

func sparing(ctx context.Context) bool {
	wanted, ok := ctx.Value(spareKey{}).(func() bool)
	return ok && wanted()
}

// Workers is the number of goroutines that Each uses at most.
func Workers() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// Each calls do for every batch [lo, hi) of n items, in parallel, and reports progress.
// Batches depend on n and batch alone, so results kept per batch are the same on any number of
// cores. Worker, below Workers, picks scratch space. Cancellation is noticed between batches.
//
// A panic in do is raised again in the caller, where it can be recovered: left in its own
// goroutine it would end the process with the terminal still raw.
func Each(ctx context.Context, n, batch int, do func(worker, lo, hi int)) error {
	var (
		taken, done atomic.Int64
		failure     atomic.Pointer[string]
		group       sync.WaitGroup
	)
	for worker := range min(Workers(), (n+batch-1)/batch) {
		group.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failure.Store(new(fmt.Sprintf("%v\n%s", cause, debug.Stack())))
				}
			}()
			for ctx.Err() == nil && failure.Load() == nil {
				if worker > 0 && worker == Workers()-1 && sparing(ctx) {
					if int(taken.Load()) >= n {
						return
					}
					time.Sleep(time.Millisecond)
					continue
				}
				lo := int(taken.Add(int64(batch))) - batch
				if lo >= n {
					return
				}
				hi := min(lo+batch, n)
				do(worker, lo, hi)
				Report(ctx, float64(done.Add(int64(hi-lo)))/float64(n))
			}
		})
	}
	group.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return ctx.Err()
}
