// Package transfer takes files out of a workspace and into it, for the screens and the commands alike.
package transfer

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"upwrite/analysis/pipeline"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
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
	// Unsure puts in the guesses that are not likelier than not, in a workbook, a table of labels or a report.
	Unsure bool
}

// write runs produce only once the destination is known to be free, so that a refusal comes at once.
func write(ctx context.Context, w *workspace.Workspace, to Destination,
	produce func(context.Context, io.Writer) error) error {
	path, sources := source.Canonical(to.Path), w.State().Text.Sources
	if _, err := os.Stat(path); err == nil {
		if path == source.Canonical(w.Request().Project) {
			return fmt.Errorf("cannot write %s: it is the project itself", to.Path)
		}
		if slices.ContainsFunc(sources, func(s store.Source) bool { return s.Path == path && s.End > s.Start }) {
			return fmt.Errorf("cannot write %s: it is one of the project's sources; choose another name", to.Path)
		}
	}
	err := w.Job(ctx, "exporting", func(ctx context.Context) error {
		return exchange.WriteFile(ctx, to.Path, to.Replace, func(out io.Writer) error { return produce(ctx, out) })
	})
	if err == nil {
		w.Exported(ctx, source.Canonical(to.Path))
	}
	return err
}

// ExportTable writes a table as CSV or XLSX.
func ExportTable(ctx context.Context, w *workspace.Workspace, to Destination,
	list func(context.Context) (exchange.Table, error)) error {
	if !to.IsTable() {
		return fmt.Errorf("cannot write %s: a table's name must end in .csv or .xlsx", to.Path)
	}
	return write(ctx, w, to, func(ctx context.Context, out io.Writer) error {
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

// Export writes the tree, the coded corpus, the labelled paragraphs, the workbook or the report, for the documents
// in scope. The caveat, if any, is something to tell the expert about the file.
func Export(ctx context.Context, w *workspace.Workspace, state workspace.State, to Destination,
	options ExportOptions) (caveat string, err error) {
	if to.Extension() == ".csv" {
		return "", ExportTable(ctx, w, to, func(ctx context.Context) (exchange.Table, error) {
			return listing.ExportedLabels(w.Run(ctx, state), options.Unsure)
		})
	}
	project, err := exported(ctx, w, state)
	if err != nil {
		return "", err
	}
	var encode func(io.Writer) error
	switch to.Extension() {
	case ".html", ".htm":
		return "", write(ctx, w, to, func(ctx context.Context, out io.Writer) error {
			report := exchange.Report{Name: project.Name, Edited: project.Edited, Unsure: options.Unsure}
			return writeReport(w.Run(ctx, state), state.Text, report, out)
		})
	case ".xlsx":
		return "", write(ctx, w, to, func(ctx context.Context, out io.Writer) error {
			book, err := listing.Workbook(w.Run(ctx, state), project, options.Unsure)
			if err != nil {
				return err
			}
			return book.WriteXLSX(out)
		})
	case ".ttl":
		encode = func(out io.Writer) error { return project.WriteSKOS(out, options.Language) }
	case ".qdc":
		encode = project.WriteCodebook
	case ".json":
		encode = project.WriteJSON
	case ".md":
		encode = project.WriteMarkdown
	case ".qdpx":
		encode = func(out io.Writer) error { return project.WriteQDAProject(out, options.Offsets) }
		if options.Offsets == exchange.CodePoints && exchange.OffsetsMatter(project.Corpus) {
			caveat = "the text has emoji or rare characters, which NVivo counts twice: for NVivo, export with UTF-16 positions"
		}
	default:
		return "", fmt.Errorf("cannot write %s: its name must end in .html, .xlsx, .csv, .ttl, .qdc, .qdpx, .json or .md", to.Path)
	}
	return caveat, write(ctx, w, to, func(_ context.Context, out io.Writer) error { return encode(out) })
}

func exported(ctx context.Context, w *workspace.Workspace, state workspace.State) (exchange.Project, error) {
	project := exchange.Project{Name: w.Name(), Edited: time.Now(), Tree: state.Tree, Corpus: state.Part()}
	steps, err := w.History(ctx)
	if len(steps) > 0 {
		project.Edited = steps[0].Time
	}
	return project, err
}

func writeReport(r *pipeline.Run, text *store.Text, report exchange.Report, out io.Writer) (err error) {
	report.Base, err = pipeline.Knowledge(r)
	if err != nil {
		return err
	}
	report.Templates, err = pipeline.Templates(r)
	if err != nil {
		return err
	}
	for _, file := range text.Files() {
		if file.Status != store.FileRead {
			report.Files = append(report.Files,
				exchange.FileNote{Name: file.Name, Status: file.Status.String(), Reason: file.Reason})
		}
	}
	return report.WriteHTML(r, out)
}
