package workspace

import (
	"context"
	"errors"

	"upwrite/analysis/concept"
	"upwrite/store"
)

// Pending is an edit on its way to the file. Calling it waits, and gives the edit in words once it
// is saved and in the State, or why it is not.
type Pending func() (summary string, err error)

// Harmless reports whether an edit's outcome is success or merely that there was nothing to do.
func Harmless(err error) bool {
	return err == nil || errors.Is(err, store.ErrNoChange) || errors.Is(err, store.ErrNothingToUndo) || errors.Is(err, store.ErrNothingToRedo)
}

// refusal is an edit that made no sense, as against one that could not be saved.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Refused reports whether an edit failed by its own fault, such as a name already taken.
func Refused(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}

// Edit queues a plan as one undoable step, and does no I/O itself. The plan runs later, on the
// tree as it then is, so it may do work that grows with the corpus.
func (w *Workspace) Edit(plan concept.Plan) Pending {
	return w.edit("", func(project *store.Project, ctx context.Context) (string, error) {
		return project.Edit(ctx, func(e *concept.Editor) (string, error) {
			summary, err := plan(e)
			if err != nil {
				err = refusal{err}
			}
			return summary, err
		})
	})
}

// Undo queues taking back the latest step.
func (w *Workspace) Undo() Pending { return w.edit("undone: ", (*store.Project).Undo) }

// Redo queues carrying out again the step last undone.
func (w *Workspace) Redo() Pending { return w.edit("redone: ", (*store.Project).Redo) }

func (w *Workspace) edit(prefix string, write func(*store.Project, context.Context) (string, error)) Pending {
	w.mu.Lock()
	loading, lostText := w.state.Loading, w.lostText
	w.mu.Unlock()
	return w.writes.pushEdit(func() (string, error) {
		w.mu.Lock()
		project, unsaved, sameText := w.project, w.state.Unsaved, w.lostText == lostText
		w.mu.Unlock()
		switch {
		case loading:
			return "", refusal{errors.New("the text is still being read")}
		case unsaved != nil:
			return "", unsaved
		case project == nil:
			return "", errors.New("there is no project to save this in: make one with upwrite add")
		case !sameText:
			return "", errors.New("the text just added could not be saved")
		}
		summary, err := write(project, context.Background())
		w.show(project.Snapshot()) // after a failure too: it may have met another process's work
		if err != nil {
			return "", err
		}
		return prefix + summary, nil
	})
}

// Saving reports whether an edit is still on its way to the file.
func (w *Workspace) Saving() bool {
	w.writes.mu.Lock()
	defer w.writes.mu.Unlock()
	return w.writes.edits > 0
}

// History lists every step, newest first.
func (w *Workspace) History(ctx context.Context) ([]store.Step, error) {
	project := w.file()
	if project == nil {
		return nil, nil
	}
	return project.History(ctx)
}
