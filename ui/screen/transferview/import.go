package transferview

import (
	"context"
	"os"
	"slices"
	"strings"

	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/transfer"
)

// chooseImport offers the columns that could be labels, the working folder's files, and any path that is typed.
func chooseImport(h *kit.Host) {
	const mostOffered = 2000
	var columns []curate.LabelColumn
	c := h.State.Corpus
	kit.Run(h, func(context.Context) ([]string, error) {
		columns = curate.LabelColumns(c)
		entries, _ := os.ReadDir(".") // a path can still be typed
		var names []string
		for _, entry := range entries {
			if !entry.IsDir() && transfer.ImportKind(entry.Name()) != "" && len(names) < mostOffered {
				names = append(names, entry.Name())
			}
		}
		return slices.DeleteFunc(names, func(name string) bool {
			return WholePath(name) == WholePath(h.Workspace.ProjectPath())
		}), nil
	}, func(names []string, _ error) {
		choice := func(path string) kit.Choice {
			return kit.Choice{Label: path, Detail: transfer.ImportKind(path), Choose: func() { importFile(h, path) }}
		}
		picker := &kit.Picker{Title: "Import a .ttl, .qdc, .qdpx, table or project: choose, or type a path",
			Other: choice}
		for _, name := range names {
			picker.Choices = append(picker.Choices, choice(name))
		}
		// The project's own columns stand above the files if they look like labels, and else below.
		var likely []kit.Choice
		for _, column := range columns {
			if column.Likely {
				likely = append(likely, columnChoice(h, column))
			} else {
				picker.Choices = append(picker.Choices, columnChoice(h, column))
			}
		}
		picker.Choices = append(likely, picker.Choices...)
		h.Pick(picker)
	})
}

func columnChoice(h *kit.Host, column curate.LabelColumn) kit.Choice {
	const shown = 3
	labels := say.Shorten(strings.Join(column.Labels[:min(shown, len(column.Labels))], ", "), 24)
	return kit.Choice{
		Label:  "Concepts from column " + say.Quoted(column.Name),
		Detail: say.Count(len(column.Labels), "label") + ": " + labels,
		Choose: func() {
			state := h.State
			runImport(h, func(ctx context.Context) (transfer.Imported, error) {
				return transfer.ImportColumn(ctx, h.Workspace, state, "", column.Name, transfer.ImportOptions{})
			})
		},
	}
}

func importFile(h *kit.Host, path string) {
	state := h.State
	runImport(h, func(ctx context.Context) (transfer.Imported, error) {
		return transfer.Import(ctx, h.Workspace, state, WholePath(path), transfer.ImportOptions{})
	})
}

func runImport(h *kit.Host, do func(context.Context) (transfer.Imported, error)) {
	kit.Run(h, do, func(imported transfer.Imported, err error) {
		if err != nil {
			h.Report("Nothing was imported", kit.Styled(kit.Plain, say.Sentence(err.Error())))
			return
		}
		h.Say(imported.Summary)
		if len(imported.Notes) > 0 {
			h.Push(newNotes(h, imported))
		}
	})
}

// notes is the screen that lists an import's disagreements, and what it changed or left out.
type notes struct {
	host     *kit.Host
	imported transfer.Imported
	table    kit.Table[*curate.Note]
	rows     []*curate.Note
}

func newNotes(h *kit.Host, imported transfer.Imported) *notes {
	n := &notes{host: h, imported: imported}
	for i := range imported.Notes {
		n.rows = append(n.rows, &imported.Notes[i])
	}
	n.table.Key = func(note *curate.Note) string { return note.About + note.Text }
	n.table.Columns = []kit.Column[*curate.Note]{
		{Title: "Kind", Width: 12, Style: kit.Warn, Text: func(note *curate.Note) string { return string(note.Kind) }},
		{Title: "About", Width: 26, Text: func(note *curate.Note) string { return note.About }},
		{Title: "Note", Style: kit.Muted, Text: func(note *curate.Note) string { return note.Text }},
	}
	return n
}

func (n *notes) Actions() []kit.Action {
	return slices.Concat(n.table.FilterActions(), n.table.SortActions(),
		kit.MoveActions(func() kit.Mover { return &n.table }))
}

func (n *notes) Sync() { n.table.Sync(n.host, n.rows) }

func (n *notes) Listing() func() exchange.Table { return n.table.Listing() }

func (n *notes) Selection() string { return n.table.Selection() }

func (n *notes) Draw(c kit.Canvas) {
	list, detail := c.SplitY(c.H - 6)
	n.table.Draw(list.Pane(say.Count(len(n.rows), "note")+" on the import", n.table.Note(), true), true)
	detail = detail.Pane("", "E exports this list · u undoes the import", false).Inset(1, 0)
	if note, ok := n.table.Selected(); ok {
		for y, line := range kit.Styled(kit.Bold, note.About+": ").Add(kit.Plain, note.Text).Wrap(detail.W, detail.H) {
			detail.PrintText(0, y, line)
		}
	}
}
