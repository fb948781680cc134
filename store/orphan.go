package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/work"
)

// Orphan is a project in the data folder whose corpus is no longer where it was.
type Orphan struct {
	Recent
	Concepts int
}

// FindOrphan looks for the project of a corpus that has been renamed or moved to some paths. That is the most
// recent one whose own paths have vanished, and half of whose files are at the new paths by name and size.
// A lone file may instead be a newer download, with a number after its name.
func FindOrphan(ctx context.Context, paths []string) (orphan Orphan, found bool) {
	folder, err := dataFolder()
	if err != nil {
		return orphan, false
	}
	projects, _ := RecentProjects() // without the list there is just no offer
	exists := func(path string) bool { _, err := os.Stat(path); return !errors.Is(err, fs.ErrNotExist) }
	for _, recent := range projects {
		if filepath.Dir(recent.Path) != folder || len(recent.Sources) == 0 ||
			slices.ContainsFunc(recent.Sources, exists) {
			continue
		}
		p, err := Open(Impatient(ctx), recent.Path)
		if err != nil {
			continue
		}
		concepts, fits := p.fits(Impatient(ctx), paths)
		if err := p.Close(); err == nil && fits {
			return Orphan{recent, concepts}, true
		}
	}
	return orphan, false
}

func (p *Project) fits(ctx context.Context, paths []string) (concepts int, fits bool) {
	const sample = 40
	var sources []Source
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.transact(ctx, reading, func(tx transaction) error {
		var s Source
		query := `SELECT name, size FROM sources WHERE current AND path NOT LIKE 'erased:%'`
		if tx.format == 1 {
			query = `SELECT name, size FROM sources`
		}
		sources = nil
		return errors.Join(tx.row(`SELECT count(*) FROM concepts`).Scan(&concepts),
			tx.each(query, []any{&s.Name, &s.Size}, func() error { sources = append(sources, s); return nil }))
	})
	sources = work.Evenly(sources, sample)
	there := 0
	for _, s := range sources {
		if slices.ContainsFunc(paths, s.seemsAt) {
			there++
		}
	}
	return concepts, err == nil && there > 0 && 2*there >= len(sources)
}

// seemsAt reports whether a source seems to be the file at a path, or in the folder there.
func (s Source) seemsAt(path string) bool {
	info, err := os.Stat(path)
	if err == nil && !info.IsDir() && plainName(s.Name) == plainName(filepath.ToSlash(path)) {
		return true
	}
	if err == nil && info.IsDir() {
		info, err = os.Stat(filepath.Join(path, filepath.FromSlash(s.Name)))
	}
	return err == nil && info.Size() == s.Size
}

// Adopt makes an orphan the project at a path in the data folder, where there is none yet.
func (o Orphan) Adopt(ctx context.Context, path string) error {
	p, err := Open(ctx, o.Path) // which rolls back a write that a kill cut short, as its journal will not follow
	if err != nil {
		return err
	}
	if err := p.Close(); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	}
	return os.Rename(o.Path, path)
}

// Was says where its corpus was.
func (o Orphan) Was() string { return strings.Join(o.Sources, ", ") }
