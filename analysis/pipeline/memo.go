package pipeline

import (
	"context"
	"slices"
)

// Memo makes a node whose latest result is shared while its inputs stay the same. It runs as a job
// with a label such as "finding phrases". Declare it at the top level of a package.
//
// A caller that gives up leaves the work running, since the next request usually needs it too. Work
// stops once a newer request has replaced it and nobody waits. Failures are not kept.
func Memo[V any](label string, compute func(*Run) (V, error)) func(*Run) (V, error) {
	node := MemoFor(label, func(r *Run, _ struct{}) (V, error) { return compute(r) })
	return func(r *Run) (V, error) { return node(r, struct{}{}) }
}

// MemoFor is Memo for a node with an argument. Only the result for the latest argument is kept.
func MemoFor[A comparable, V any](label string, compute func(*Run, A) (V, error)) func(*Run, A) (V, error) {
	return memoise(&node{label: label}, func(r *Run, arg A, _ V) (V, error) { return compute(r, arg) })
}

// Incremental is Memo for a node that can reuse parts of its last result, which is zero at first and
// may be of any earlier state. The outcome must not depend on it.
func Incremental[V any](label string, compute func(r *Run, earlier V) (V, error)) func(*Run) (V, error) {
	n := &node{label: label, incremental: true}
	ask := memoise(n, func(r *Run, _ struct{}, earlier V) (V, error) { return compute(r, earlier) })
	return func(r *Run) (V, error) { return ask(r, struct{}{}) }
}

// node is the identity of a memoised node in any engine.
type node struct {
	label       string
	incremental bool
}

// result is one computation of a node. The engine's lock guards it.
type result struct {
	arg     any
	trace   *trace
	cancel  context.CancelFunc
	waiters int
	done    bool
	value   any
	err     error
}

type computation func(r *Run, earlier any) (any, error)

func memoise[A comparable, V any](n *node, compute func(*Run, A, V) (V, error)) func(*Run, A) (V, error) {
	return func(r *Run, arg A) (V, error) {
		value, err := r.await(n, arg, func(r *Run, earlier any) (any, error) {
			last, _ := earlier.(V)
			return compute(r, arg, last)
		})
		typed, _ := value.(V)
		return typed, err
	}
}

// await joins the node's latest computation or starts another. One that was started in another state
// may yet read something that differs in ours, so we look again each time that it reads.
func (r *Run) await(n *node, arg any, compute computation) (any, error) {
	e, state := r.engine, r.trace.state
	defer context.AfterFunc(r, e.wake)()
	e.mu.Lock()
	defer e.mu.Unlock()
	for r.Err() == nil {
		joined := e.latest[n]
		if joined == nil || joined.arg != arg || !joined.trace.holds(state) {
			joined = e.start(n, arg, state, compute)
		}
		r.trace.uses = append(r.trace.uses, joined.trace)
		e.news.Broadcast()
		joined.waiters++
		for !joined.done && r.Err() == nil && joined.trace.holds(state) {
			e.news.Wait()
		}
		joined.waiters--
		e.dropIfUnwanted(n, joined)
		if joined.done && joined.trace.holds(state) {
			return joined.value, joined.err
		}
		r.trace.uses = slices.DeleteFunc(r.trace.uses, func(t *trace) bool { return t == joined.trace })
	}
	return nil, context.Cause(r)
}

func (e *Engine) wake() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.news.Broadcast()
}

func (e *Engine) dropIfUnwanted(n *node, r *result) {
	if r != nil && r != e.latest[n] && r.waiters == 0 {
		r.cancel()
	}
}

func (e *Engine) start(n *node, arg any, state State, compute computation) *result {
	ctx, cancel := context.WithCancel(e.life)
	started := &result{arg: arg, trace: &trace{state: state}, cancel: cancel}
	replaced, earlier := e.latest[n], e.earlier[n]
	e.latest[n] = started
	e.dropIfUnwanted(n, replaced)
	go func() {
		var value any
		err := e.Job(ctx, n.label, func(ctx context.Context) (err error) {
			value, err = compute(&Run{ctx, e, started.trace}, earlier)
			return err
		})
		e.mu.Lock()
		defer e.mu.Unlock()
		started.done, started.value, started.err = true, value, err
		switch {
		case err != nil && e.latest[n] == started:
			delete(e.latest, n)
		case err == nil && n.incremental:
			e.earlier[n] = value
		}
		e.news.Broadcast()
	}()
	return started
}
