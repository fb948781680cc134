package workspace

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store"
	"upwrite/store/source"
)

// Place is a folder as the file picker shows it.
type Place struct {
	Folder  string // absolute
	Entries []source.Entry
	Named   string // the path that was asked for, if that is a file in Folder
}

// Browse lists the folder at a path, or the one that holds it. The path may be as people type or
// drop it: after a ~, in quotation marks, or with its spaces escaped.
func Browse(typed string) (Place, error) {
	path := strings.TrimSpace(typed)
	if _, err := os.Stat(path); err != nil {
		path = strings.ReplaceAll(strings.Trim(path, `"'`), `\ `, " ")
		if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
			path = home + path[1:]
		}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return Place{}, err
	}
	place := Place{Folder: path}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		place = Place{Folder: filepath.Dir(path), Named: path}
	}
	if place.Entries, err = source.Browse(place.Folder); err != nil {
		return Place{}, fmt.Errorf("cannot open %s: %w", place.Folder, err)
	}
	return place, nil
}

// Peek returns the first paragraphs at a path, where they can be had at once.
func Peek(ctx context.Context, path string) *corpus.Corpus {
	return corpus.New(source.Reader{}.Opening(ctx, []string{path}))
}

// Reopening is the paths that open a recent project as it was opened before: by its corpus, which
// brings in the files that have changed since, or else by its own file.
func Reopening(recent store.Recent) []string {
	missing := func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	}
	if found, _ := store.DefaultPath(recent.Sources, nil); found == recent.Path && !slices.ContainsFunc(recent.Sources, missing) {
		return recent.Sources
	}
	return []string{recent.Path}
}
