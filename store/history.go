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

	errUnsavedText = errors.New("that text is not in the project: add it again first")
)

// Harmless reports whether an edit's outcome is success or merely that there was nothing to do.
func Harmless(err error) bool {
	return err == nil || errors.Is(err, ErrNoChange) || errors.Is(err, ErrNothingToUndo) ||
		errors.Is(err, ErrNothingToRedo)
}

// Step is an entry in the history.
type Step struct {
	Number  int
	Time    time.Time
	Who     string // or "" if it was made before names were kept
	Summary string
	Undone  bool
	// Final means that it can no longer be undone.
	Final bool
}

// change is what one step does.
type change struct {
	concept.Signature
	summary string
	edit    concept.Edit
	text    swap
	joined  bool // whether it is undone and redone along with the step before
}

func sign() concept.Signature { return concept.Signature{Who: Coder(), When: time.Now().Unix()} }

// Edit carries out a plan on the file's current tree, and saves it as a step in place of any that were
// undone. It refuses to replace what another process has changed since this one last looked.
func (p *Project) Edit(ctx context.Context, plan concept.Plan) (summary string, err error) {
	return p.EditAfter(ctx, 0, plan)
}

// EditAfter is Edit for what follows from a step: if that is still the latest, one undo takes back both.
func (p *Project) EditAfter(ctx context.Context, step int, plan concept.Plan) (summary string, err error) {
	err = p.change(ctx, false, func(tx transaction, seen Snapshot) (Snapshot, error) {
		next, c := p.known.Snapshot, change{Signature: sign()}
		var nextID corpus.ID
		err := tx.row(`SELECT next_paragraph, ? IN (SELECT max(step) FROM history WHERE NOT undone) IS TRUE FROM project`,
			step).Scan(&nextID, &c.joined)
		if err != nil {
			return next, err
		}
		editor := next.Tree.Edit()
		editor.Sign(c.Signature)
		summary, err = plan(editor)
		if err != nil {
			return next, err
		}
		c.summary = summary
		next.Tree, c.edit = editor.Done()
		switch {
		case c.edit.Empty():
			return next, ErrNoChange
		case seen.Tree != p.known.Tree && !c.edit.StartsFrom(seen.Tree):
			return next, ErrConflict
		case namesUnsaved(c.edit, nextID):
			return next, errUnsavedText
		}
		_, err = record(tx, c, next.Tree.LastID())
		return next, err
	})
	return summary, err
}

// namesUnsaved reports whether an edit is about text that was shown but then could not be saved.
// Its IDs will go to the next text added, which must not inherit the decisions.
func namesUnsaved(edit concept.Edit, next corpus.ID) bool {
	decides := func(c concept.VerdictChange) bool { return slices.Max(c.Paragraphs) >= next }
	annotates := func(c concept.Change[concept.Note]) bool { return c.After != nil && c.After.Paragraph >= next }
	return slices.ContainsFunc(edit.Verdicts, decides) || slices.ContainsFunc(edit.Notes, annotates)
}

// change runs a write that leads to a new snapshot. Seen is the one that this process knew beforehand.
// A write that needs the text may free any of the file's pages.
func (p *Project) change(
	ctx context.Context, withText bool, write func(tx transaction, seen Snapshot) (Snapshot, error),
) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	var (
		next  Snapshot
		after revisions
	)
	err := p.transact(ctx, writing, func(tx transaction) (err error) {
		seen, tables := p.known.Snapshot, []string{freePages, "history"}
		if withText {
			tables = []string{""}
		}
		if err := p.catchUp(tx, withText); err != nil {
			return err
		}
		if err := p.known.check(tx, tables...); err != nil {
			return err
		}
		if seen.Tree == nil {
			seen = p.known.Snapshot
		}
		next, err = write(tx, seen)
		if err != nil {
			return err
		}
		after, err = readRevisions(tx)
		return err
	})
	if err == nil {
		p.known.Snapshot, p.known.revisions = next, after
	}
	return err
}

// record saves a change's edit, and the change as a step in place of any that were undone.
func record(tx transaction, c change, lastID concept.ID) (step int, err error) {
	if !c.edit.Empty() {
		if err := saveEdit(tx, c.edit, lastID); err != nil {
			return 0, err
		}
	}
	undoneText, err := forgetUndone(tx)
	if err != nil {
		return 0, err
	}
	step, err = insertStep(tx, c, false)
	if err == nil && undoneText {
		err = sweep(tx)
	}
	return step, err
}

// forgetUndone ends the chance to redo, and reports whether that leaves text to sweep.
func forgetUndone(tx transaction) (hadText bool, err error) {
	withText, err := tx.numbers(`DELETE FROM history WHERE undone = 1 RETURNING sources IS NOT NULL`)
	return slices.Contains(withText, 1), err
}

