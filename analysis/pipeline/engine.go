package pipeline

import (
	"context"
	"sync"
	"sync/atomic"
)

// Engine keeps the results and the running jobs of one open project. It is safe for concurrent use.
type Engine struct {
	life   context.Context
	shelf  Shelf
	notify func()
	jobs   board

	soughtWords atomic.Bool // the shelf has been asked for the word index

	mu      sync.Mutex
	news    sync.Cond // a computation has read something or ended, or a caller has given up
	latest  map[*node]*result
	earlier map[*node]any
	saves   map[string]func() error // the outcome of the last save of each piece of the model
}

// New makes an engine whose work ends with life. It calls notify when a job starts or ends.
// With a nil shelf, models are fitted each time and not saved.
func New(life context.Context, shelf Shelf, notify func()) *Engine {
	e := &Engine{
		life: life, shelf: shelf, notify: notify,
		latest: map[*node]*result{}, earlier: map[*node]any{}, saves: map[string]func() error{},
	}
	e.news.L = &e.mu
	return e
}

// Run starts a request in a state. Pass it to any nodes; they give up when ctx ends.
func (e *Engine) Run(ctx context.Context, in Source) *Run {
	state, _ := in.source()
	return &Run{ctx, e, &trace{state: state}}
}

// Job runs a long step of a node that is not memoised, where the expert can see it and stop it.
func Job[V any](r *Run, label string, do func(context.Context) (V, error)) (value V, err error) {
	err = r.engine.Job(r, label, func(ctx context.Context) (err error) {
		value, err = do(ctx)
		return err
	})
	return value, err
}
