package workspace

import (
	"context"
	"time"
)

// Warm runs the analyses that the views will want, so that they are ready when the expert gets there.
// Each waits until nothing else is running, since what is on screen now needs the cores more.
func (w *Workspace) Warm(ctx context.Context) error {
	const pause = 50 * time.Millisecond
	for _, analyse := range []func(State) error{
		func(s State) error { _, err := w.Clusters(ctx, s); return err },
		func(s State) error { _, err := w.Phrases(ctx, s); return err },
		func(s State) error { _, err := w.Labels(ctx, s); return err },
		func(s State) error { _, err := w.Chunks(ctx, s); return err },
	} {
		for busy := true; busy; _, busy = w.Progress() {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case <-time.After(pause):
			}
		}
		if err := analyse(w.State()); err != nil {
			return err
		}
	}
	return nil
}
