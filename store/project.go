// Package store keeps a project in one SQLite file: its text, the expert's tree, the history of
// edits, settings and the fitted model. schema.sql is the layout.
//
// Every write is one transaction, synced to disk before it returns. The file uses a rollback
// journal, not a write-ahead log, so between writes it is whole by itself and can be copied.
// Each transaction first looks at the file's revision counters and catches up with other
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
	"strings"
	"sync"

	"upwrite/analysis/concept"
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

	mu           sync.Mutex
	verified     bool
	text         *Text
	textRevision int64
	tree         *concept.Tree
	treeRevision int64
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
	if err := db.QueryRowContext(ctx, `SELECT unit FROM project`).Scan(&p.unit); err != nil {
		return nil, errors.Join(p.explain(err), db.Close())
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
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-*"+Extension)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone already if it was renamed
	if err := draft.Close(); err != nil {
		return err
	}
	db, err := connect(draft.Name())
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(`PRAGMA page_size = 16384; BEGIN; PRAGMA application_id = %d; PRAGMA user_version = %d;
		%s INSERT INTO project (unit) VALUES (?); COMMIT`, applicationID, formatVersion, schema), unit)
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	// A link never replaces a file. Some file systems have no links; there a rename must do.
	if err := os.Link(draft.Name(), path); err != nil && !errors.Is(err, fs.ErrExist) {
		return os.Rename(draft.Name(), path)
	}
	return nil
}

func connect(path string) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: "mode=rw&_txlock=immediate&_pragma=busy_timeout(30000)&_pragma=synchronous(extra)&_pragma=trusted_schema(off)",
	}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1)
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

// Snapshot is what a project held at one moment.
type Snapshot struct {
	Text *Text
	Tree *concept.Tree
}

// Load returns what the file holds now. The first call checks the whole file for damage.
func (p *Project) Load(ctx context.Context) (Snapshot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	err := p.transact(ctx, reading, func(tx transaction) error { return p.catchUp(tx) })
	return Snapshot{p.text, p.tree}, err
}

// Snapshot returns what the file held at the end of the last transaction. It waits for one in hand.
func (p *Project) Snapshot() Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Snapshot{p.text, p.tree}
}

// catchUp reads again whatever another process has changed.
func (p *Project) catchUp(tx transaction) error {
	if err := p.verify(tx); err != nil {
		return err
	}
	var textRevision, treeRevision int64
	if err := tx.row(`SELECT text_revision, tree_revision FROM project`).Scan(&textRevision, &treeRevision); err != nil {
		return err
	}
	if p.text == nil || textRevision != p.textRevision {
		text, err := loadText(tx)
		if err != nil {
			return err
		}
		p.text, p.textRevision = text, textRevision
	}
	if p.tree == nil || treeRevision != p.treeRevision {
		tree, err := loadTree(tx)
		if err != nil {
			return err
		}
		p.tree, p.treeRevision = tree, treeRevision
	}
	return nil
}

func (p *Project) verify(tx transaction) error {
	if p.verified {
		return nil
	}
	var finding string
	if err := tx.row(`PRAGMA quick_check(1)`).Scan(&finding); err != nil {
		return err
	}
	if finding != "ok" {
		return damage(finding[strings.LastIndexByte(finding, '\n')+1:])
	}
	p.verified = true
	return nil
}
