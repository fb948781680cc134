package store

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// The ways in which an edit, undo or redo does not happen though the file is sound.
var (
	ErrNoChange      = errors.New("nothing changed")
	ErrNothingToUndo = errors.New("there is nothing to undo")
	ErrNothingToRedo = errors.New("there is nothing to redo")
	ErrConflict      = errors.New("another upwrite has just changed this in the project: look again, then repeat it")
)

// Step is an edit in the history.
type Step struct {
	Number  int
	Time    time.Time
	Summary string
	Undone  bool
}

// Edit carries out a plan on the file's current tree, and saves it as a step in place of any that were
// undone. It refuses to replace what another process has changed since this one last looked.
func (p *Project) Edit(ctx context.Context, plan concept.Plan) (summary string, err error) {
	err = p.changeTree(ctx, func(tx transaction, seen *concept.Tree) (*concept.Tree, concept.Edit, error) {
		editor := p.tree.Edit()
		var err error
		if summary, err = plan(editor); err != nil {
			return nil, concept.Edit{}, err
		}
		tree, edit := editor.Done()
		switch {
		case edit.Empty():
			return nil, edit, ErrNoChange
		case seen != p.tree && !edit.StartsFrom(seen):
			return nil, edit, ErrConflict
		case namesUnsaved(edit, p.text.nextID):
			return nil, edit, errUnsavedText
		}
		if err := tx.exec(`DELETE FROM history WHERE undone = 1`); err != nil {
			return nil, edit, err
		}
		return tree, edit, tx.exec(`INSERT INTO history (time, summary, edit) VALUES (?, ?, ?)`,
			time.Now().UTC().Format(time.RFC3339), summary, asJSON(edit))
	})
	return summary, err
}

var errUnsavedText = errors.New("that text is not in the project: add it again first")

// namesUnsaved reports whether an edit decides on text that was shown but then could not be saved.
// Its IDs will go to the next text added, which must not inherit the decisions.
func namesUnsaved(edit concept.Edit, next corpus.ID) bool {
	return slices.ContainsFunc(edit.Verdicts, func(change concept.VerdictChange) bool {
		return slices.ContainsFunc(change.Paragraphs, func(id corpus.ID) bool { return id >= next })
	})
}

// Undo takes back the latest step, and returns its summary.
func (p *Project) Undo(ctx context.Context) (string, error) {
	return p.replay(ctx, `undone = 0 ORDER BY step DESC`, ErrNothingToUndo, concept.Edit.Inverse)
}

// Redo carries out again the step last undone, and returns its summary.
func (p *Project) Redo(ctx context.Context) (string, error) {
	return p.replay(ctx, `undone = 1 ORDER BY step`, ErrNothingToRedo, func(edit concept.Edit) concept.Edit { return edit })
}

func (p *Project) replay(ctx context.Context, which string, none error, direct func(concept.Edit) concept.Edit) (summary string, err error) {
	err = p.changeTree(ctx, func(tx transaction, seen *concept.Tree) (*concept.Tree, concept.Edit, error) {
		if seen != p.tree {
			return nil, concept.Edit{}, ErrConflict // the step in line is not the one that the expert means
		}
		var step int
		var encoded string
		err := tx.row(`SELECT step, summary, edit FROM history WHERE `+which+` LIMIT 1`).Scan(&step, &summary, &encoded)
		if errors.Is(err, sql.ErrNoRows) {
			err = none
		}
		if err != nil {
			return nil, concept.Edit{}, err
		}
		edit, err := fromJSON[concept.Edit](encoded)
		if err != nil {
			return nil, edit, err
		}
		if edit = direct(edit); !edit.StartsFrom(p.tree) {
			return nil, edit, damage("its history does not lead to its tree")
		}
		return p.tree.Apply(edit), edit, tx.exec(`UPDATE history SET undone = 1 - undone WHERE step = ?`, step)
	})
	return summary, err
}

// changeTree saves the edit that change makes. Seen is the tree that this process knew beforehand.
func (p *Project) changeTree(ctx context.Context, change func(tx transaction, seen *concept.Tree) (*concept.Tree, concept.Edit, error)) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var next *concept.Tree
	err := p.transact(ctx, writing, func(tx transaction) error {
		seen := p.tree
		if err := p.catchUp(tx); err != nil {
			return err
		}
		if seen == nil {
			seen = p.tree
		}
		tree, edit, err := change(tx, seen)
		if err != nil {
			return err
		}
		next = tree
		return saveEdit(tx, edit, tree.LastID())
	})
	if err == nil {
		p.tree = next
		p.treeRevision++
	}
	return err
}

// History lists every step, newest first.
func (p *Project) History(ctx context.Context) ([]Step, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var steps []Step
	err := p.transact(ctx, reading, func(tx transaction) error {
		var step Step
		var stamp string
		return tx.each(`SELECT step, time, summary, undone FROM history ORDER BY step DESC`,
			[]any{&step.Number, &stamp, &step.Summary, &step.Undone}, func() (err error) {
				step.Time, err = time.Parse(time.RFC3339, stamp)
				steps = append(steps, step)
				return err
			})
	})
	return steps, err
}
