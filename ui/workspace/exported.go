package workspace

import (
	"context"
	"maps"
	"slices"
	"strings"

	"upwrite/store"
	"upwrite/store/source"
)

// exports holds the files that were exported into a folder of sources. Read back, they would count its text twice.
var exports = Setting[[]string]{Name: "exports"}

// exportsAmong is the set of those that a reading of some paths passes over: all that it does not name.
func (w *Workspace) exportsAmong(ctx context.Context, paths []string) map[string]bool {
	exported := map[string]bool{}
	for _, path := range slices.Concat(exports.Of(w.State()), exports.saved(ctx, w)) {
		exported[path] = true
	}
	for i := 0; i < len(paths) && len(exported) > 0; i++ {
		delete(exported, source.Canonical(paths[i]))
	}
	return exported
}

// Name is what the project is called in exports.
func (w *Workspace) Name() string { return store.NameOf(w.request.Project) }

// Exported notes a file that was just written, so that it is never read back as a source.
func (w *Workspace) Exported(ctx context.Context, path string) {
	amongSources := slices.ContainsFunc(w.State().Text.Sources, func(s store.Source) bool {
		return strings.HasPrefix(path, s.Root())
	})
	known := w.exportsAmong(ctx, nil)
	if amongSources && !known[path] {
		known[path] = true
		exports.Set(w, slices.Sorted(maps.Keys(known)))
		w.saveSettings() // before a process that watches the folder takes the file in
	}
}
