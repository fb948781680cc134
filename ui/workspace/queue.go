package workspace

import (
	"context"
	"errors"
	"sync"
)

// writeQueue carries out writes one at a time, in the order pushed. So an edit is never saved before
// the text that it names, and quick keys take effect in the order typed.
type writeQueue struct {
	mu      sync.Mutex
	last    chan struct{} // closed when the last write pushed is done
	edits   int           // the expert's, not yet done
	closing bool
	failed  error // of edits done while closing

	// needed lasts while the writes ahead of an edit matter: until closing with no edit left.
	needed  context.Context
	release context.CancelFunc
}

// push returns a channel that is closed when the write is done.
func (q *writeQueue) push(write func()) <-chan struct{} {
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

// do pushes a write and waits for it.
func (q *writeQueue) do(write func() error) (err error) {
	<-q.push(func() { err = guarded(write) })
	return err
}

// pushEdit pushes a write that closing must not cut short.
func (q *writeQueue) pushEdit(write func() (string, error)) Pending {
	q.mu.Lock()
	q.edits++
	q.mu.Unlock()
	var (
		summary string
		err     error
	)
	done := q.push(func() {
		err = guarded(func() (err error) {
			summary, err = write()
			return err
		})
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.edits--; q.closing && !Harmless(err) {
			q.failed = errors.Join(q.failed, err)
		}
		q.releaseIfIdle()
	})
	return func() (string, error) {
		<-done
		return summary, err
	}
}

func (q *writeQueue) releaseIfIdle() {
	if q.closing && q.edits == 0 {
		q.release()
	}
}

func (q *writeQueue) drain() error {
	q.mu.Lock()
	q.closing = true
	q.releaseIfIdle()
	q.mu.Unlock()
	<-q.push(func() {})
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.failed
}
