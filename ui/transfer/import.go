package transfer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/workspace"
)

// ImportOptions say how to read a file that is imported.
type ImportOptions struct {
	Language string // of the names to take from a SKOS vocabulary
	Encoding string // of a table that is not UTF-8
}

// Imported is an import that is saved, or that had nothing to add.
type Imported struct {
	curate.Outcome
	Summary string
}

// importer is a file that has been read and checked.
type importer interface {
	Import(*concept.Editor) (curate.Outcome, error)
}

// Import takes in a vocabulary, a table of id and concept, or a colleague's project, as one
// undoable step. The file's extension says which it is.
func Import(ctx context.Context, w *workspace.Workspace, state workspace.State, path string,
	options ImportOptions) (Imported, error) {
	var (
		from     importer
		imported Imported
	)
	err := w.Job(ctx, "importing", func(ctx context.Context) (err error) {
		from, err = readImport(ctx, w, state, path, options)
		return err
	})
	if err == nil {
		_, err = w.Edit(func(e *concept.Editor) (_ string, err error) {
			imported.Outcome, err = from.Import(e)
			imported.Summary = fmt.Sprintf("imported %s: %v", say.Quoted(filepath.Base(path)), imported.Outcome)
			return imported.Summary, err
		})()
	}
	if workspace.Harmless(err) {
		return imported, nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok && inner.Path == path {
		err = inner.Err
	}
	return Imported{}, fmt.Errorf("cannot import %s: %w", path, err)
}

// The kinds of file that are imported.
const (
	skosFile     = "SKOS vocabulary"
	codebookFile = "REFI-QDA codebook"
	qdaFile      = "REFI-QDA project"
	treeFile     = "tree as JSON"
	labelsFile   = "table of id and concept"
	projectFile  = "project to merge"
)

// ImportKind says in words what a file would be imported as, or returns "" if it would be refused.
func ImportKind(path string) string {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".ttl", ".nt":
		return skosFile
	case ".qdc", ".qde":
		return codebookFile
	case ".qdpx":
		return qdaFile
	case ".json":
		return treeFile
	case ".csv", ".tsv", ".xlsx", ".jsonl", ".ndjson":
		return labelsFile
	case store.Extension:
		return projectFile
	}
	return ""
}

func readImport(
	ctx context.Context, w *workspace.Workspace, state workspace.State, path string, options ImportOptions,
) (importer, error) {
	kind := ImportKind(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case kind == "" || !info.Mode().IsRegular():
		return nil, errors.New("import reads a vocabulary (.ttl, .qdc, .qdpx, .json), a table of id and concept " +
			"(.csv, .tsv, .xlsx, .jsonl) or a project (.upwrite); add reads documents")
	case kind == projectFile:
		return ReadColleague(ctx, state.Corpus, path)
	case kind == qdaFile:
		return readQDA(ctx, w, state, path)
	case info.Size() > exchange.MaxImportBytes:
		return nil, exchange.ErrTooLarge
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	switch kind {
	case skosFile:
		return exchange.ReadSKOS(file, options.Language)
	case codebookFile:
		return exchange.ReadCodebook(file)
	case treeFile:
		return exchange.ReadJSON(file)
	}
	return readLabels(state, file, options)
}

func readLabels(state workspace.State, file *os.File, options ImportOptions) (importer, error) {
	reading := source.Options{Encoding: options.Encoding, TextColumn: "concept"}
	if err := reading.Validate(); err != nil {
		return nil, err
	}
	data, err := io.ReadAll(file)
	if err != nil {
		return nil, err
	}
	if book, err := readWorkbook(data, state.Corpus); book != nil || err != nil {
		return book, err
	}
	table, err := reading.Table(file.Name(), data)
	if err != nil {
		return nil, err
	}
	if exchange.HoldsValues(table.Columns) {
		return exchange.ReadValues(table.Columns, table.Rows, state.Corpus)
	}
	if exchange.HoldsCodebook(table.Columns, table.Rows) {
		return exchange.ReadCodebookTable(table.Columns, table.Rows)
	}
	return exchange.ReadLabels(table.Columns, table.Rows, state.Corpus)
}

// readQDA takes a REFI-QDA project's codes, and its codings and notes on the text that the project has too.
func readQDA(ctx context.Context, w *workspace.Workspace, state workspace.State, path string) (importer, error) {
	reader, err := w.Reader(state, source.Options{})
	if err != nil {
		return nil, err
	}
	project, err := reader.Options.ReadQDA(ctx, path)
	if err != nil {
		return nil, err
	}
	found := project.Work.Onto(state.Corpus)
	for _, part := range project.LeftOut {
		note := curate.Note{Kind: curate.LeftOut, About: part.Counted(), Text: strings.Join(part.Names, ", ")}
		found.Notes = append(found.Notes, note)
	}
	return found, nil
}

// ReadColleague reads another project, and finds its paragraphs in our corpus.
func ReadColleague(ctx context.Context, ours *corpus.Corpus, path string) (curate.Colleague, error) {
	project, err := store.Open(ctx, path)
	if err != nil {
		return curate.Colleague{}, err
	}
	theirs, err := project.Load(ctx)
	if err := errors.Join(err, project.Close()); err != nil {
		return curate.Colleague{}, err
	}
	return curate.NewColleague(theirs.Tree, theirs.Text.Corpus, ours), nil
}
