package intake

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
	"upwrite/ui/workspace"
)

// browser walks the folders, for the expert to choose files or a whole folder.
type browser struct {
	host        *kit.Host
	verb        string // for what choosing does: "Open"
	choose      func(paths []string)
	startOnFile bool

	folder  string
	rows    []source.Entry
	visits  int // so that the newest wins
	table   kit.Table[source.Entry]
	opening kit.QueryFor[source.Entry, *corpus.Corpus]
}

// The rows above a folder's entries.
const (
	wholeFolder  = "."
	parentFolder = ".."
)

func newBrowser(h *kit.Host, verb string, choose func(paths []string)) *browser {
	b := &browser{host: h, verb: verb, choose: choose}
	b.table = b.newTable()
	return b
}

func (b *browser) newTable() kit.Table[source.Entry] {
	verb := b.verb
	return kit.Table[source.Entry]{
		Headless: true,
		Key:      func(e source.Entry) string { return e.Path },
		Match:    func(e source.Entry, filter string) bool { return kit.Matches(e.Name, filter) },
		Columns: []kit.Column[source.Entry]{
			{Title: "Name", Draw: func(c kit.Canvas, e source.Entry) { c.PrintText(0, 0, entryLabel(e, verb)) }},
			{Title: "Size", Width: 9, Draw: func(c kit.Canvas, e source.Entry) {
				if !e.Folder {
					c.PrintRight(0, kit.Muted, humanize.Bytes(uint64(max(0, e.Size))))
				}
			}},
			{Title: "Changed", Width: 11, From: 70, Draw: func(c kit.Canvas, e source.Entry) {
				if !e.Modified.IsZero() {
					c.PrintRight(0, kit.Muted, e.Modified.Format("2006-01-02"))
				}
			}},
		},
	}
}

func entryLabel(e source.Entry, verb string) kit.Text {
	switch {
	case e.Name == wholeFolder:
		return kit.Styled(kit.Bold, verb+" this whole folder")
	case e.Name == parentFolder:
		return kit.Styled(kit.Accent, "../").Add(kit.Muted, "  the folder above")
	case e.Folder:
		return kit.Styled(kit.Accent, e.Name+"/")
	case workspace.IsProject(e.Name):
		return kit.Styled(kit.Plain, e.Name).Add(kit.Good, "  project")
	case e.Unreadable != nil:
		return kit.Styled(kit.Muted, e.Name)
	}
	return kit.Styled(kit.Plain, e.Name)
}

// visit goes to a folder, with the cursor on the entry at a path if there is one, or to a file.
func (b *browser) visit(path, cursor string) {
	b.visits++
	visit := b.visits
	kit.Run(b.host, func(context.Context) (folderListing, error) {
		place, err := browse(path)
		top := []source.Entry{{Name: wholeFolder, Path: place.Path, Folder: true}}
		if above := filepath.Dir(place.Path); above != place.Path {
			top = append(top, source.Entry{Name: parentFolder, Path: above, Folder: true})
		}
		place.Entries = append(top, place.Entries...)
		return place, err
	}, func(place folderListing, err error) {
		b.host.Fail(err)
		if err != nil || visit != b.visits {
			return
		}
		b.folder, b.rows, b.table = place.Path, place.Entries, b.newTable()
		if place.Named != "" {
			cursor = place.Named
		}
		// Enter should not take in all of a folder that the expert has not chosen.
		if first := slices.IndexFunc(b.rows, isText); cursor == "" && visit == 1 && b.startOnFile && first >= 0 {
			cursor = b.rows[first].Path
		}
		b.table.Select(cursor)
	})
}

func isText(e source.Entry) bool {
	return !e.Folder && e.Unreadable == nil && !workspace.IsProject(e.Name)
}

func (b *browser) up() { b.visit(filepath.Dir(b.folder), b.folder) }

func (b *browser) enter() {
	switch entry, _ := b.table.Selected(); {
	case entry.Name == parentFolder:
		b.up()
	case entry.Folder && entry.Name != wholeFolder:
		b.visit(entry.Path, "")
	default:
		b.take()
	}
}

// take chooses the marked rows, or else the one under the cursor.
func (b *browser) take() {
	var paths []string
	for _, entry := range b.table.Chosen() {
		if entry.Unreadable != nil {
			b.host.Fail(fmt.Errorf("%s: %w", entry.Name, entry.Unreadable))
			return
		}
		paths = append(paths, entry.Path)
	}
	b.choose(paths)
}

