package workspace

import (
	"bytes"
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"sync"

	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

// refits counts the times that the model was to be fitted afresh. A saved model is stamped with it.
var refits = Setting[int]{Name: "refits"}

// ModelStamp is equal, also from one run to the next, whenever a saved model serves a state.
// The corpus is no part of it: text that came since is placed with the model as it is.
func ModelStamp(state State) string {
	return fmt.Sprintf("%d %q", refits.Of(state), SplitterKey(state))
}

type spaceKey struct {
	index *word.Index
	stamp string
}

// Vectors places the whole corpus with the project's saved model, or fits and saves one.
func (w *Workspace) Vectors(ctx context.Context, state State) (*vector.Space, error) {
	index, err := w.Words(ctx, state)
	if err != nil {
		return nil, err
	}
	key := spaceKey{index, ModelStamp(state)}
	return w.clustering.space.get(ctx, w, "placing paragraphs", key, func(ctx context.Context) (*vector.Space, error) {
		return restoreOrFit(ctx, w, state, modelPiece[*vector.Space]{
			name: "vectors", stamp: ModelStamp, saving: &w.clustering.savingSpace,
			restore: func(data []byte) (*vector.Space, bool, error) { return vector.Restore(ctx, index, data) },
			fit:     func() (*vector.Space, error) { return vector.Fit(ctx, index) },
		})
	})
}

// Fitted returns once the project holds the model for a state's corpus.
func (w *Workspace) Fitted(ctx context.Context, state State) error {
	if _, err := w.wholeTree(ctx, state); err != nil {
		return err
	}
	return cmp.Or(w.clustering.savingSpace.wait(), w.clustering.savingTree.wait())
}

// Refit has the model fitted afresh, to all the text that there is now, when it is next needed.
// It changes no decision, and does no I/O.
func (w *Workspace) Refit() { refits.Set(w, refits.Of(w.State())+1) }

// modelPiece is a part of the fitted model that is saved under a name, behind a stamp.
type modelPiece[V encoding.BinaryMarshaler] struct {
	name    string
	stamp   func(State) string
	saving  *lastSave
	restore func(data []byte) (value V, revised bool, err error)
	fit     func() (V, error)
}

// restoreOrFit takes a piece from the project if its stamp is the state's and it can be read, and
// fits it if not. Whatever is new is saved, unless the state is only a command's flags or out of date.
func restoreOrFit[V encoding.BinaryMarshaler](ctx context.Context, w *Workspace, state State, piece modelPiece[V]) (value V, err error) {
	if state.Loading {
		return piece.fit()
	}
	_ = piece.saving.wait() // if that save failed, the piece is fitted and saved again
	saved, err := w.savedModel(ctx, piece.name)
	if err != nil {
		return value, err
	}
	stamp := []byte(piece.stamp(state) + "\n")
	revised, err := true, vector.ErrUnreadable
	if data, ok := bytes.CutPrefix(saved, stamp); ok {
		value, revised, err = piece.restore(data)
	}
	if errors.Is(err, vector.ErrUnreadable) {
		revised = true
		value, err = piece.fit()
	}
	if err == nil && revised && piece.stamp(state) == piece.stamp(w.State()) {
		piece.saving.set(w.saveModel(piece.name, func() ([]byte, error) {
			data, err := value.MarshalBinary()
			return append(stamp, data...), err
		}))
	}
	return value, err
}

// lastSave is the outcome of the latest save of a piece. Its zero value is that of none.
type lastSave struct {
	mu      sync.Mutex
	outcome func() error
}

func (l *lastSave) set(outcome func() error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.outcome = outcome
}

func (l *lastSave) wait() error {
	l.mu.Lock()
	outcome := l.outcome
	l.mu.Unlock()
	if outcome == nil {
		return nil
	}
	return outcome()
}

// savedModel returns a named piece of the fitted model, or nil if there is none.
func (w *Workspace) savedModel(ctx context.Context, name string) ([]byte, error) {
	project := w.file()
	if project == nil {
		return nil, nil
	}
	return project.Model(ctx, name)
}

// saveModel queues saving a named piece of the fitted model, if there is a project. Closing cuts it
// short, so a command that needs it saved calls wait. Encode runs later, in the queue.
func (w *Workspace) saveModel(name string, encode func() ([]byte, error)) (wait func() error) {
	var err error
	done := w.writes.push(func() {
		project := w.file()
		if project == nil || w.request.Untouched || w.State().Unsaved != nil {
			return
		}
		err = w.job(w.life, "saving the model", func(ctx context.Context) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			data, err := encode()
			if err != nil {
				return fmt.Errorf("encoding the model: %w", err)
			}
			return project.SaveModel(ctx, name, data)
		})
	})
	return func() error {
		<-done
		return err
	}
}