func insertStep(tx transaction, c change, undone bool) (int, error) {
	var edit, sources sql.NullString
	if !c.edit.Empty() {
		edit = sql.NullString{String: asJSON(c.edit), Valid: true}
	}
	if !c.text.empty() {
		sources = sql.NullString{String: asJSON(c.text), Valid: true}
	}
	step, err := tx.insert(`INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)`,
		c.Time().Format(time.RFC3339), c.Who, c.summary, undone, c.joined, recordChecksum(edit.String), sources, edit)
	return int(step), err
}

// Undo takes back the latest step, and returns its summary.
func (p *Project) Undo(ctx context.Context) (string, error) { return p.replay(ctx, true) }

// Redo carries out again the step last undone, and returns its summary.
func (p *Project) Redo(ctx context.Context) (string, error) { return p.replay(ctx, false) }

func (p *Project) replay(ctx context.Context, back bool) (summary string, err error) {
	err = p.change(ctx, false, func(tx transaction, seen Snapshot) (Snapshot, error) {
		next := p.known.Snapshot
		if seen != next {
			return next, ErrConflict // the step in line is not the one that the expert means
		}
		steps, err := stepsInLine(tx, back)
		if err != nil {
			return next, err
		}
		changesText := false
		for _, step := range steps {
			c, err := replayStep(tx, step, back, &next)
			if err != nil {
				return next, err
			}
			changesText = changesText || !c.text.empty()
			if !c.joined {
				summary = c.summary
			}
		}
		if changesText && next.Text != nil {
			next.Text, err = loadText(tx)
		}
		return next, err
	})
	return summary, err
}

// stepsInLine lists the step to undo or redo with those that are joined to it, in the order to replay them.
func stepsInLine(tx transaction, back bool) ([]int64, error) {
	query, none := `SELECT step FROM history WHERE undone = 1 AND step < coalesce(
		(SELECT step FROM history WHERE undone = 1 AND NOT joined ORDER BY step LIMIT 1 OFFSET 1), step + 1)
		ORDER BY step`, ErrNothingToRedo
	if back {
		query, none = `SELECT step FROM history WHERE undone = 0 AND step >= (SELECT step FROM history
			WHERE undone = 0 AND NOT joined AND coalesce(sources, edit) IS NOT NULL ORDER BY step DESC LIMIT 1)
			AND coalesce(sources, edit) IS NOT NULL ORDER BY step DESC`, ErrNothingToUndo
	}
	steps, err := tx.numbers(query)
	if err == nil && len(steps) == 0 {
		err = none
	}
	return steps, err
}

func replayStep(tx transaction, step int64, back bool, next *Snapshot) (c change, err error) {
	var (
		edit, sources string
		sum           int64
	)
	err = tx.row(`UPDATE history SET undone = ? WHERE step = ?
		RETURNING summary, joined, checksum, coalesce(edit, ''), coalesce(sources, '{}')`, back, step,
	).Scan(&c.summary, &c.joined, &sum, &edit, &sources)
	if err != nil {
		return c, err
	}
	c.text, err = fromJSON[swap](sources)
	if err != nil {
		return c, err
	}
	if sum != recordChecksum(edit) {
		return c, damage("a step of its history is not as it was saved")
	}
	if edit != "" {
		c.edit, err = fromJSON[concept.Edit](edit)
		if err != nil {
			return c, err
		}
	}
	if back {
		c.edit, c.text = c.edit.Inverse(), swap{Out: c.text.In, In: c.text.Out}
	}
	if !c.edit.StartsFrom(next.Tree) {
		return c, damage("its history does not lead to its tree")
	}
	if !c.text.empty() {
		if err := swapVersions(tx, c.text); err != nil {
			return c, err
		}
	}
	if c.edit.Empty() {
		return c, nil
	}
	next.Tree = next.Tree.Apply(c.edit)
	return c, saveEdit(tx, c.edit, next.Tree.LastID())
}

// History lists every step, newest first.
func (p *Project) History(ctx context.Context) ([]Step, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	var steps []Step
	err := p.transact(ctx, reading, func(tx transaction) error {
		// A test for NULL does not fetch the value, which may be megabytes.
		columns := `who, sources IS NULL AND edit IS NULL`
		if tx.format == 1 {
			columns = `'', 0`
		}
		var step Step
		var stamp string
		steps = nil
		return tx.each(`SELECT step, time, summary, undone, `+columns+` FROM history ORDER BY step DESC`,
			[]any{&step.Number, &stamp, &step.Summary, &step.Undone, &step.Who, &step.Final}, func() (err error) {
				step.Time, err = time.Parse(time.RFC3339, stamp)
				steps = append(steps, step)
				return err
			})
	})
	return steps, err
}
