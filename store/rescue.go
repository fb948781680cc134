package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"upwrite/analysis/corpus"
)

// Rescue makes a new project that holds a snapshot, and never replaces a file. If original is not nil and its
// file can be read and still holds just that, the history, settings and model come along.
func Rescue(
	ctx context.Context,
	path string,
	unit corpus.Unit,
	snapshot Snapshot,
	original *Project,
) (*Project, error) {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot create %s: %w", path, plainly(cmp.Or(err, fs.ErrExist)))
	}
	if original != nil {
		if p, err := original.duplicate(Impatient(ctx), path, snapshot); err == nil {
			return p, nil
		}
	}
	p, err := Create(ctx, path, unit)
	if err != nil {
		return nil, err
	}
	err = p.change(ctx, false, func(tx transaction, _ Snapshot) (Snapshot, error) {
		return snapshot, saveSnapshot(tx, snapshot)
	})
	if err != nil {
		return nil, errors.Join(err, p.Close(), os.Remove(path))
	}
	return p, nil
}

func (p *Project) duplicate(ctx context.Context, path string, snapshot Snapshot) (*Project, error) {
	p.mu.Lock()
	was := p.known
	p.mu.Unlock()
	err := createBy(path, func(draft string) error {
		_, err := p.db.ExecContext(ctx, `VACUUM INTO ?`, draft)
		return err
	})
	if err != nil {
		return nil, err
	}
	copied, err := Open(ctx, path)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	_, err = copied.Load(ctx)
	if err != nil || was.Snapshot != snapshot || copied.known.revisions != was.revisions {
		return nil, errors.Join(cmp.Or(err, ErrReplaced), copied.Close(), os.Remove(path))
	}
	copied.known.Snapshot = snapshot // the same, and what is computed from it stays good
	return copied, nil
}

// RescuePaths are unused names for a copy of a project: beside it, and in the data folder.
func RescuePaths(project string) (paths []string) {
	folders := []string{filepath.Dir(project)}
	if folder, err := dataFolder(); err == nil && MakeDataFolder() == nil {
		folders = append(folders, folder)
	}
	for _, folder := range folders {
		for n := 1; ; n++ {
			name := strings.Replace(fmt.Sprintf("%s-rescued-%d%s", NameOf(project), n, Extension), "-1"+Extension,
				Extension, 1)
			if _, err := os.Lstat(filepath.Join(folder, name)); err != nil {
				paths = append(paths, filepath.Join(folder, name))
				break
			}
		}
	}
	return paths
}

// saveSnapshot fills an empty file.
func saveSnapshot(tx transaction, snapshot Snapshot) error {
	all := map[int]bool{}
	for of := range snapshot.Text.Sources {
		all[of] = true
	}
	if _, err := saveText(tx, snapshot.Text, all); err != nil {
		return err
	}
	return saveEdit(tx, snapshot.Tree.FromNothing(), snapshot.Tree.LastID())
}
