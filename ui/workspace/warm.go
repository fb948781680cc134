package workspace

import "context"

// Warm runs the analyses that the views will want, so that they are ready when the expert gets there.
func (w *Workspace) Warm(ctx context.Context, state State) error {
	return nil
}
