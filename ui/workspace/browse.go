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

// Folder is a folder as the file picker shows it.
type Folder struct {
	Path    string // absolute
	Entries []source.Entry
	Named   string // the path that was asked for, if that is a file in it
}

// Browse lists the folder at a path, or the one that holds it. The path may be as people type or
// drop it: after a ~, in quotation marks, or with its spaces escaped.
func Browse(typed string) (Folder, error) {
	path := strings.TrimSpace(typed)
	if _, err := os.Stat(path); err != nil {
		path = strings.ReplaceAll(strings.Trim(path, `"'`), `\ `, " ")
		if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
			path = home + path[1:]
		}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return Folder{}, err
	}
	place := Folder{Path: path}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		place = Folder{Path: filepath.Dir(path), Named: path}
	}
	if place.Entries, err = source.Browse(place.Path); err != nil {
		return Folder{}, fmt.Errorf("cannot open %s: %w", place.Path, err)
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
