package transfer

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

// ImportColumn makes concepts of a column of labels, as one undoable step. The column is that of the
// table at a path, whose rows are known by their text, or with no path that of the project's own text.
func ImportColumn(
	ctx context.Context, w *workspace.Workspace, state workspace.State, path, column string, options ImportOptions,
) (Imported, error) {
	var (
		labelling curate.Labelling
		imported  Imported
	)
	what := "column " + say.Quoted(column)
	err := w.Job(ctx, "importing", func(ctx context.Context) (err error) {
		from := state.Corpus
		if path != "" {
			what += " of " + say.Quoted(filepath.Base(path))
			from, err = readLabelled(ctx, w, state, path, column, options)
		}
		if err == nil {
			labelling, err = curate.NewLabelling(from, column, state.Corpus)
		}
		return err
	})
	if err == nil {
		_, err = w.Edit(func(e *concept.Editor) (_ string, err error) {
			imported.Outcome, err = labelling.Import(e)
			imported.Summary = fmt.Sprintf("imported %s: %v", what, imported.Outcome)
			return imported.Summary, err
		})()
	}
	if !workspace.Harmless(err) {
		return Imported{}, fmt.Errorf("cannot import %s: %w", what, err)
	}
	return imported, nil
}

// readLabelled reads a table as the project reads its own, so that the same rows give the same paragraphs.
func readLabelled(
	ctx context.Context, w *workspace.Workspace, state workspace.State, path, column string, options ImportOptions,
) (*corpus.Corpus, error) {
	reader, err := w.Reader(state, source.Options{Encoding: options.Encoding})
	if err != nil {
		return nil, err
	}
	var text []string // any that the project has read, for a copy under another name
	for _, s := range state.Text.Sources {
		for _, name := range s.Options.TextColumns() {
			if !slices.Contains(text, name) {
				text = append(text, name)
			}
		}
	}
	usual := reader.Usual
	reader.Usual = func(file source.File) source.Options {
		o := usual(file)
		if o.TextColumn == "" {
			o = o.WithTextColumns(text...)
		}
		if strings.EqualFold(o.DocColumn, column) {
			o.DocColumn = "" // it would be no field
		}
		return o
	}
	var drafts []corpus.Draft
	err = reader.Read(ctx, []string{path}, func(file source.File) error {
		if _, unclear := errors.AsType[*source.ColumnError](file.Err); unclear {
			return errors.New("it has none of the project's columns of text, by which its rows are known")
		}
		for _, draft := range file.Documents {
			draft.IDs = nil // they count within one file
			drafts = append(drafts, draft)
		}
		return file.Err
	})
	return corpus.New(drafts), err
}
