package source

import (
	"context"
	"errors"
	"io/fs"
	"time"
)

const (
	// settling is how long a file must stay as it is to count as written.
	settling = 2 * time.Second
	// patience is how long a file that has stopped changing may stay open for writing, as a log does for ever.
	patience = time.Minute
)

// Watcher notices the files that arrive or change under some paths. It looks again and again, as
// notices from the system do not come from network folders, and do not say when a file is finished.
type Watcher struct {
	Paths []string

	seen map[string]*sighting
}

type sighting struct {
	size     int64
	modified time.Time
	since    time.Time // it has been like this
	given    bool
}

// Ready is some files as they were once their writing had ended.
type Ready map[string]sighting

// Holds reports whether a file is one of those, and is still the same.
func (r Ready) Holds(path string, size int64, modified time.Time) bool {
	s, ok := r[path]
	return ok && s.size == size && s.modified.Equal(modified)
}

// Next waits until there are files that it has not returned before as they now are, and that are no
// longer being written. It fails only when ctx ends: a folder that is away may come back.
func (w *Watcher) Next(ctx context.Context) (Ready, error) {
	for {
		started := time.Now()
		if ready := w.look(ctx, started); len(ready) > 0 {
			return ready, nil
		}
		// However many files there are, looking takes a small share of the time.
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-time.After(max(settling/4, 20*time.Since(started))):
		}
	}
}

func (w *Watcher) look(ctx context.Context, now time.Time) Ready {
	walk := newWalker()
	for _, path := range w.Paths {
		_ = walk.source(ctx, path)
	}
	ready, seen := Ready{}, make(map[string]*sighting, len(walk.files))
	for _, file := range walk.files {
		s := w.seen[file.Path]
		if s == nil || s.size != file.Size || !s.modified.Equal(file.Modified) {
			s = &sighting{size: file.Size, modified: file.Modified, since: now}
			if w.seen == nil && file.Modified.Before(now) {
				s.since = file.Modified
			}
		}
		seen[file.Path] = s
		still := now.Sub(s.since)
		if s.given || still < settling || errors.Is(file.Err, fs.ErrNotExist) {
			continue
		}
		if file.Err != nil || still > patience || !openForWriting(file.Path) {
			s.given, ready[file.Path] = true, *s
		}
	}
	w.seen = seen
	return ready
}
