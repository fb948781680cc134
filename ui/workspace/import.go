package workspace

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/store/source"
)

// ImportOptions say how to read a file that is imported.
type ImportOptions struct {
	Language string // of the names to take from a SKOS vocabulary
	Encoding string // of a table that is not UTF-8
}

// Imported is an import that is saved, or that had nothing to add.
type Imported struct {
	exchange.Outcome
	Summary string
}

// importer is a file that has been read and checked.
type importer interface {
	Import(*concept.Editor) (exchange.Outcome, error)
}

// Import takes in a vocabulary, a table of id and concept, or a colleague's project, as one
// undoable step. The file's extension says which it is.
func (w *Workspace) Import(ctx context.Context, state State, path string, options ImportOptions) (Imported, error) {
	var (
		from     importer
		imported Imported
	)
	err := w.job(ctx, "importing", func(ctx context.Context) (err error) {
		from, err = readImport(ctx, state, path, options)
		return err
	})
	if err == nil {
		_, err = w.Edit(func(e *concept.Editor) (_ string, err error) {
			imported.Outcome, err = from.Import(e)
			imported.Summary = fmt.Sprintf("imported %s: %v", say.Quoted(filepath.Base(path)), imported.Outcome)
			return imported.Summary, err
		})()
	}
	if Harmless(err) {
		return imported, nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok && inner.Path == path {
		err = inner.Err
	}
	return Imported{}, fmt.Errorf("cannot import %s: %w", path, err)
}

func readImport(ctx context.Context, state State, path string, options ImportOptions) (importer, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, errors.New("it is a folder; add reads a folder of documents")
	case IsProject(path):
		return readColleague(ctx, state, path)
	case info.Size() > source.MaxBytes:
		return nil, fmt.Errorf("it is larger than the limit of %d MB", source.MaxBytes>>20)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	switch file := bytes.NewReader(data); strings.ToLower(filepath.Ext(path)) {
	case ".ttl", ".nt":
		return exchange.ReadSKOS(file, options.Language)
	case ".qdc", ".qde":
		return exchange.ReadCodebook(file)
	case ".qdpx":
		return exchange.ReadProjectCodebook(file, file.Size())
	case ".json":
		return exchange.ReadJSON(file)
	case ".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson":
		reading := source.Options{Encoding: options.Encoding, TextColumn: "concept"}
		if err := reading.Validate(); err != nil {
			return nil, err
		}
		table, err := reading.Table(path, data)
		if err != nil {
			return nil, err
		}
		return exchange.ReadLabels(table.Columns, table.Rows, state.Corpus)
	}
	return nil, errors.New("import reads a vocabulary (.ttl, .qdc, .qdpx, .json), a table of id and concept (.csv, .tsv, .xlsx, .jsonl) or a project (.upwrite)")
}

func readColleague(ctx context.Context, state State, path string) (importer, error) {
	project, err := store.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	theirs, err := project.Load(ctx)
	if err := errors.Join(err, project.Close()); err != nil {
		return nil, err
	}
	return exchange.NewMerge(exchange.Project{Tree: theirs.Tree, Corpus: theirs.Text.Corpus}, state.Corpus), nil
}
