package workspace

import (
	"context"
	"encoding/json"
	"maps"
	"time"
)

// Setting is a value of type T that is saved with the project, as JSON under its Name.
// It is no decision: it has no undo, and one that cannot be read falls back to its Default.
type Setting[T any] struct {
	Name    string
	Default T
}

// Of returns the setting's value in a state.
func (s Setting[T]) Of(state State) T {
	value, ok := state.settings[s.Name].(T)
	if saved, encoded := state.settings[s.Name].(json.RawMessage); encoded {
		ok = json.Unmarshal(saved, &value) == nil
	}
	if !ok {
		return s.Default
	}
	return value
}

// saved returns the value in the project's file, which another process may have set.
func (s Setting[T]) saved(ctx context.Context, w *Workspace) T {
	var settings map[string]json.RawMessage
	if project := w.file(); project != nil {
		settings, _ = project.Settings(ctx)
	}
	return s.Of(State{settings: map[string]any{s.Name: settings[s.Name]}})
}

// With returns a state that has another value, which is not saved: for a command's flags.
func (s Setting[T]) With(state State, value T) State {
	settings := map[string]any{}
	maps.Copy(settings, state.settings)
	settings[s.Name] = value
	state.settings = settings
	return state
}

// Set changes the value at once, and saves it when the expert pauses. It does no I/O.
func (s Setting[T]) Set(w *Workspace, value T) {
	const pause = 300 * time.Millisecond
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state = s.With(w.state, value)
	if w.unsaved == nil {
		w.unsaved = map[string]any{}
		time.AfterFunc(pause, w.saveSettings)
	}
	w.unsaved[s.Name] = value
}

func (w *Workspace) saveSettings() {
	w.writes.push(func() {
		w.mu.Lock()
		settings, project := w.unsaved, w.project
		if project != nil {
			w.unsaved = nil
		}
		w.mu.Unlock()
		if project != nil && settings != nil {
			// A project that cannot be written can still be read and tuned; edits report the cause.
			_ = project.SaveSettings(context.Background(), settings)
		}
	})
}
