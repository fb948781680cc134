package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// SaveCopy makes a new project of a snapshot, without history or model, and carries out plans in it.
// It needs nothing from the file that the snapshot came from, and never replaces a file.
func SaveCopy(ctx context.Context, path string, unit corpus.Unit, snapshot Snapshot, plans ...concept.Plan) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot create %s: %w", path, plainly(cmp.Or(err, fs.ErrExist)))
	}
	p, err := Create(ctx, path, unit)
	if err != nil {
		return err
	}
	err = p.change(ctx, false, func(tx transaction, _ Snapshot) (Snapshot, error) {
		return snapshot, saveSnapshot(tx, snapshot)
	})
	for _, plan := range plans {
		if err == nil {
			_, err = p.Edit(ctx, plan)
		}
		if errors.Is(err, ErrNoChange) {
			err = nil
		}
	}
	return errors.Join(err, p.Close())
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
