package workspace

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// memo keeps the result of an analysis for the key last asked for. Its zero value is ready.
// The key must hold everything that the result depends on.
type memo[K comparable, V any] struct {
	mu     sync.Mutex
	latest *run[K, V]
}

type run[K comparable, V any] struct {
	key     K
	cancel  context.CancelFunc
	waiters int
	done    chan struct{}
	value   V
	err     error
}

// get returns the result for a key, computing it as a job with a label such as "finding phrases"
// unless it is known or under way. Ask for other memos before get, so that each job's progress is its own.
//
// A caller that gives up leaves the work running, since the next request usually needs it too. Work
// stops once a newer key has replaced it and nobody waits. Failures are not kept.
func (m *memo[K, V]) get(ctx context.Context, w *Workspace, label string, key K, compute func(context.Context) (V, error)) (V, error) {
	var none V
	if ctx.Err() != nil {
		return none, context.Cause(ctx)
	}
	m.mu.Lock()
	if m.latest == nil || m.latest.key != key {
		replaced := m.latest
		m.latest = m.start(w, label, key, compute)
		m.dropIfUnwanted(replaced)
	}
	r := m.latest
	r.waiters++
	m.mu.Unlock()
	defer func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		r.waiters--
		m.dropIfUnwanted(r)
	}()
	select {
	case <-r.done:
		return r.value, r.err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

func (m *memo[K, V]) dropIfUnwanted(r *run[K, V]) {
	if r != nil && r != m.latest && r.waiters == 0 {
		r.cancel()
	}
}

func (m *memo[K, V]) start(w *Workspace, label string, key K, compute func(context.Context) (V, error)) *run[K, V] {
	ctx, cancel := context.WithCancel(w.life)
	r := &run[K, V]{key: key, cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(r.done)
		r.err = w.job(ctx, label, func(ctx context.Context) (err error) {
			r.value, err = compute(ctx)
			return err
		})
		m.mu.Lock()
		defer m.mu.Unlock()
		if r.err != nil && m.latest == r {
			m.latest = nil
		}
	}()
	return r
}

// guarded turns a panic into an error. In a goroutine of ours it would leave the terminal raw.
func guarded(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal fault: %v\n%s", cause, debug.Stack())
		}
	}()
	return do()
}
