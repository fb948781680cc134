// Package queue carries out the writes to a project one at a time, in the order pushed. So an edit is never
// saved before the text that it names, and quick keys take effect in the order typed.
package queue

import (
	"cmp"
	"sync"

	"upwrite/analysis/pipeline"
	"upwrite/store"
)

// Queue is safe for concurrent use. Its zero value is ready.
type Queue struct {
	mu       sync.Mutex
	last     chan struct{} // closed when the last write pushed is done
	edits    int           // the expert's, not yet done
	draining bool
	failed   error // the first of the edits done while draining
}

// Push returns a channel that is closed when the write is done.
func (q *Queue) Push(write func()) <-chan struct{} {
	q.mu.Lock()
	defer q.mu.Unlock()
	ahead, done := q.last, make(chan struct{})
	q.last = done
	go func() {
		defer close(done)
		if ahead != nil {
			<-ahead
		}
		write()
	}()
	return done
}

// Do pushes a write and waits for it.
func (q *Queue) Do(write func() error) (err error) {
	<-q.Push(func() { err = pipeline.Guarded(write) })
	return err
}

// PushEdit pushes a write of the expert's, whose failure Drain reports. Wait gives its outcome.
func (q *Queue) PushEdit(write func() (summary string, err error)) (wait func() (string, error)) {
	q.mu.Lock()
	q.edits++
	q.mu.Unlock()
	var (
		summary string
		err     error
	)
	done := q.Push(func() {
		err = pipeline.Guarded(func() (err error) {
			summary, err = write()
			return err
		})
		q.mu.Lock()
		defer q.mu.Unlock()
		q.edits--
		if q.draining && !store.Harmless(err) {
			q.failed = cmp.Or(q.failed, err)
		}
	})
	return func() (string, error) {
		<-done
		return summary, err
	}
}

// Edits counts those of the expert's that are not yet done.
func (q *Queue) Edits() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.edits
}

// Drain waits for every write. It fails if an edit does meanwhile, since nobody is left to hear of that.
func (q *Queue) Drain() error {
	q.mu.Lock()
	q.draining = true
	q.mu.Unlock()
	<-q.Push(func() {})
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.failed
}
