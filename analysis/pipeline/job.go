package pipeline

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"upwrite/analysis/work"
)

// ErrStopped is the failure of work that the expert stopped.
var ErrStopped = errors.New("stopped")

// Progress is how far a piece of long work has come.
type Progress struct {
	Label string
	Done  float64 // from 0 to 1
}

// board lists the running jobs, oldest first.
type board struct {
	mu      sync.Mutex
	running []*job
	lastKey atomic.Pointer[time.Time]
}

type job struct {
	label   string
	started time.Time
	done    atomic.Uint64 // bits of a float64
	stop    context.CancelCauseFunc
}

// Job runs long work where the expert can see its progress and stop it.
func (e *Engine) Job(ctx context.Context, label string, do func(context.Context) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	j := &job{label: label, started: time.Now(), stop: stop}
	e.jobs.mu.Lock()
	e.jobs.running = append(e.jobs.running, j)
	e.jobs.mu.Unlock()
	e.notify()

	// Work that is quick is what the expert waits for. Work that is not gives way to the keys.
	const quick, pause = 300 * time.Millisecond, 200 * time.Millisecond
	ctx = work.WithSpareCore(ctx, func() bool {
		lastKey := e.jobs.lastKey.Load()
		return lastKey != nil && time.Since(*lastKey) < pause && time.Since(j.started) > quick
	})
	err := Guarded(func() error {
		return do(work.WithProgress(ctx, func(done float64) { j.done.Store(math.Float64bits(done)) }))
	})

	e.jobs.mu.Lock()
	e.jobs.running = slices.DeleteFunc(e.jobs.running, func(other *job) bool { return other == j })
	e.jobs.mu.Unlock()
	e.notify()
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// Progress reports whether any work is running, and the newest that has run long enough to be worth showing.
func (e *Engine) Progress() (shown Progress, busy bool) {
	const worthShowing = 200 * time.Millisecond
	e.jobs.mu.Lock()
	defer e.jobs.mu.Unlock()
	for _, j := range e.jobs.running {
		if time.Since(j.started) >= worthShowing {
			shown = Progress{j.label, min(1, math.Float64frombits(j.done.Load()))}
		}
	}
	return shown, len(e.jobs.running) > 0
}

// Attend says that the expert has just pressed a key, so that long work leaves a core for the next.
func (e *Engine) Attend() { e.jobs.lastKey.Store(new(time.Now())) }

// Stop cancels the running jobs, which fail with ErrStopped.
func (e *Engine) Stop() {
	e.jobs.mu.Lock()
	defer e.jobs.mu.Unlock()
	for _, j := range e.jobs.running {
		j.stop(ErrStopped)
	}
}

// Guarded turns a panic into an error. In a goroutine of ours it would leave the terminal raw.
func Guarded(do func() error) (err error) {
	defer func() {
		cause := recover()
		if cause != nil {
			err = fmt.Errorf("internal fault: %v\n%s", cause, debug.Stack())
		}
	}()
	return do()
}
