package kit

import (
	"context"
	"errors"
	"weak"

	tea "github.com/charmbracelet/bubbletea"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/ui/workspace"
)

// Query is a screen's newest request for something slow, and the last answer. Its zero value is ready.
//
// An answer stays while the next is computed, so that the screen does not flicker, but never
// outlives its corpus: indexes in Value are always safe in the host's State.
type Query[K comparable, V any] struct {
	Value V
	Key   K    // that Value answers
	Has   bool // whether there is a Value
	Err   error

	asked   K
	bound   bool // to the host's corpus, whose change resets it
	ground  ground
	cancel  context.CancelFunc
	serial  int
	running bool
	resumed int
}

// ground is what nearly every answer depends on, so that no key need hold it.
type ground struct {
	scope *corpus.Scope
	model string
}

// Need is called from Sync. If the key, the corpus, the scope or the fitted model differs from the last call's, it
// gives up that request and runs compute in the background, where it must not touch the screen or the host.
func (q *Query[K, V]) Need(h *Host, key K, compute func(context.Context, workspace.State) (V, error)) {
	if !q.bound {
		// Weakly, so that a closed screen's answers can be freed.
		held := weak.Make(q)
		h.forget = append(h.forget, func() {
			if q := held.Value(); q != nil {
				q.Reset()
			}
		})
	} else if key == q.asked && q.ground == h.ground && (q.resumed == h.resumed || !errors.Is(q.Err, workspace.ErrStopped)) {
		return
	}
	if q.cancel != nil {
		q.cancel()
	}
	ctx, cancel := context.WithCancel(h.ctx)
	q.serial, q.ground = q.serial+1, h.ground
	q.asked, q.bound, q.cancel, q.running, q.resumed, q.Err = key, true, cancel, true, h.resumed, nil
	serial, state := q.serial, h.State
	h.Send(func() tea.Msg {
		defer cancel()
		value, err := compute(ctx, state)
		return Later(func() {
			if serial == q.serial {
				q.Value, q.Key, q.Has, q.Err, q.running = value, key, err == nil, err, false
			}
		})
	})
}

// Reset gives up the request and forgets the answer.
func (q *Query[K, V]) Reset() {
	if q.cancel != nil {
		q.cancel()
	}
	*q = Query[K, V]{serial: q.serial + 1}
}

// Fresh reports whether Value answers the newest request.
func (q *Query[K, V]) Fresh() bool { return q.Has && !q.running }

// Waiting reports whether there is no answer to show, and if so draws why: the failure, or what
// is being done, such as "finding phrases".
func (q *Query[K, V]) Waiting(c Canvas, doing string) bool {
	switch {
	case q.Has:
	case errors.Is(q.Err, workspace.ErrStopped):
		c.Notice("Stopped", "Press ctrl+x to go on "+doing+".")
	case q.Err != nil:
		c.Notice("Nothing to show", say.Sentence(q.Err.Error()))
	default:
		c.Notice(say.Sentence(doing)+"…", "")
	}
	return !q.Has
}
