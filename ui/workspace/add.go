package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/store"
	"upwrite/store/source"
)

// ErrNoText is the failure of reading sources that give a workspace nothing to show.
var ErrNoText = errors.New("there is no text to read")

// selection narrows a reading to some of the files under its sources. A nil test lets all through.
type selection struct {
	opens func(path string, size int64, modified time.Time) bool
	keeps func(source.File) bool
	// restore brings back what the expert has removed from the files.
	restore bool
}

// Grow reads sources into the workspace, and into its project if it has or wants one. Options left
// empty are those used before. It changes no decision. New passages that fit no structure are appended
// to the structure base. Added is filled in even when it fails with ErrNoText.
//
// Removed files come back if they are all that is named, which a folder or a shell's pattern never does by chance.
func (w *Workspace) Grow(ctx context.Context, paths []string, asked source.Options) (Added, error) {
	text := w.State().Text
	others := slices.ContainsFunc(paths, func(path string) bool { return !text.KeepsOut(path) })
	return w.grow(ctx, paths, asked, selection{restore: !others})
}

// Restore reads files again with all that the expert has removed from them.
func (w *Workspace) Restore(ctx context.Context, paths []string) (Added, error) {
	return w.grow(ctx, paths, source.Options{}, selection{restore: true})
}

func (w *Workspace) grow(ctx context.Context, paths []string, asked source.Options, only selection) (Added, error) {
	added, err := w.add(ctx, paths, asked, only)
	// A project's first text has nothing to differ from.
	if err != nil || added.FirstID == 0 || added.Paragraphs == 0 || w.file() == nil || w.State().Unsaved != nil {
		return added, err
	}
	if err := w.place(ctx, w.State(), &added); err != nil {
		return added, fmt.Errorf("the text was added, but not searched for novel passages: %w", err)
	}
	return added, nil
}

// place reads new text with the model. One that the corpus has outgrown would find it all novel, so it
// is fitted afresh, unless the expert has concepts whose suggestions that would change.
func (w *Workspace) place(ctx context.Context, state State, added *Added) error {
	const outgrownAt = 3 // times the text that was fitted
	if added.Retouches(state.Corpus) {
		return nil
	}
	r := w.Run(ctx, state)
	space, err := pipeline.Vectors(r)
	if err != nil {
		return err
	}
	all := len(state.Corpus.Paragraphs)
	outgrown := all >= outgrownAt*(all-max(space.Added(), added.Paragraphs))
	if outgrown && state.Tree.Len() == 0 {
		if space.Added() > 0 {
			w.Refit()
			added.sequel = "fitted the model afresh"
		}
		return nil
	}
	added.Outgrown = outgrown && space.Added() > 0
	if added.Paragraphs >= all || added.Reread > 0 || added.Reworded { // what was there before is not novel
		return nil
	}
	novel, err := pipeline.Novelties(r, added.FirstID)
	if err == nil && len(novel) > 0 {
		added.sequel, err = w.editAfter(added.Step, curate.AppendNovel(novel))()
	}
	return err
}

// Reader reads as the project's sources were read, but for what is asked.
func (w *Workspace) Reader(state State, asked source.Options) (source.Reader, error) {
	reader := source.Reader{Options: asked, Usual: state.Text.Usual(reading.Of(state)), Stdin: w.request.Stdin}
	reader.Kept = decidedColumns(state)
	reader.Options.Unit = cmp.Or(asked.Unit, w.request.Options.Unit, corpus.ByParagraph)
	if project := w.file(); project != nil {
		reader.Options.Unit = project.Unit()
		return reader, sameUnit(project, asked)
	}
	return reader, nil
}

