package workspace

import (
	"cmp"
	"sync"

	"upwrite/analysis/pipeline"
)

// writeQueue carries out writes one at a time, in the order pushed. So an edit is never saved before
// the text that it names, and quick keys take effect in the order typed.
type writeQueue struct {
	mu      sync.Mutex
	last    chan struct{} // closed when the last write pushed is done
	edits   int           // the expert's, not yet done
	closing bool
	failed  error // the first of the edits done while closing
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
	<-q.push(func() { err = pipeline.Guarded(write) })
	return err
}

// pushEdit pushes a write of the expert's, whose failure closing reports.
func (q *writeQueue) pushEdit(write func() (string, error)) Pending {
	q.mu.Lock()
	q.edits++
	q.mu.Unlock()
	var (
		summary string
		err     error
	)
	done := q.push(func() {
		err = pipeline.Guarded(func() (err error) {
			summary, err = write()
			return err
		})
		q.mu.Lock()
		defer q.mu.Unlock()
		if q.edits--; q.closing && !Harmless(err) {
			q.failed = cmp.Or(q.failed, err)
		}
	})
	return func() (string, error) {
		<-done
		return summary, err
	}
}

func (q *writeQueue) drain() error {
	q.mu.Lock()
	q.closing = true
	q.mu.Unlock()
	<-q.push(func() {})
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.failed
}
