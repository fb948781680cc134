// Package workspace is an open project, for the screens and the commands alike: opening it, adding
// text, and the one queue through which every write goes in the order asked for.
//
// A State is an immutable snapshot of the text, the expert's tree and the settings. Analyses of it
// are the nodes of package pipeline, which run on the workspace's engine.
package workspace

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/store"
	"upwrite/store/queue"
)

// Workspace is safe for concurrent use.
type Workspace struct {
	*pipeline.Engine
	request Request
	life    context.Context // ends at Close
	end     context.CancelFunc
	changed chan struct{}
	writes  queue.Queue
	givenUp atomic.Bool

	switching sync.Mutex     // held to write to the project, or to change which file that is
	former    *store.Project // the copy saved at the last replacement

	mu           sync.Mutex
	acknowledged int // replacements
	state        State
	project      *store.Project // nil until there is a file
	unsaved      unsavedSettings
	lostText     int // times that text on screen could not be saved
}

// State is the workspace at one moment.
type State struct {
	pipeline.State
	Text *store.Text // Corpus with its sources
	// Unsaved, if set, is why the text has no project file, so that no edit can be saved.
	Unsaved error
	// SettingsUnsaved, if set, is why the last change to an option or a setting is not in the file yet.
	SettingsUnsaved error
	Waiting         Waiting
	Replaced        Replacement

	unreadable error // the file, when it was last looked at
	settings   map[string]any
}

// State returns the current state at once.
func (w *Workspace) State() State {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.state
}

// Changed receives when the state has changed or work has started or ended.
func (w *Workspace) Changed() <-chan struct{} { return w.changed }

// Done is closed when the workspace closes.
func (w *Workspace) Done() <-chan struct{} { return w.life.Done() }

func (w *Workspace) notify() {
	select {
	case w.changed <- struct{}{}:
	default:
	}
}

func (w *Workspace) update(change func(*State)) {
	w.mu.Lock()
	change(&w.state)
	w.mu.Unlock()
	w.notify()
}

func (w *Workspace) file() *store.Project {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.project
}

// ProjectPath is the project's file, or "" while there is none.
func (w *Workspace) ProjectPath() string {
	if project := w.file(); project != nil {
		return project.Path()
	}
	return ""
}

// SetScope narrows every view to a part of a corpus, unless that has changed meanwhile. Nil widens it again.
func (w *Workspace) SetScope(whole *corpus.Corpus, scope *corpus.Scope) {
	w.update(func(s *State) {
		if s.Corpus == whole {
			s.Scope = scope
		}
	})
}

// show makes a project's contents the current state.
func (w *Workspace) show(snapshot store.Snapshot) {
	before := w.State()
	snapshot.Text = cmp.Or(snapshot.Text, before.Text)
	scope := before.Scope
	if scope != nil && snapshot.Text.Corpus != before.Corpus {
		scope = scope.In(snapshot.Text.Corpus)
		if len(scope.Part.Documents) == 0 {
			scope = nil // no view can show nothing
		}
	}
	w.update(func(s *State) {
		if s.Corpus != snapshot.Text.Corpus {
			s.Scope = scope
		}
		s.Text, s.Corpus, s.Tree, s.Loading = snapshot.Text, snapshot.Text.Corpus, snapshot.Tree, false
		s.Erasures = snapshot.Text.Erasures
	})
}

// Close stops all analyses, finishes saving the expert's edits and settings, and closes the project.
// It fails if an edit that nobody has heard the outcome of could not be saved.
func (w *Workspace) Close() error {
	w.end()
	w.saveSettings()
	err := cmp.Or(w.finish(), w.lostOptions())
	if project := w.file(); project != nil {
		err = errors.Join(err, project.Close())
	}
	return err
}

// SetOnlyLeft clusters only the paragraphs that are not confirmed or suggested now, or all again.
func (w *Workspace) SetOnlyLeft(only bool) { w.update(func(s *State) { s.State = s.OnlyLeft(only) }) }
