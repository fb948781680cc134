package documentview

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/quote"
)

// files is the page that lists what was read, skipped and duplicated.
type files struct {
	host   *kit.Host
	table  kit.Table[store.File]
	listed kit.QueryFor[*store.Text, fileList]
}

type fileList struct {
	files  []store.File
	counts [store.FileStatuses]int
}

var statusStyles = [...]kit.Style{store.FileSkipped: kit.Bad, store.FileDuplicate: kit.Warn, store.FileRemoved: kit.Muted, store.FileRead: kit.Good}

func newFiles(h *kit.Host) *files {
	type file = store.File
	return &files{host: h, table: kit.Table[file]{
		Key:    func(f file) string { return f.Path },
		Fields: listing.Files,
		Columns: []kit.Column[file]{
			{Title: "Status", Width: 9, Field: "status", Draw: func(c kit.Canvas, f file) {
				c.Print(0, 0, statusStyles[f.Status], f.Status.String())
			}},
			{Title: "File", Field: "file", Draw: func(c kit.Canvas, f file) { c.Print(0, 0, kit.Plain, quote.Elided(f.Name, c.W)) }},
			{Title: "Size", Width: 8, From: 100, Style: kit.Muted, Value: func(f file) float64 { return float64(f.Size) }, Text: func(f file) string {
				return humanize.Bytes(uint64(max(0, f.Size)))
			}},
			{Title: "Documents", Width: 9, From: 100, Field: "documents"},
			{Title: "Paragraphs", Width: 10, Field: "paragraphs"},
			{Title: "Reason", Style: kit.Muted, Field: "reason"},
		},
	}}
}

func (p *files) title() string { return "Files" }

func (p *files) need() { p.listed.Need(p.host, listFiles, p.host.State.Text) }

func listFiles(_ *pipeline.Run, text *store.Text) (fileList, error) {
	list := fileList{files: text.Files()}
	for _, file := range list.files {
		list.counts[file.Status]++
	}
	return list, nil
}

func (p *files) Sync() { p.table.Sync(p.host, p.listed.Value.files) }

// alert counts the files that were not simply read.
func (p *files) alert() kit.Text {
	var text kit.Text
	if n := p.listed.Value.counts[store.FileSkipped]; n > 0 {
		text = text.Add(kit.Bad, say.Number(n)+" skipped ")
	}
	if n := p.listed.Value.counts[store.FileDuplicate]; n > 0 {
		text = text.Add(kit.Warn, say.Count(n, "duplicate"))
	}
	return text
}

func (p *files) Actions() []kit.Action {
	hasText := func() bool { file, _ := p.table.Selected(); return file.Paragraphs > 0 }
	return slices.Concat([]kit.Action{{
		Key: keys.Open, Hint: "read", Help: "Read the file", Unavailable: kit.Unless(hasText, "no text came from this file"),
		Do: func() {
			file, _ := p.table.Selected()
			p.host.Open.Passage(p.host.State.Corpus.Documents[file.Start].Start, corpus.Span{})
		},
	}}, p.removalActions(), p.table.FilterActions(), p.table.SortActions(), kit.MoveActions(func() kit.Mover { return &p.table }))
}

func (p *files) Listing() func() exchange.Table { return p.table.Listing() }

func (p *files) Selection() string { return p.table.Selection() }

func (p *files) Draw(c kit.Canvas) {
	if !p.listed.Has {
		p.listed.Waiting(c.Pane("Files", "", true), "comparing the files")
		return
	}
	counts := p.listed.Value.counts
	title := strings.Join([]string{
		say.Number(counts[store.FileRead]) + " read", say.Number(counts[store.FileSkipped]) + " skipped", say.Count(counts[store.FileDuplicate], "duplicate"),
	}, " · ")
	list, foot := c.SplitY(c.H - 6)
	p.table.Draw(list.Pane(title, p.table.Note(), true), true)
	foot = foot.Pane("", "", false).Inset(1, 0)
	file, ok := p.table.Selected()
	if !ok {
		return
	}
	outcome := kit.Styled(statusStyles[file.Status], say.Sentence(file.Status.String()))
	if file.Reason != "" {
		outcome = outcome.Add(kit.Plain, ": "+file.Reason)
	}
	if file.Status == store.FileDuplicate {
		outcome = outcome.Add(kit.Muted, ". It stays a document of its own; repeats are analysed once.")
	}
	quote.Draw(foot, kit.Styled(kit.Muted, quote.Elided(file.Path, foot.W-1)), outcome)
}
