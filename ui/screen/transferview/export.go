// Package transferview is the keys and dialogs that export, import and copy, from any view.
package transferview

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/transfer"
)

// Matcher is a screen that shows a match, which the expert can export as a report.
type Matcher interface {
	Report() (exchange.MatchReport, bool)
}

// Actions are E, I and Y.
func Actions(h *kit.Host) []kit.Action {
	return kit.When(func() bool { return !h.State.Loading }, "the text is still being read",
		kit.Action{Key: keys.Export, Help: "Export this list, a report, the tree or the coded corpus", Do: func() {
			chooseExport(h)
		}},
		kit.Action{Key: keys.Import, Help: "Import a vocabulary, a column or table of labels, or a colleague's project",
			Do: func() { chooseImport(h) }},
		kit.Action{Key: keys.Copy, Help: "Copy the selection to the clipboard", Do: func() { copySelection(h) }},
	)
}

// offer is one thing that can be exported.
type offer struct {
	label      string
	suffix     string   // follows the project's name in the file's
	extensions []string // the first is offered
	write      writer
}

// writer runs in the background. A caveat is something to tell the expert about the file.
type writer func(context.Context, transfer.Destination) (caveat string, err error)

func offers(h *kit.Host) []offer {
	w, state := h.Workspace, h.State
	table := func(label, suffix string, list func(*pipeline.Run) (exchange.Table, error)) offer {
		return offer{label, suffix, []string{".xlsx", ".csv"},
			func(ctx context.Context, to transfer.Destination) (string, error) {
				return "", transfer.ExportTable(ctx, w, to, func(ctx context.Context) (exchange.Table, error) {
					return list(w.Run(ctx, state))
				})
			}}
	}
	file := func(label, suffix, extension string, offsets exchange.Offsets) offer {
		return offer{label, suffix, []string{extension},
			func(ctx context.Context, to transfer.Destination) (string, error) {
				return transfer.Export(ctx, w, state, to, transfer.ExportOptions{Offsets: offsets})
			}}
	}

	var all []offer
	if screen, ok := h.Top().(Matcher); ok {
		if report, ready := screen.Report(); ready {
			internal := report
			internal.Internal = true
			all = append(all,
				matchOffer(h, "These changes as a report that can go to a client", "-match", report),
				matchOffer(h, "The same for internal use, quoting other documents", "-match-internal", internal))
		}
	}
	if screen, ok := h.Top().(kit.Lister); ok {
		if list := screen.Listing(); list != nil {
			all = append(all, table("This list, as filtered and sorted", "-list",
				func(*pipeline.Run) (exchange.Table, error) { return list(), nil }))
		}
	}
	return append(all,
		file("A workbook: the grid of documents, with passages and values", "", ".xlsx", exchange.CodePoints),
		file("A report of the project, for a browser", "", ".html", exchange.CodePoints),
		offer{"The workbook or report, with unsure guesses too", "-unsure", []string{".xlsx", ".html"},
			func(ctx context.Context, to transfer.Destination) (string, error) {
				return transfer.Export(ctx, w, state, to, transfer.ExportOptions{Unsure: true})
			}},
		table("Labelled paragraphs", "-labels", func(r *pipeline.Run) (exchange.Table, error) {
			return listing.ExportedLabels(r, false)
		}),
		table("Values, to correct and import again", "-values", listing.Values),
		table("The document-by-concept table, in numbers", "-documents", listing.Documents),
		file("The coded corpus, for ATLAS.ti or QualCoder", "", ".qdpx", exchange.CodePoints),
		file("The coded corpus, for NVivo (UTF-16 positions)", "-nvivo", ".qdpx", exchange.UTF16),
		file("The tree as a REFI-QDA codebook", "", ".qdc", exchange.CodePoints),
		file("The tree as a SKOS vocabulary", "", ".ttl", exchange.CodePoints),
		file("The tree as a Markdown outline", "", ".md", exchange.CodePoints),
		file("The tree as JSON", "", ".json", exchange.CodePoints),
	)
}

func matchOffer(h *kit.Host, label, suffix string, report exchange.MatchReport) offer {
	return offer{label, suffix, []string{".html"}, func(ctx context.Context, to transfer.Destination) (string, error) {
		return transfer.ExportMatch(ctx, h.Workspace, to, report)
	}}
}

func chooseExport(h *kit.Host) {
	picker := &kit.Picker{Title: "Export"}
	if scope := h.State.Scope; scope != nil {
		picker.Title += " · only " + say.Quoted(scope.Name)
	}
	for _, o := range offers(h) {
		picker.Choices = append(picker.Choices,
			kit.Choice{Label: o.label, Detail: strings.Join(o.extensions, " "), Choose: func() {
				o.askName(h, h.Workspace.Name()+o.suffix+o.extensions[0])
			}})
	}
	h.Pick(picker)
}

func (o offer) askName(h *kit.Host, name string) {
	endings := strings.Join(o.extensions, " or ")
	h.Ask(&kit.Prompt{
		Title: o.label, Text: name,
		Advice: func(string) string {
			return "A name ending in " + endings + ", in the folder that upwrite started in, or a whole path."
		},
		Submit: func(typed string) error {
			to := transfer.Destination{Path: strings.TrimSpace(typed)}
			switch {
			case to.Path == "":
				return errors.New("the file needs a name")
			case to.Extension() == "":
				to.Path += o.extensions[0]
			case !slices.Contains(o.extensions, to.Extension()):
				return errors.New("the name must end in " + endings)
			}
			o.export(h, to)
			return nil
		},
	})
}

func (o offer) export(h *kit.Host, to transfer.Destination) {
	type written struct{ path, caveat string }
	kit.Run(h, func(ctx context.Context) (written, error) {
		path := WholePath(to.Path)
		caveat, err := o.write(ctx, transfer.Destination{Path: path, Replace: to.Replace})
		return written{path, caveat}, err
	}, func(file written, err error) {
		switch {
		case errors.Is(err, fs.ErrExist):
			o.askToReplace(h, to)
		case errors.Is(err, pipeline.ErrStopped):
			h.Say("stopped; nothing was exported")
		case err != nil:
			h.Report("Nothing was exported", kit.Styled(kit.Plain, say.Sentence(err.Error())))
		default:
			h.Say("wrote " + filepath.Base(file.path) + " in " + filepath.Dir(file.path))
			if file.caveat != "" {
				h.Report("Exported", kit.Styled(kit.Plain, say.Sentence(file.caveat)))
			}
		}
	})
}

// askToReplace offers the harmless choice first, so that a second Enter destroys nothing.
func (o offer) askToReplace(h *kit.Host, to transfer.Destination) {
	h.Pick(&kit.Picker{Title: filepath.Base(to.Path) + " exists already", Choices: []kit.Choice{
		{Label: "Choose another name", Choose: func() { o.askName(h, to.Path) }},
		{Label: "Replace it", Choose: func() { o.export(h, transfer.Destination{Path: to.Path, Replace: true}) }},
	}})
}

// WholePath reads a typed path as a shell would.
func WholePath(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(filepath.ToSlash(path), "~/") {
		path = filepath.Join(home, path[1:])
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
