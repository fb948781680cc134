package workspace

import (
	"context"
	"fmt"

	"upwrite/analysis/pipeline"
	"upwrite/store"
)

// Refit has the model fitted afresh, to all the text that there is now, when it is next needed.
// It changes no decision, and does no I/O.
func (w *Workspace) Refit() { SetOption(w, pipeline.Refits, pipeline.Refits.Of(w.State())+1) }

// shelf keeps the fitted model in the project's file, if there is one.
type shelf struct{ *Workspace }

func (s shelf) Current() pipeline.State { return s.State().State }

func (s shelf) Load(ctx context.Context, name string) ([]byte, error) {
	project := s.file()
	if project == nil {
		return nil, nil
	}
	return project.Model(ctx, name)
}

// Save is cut short by closing, so a command that needs the piece saved calls wait.
func (s shelf) Save(name string, encode func() ([][]byte, error)) (wait func() error) {
	var err error
	done := s.writes.Push(func() {
		project := s.file()
		if project == nil || s.request.Untouched || s.State().Unsaved != nil {
			return
		}
		err = s.Job(s.life, "saving the model", func(ctx context.Context) error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			data, err := encode()
			if err != nil {
				return fmt.Errorf("encoding the model: %w", err)
			}
			if s.request.Attended {
				ctx = store.Impatient(ctx) // edits wait behind it
			}
			return project.SaveModel(ctx, name, data...)
		})
	})
	return func() error {
		<-done
		return err
	}
}