func (w *Workspace) add(
	ctx context.Context,
	paths []string,
	asked source.Options,
	only selection,
) (added Added, err error) {
	state := w.State()
	added = Added{sources: paths, asked: asked, problems: map[string]string{}}
	for _, known := range state.Text.Sources {
		if known.Problem != "" {
			added.problems[known.Path] = known.Problem
		}
	}
	reader, err := w.Reader(state, asked)
	if err != nil {
		return added, err
	}
	unchanged, exported := state.Text.Unchanged(asked), w.exportsAmong(ctx, paths)
	reader.Unchanged = func(path string, size int64, modified time.Time) bool {
		if exported[path] || only.opens != nil && !only.opens(path, size, modified) {
			return true
		}
		same := !only.restore && unchanged(path, size, modified)
		if same {
			added.unchanged++
		}
		return same
	}
	err = w.Job(ctx, "reading", func(ctx context.Context) error {
		return reader.Read(ctx, paths, func(file source.File) error {
			if only.keeps == nil || only.keeps(file) {
				added.Files = append(added.Files, file)
				w.glimpseOf(file)
			}
			return nil
		})
	})
	if err != nil || len(added.Files) == 0 && len(state.Text.Sources) > 0 {
		return added, err
	}
	if len(state.Text.Corpus.Paragraphs) == 0 && !slices.ContainsFunc(added.Files, hasText) {
		return added, ErrNoText
	}
	// An encoding is never carried over: it would misread a later file in another.
	last := reading.Of(state)
	columns := source.Options{
		TextColumn: cmp.Or(asked.TextColumn, last.TextColumn),
		DocColumn:  cmp.Or(asked.DocColumn, last.DocColumn),
	}
	if columns != last && slices.ContainsFunc(added.Files, hasText) {
		reading.Set(w, columns)
	}
	batch := store.Batch{Files: added.Files, Asked: asked, Moves: w.moves(), Restore: only.restore}
	err = w.writes.Do(func() (err error) {
		added.Growth, err = w.admit(batch, reader.Options.Unit)
		return err
	})
	w.saveSettings() // those set while there was no file
	if err == nil {
		err = w.takeWork(state.Text, &added)
	}
	return added, err
}

// folders holds those that the project has been in when text was added.
var folders = Setting[[]string]{Name: "folders"}

// moves notes where the project is and says how it came there, since its sources may have come along.
func (w *Workspace) moves() (moves []store.Move) {
	if w.request.Project == "" {
		return nil
	}
	here, known := source.Canonical(filepath.Dir(w.request.Project)), folders.Of(w.State())
	for _, folder := range known {
		if folder != here {
			moves = append(moves, store.Move{From: folder, To: here})
		}
	}
	if len(moves) == len(known) {
		folders.Set(w, append([]string{here}, known...))
	}
	return moves
}

// glimpseOf shows the start of a file that has just been read, if there is still nothing to look at.
func (w *Workspace) glimpseOf(file source.File) {
	const enough = 500
	if state := w.State(); state.Loading && len(state.Corpus.Paragraphs) == 0 && len(file.Documents) > 0 {
		first := file.Documents[0]
		opening := corpus.New([]corpus.Draft{{Name: first.Name, Texts: first.Texts[:min(enough, len(first.Texts))]}})
		w.update(func(s *State) { s.Corpus = opening })
	}
}

func hasText(file source.File) bool {
	return slices.ContainsFunc(file.Documents, func(draft corpus.Draft) bool { return len(draft.Texts) > 0 })
}

// admit runs in the write queue. New text is shown before it is saved, since edits wait behind it.
func (w *Workspace) admit(batch store.Batch, unit corpus.Unit) (growth store.Growth, err error) {
	w.switching.Lock()
	defer w.switching.Unlock()
	before := w.State()
	if w.request.Project != "" {
		growth, err = w.save(batch, unit)
		if err == nil {
			return growth, nil
		}
		err = fmt.Errorf("the text was not saved: %w", err)
		w.mu.Lock()
		w.lostText++
		w.mu.Unlock()
		if project := w.file(); project != nil && before.Unsaved == nil && len(before.Text.Sources) > 0 {
			w.showFile(project)
			return store.Growth{}, err
		}
		w.update(func(s *State) { s.Unsaved = err })
	}
	if w.life.Err() != nil {
		return growth, err
	}
	// With no file to hold it, the text can still be explored.
	text, growth, tooMuch := before.Text.With(batch)
	if tooMuch != nil {
		return growth, tooMuch
	}
	w.show(store.Snapshot{Text: text, Tree: before.Tree})
	return growth, err
}

func (w *Workspace) save(batch store.Batch, unit corpus.Unit) (store.Growth, error) {
	if err := w.State().Unsaved; err != nil {
		return store.Growth{}, errors.Unwrap(err)
	}
	if w.life.Err() != nil {
		return store.Growth{}, w.life.Err()
	}
	// The text is shown before it is saved, so closing must wait for it: cut short, the project would reopen empty.
	ctx := context.Background()
	project := w.file()
	if project == nil {
		var err error
		if w.request.Keep {
			err = store.MakeDataFolder()
		}
		if err == nil {
			project, err = store.Create(ctx, w.request.Project, unit)
		}
		if err != nil {
			return store.Growth{}, err
		}
		w.mu.Lock()
		w.project = project
		w.mu.Unlock()
	}
	growth, err := project.Add(ctx, batch, w.show)
	if err == nil {
		w.show(project.Snapshot())
	}
	return growth, err
}
