package workspace

import (
	"context"
	"errors"
	"strings"
	"time"

	"upwrite/analysis/concept"
	"upwrite/store"
)

// Pending is an edit on its way to the file. Calling it waits, and gives the edit in words once it
// is saved and in the State, or why it is not.
type Pending func() (summary string, err error)

// Harmless reports whether an edit's outcome is success or merely that there was nothing to do.
func Harmless(err error) bool { return store.Harmless(err) }

// refusal is an edit that made no sense, as against one that could not be saved.
type refusal struct{ error }

func (r refusal) Unwrap() error { return r.error }

// Refused reports whether an edit failed by its own fault, such as a name already taken.
func Refused(err error) bool {
	_, refused := errors.AsType[refusal](err)
	return refused
}

// Edit queues a plan as one undoable step, and does no I/O itself. The plan runs later, on the
// tree as it then is, so it may do work that grows with the corpus. It may run more than once.
func (w *Workspace) Edit(plan concept.Plan) Pending { return w.editAfter(0, plan) }

func (w *Workspace) editAfter(step int, plan concept.Plan) Pending {
	describe := func() string { summary, _ := plan(w.State().Tree.Edit()); return summary }
	return w.enqueue(describe, func(project *store.Project, ctx context.Context) (string, error) {
		return project.EditAfter(ctx, step, func(e *concept.Editor) (string, error) {
			summary, err := plan(e)
			if err != nil {
				err = refusal{err}
			}
			return summary, err
		})
	})
}

// Undo queues taking back the latest step.
func (w *Workspace) Undo() Pending { return w.replay("undo", (*store.Project).Undo) }

// Redo queues carrying out again the step last undone.
func (w *Workspace) Redo() Pending { return w.replay("redo", (*store.Project).Redo) }

func (w *Workspace) replay(name string, step write) Pending {
	return w.enqueue(func() string { return name }, func(project *store.Project, ctx context.Context) (string, error) {
		summary, err := step(project, ctx)
		return name + "ne: " + summary, err
	})
}

// Remove queues taking documents out, as one undoable step.
func (w *Workspace) Remove(selection store.Selection) Pending {
	return w.enqueue(
		func() string { return "a removal" },
		func(project *store.Project, ctx context.Context) (string, error) {
			return project.Remove(ctx, selection)
		},
	)
}

// Erase queues store.Project.Erase. A second line of its summary says where erased words remain, if they do.
func (w *Workspace) Erase(selection store.Selection) Pending {
	return w.enqueue(
		func() string { return "an erasure" },
		func(project *store.Project, ctx context.Context) (string, error) {
			erasure, err := project.Erase(ctx, selection)
			if len(erasure.Remaining) > 0 {
				erasure.Summary += "\nyour own words repeat some that were erased, in " +
					strings.Join(erasure.Remaining, ", ") +
					": change them if that matters, and erase again"
			}
			return erasure.Summary, err
		},
	)
}

type write func(*store.Project, context.Context) (summary string, err error)

// enqueue pushes an edit. With the expert there to see it, one that the file will not take waits at the head of
// the queue and is tried again, until it is saved there or in a rescued copy, or given up.
func (w *Workspace) enqueue(describe func() string, do write) Pending {
	const pause = 500 * time.Millisecond
	w.mu.Lock()
	asked := edition{w.state.Loading, w.lostText, w.acknowledged}
	w.mu.Unlock()
	return w.writes.PushEdit(func() (summary string, err error) {
		defer w.update(func(s *State) { s.Waiting = Waiting{} })
		for what := ""; ; time.Sleep(pause) {
			summary, err = w.attempt(asked, do)
			stuck := store.Transient(err) || err != nil && errors.Is(err, w.State().Unsaved)
			if !stuck || !w.request.Attended || w.givenUp.Load() {
				return summary, err
			}
			if what == "" {
				what = describe()
			}
			w.update(func(s *State) { s.Waiting = Waiting{what, err} })
		}
	})
}

// edition is what the expert was looking at when asking for an edit.
type edition struct {
	loading                bool
	lostText, replacements int
}

func (w *Workspace) attempt(asked edition, do write) (string, error) {
	w.switching.Lock()
	defer w.switching.Unlock()
	for {
		w.mu.Lock()
		project, state, sameText := w.project, w.state, w.lostText == asked.lostText
		w.mu.Unlock()
		switch {
		case asked.loading:
			return "", refusal{errors.New("the text is still being read")}
		case state.Unsaved != nil:
			return "", state.Unsaved
		case project == nil:
			return "", errors.New("there is no project to save this in: make one with upwrite add")
		case !sameText:
			return "", errors.New("the text just added could not be saved")
		case asked.replacements != state.Replaced.Count && w.former == nil:
			return "", store.ErrReplaced
		case asked.replacements != state.Replaced.Count:
			summary, err := do(w.former, w.writing())
			return summary + ", in " + w.former.Path(), err
		}
		summary, err := do(project, w.writing())
		w.showFile(project) // after a failure too: it may have met another process's work
		if !errors.Is(err, store.ErrReplaced) {
			return summary, err
		}
	}
}

// writing is the context of a write. None is cut short, but on screen a wait for the file is soon shown.
func (w *Workspace) writing() context.Context {
	if w.request.Attended {
		return store.Impatient(context.Background())
	}
	return context.Background()
}

// Queued counts the edits that are still on their way to the file.
func (w *Workspace) Queued() int { return w.writes.Edits() }

// Saving reports whether there are any.
func (w *Workspace) Saving() bool { return w.Queued() > 0 }

// History lists every step, newest first.
func (w *Workspace) History(ctx context.Context) ([]store.Step, error) {
	project := w.file()
	if project == nil {
		return nil, nil
	}
	return project.History(ctx)
}
