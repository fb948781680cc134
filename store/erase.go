package store

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source/omit"
)

// Erasure is what erasing did.
type Erasure struct {
	Summary string
	// Remaining says where the expert's own words, which only the expert changes, repeat some that were erased.
	Remaining []string
}

// Erase removes documents for good: their text and names, their earlier wordings, and the decisions and notes on
// them. With nothing selected it erases all text that has left the corpus, whether removed or changed in its
// source; decisions on changed paragraphs can still be carried over.
//
// Any step of the history and any part of the model may hold erased words. So undo ends here, the
// model is dropped, and the file is rebuilt without its free pages.
func (p *Project) Erase(ctx context.Context, selection Selection) (erasure Erasure, err error) {
	err = p.change(ctx, true, func(tx transaction, _ Snapshot) (Snapshot, error) {
		before := p.known.Snapshot
		e, err := newEraser(ctx, before.Text, selection)
		if err != nil {
			return before, err
		}
		next := Snapshot{Text: e.done()}
		traces := curate.NewTraces(e.words, next.Text.Corpus)
		editor := before.Tree.Edit()
		curate.Forget(editor, e.forgotten, traces)
		c := change{Signature: sign(), summary: "erased " + say.Count(e.paragraphs, "paragraph")}
		next.Tree, c.edit = editor.Done()
		erasure = Erasure{Summary: c.summary, Remaining: traces.In(next.Tree)}
		return next, saveErasure(tx, next, e.touched, c, traces)
	})
	if err != nil {
		return Erasure{}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	// It waits in full, whoever asks, as this is no write that the caller could try again.
	err = p.persist(context.Background(), func() error { _, err := p.db.Exec(`VACUUM`); return err })
	if err != nil {
		err = errors.New("the text is out, but free pages may hold it until you erase again: " + err.Error())
	}
	return erasure, err
}

// eraser takes retired paragraphs out of a text.
type eraser struct {
	*revision
	forgotten   map[corpus.ID]bool // paragraphs that leave nothing behind
	words       []string           // all that goes: texts, names and the values of fields
	paragraphs  int
	successorOf map[corpus.ID]*corpus.Paragraph // of the retired, before anything goes
}

func newEraser(ctx context.Context, t *Text, selection Selection) (*eraser, error) {
	removal := t.without(selection)
	e := &eraser{
		revision: removal.revision, forgotten: map[corpus.ID]bool{}, successorOf: map[corpus.ID]*corpus.Paragraph{},
	}
	e.next.Erasures++
	everything := selection.Empty()
	successors, err := t.successors(ctx, t.Retired)
	if err != nil {
		return nil, err
	}
	for i, r := range t.Retired {
		e.successorOf[r.ID] = successors[i]
	}
	goes := e.selected(selection)
	for of := range e.next.Sources {
		s := &e.next.Sources[of]
		whole := s.Removed && !s.Erased() && (everything || slices.Contains(selection.Sources, s.Path) || e.touched[of])
		forgets := func(r Retired) bool { return whole || everything && r.Removed || goes(of, r) }
		if everything && len(e.retired[of]) > 0 || whole || slices.ContainsFunc(e.retired[of], forgets) {
			// A wording without a key may be an erased row's, and only resemblance would tell.
			e.eraseRetired(of, forgets, func(r Retired) bool { return everything || r.Key.Value == "" })
			e.eraseAbout(s, whole)
		}
	}
	e.noteFields()
	return e, nil
}

// eraseRetired forgets some of a source's retired paragraphs, and blanks some of the changed ones that are left.
func (e *eraser) eraseRetired(of int, forgets, blanks func(Retired) bool) {
	var kept []Retired
	for _, r := range e.retired[of] {
		switch {
		case forgets(r):
			e.forgotten[r.ID] = true
		case !r.Removed && r.Text != "" && blanks(r):
			kept = append(kept, blanked(r, e.successorOf[r.ID], e.old.Corpus))
		default:
			kept = append(kept, r)
			continue
		}
		e.paragraphs++
		e.words = append(e.words, r.Text, r.Document, r.Key.Value)
	}
	e.retired[of], e.touched[of] = kept, true
}

// selected returns the test for the retired paragraphs of the selected documents, earlier wordings included.
func (e *eraser) selected(selection Selection) func(int, Retired) bool {
	type document struct {
		source int
		name   string
		key    corpus.Field
	}
	picked, documents, keys := map[corpus.ID]bool{}, map[document]bool{}, map[keyedDocument]bool{}
	for _, id := range selection.Paragraphs {
		picked[id] = true
	}
	for of, retired := range e.retired {
		for _, r := range retired {
			if picked[r.ID] {
				documents[document{of, r.Document, r.Key}] = true
				keys[keyedDocument{of, r.Key}] = r.Key.Value != ""
			}
		}
	}
	for of, retired := range e.retired {
		for _, r := range retired {
			picked[r.ID] = picked[r.ID] || r.Removed && documents[document{of, r.Document, r.Key}]
		}
	}
	return func(of int, r Retired) bool {
		successor := e.successorOf[r.ID] // a row without a key shows its earlier wordings only by resembling them
		return picked[r.ID] || keys[keyedDocument{of, r.Key}] || successor != nil && picked[successor.ID]
	}
}

// blanked is what stays of a changed paragraph: enough to carry its decisions over.
func blanked(r Retired, successor *corpus.Paragraph, c *corpus.Corpus) Retired {
	blank := Retired{ID: r.ID, Near: corpus.NoID, Since: r.Since}
	if successor != nil {
		blank.Document, blank.Near, blank.Replaced = c.Documents[successor.Doc].Name, successor.ID, true
	}
	return blank
}

// erasedPrefix starts the path of a source that is known only by the fingerprint of its path.
const erasedPrefix = "erased:"

// Erased reports whether the file was removed and erased, so that not even its name is known.
func (s Source) Erased() bool { return strings.HasPrefix(s.Path, erasedPrefix) }

func erasedPath(path string) string { return erasedPrefix + fingerprint(path) }

func (s Source) isAt(path string) bool {
	return s.Path == path || s.Erased() && s.Path == erasedPath(path)
}

// eraseAbout takes from a source what was noted on reading it, which quotes its text, or else all but fingerprints.
func (e *eraser) eraseAbout(s *Source, whole bool) {
	if whole {
		e.words = append(e.words, s.Name)
		*s = Source{
			Path: erasedPath(s.Path), Name: "(erased)", Size: s.Size, Modified: s.Modified, Digest: s.Digest,
			Reading: Reading{Edition: s.Edition, Removed: true}, Start: s.Start, End: s.End, id: s.id,
		}
		return
	}
	var counts omit.List
	for _, part := range s.LeftOut {
		counts.AddCount(part.Kind, part.Count)
	}
	s.LeftOut, s.Note, s.Problem = counts, "", ""
}

// noteFields adds to the words that go the fields of the documents that are removed only now.
func (e *eraser) noteFields() {
	for id := range e.forgotten {
		if index, present := e.old.Corpus.Index(id); present {
			for _, field := range e.old.Corpus.Fields(index) {
				e.words = append(e.words, field.Value)
			}
		}
	}
}

// done is revision.done, for a text that has a new count of erasures even if nothing else has changed.
func (e *eraser) done() *Text {
	if next := e.revision.done(); next != e.old {
		return next
	}
	e.next.Retired = e.old.Retired
	return e.next
}

func saveErasure(tx transaction, next Snapshot, touched map[int]bool, c change, traces *curate.Traces) error {
	// If the file is never rebuilt, for a kill or a full disk, at least what this deletes is overwritten.
	if err := tx.exec(`PRAGMA secure_delete = on`); err != nil {
		return err
	}
	if _, err := saveText(tx, next.Text, touched); err != nil {
		return err
	}
	step, err := record(tx, c, next.Tree.LastID())
	if err != nil {
		return err
	}
	for _, statement := range []string{`UPDATE history SET edit = NULL, sources = NULL`, `DELETE FROM model`} {
		if err := tx.exec(statement); err != nil {
			return err
		}
	}
	if err := eraseSummaries(tx, step, next.Tree); err != nil {
		return err
	}
	if err := eraseSettings(tx, traces); err != nil {
		return err
	}
	return sweep(tx)
}

var quotation = regexp.MustCompile(`“[^“”]*”|[“”]`)

// eraseSummaries takes from the history every quotation but the names of today's concepts.
func eraseSummaries(tx transaction, last int, tree *concept.Tree) error {
	names := map[string]bool{}
	for c := range tree.Walk(concept.Root) {
		names[say.Quoted(c.Name)], names[say.Quoted(tree.Path(c.ID))] = true, true
	}
	var (
		step      int
		summary   string
		summaries = map[int]string{}
	)
	err := tx.each(`SELECT step, summary FROM history WHERE step < ?`, []any{&step, &summary}, func() error {
		// Quoted text may hold quotation marks itself, so all between the first and the last goes.
		quotes := slices.DeleteFunc(quotation.FindAllStringIndex(summary, -1), func(at []int) bool {
			return names[summary[at[0]:at[1]]]
		})
		if len(quotes) > 0 {
			summaries[step] = summary[:quotes[0][0]] + "“…”" + summary[quotes[len(quotes)-1][1]:]
		}
		return nil
	}, last)
	for step, summary := range summaries {
		if err == nil {
			err = tx.exec(`UPDATE history SET summary = ? WHERE step = ?`, summary, step)
		}
	}
	return err
}

// eraseSettings deletes those that repeat erased words, such as the last search or the row under the cursor.
func eraseSettings(tx transaction, traces *curate.Traces) error {
	var name, text string
	stale := []string{}
	err := tx.each(`SELECT name, atom FROM settings, json_tree(settings.value) WHERE type = 'text'
		AND name NOT IN ('reading', 'folders')`, []any{&name, &text}, func() error {
		if traces.Holds(text) {
			stale = append(stale, name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	return tx.exec(`DELETE FROM settings WHERE name IN (SELECT value FROM json_each(?))`, asJSON(stale))
}
