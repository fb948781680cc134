// Package store keeps a project in one SQLite file: its text, the expert's tree, the history of
// edits, settings and the fitted model. schema.sql is the layout.
//
// Every write is one transaction, synced to disk before it returns. The file uses a rollback
// journal, not a write-ahead log, so between writes it is whole by itself and can be copied.
// Each transaction first looks at the file's revisions and catches up with other
// processes, so none works from a stale copy.
package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"upwrite/analysis/corpus"
)

// Extension ends the name of a project file.
const Extension = ".upwrite"

//go:embed schema.sql
var schema string

// Project is an open project file. It is safe for concurrent use.
type Project struct {
	path string
	unit corpus.Unit
	db   *sql.DB

	loaded atomic.Pointer[fs.FileInfo] // the file as Load found it

	mu    sync.Mutex
	known known
}

// Open opens a project file. It refuses, untouched, a file that is not a project of a known format.
func Open(ctx context.Context, path string) (*Project, error) {
	if err := checkHeader(path); err != nil {
		return nil, err
	}
	db, err := connect(path)
	if err != nil {
		return nil, err
	}
	p := &Project{path: path, db: db}
	p.mu.Lock()
	defer p.mu.Unlock()
	err = p.transact(ctx, reading, func(tx transaction) error {
		return tx.row(`SELECT unit FROM project`).Scan(&p.unit)
	})
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return p, nil
}

// Create makes an empty project and opens it; if another process has just made one there, it opens that.
// The file appears whole or not at all, readable by its owner alone.
func Create(ctx context.Context, path string, unit corpus.Unit) (*Project, error) {
	if err := create(ctx, path, unit); err != nil {
		return nil, fmt.Errorf("cannot create %s: %w", path, plainly(err))
	}
	return Open(ctx, path)
}

func create(ctx context.Context, path string, unit corpus.Unit) error {
	return createBy(path, func(draft string) error {
		db, err := connect(draft)
		if err != nil {
			return err
		}
		_, err = db.ExecContext(ctx, fmt.Sprintf(`PRAGMA page_size = 16384; BEGIN;
			PRAGMA application_id = %d; PRAGMA user_version = %d;
			%s
			INSERT INTO revisions VALUES (0); INSERT INTO project (unit) VALUES (?); COMMIT`,
			applicationID, formatVersion, schema), unit)
		return errors.Join(err, db.Close())
	})
}

// createBy has an empty file filled, and then gives it its name unless that is taken.
func createBy(path string, fill func(draft string) error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-*"+Extension)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone already if it was renamed
	if err := draft.Close(); err != nil {
		return err
	}
	if err := fill(draft.Name()); err != nil {
		return err
	}
	// A link never replaces a file. Some file systems have no links; there a rename must do.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft.Name(), path)
	}
	return nil
}

// pragmas are set on every connection. The wait for a lock is short because transact repeats it, and can
// be cancelled in between. Without fullfsync, macOS reports a write as synced while the drive still holds it.
var pragmas = []string{"busy_timeout(200)", "synchronous(extra)", "fullfsync(on)", "trusted_schema(off)"}

func connect(path string, more ...string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme: "file",
		Path:   "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"mode": {"rw"}, "_txlock": {"immediate"},
			"_pragma": slices.Concat(pragmas, more)}.Encode(),
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
	// Each transaction opens the file afresh. A connection that stayed open would go on with a file that has
	// been renamed away, and trust its cached pages for another file with the same count of changes.
	db.SetMaxIdleConns(0)
	return db, nil
}

// Path is where the project's file is.
func (p *Project) Path() string { return p.path }

// Unit is what counts as a paragraph in this project, for life.
func (p *Project) Unit() corpus.Unit { return p.unit }

// Close waits for the transaction in hand and closes the file.
func (p *Project) Close() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.db.Close()
}
