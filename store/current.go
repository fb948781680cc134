package store

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"strings"

	"upwrite/analysis/concept"
)

// ErrReplaced is the failure of a write that found another file in the project's place, or an earlier
// copy of it. The write was meant for what was there before, which Replaced returns.
var ErrReplaced = errors.New("the project's file was replaced while it was open")

// Snapshot is what a project held at one moment. Its Text is nil if only the tree was asked for.
type Snapshot struct {
	Text *Text
	Tree *concept.Tree
}

// known is what this process has read from the file.
type known struct {
	Snapshot
	revisions
	sound    map[string]bool // the tables that have been checked for damage; "" is all
	replaced *Snapshot       // what the file held before it was last replaced
}

// revisions are random numbers, one drawn by each write, because two copies of a file would count
// alike. The file keeps all that it has had, so a copy that has gone another way lacks ours.
type revisions struct{ text, tree int64 }

func newRevision(tx transaction, column string) error {
	revision := rand.Int64()
	if err := tx.exec(`INSERT INTO revisions VALUES (?)`, revision); err != nil {
		return err
	}
	return tx.exec(`UPDATE project SET `+column+` = ?`, revision)
}

func readRevisions(tx transaction) (r revisions, err error) {
	if tx.format == 1 {
		return format1Revisions(tx)
	}
	err = tx.row(`SELECT text_revision, tree_revision FROM project`).Scan(&r.text, &r.tree)
	return r, err
}

// Load returns what the file holds now, and refuses text or decisions that are damaged.
func (p *Project) Load(ctx context.Context) (Snapshot, error) { return p.load(ctx, true) }

// LoadTree is Load without the text, so its cost does not grow with the corpus.
func (p *Project) LoadTree(ctx context.Context) (*concept.Tree, error) {
	snapshot, err := p.load(ctx, false)
	return snapshot.Tree, err
}

func (p *Project) load(ctx context.Context, withText bool) (Snapshot, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stat, _ := os.Stat(p.path) // beforehand, so that a write meanwhile leaves it Stale
	err := p.transact(ctx, reading, func(tx transaction) error {
		if err := p.catchUp(tx, withText); !errors.Is(err, ErrReplaced) {
			return err
		}
		return nil
	})
	if !errors.Is(err, ErrHeld) {
		p.loaded.Store(&stat)
	}
	return p.known.Snapshot, err
}

// Stale reports, at the cost of one look at the folder, whether the file may have changed since Load.
func (p *Project) Stale() bool {
	now, err := os.Stat(p.path)
	loaded := p.loaded.Load()
	if err != nil || loaded == nil || *loaded == nil {
		return true
	}
	was := *loaded
	return !os.SameFile(was, now) || was.Size() != now.Size() || !was.ModTime().Equal(now.ModTime())
}

// Snapshot returns what the file held at the end of the last transaction. It waits for one in hand.
func (p *Project) Snapshot() Snapshot {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.known.Snapshot
}

// Replaced returns, once, what the project held before a transaction found its file replaced.
func (p *Project) Replaced() (before Snapshot, replaced bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.known.replaced == nil {
		return Snapshot{}, false
	}
	before, p.known.replaced = *p.known.replaced, nil
	return before, true
}

// catchUp reads again whatever another process has changed. It reads the text if asked to, or if it has before.
// After ErrReplaced it has caught up with the new file.
func (p *Project) catchUp(tx transaction, withText bool) error {
	now, err := readRevisions(tx)
	if err != nil {
		return err
	}
	next := p.known
	replaced, err := p.known.diverges(tx, now)
	if err != nil {
		return err
	}
	if replaced {
		next.replaced, next.sound = new(p.known.Snapshot), nil
	}
	readText, readTree := loadText, loadTree
	if tx.format == 1 {
		readText, readTree = loadFormat1Text, loadFormat1Tree
		if err := next.check(tx, ""); err != nil { // it has no checksums on its decisions
			return err
		}
	}
	if next.Text == nil && withText || next.Text != nil && now.text != next.text {
		next.Text, err = readText(tx)
		if err != nil {
			return err
		}
	}
	if next.Tree == nil || now.tree != next.tree {
		next.Tree, err = readTree(tx)
		if err != nil {
			return err
		}
	}
	next.revisions = now
	p.known = next
	if replaced {
		return ErrReplaced
	}
	return nil
}

// diverges reports whether the file has never been as this process knew it.
func (k known) diverges(tx transaction, now revisions) (bool, error) {
	if k.Tree == nil || now == k.revisions {
		return false, nil
	}
	if tx.format == 1 {
		return true, nil // an earlier release wrote it, and left no way to tell
	}
	var descends bool
	err := tx.row(`SELECT EXISTS (SELECT 1 FROM revisions WHERE revision = ?)
		AND EXISTS (SELECT 1 FROM revisions WHERE revision = ?)`, k.text, k.tree).Scan(&descends)
	return !descends, err
}

// freePages is the table whose check covers the list of free pages, which every write relies on.
const freePages = "sqlite_schema"

// check has SQLite look for damage in some tables, or in the whole file for "", once for each.
// A write checks those whose pages it may free, since a bad link there would free pages in use.
func (k *known) check(tx transaction, tables ...string) error {
	for _, table := range tables {
		if k.sound[""] || k.sound[table] {
			continue
		}
		query, finding := `PRAGMA quick_check(1)`, ""
		if table != "" {
			query = `PRAGMA quick_check(` + table + `)`
		}
		if err := tx.row(query).Scan(&finding); err != nil {
			return err
		}
		if finding != "ok" {
			return damage(finding[strings.LastIndexByte(finding, '\n')+1:])
		}
		if k.sound == nil {
			k.sound = map[string]bool{}
		}
		k.sound[table] = true
	}
	return nil
}
