package kit

import (
	"context"
	"errors"
	"weak"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
)

// QueryFor is a screen's newest request for a node with an argument, and the last answer. Its zero value is ready.
//
// An answer stays while the next is computed, so that the screen does not flicker, but never
// outlives its corpus: indexes in Value are always safe in the host's State.
type QueryFor[A comparable, V any] struct {
	Value V
	Has   bool // whether there is a Value
	Err   error
	// Arg and State are those that Value was computed in, which the host's may have left behind.
	Arg   A
	State pipeline.State

	asked   A
	run     *pipeline.Run // nil until the first request, and after a reset
	cancel  context.CancelFunc
	running bool
	checked pipeline.State // in which the finished run is known to hold
	resumed int
}

// Query is QueryFor a node that has no argument.
type Query[V any] struct{ QueryFor[struct{}, V] }

// Need is QueryFor.Need with no argument.
func (q *Query[V]) Need(h *Host, node func(*pipeline.Run) (V, error)) {
	q.QueryFor.Need(h, func(r *pipeline.Run, _ struct{}) (V, error) { return node(r) }, struct{}{})
}

// Need is called from Sync, always with the same node. If the argument or anything that the node has
// read has changed, it gives up the last request and runs the node in the background. So the node must
// take all that can change from its Run and its argument, and must not touch the screen or the host.
func (q *QueryFor[A, V]) Need(h *Host, node func(*pipeline.Run, A) (V, error), arg A) {
	switch {
	case q.run == nil:
		q.resetWithCorpus(h)
	case arg == q.asked && q.serves(h):
		return
	default:
		q.cancel()
	}
	ctx, cancel := context.WithCancel(h.ctx)
	state := h.State.State
	run := h.Workspace.Run(ctx, state)
	q.asked, q.run, q.cancel, q.running, q.checked, q.resumed, q.Err = arg, run, cancel, true, state, h.resumed, nil
	Run(h, func(context.Context) (V, error) {
		defer cancel()
		return node(run, arg)
	}, func(value V, err error) {
		if run == q.run {
			q.Value, q.Arg, q.State, q.Has, q.Err, q.running = value, arg, state, err == nil, err, false
		}
	})
}

func (q *QueryFor[A, V]) serves(h *Host) bool {
	state := h.State.State
	switch {
	case q.resumed != h.resumed && errors.Is(q.Err, pipeline.ErrStopped):
		return false
	case state != q.checked && !q.run.Holds(state):
		return false
	case !q.running:
		q.checked = state
	}
	return true
}

// resetWithCorpus holds the query weakly, so that a closed screen's answers can be freed.
func (q *QueryFor[A, V]) resetWithCorpus(h *Host) {
	held := weak.Make(q)
	h.forget[held] = func() {
		q := held.Value()
		if q != nil {
			q.Reset()
		}
	}
}

// Reset gives up the request and forgets the answer.
func (q *QueryFor[A, V]) Reset() {
	if q.cancel != nil {
		q.cancel()
	}
	*q = QueryFor[A, V]{}
}

// Fresh reports whether Value answers the newest request.
func (q *QueryFor[A, V]) Fresh() bool { return q.Has && !q.running }

// Waiting reports whether there is no answer to show, and if so draws why: the failure, or what
// is being done, such as "finding phrases".
func (q *QueryFor[A, V]) Waiting(c Canvas, doing string) bool {
	switch {
	case q.Has:
	case errors.Is(q.Err, pipeline.ErrStopped):
		c.Notice("Stopped", "Press ctrl+x to go on "+doing+".")
	case q.Err != nil:
		c.Notice("Nothing to show", say.Sentence(q.Err.Error()))
	default:
		c.Notice(say.Sentence(doing)+"…", "")
	}
	return !q.Has
}
