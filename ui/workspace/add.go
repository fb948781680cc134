package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/source"
)

// ErrNoText is the failure of reading sources that give a workspace nothing to show.
var ErrNoText = errors.New("there is no text to read")

// Added is the outcome of reading sources.
type Added struct {
	store.Growth
	// Files are those read or skipped, in order. Files that were there already, unchanged, may be left out.
	Files []source.File

	novel    string // what was appended to the structure base, in words
	sources  []string
	asked    source.Options
	problems map[string]string // by path, of the files that had been skipped before
}

// selection narrows a reading to some of the files under its sources. A nil test lets all through.
type selection struct {
	opens func(path string, size int64, modified time.Time) bool
	keeps func(source.File) bool
}

// Add reads sources into the workspace, and into its project if it has or wants one. Options left
// empty are those used last. It changes no decision. Added is filled in even when it fails with ErrNoText.
func (w *Workspace) Add(ctx context.Context, paths []string, asked source.Options) (Added, error) {
	return w.add(ctx, paths, asked, selection{})
}

// Grow is Add, after which the new passages that fit no structure are appended to the structure base.
func (w *Workspace) Grow(ctx context.Context, paths []string, asked source.Options) (Added, error) {
	return w.grow(ctx, paths, asked, selection{})
}

func (w *Workspace) grow(ctx context.Context, paths []string, asked source.Options, only selection) (Added, error) {
	added, err := w.add(ctx, paths, asked, only)
	if state := w.State(); err == nil && w.file() != nil && state.Unsaved == nil {
		if added.novel, err = w.AppendNovel(ctx, state, added.Growth); err != nil {
			err = fmt.Errorf("the text was added, but not searched for novel passages: %w", err)
		}
	}
	return added, err
}

func (w *Workspace) add(ctx context.Context, paths []string, asked source.Options, only selection) (added Added, err error) {
	state := w.State()
	added = Added{sources: paths, asked: asked, problems: map[string]string{}}
	for _, known := range state.Text.Sources {
		if known.Problem != "" {
			added.problems[known.Path] = known.Problem
		}
	}
	last := reading.Of(state)
	options := source.Options{
		Unit:       cmp.Or(asked.Unit, w.request.Options.Unit, corpus.ByParagraph),
		TextColumn: cmp.Or(asked.TextColumn, last.TextColumn),
		DocColumn:  cmp.Or(asked.DocColumn, last.DocColumn),
		Encoding:   asked.Encoding, // never carried over: it would misread a later file in another encoding
	}
	if project := w.file(); project != nil {
		if err := sameUnit(project, asked); err != nil {
			return added, err
		}
		options.Unit = project.Unit()
	}
	unchanged := state.Text.Unchanged(asked)
	reader := source.Reader{Options: asked, Usual: last, Stdin: w.request.Stdin, Unchanged: func(path string, size int64, modified time.Time) bool {
		return only.opens != nil && !only.opens(path, size, modified) || unchanged(path, size, modified)
	}}
	reader.Options.Unit = options.Unit
	err = w.job(ctx, "reading", func(ctx context.Context) error {
		return reader.Read(ctx, paths, func(file source.File) error {
			if only.keeps == nil || only.keeps(file) {
				added.Files = append(added.Files, file)
				w.glimpseOf(file)
			}
			return nil
		})
	})
	if err != nil || len(added.Files) == 0 && len(state.Text.Corpus.Paragraphs) > 0 {
		return added, err
	}
	if len(state.Text.Corpus.Paragraphs) == 0 && !slices.ContainsFunc(added.Files, hasText) {
		return added, ErrNoText
	}
	if options.TextColumn != last.TextColumn || options.DocColumn != last.DocColumn {
		reading.Set(w, source.Options{TextColumn: options.TextColumn, DocColumn: options.DocColumn})
	}
	err = w.writes.do(func() (err error) {
		added.Growth, err = w.admit(added.Files, options, asked)
		return err
	})
	w.saveSettings() // those set while there was no file
	return added, err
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
func (w *Workspace) admit(files []source.File, options, asked source.Options) (growth store.Growth, err error) {
	before := w.State()
	batch := store.Batch{Files: files, Options: options, Asked: asked}
	if w.request.Project != "" {
		if growth, err = w.save(batch); err == nil {
			return growth, nil
		}
		err = fmt.Errorf("the text was not saved: %w", err)
		w.mu.Lock()
		w.lostText++
		w.mu.Unlock()
		if project := w.file(); project != nil && before.Unsaved == nil && len(before.Text.Corpus.Paragraphs) > 0 {
			w.show(project.Snapshot())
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

func (w *Workspace) save(batch store.Batch) (store.Growth, error) {
	if err := w.State().Unsaved; err != nil {
		return store.Growth{}, errors.Unwrap(err)
	}
	ctx := w.writes.needed
	project := w.file()
	if project == nil {
		var err error
		if w.request.Keep {
			err = store.MakeDataFolder()
		}
		if err == nil {
			project, err = store.Create(ctx, w.request.Project, batch.Options.Unit)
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

// Summary says in a line what came in.
func (a Added) Summary() string {
	var parts []string
	if a.New > 0 {
		parts = append(parts, "added "+say.Count(a.New, "file"))
	}
	if a.Changed > 0 {
		parts = append(parts, "read "+say.Count(a.Changed, "changed file")+" again")
	}
	if parts == nil {
		parts = []string{"nothing new to add"}
	} else {
		parts[len(parts)-1] += ": " + say.Count(a.Paragraphs, "new paragraph")
	}
	if a.Retired > 0 {
		parts = append(parts, say.Count(a.Retired, "paragraph")+" changed or gone")
	}
	if a.novel != "" {
		parts = append(parts, a.novel)
	}
	if skipped := len(a.Problems()); skipped > 0 {
		parts = append(parts, "skipped "+say.Count(skipped, "file"))
	}
	return strings.Join(parts, ", ")
}

// Problems says why each skipped file was skipped.
func (a Added) Problems() []error {
	var problems []error
	for _, file := range a.Files {
		if file.Err != nil {
			problems = append(problems, fmt.Errorf("skipped %s: %w", file.Name, file.Err))
		}
	}
	return problems
}
