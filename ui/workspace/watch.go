package workspace

import (
	"context"
	"errors"

	"upwrite/store/source"
)

// Watch returns a function that waits for files under some paths to arrive or change and be
// finished, and then adds them as Grow does. Its first call takes those that are there already.
// It fails with context.Canceled once the workspace has closed.
func (w *Workspace) Watch(paths []string, asked source.Options) (next func(context.Context) (Added, error)) {
	watcher := &source.Watcher{Paths: paths}
	return func(ctx context.Context) (Added, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(w.life, cancel)()
		ready, err := watcher.Next(ctx)
		if err != nil {
			return Added{}, err
		}
		added, err := w.grow(ctx, paths, asked, selection{opens: ready.Holds})
		if errors.Is(err, ErrNoText) {
			err = nil // the next file may have some
		}
		return added, err
	}
}
