package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/store"
)

// Waiting is the edit at the head of the queue, in words, while the file will not take it.
type Waiting struct {
	What  string
	Cause error
}

// Replacement is the last time that the project's file was found replaced. The State follows the new file.
type Replacement struct {
	Count int
	Copy  string // where the project as it was has been saved
	Err   error  // or why it could not be
}

// AtRisk is why some of the expert's work is in no file, or nil.
func (s State) AtRisk() error { return cmp.Or(s.Waiting.Cause, s.unreadable) }

// follow shows what other programs write to the file, until the workspace closes.
func (w *Workspace) follow() {
	for ticks := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-w.life.Done():
			return
		case <-ticks:
			if project := w.file(); project != nil && !w.Saving() && project.Stale() {
				<-w.writes.Push(w.refresh)
			}
		}
	}
}

func (w *Workspace) refresh() {
	w.switching.Lock()
	defer w.switching.Unlock()
	project, state := w.file(), w.State()
	if project == nil || state.Loading || state.Unsaved != nil {
		return
	}
	_, err := project.Load(w.writing())
	if !errors.Is(err, store.ErrHeld) {
		w.showFile(project)
		w.update(func(s *State) { s.unreadable = err })
	}
}

// showFile shows what the project last read from its file. If that file was another, what was there is saved first.
func (w *Workspace) showFile(project *store.Project) {
	if before, replaced := project.Replaced(); replaced {
		news := Replacement{Count: w.State().Replaced.Count + 1, Err: store.ErrReplaced}
		w.former = nil
		for _, path := range store.RescuePaths(project.Path()) {
			if w.former == nil && w.request.Attended {
				w.former, news.Err = store.Rescue(context.Background(), path, project.Unit(), before, nil)
				news.Copy = path
			}
		}
		w.update(func(s *State) { s.Replaced = news })
	}
	w.show(project.Snapshot())
}

// Acknowledge says that the expert has seen a replacement. Until then edits go to the copy, which they were meant for.
func (w *Workspace) Acknowledge(seen Replacement) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.acknowledged = seen.Count
}

// Rescue saves the project in a new file and goes on there, starting with the edits that wait.
func (w *Workspace) Rescue(ctx context.Context, path string) error {
	w.switching.Lock()
	defer w.switching.Unlock()
	state, original, unit := w.State(), w.file(), cmp.Or(w.request.Options.Unit, corpus.ByParagraph)
	if original != nil {
		unit = original.Unit()
	}
	rescued, err := store.Rescue(ctx, path, unit, store.Snapshot{Text: state.Text, Tree: state.Tree}, original)
	if err != nil {
		return err
	}
	w.update(func(s *State) {
		w.project, w.unsaved.values = rescued, maps.Clone(s.settings)
		s.Unsaved, s.unreadable, s.Waiting = nil, nil, Waiting{}
	})
	w.saveSettings()
	_ = store.Remember(path, nil) // the list of recent projects is a convenience
	return nil
}

// GiveUp lets go of what is at risk, so that closing saves no copy of it.
func (w *Workspace) GiveUp() { w.givenUp.Store(true) }

// finish waits for the queue. What cannot be saved where it belongs, as when the terminal has been closed on a
// locked file, goes to a copy unless the expert has given it up. Either way it is a failure.
func (w *Workspace) finish() error {
	if !w.request.Attended {
		return w.writes.Drain()
	}
	defer w.GiveUp()
	w.writes.Push(w.refresh)
	drained := make(chan error, 1)
	go func() { drained <- w.writes.Drain() }()
	var trouble, failed error
	for done := false; !done; {
		select {
		case failed = <-drained:
			done = true
		case <-time.After(50 * time.Millisecond):
		}
		if risk := w.State().AtRisk(); risk != nil && !w.givenUp.Load() {
			trouble = w.lastResort(risk)
		}
	}
	switch state := w.State(); {
	case failed != nil:
		return errors.Join(trouble, fmt.Errorf("an edit was not saved: %w", failed))
	case state.Replaced.Count != w.acknowledged:
		return fmt.Errorf("%w; your version is in %s", store.ErrReplaced, state.Replaced.Copy)
	default:
		return cmp.Or(trouble, state.unreadable, state.Unsaved)
	}
}

func (w *Workspace) lastResort(risk error) error {
	defer w.GiveUp()
	for _, path := range store.RescuePaths(w.request.Project) {
		if w.Rescue(context.Background(), path) == nil {
			return fmt.Errorf("%w; your work is saved in %s instead", risk, path)
		}
	}
	return risk
}
