package workspace

import (
	"context"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/store/source"
)

// Destination is the file that an export is written to. Its extension gives the format.
type Destination struct {
	Path string
	// Replace allows for a file that exists; otherwise that is an error that is fs.ErrExist.
	Replace bool
}

// Extension is the path's, in lower case.
func (d Destination) Extension() string { return strings.ToLower(filepath.Ext(d.Path)) }

// IsTable reports whether the destination is a spreadsheet.
func (d Destination) IsTable() bool { return d.Extension() == ".csv" || d.Extension() == ".xlsx" }

// ExportOptions are the choices that some formats offer.
type ExportOptions struct {
	Language string // tags the text of a SKOS vocabulary
	Offsets  exchange.Offsets
}

// write runs produce only once the destination is known to be free, so that a refusal comes at once.
func (w *Workspace) write(ctx context.Context, to Destination, produce func(context.Context, io.Writer) error) error {
	path, sources := source.Canonical(to.Path), w.State().Text.Sources
	if _, err := os.Stat(path); err == nil {
		if path == source.Canonical(w.request.Project) {
			return fmt.Errorf("cannot write %s: it is the project itself", to.Path)
		}
		if slices.ContainsFunc(sources, func(s store.Source) bool { return s.Path == path && s.End > s.Start }) {
			return fmt.Errorf("cannot write %s: it is one of the project's sources; choose another name", to.Path)
		}
	}
	err := w.job(ctx, "exporting", func(ctx context.Context) error {
		return exchange.WriteFile(ctx, to.Path, to.Replace, func(out io.Writer) error { return produce(ctx, out) })
	})
	path = source.Canonical(to.Path)
	amongSources := slices.ContainsFunc(sources, func(s store.Source) bool { return strings.HasPrefix(path, s.Root()) })
	if known := w.exportsAmong(ctx, nil); err == nil && amongSources && !known[path] {
		known[path] = true
		exports.Set(w, slices.Sorted(maps.Keys(known)))
		w.saveSettings() // before a process that watches the folder takes the file in
	}
	return err
}

// exports holds the files that were exported into a folder of sources. Read back, they would count its text twice.
var exports = Setting[[]string]{Name: "exports"}

// exportsAmong is the set of those that a reading of some paths passes over: all that it does not name.
func (w *Workspace) exportsAmong(ctx context.Context, paths []string) map[string]bool {
	exported := map[string]bool{}
	for _, path := range slices.Concat(exports.Of(w.State()), exports.saved(ctx, w)) {
		exported[path] = true
	}
	for i := 0; i < len(paths) && len(exported) > 0; i++ {
		delete(exported, source.Canonical(paths[i]))
	}
	return exported
}

// ExportTable writes a table as CSV or XLSX.
func (w *Workspace) ExportTable(ctx context.Context, to Destination, list func(context.Context) (exchange.Table, error)) error {
	if !to.IsTable() {
		return fmt.Errorf("cannot write %s: a table's name must end in .csv or .xlsx", to.Path)
	}
	return w.write(ctx, to, func(ctx context.Context, out io.Writer) error {
		table, err := list(ctx)
		switch {
		case err != nil:
			return err
		case to.Extension() == ".csv":
			return table.WriteCSV(out)
		}
		return table.WriteXLSX(out)
	})
}

// Export writes the tree, the coded corpus, the labelled paragraphs or the report, for the documents
// in scope. The caveat, if any, is something to tell the expert about the file.
func (w *Workspace) Export(ctx context.Context, state State, to Destination, options ExportOptions) (caveat string, err error) {
	if to.IsTable() {
		return "", w.ExportTable(ctx, to, func(ctx context.Context) (exchange.Table, error) { return w.LabelTable(ctx, state) })
	}
	project, err := w.exported(ctx, state)
	if err != nil {
		return "", err
	}
	var write func(io.Writer) error
	switch to.Extension() {
	case ".html", ".htm":
		return "", w.write(ctx, to, func(ctx context.Context, out io.Writer) error { return w.writeReport(ctx, state, project, out) })
	case ".ttl":
		write = func(out io.Writer) error { return project.WriteSKOS(out, options.Language) }
	case ".qdc":
		write = project.WriteCodebook
	case ".json":
		write = project.WriteJSON
	case ".md":
		write = project.WriteMarkdown
	case ".qdpx":
		write = func(out io.Writer) error { return project.WriteQDAProject(out, options.Offsets) }
		if options.Offsets == exchange.CodePoints && exchange.OffsetsMatter(project.Corpus) {
			caveat = "the text has emoji or rare characters, which NVivo counts twice: for NVivo, export with UTF-16 positions"
		}
	default:
		return "", fmt.Errorf("cannot write %s: its name must end in .html, .xlsx, .csv, .ttl, .qdc, .qdpx, .json or .md", to.Path)
	}
	return caveat, w.write(ctx, to, func(_ context.Context, out io.Writer) error { return write(out) })
}

// ExportMatch writes the HTML report of a match.
func (w *Workspace) ExportMatch(ctx context.Context, to Destination, matched Matched) error {
	if to.Extension() != ".html" && to.Extension() != ".htm" {
		return fmt.Errorf("cannot write %s: a report's name must end in .html", to.Path)
	}
	report := exchange.MatchReport{Project: w.Name(), Tree: w.State().Tree, Structures: matched.Base, Matches: matched.Matches}
	return w.write(ctx, to, func(_ context.Context, out io.Writer) error { return report.WriteHTML(out) })
}

// Name is what the project is called in exports.
func (w *Workspace) Name() string { return store.NameOf(w.request.Project) }

func (w *Workspace) exported(ctx context.Context, state State) (exchange.Project, error) {
	project := exchange.Project{Name: w.Name(), Edited: time.Now(), Tree: state.Tree, Corpus: state.Part()}
	steps, err := w.History(ctx)
	if len(steps) > 0 {
		project.Edited = steps[0].Time
	}
	return project, err
}

func (w *Workspace) writeReport(ctx context.Context, state State, project exchange.Project, out io.Writer) (err error) {
	report := exchange.Report{Name: project.Name, Edited: project.Edited}
	if report.Base, err = w.Knowledge(ctx, state); err != nil {
		return err
	}
	if report.Templates, err = w.Templates(ctx, state); err != nil {
		return err
	}
	for _, file := range Files(state.Text) {
		if file.Status != FileRead {
			report.Files = append(report.Files, exchange.FileNote{Name: file.Name, Status: file.Status.String(), Reason: file.Reason})
		}
	}
	return report.WriteHTML(out)
}
