package intake

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/store"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

// folderListing is a folder as the file picker shows it.
type folderListing struct {
	Path    string // absolute
	Entries []source.Entry
	Named   string // the path that was asked for, if that is a file in it
}

// browse lists the folder at a path, or the one that holds it. The path may be as people type or
// drop it: after a ~, in quotation marks, or with its spaces escaped.
func browse(typed string) (folderListing, error) {
	path := strings.TrimSpace(typed)
	if _, err := os.Stat(path); err != nil {
		path = strings.ReplaceAll(strings.Trim(path, `"'`), `\ `, " ")
		if home, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
			path = home + path[1:]
		}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return folderListing{}, err
	}
	place := folderListing{Path: path}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		place = folderListing{Path: filepath.Dir(path), Named: path}
	}
	place.Entries, err = source.Browse(place.Path)
	if err != nil {
		return folderListing{}, fmt.Errorf("cannot open %s: %w", place.Path, err)
	}
	return place, nil
}

// peek returns the first paragraphs of a file, where they can be had at once.
func peek(r *pipeline.Run, entry source.Entry) (*corpus.Corpus, error) {
	if entry.Folder || workspace.IsProject(entry.Path) {
		return corpus.New(nil), nil
	}
	return corpus.New(source.Reader{}.Opening(r, []string{entry.Path})), nil
}

// reopening is the paths that open a recent project as it was opened before: by its corpus, which
// brings in the files that have changed since, or else by its own file.
func reopening(recent store.Recent) []string {
	missing := func(path string) bool {
		_, err := os.Stat(path)
		return err != nil
	}
	if found, _ := store.DefaultPath(recent.Sources, nil); found == recent.Path &&
		!slices.ContainsFunc(recent.Sources, missing) {
		return recent.Sources
	}
	return []string{recent.Path}
}
