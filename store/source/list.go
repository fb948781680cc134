package source

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// list finds the files to read, with their sizes and times but no contents.
func (r Reader) list(ctx context.Context, paths []string) ([]File, error) {
	walk := newWalker()
	for _, path := range paths {
		if err := walk.source(ctx, path); err != nil {
			return nil, err
		}
	}
	files, total := walk.files, int64(0)
	if r.Unchanged != nil {
		files = slices.DeleteFunc(files, func(f File) bool {
			return f.Path != Stdin && r.Unchanged(f.Path, f.Size, f.Modified)
		})
	}
	for _, file := range files {
		// The text in other formats is counted as it is found.
		if kind, err := formatByName(file.Name); err == nil && kind.isText() {
			total += file.Size
		}
	}
	if total > MaxBytes {
		return nil, ErrTooMuch
	}
	return files, nil
}

// Canonical is the one spelling of a path: absolute, and through no link, as far as it exists.
func Canonical(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

type walker struct {
	files []File
	seen  map[string]bool // files by path, and folders by path with links resolved
	most  int             // files to find, if not all
}

func newWalker() *walker { return &walker{seen: map[string]bool{}} }

func (w *walker) source(ctx context.Context, given string) error {
	if given == Stdin {
		w.add(File{Path: Stdin, Name: stdinName})
		return nil
	}
	info, err := os.Stat(given)
	path := Canonical(given)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", given, withoutPath(err))
	case info.IsDir():
		w.folder(ctx, path, "")
	case !info.Mode().IsRegular():
		// A pipe's path, such as /dev/fd/63, stands for another text each time.
		w.files = append(w.files, File{Path: Stdin, Name: filepath.Base(given), pipe: given})
	default:
		w.add(File{Path: path, Name: filepath.Base(given), Size: info.Size(), Modified: info.ModTime()})
	}
	return ctx.Err()
}

func (w *walker) add(file File) {
	if _, err := formatByName(file.Name); err != nil {
		file.Err = err
	}
	if !w.seen[file.Path] {
		w.seen[file.Path] = true
		w.files = append(w.files, file)
	}
}

// folder adds what is under a folder, whose name within the source is prefix.
func (w *walker) folder(ctx context.Context, path, prefix string) {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		if w.seen[resolved] {
			return
		}
		w.seen[resolved] = true
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		w.files = append(w.files, File{Path: path, Name: filepath.ToSlash(filepath.Clean(prefix)),
			Err: withoutPath(err)})
	}
	for _, entry := range entries {
		if ctx.Err() != nil || w.most > 0 && len(w.files) >= w.most {
			return
		}
		if passedOver(entry.Name()) {
			continue
		}
		file := File{Path: filepath.Join(path, entry.Name()), Name: prefix + entry.Name()}
		info, err := os.Stat(file.Path)
		switch {
		case err != nil:
			file.Err = withoutPath(err)
		case info.IsDir():
			w.folder(ctx, file.Path, file.Name+"/")
			continue
		case !info.Mode().IsRegular():
			file.Err = errors.New("not an ordinary file")
		default:
			file.Size, file.Modified = info.Size(), info.ModTime()
		}
		w.add(file)
	}
}

const projectExtension = ".upwrite"

// passedOver reports whether a file or folder of this name is left alone inside a folder or an
// archive: it is hidden, or the bookkeeping of some program, upwrite included.
func passedOver(name string) bool {
	switch strings.ToLower(name) {
	case "__macosx", "_darcs", "thumbs.db", "desktop.ini":
		return true
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case projectExtension, projectExtension + "-journal", ".crdownload", ".part", ".tmp":
		return true
	}
	return name == "CVS" || strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") ||
		strings.HasSuffix(name, "~")
}

// withoutPath drops the operation and path from a system error: callers name the file themselves.
func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}