func (b *browser) actions() []kit.Action {
	verb := strings.ToLower(b.verb)
	inFolder := func() bool {
		entry, ok := b.table.Selected()
		return ok && entry.Folder && entry.Name != wholeFolder
	}
	return slices.Concat([]kit.Action{
		{
			Key: keys.Open, Hint: "look inside", Help: "Look inside the folder", Do: b.enter,
			Unavailable: kit.Unless(inFolder, "this is not a folder"),
		},
		{
			Key: keys.Right, Help: "Look inside the folder", Do: b.enter,
			Unavailable: kit.Unless(inFolder, "this is not a folder"),
		},
		{
			Key: keys.Open, Hint: verb, Help: b.verb + " the file, or the marked ones", Do: b.enter,
			Unavailable: kit.Unless(func() bool { return b.table.NeedsRow() == "" && !inFolder() },
				"there is no file here"),
		},
		{
			Key: keys.Yes, Hint: verb + " whole",
			Help: b.verb + " the whole folder under the cursor, or the marked rows",
			Do:   b.take, Unavailable: kit.Unless(inFolder, "this is not a folder"),
		},
		{Key: keys.Left, Hint: "up", Help: "Go to the folder above", Do: b.up},
		{Key: keys.GoTo, Hint: "type a path", Help: "Type or paste a path to go to", Do: func() {
			b.host.Ask(&kit.Prompt{Title: "Go to a folder or a file", Submit: func(path string) error {
				if !filepath.IsAbs(strings.TrimLeft(path, ` "'`)) && !strings.HasPrefix(path, "~") {
					path = filepath.Join(b.folder, path)
				}
				b.visit(path, "")
				return nil
			}})
		}},
		{Help: "Go to your home folder", Do: func() { b.visit("~", "") }},
	}, b.table.MarkActions(), b.table.FilterActions())
}

func (b *browser) sync() {
	if b.visits == 0 {
		b.visit(".", "")
	}
	b.table.Sync(b.host, b.rows)
	if entry, ok := b.table.Selected(); ok {
		b.opening.Need(b.host, peek, entry)
	}
}

// title is the folder's path, cut from the left to fit a pane.
func (b *browser) title(width int) string {
	if end := kit.FitEnd(b.folder, width-8); end != b.folder {
		return "…" + end
	}
	return b.folder
}

// drawPreview shows how the file under the cursor starts.
func (b *browser) drawPreview(c kit.Canvas) {
	entry, ok := b.table.Selected()
	if !ok {
		c.Pane("", "", false)
		return
	}
	c = c.Pane(filepath.Base(entry.Path), "", false).Inset(1, 0)
	switch {
	case entry.Folder:
		c.Notice("A folder", "Every file in it is read, and those in the folders within it: text, Word, PDF, web "+
			"pages, books, tables, transcripts, mail and archives.")
	case entry.Unreadable != nil:
		c.Notice("Not read", entry.Name+": "+entry.Unreadable.Error())
	case workspace.IsProject(entry.Path):
		c.Notice("A project", "It holds its text, its concepts and every decision.")
	case !b.opening.Has || b.opening.Arg.Path != entry.Path:
	case len(b.opening.Value.Paragraphs) == 0:
		c.Notice(humanize.Bytes(uint64(max(0, entry.Size))), "Press enter to "+strings.ToLower(b.verb)+" it.")
	default:
		var blocks []kit.Text
		for _, paragraph := range b.opening.Value.Paragraphs[:min(c.H, len(b.opening.Value.Paragraphs))] {
			blocks = append(blocks, kit.Styled(kit.Plain, paragraph.Text), nil)
		}
		quote.Draw(c, blocks...)
	}
}

// split leaves room for a preview, if the window is wide enough for one.
func split(c kit.Canvas) (list, preview kit.Canvas, roomy bool) {
	if c.W < 100 {
		return c, preview, false
	}
	list, preview = c.SplitX(c.W / 2)
	return list, preview, true
}

// FilePicker is a browser that opens over a view.
type FilePicker struct{ *browser }

// PickFiles lets the expert choose files or a folder, for what a verb such as "Add" says.
func PickFiles(h *kit.Host, verb string, then func(paths []string)) {
	p := NewFilePicker(h, verb, then)
	p.startOnFile = true
	h.Push(p)
}

// NewFilePicker makes that screen with its cursor on the whole folder.
func NewFilePicker(h *kit.Host, verb string, then func(paths []string)) *FilePicker {
	p := &FilePicker{}
	p.browser = newBrowser(h, verb, func(paths []string) {
		if slices.ContainsFunc(paths, workspace.IsProject) {
			h.Say("that is a project, not a text; I imports one")
			return
		}
		h.Close(p)
		then(paths)
	})
	return p
}

// Actions implements kit.Screen.
func (p *FilePicker) Actions() []kit.Action {
	return append(p.actions(), kit.MoveActions(func() kit.Mover { return &p.table })...)
}

// Sync implements kit.Screen.
func (p *FilePicker) Sync() { p.sync() }

// Draw implements kit.Screen.
func (p *FilePicker) Draw(c kit.Canvas) {
	list, preview, roomy := split(c)
	p.table.Draw(list.Pane(p.verb+" · "+p.title(list.W-len(p.verb)-3), p.table.Note(), true), true)
	if roomy {
		p.drawPreview(preview)
	}
}
