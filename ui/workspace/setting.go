package workspace

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"upwrite/analysis/pipeline"
)

// Setting is a value of type T that no analysis depends on, such as the row under a cursor. It is
// saved with the project, as JSON under its Name, and one that cannot be read falls back to its Default.
// What shapes an analysis is a pipeline.Option.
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

// Set changes the value at once, and saves it when the expert pauses. It does no I/O.
func (s Setting[T]) Set(w *Workspace, value T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.saveSoon(s.Name, value)
}

// SetOption is Setting.Set for an option.
func SetOption[T any](w *Workspace, option pipeline.Option[T], value T) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.state.State = option.With(w.state.State, value)
	w.unsaved.hasOption = true
	w.saveSoon(option.Name(), value)
}

// unsavedSettings are the settings and options that are not in the file yet.
type unsavedSettings struct {
	values    map[string]any
	hasOption bool
	due       bool // a timer will save them
}

func (w *Workspace) saveSoon(name string, value any) {
	const pause = 300 * time.Millisecond
	settings := map[string]any{}
	maps.Copy(settings, w.state.settings)
	settings[name] = value
	w.state.settings = settings
	if w.unsaved.values == nil {
		w.unsaved.values = map[string]any{}
	}
	w.unsaved.values[name] = value
	if !w.unsaved.due {
		w.unsaved.due = true
		time.AfterFunc(pause, w.saveSettings)
	}
}

// saveSettings keeps what it cannot save for the next try, which the next change or closing makes.
func (w *Workspace) saveSettings() {
	w.writes.Push(func() {
		w.mu.Lock()
		taken, project := w.unsaved, w.project
		w.unsaved.due = false
		if project == nil || taken.values == nil {
			w.mu.Unlock()
			return
		}
		w.unsaved = unsavedSettings{}
		w.mu.Unlock()
		err := pipeline.Guarded(func() error { return project.SaveSettings(w.writing(), taken.values) })
		w.update(func(s *State) {
			s.SettingsUnsaved = err
			if err != nil {
				maps.Copy(taken.values, w.unsaved.values)
				w.unsaved.values, w.unsaved.hasOption = taken.values, taken.hasOption || w.unsaved.hasOption
			}
		})
	})
}

// lostOptions is the failure to save an option. A cursor's place is not worth failing for, or a
// project that may only be read could not be left in peace.
func (w *Workspace) lostOptions() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.unsaved.hasOption || w.state.SettingsUnsaved == nil {
		return nil
	}
	return fmt.Errorf("the options that you changed were not saved: %w", w.state.SettingsUnsaved)
}
