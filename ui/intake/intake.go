// Package intake brings text into the app: the start screen, the first reading, adding files, and
// the questions that a file can raise.
package intake

import (
	"context"
	"errors"

	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

// Begin reads what the app was opened with.
func Begin(h *kit.Host) {
	w := h.Workspace
	kit.Run(h, func(ctx context.Context) (workspace.Added, error) {
		added, err := w.Load(ctx, true)
		_ = w.Remember() // the list of recent projects is a convenience
		return added, err
	}, func(added workspace.Added, err error) {
		if err != nil && h.State.Loading {
			h.Open.Exit(errors.Join(append([]error{err}, added.Problems()...)...))
			return
		}
		h.Fail(err)
	})
}
