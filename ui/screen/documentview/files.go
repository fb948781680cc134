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

// files is the page that lists what became of each file, and what was left out of it.
type files struct {
	host   *kit.Host
	table  kit.Table[store.File]
	listed kit.QueryFor[*store.Text, fileList]
}

type fileList struct {
	files  []store.File
	counts [store.FileStatuses]int
}

var statusStyles = [...]kit.Style{
	store.FileSkipped: kit.Bad, store.FileInPart: kit.Warn, store.FileRemoved: kit.Muted,
	store.FileDuplicate: kit.Warn, store.FileRead: kit.Good,
}

func newFiles(h *kit.Host) *files {
	type file = store.File
	return &files{host: h, table: kit.Table[file]{
		Key:    func(f file) string { return f.Path },
		Fields: listing.Files,
		Columns: []kit.Column[file]{
			{Title: "Status", Width: 9, Field: "status", Draw: func(c kit.Canvas, f file) {
				c.Print(0, 0, statusStyles[f.Status], f.Status.String())
			}},
			{Title: "File", Field: "file", Draw: func(c kit.Canvas, f file) {
				c.Print(0, 0, kit.Plain, quote.Elided(f.Name, c.W))
			}},
			{Title: "Size", Width: 8, From: 100, Style: kit.Muted,
				Value: func(f file) float64 { return float64(f.Size) },
				Text:  func(f file) string { return humanize.Bytes(uint64(max(0, f.Size))) }},
			{Title: "Documents", Width: 9, From: 100, Field: "documents"},
			{Title: "Paragraphs", Width: 10, Field: "paragraphs"},
			{Title: "Notes", Style: kit.Muted, Text: notesOn},
		},
	}}
}

// notesOn puts in a line what the foot of the page says of a file in full.
func notesOn(f store.File) string {
	if len(f.LeftOut) == 0 {
		return f.Reason
	}
	return strings.TrimSuffix("left out "+f.LeftOut.Ranked().Counts()+"; "+f.Reason, "; ")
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
	if n := p.listed.Value.counts[store.FileInPart]; n > 0 {
		text = text.Add(kit.Warn, say.Number(n)+" read in part ")
	}
	if n := p.listed.Value.counts[store.FileDuplicate]; n > 0 {
		text = text.Add(kit.Warn, say.Count(n, "duplicate"))
	}
	return text
}

func (p *files) Actions() []kit.Action {
	hasText := func() bool { file, _ := p.table.Selected(); return file.Paragraphs > 0 }
	return slices.Concat([]kit.Action{{
		Key: keys.Open, Hint: "read", Help: "Read the file",
		Unavailable: kit.Unless(hasText, "no text came from this file"),
		Do: func() {
			file, _ := p.table.Selected()
			p.host.Open.Passage(p.host.State.Corpus.Documents[file.Start].Start, corpus.Span{})
		},
	}}, p.removalActions(), p.table.FilterActions(), p.table.SortActions(),
		kit.MoveActions(func() kit.Mover { return &p.table }))
}

func (p *files) Listing() func() exchange.Table { return p.table.Listing() }

func (p *files) Selection() string { return p.table.Selection() }

func (p *files) Draw(c kit.Canvas) {
	if !p.listed.Has {
		p.listed.Waiting(c.Pane("Files", "", true), "comparing the files")
		return
	}
	const leastFoot, frame, margins = 6, 3, 5 // the frame is the borders and the path
	file, ok := p.table.Selected()
	outcome, height := outcomeOf(file), frame
	for _, block := range outcome {
		height += len(block.Wrap(c.W-margins, c.H))
	}
	list, foot := c.SplitY(c.H - max(leastFoot, min(height, c.H*2/3)))
	p.table.Draw(list.Pane(p.listed.Value.summary(), p.table.Note(), true), true)
	foot = foot.Pane("", "", false).Inset(1, 0)
	if ok {
		quote.Draw(foot, append([]kit.Text{kit.Styled(kit.Muted, quote.Elided(file.Path, foot.W-1))}, outcome...)...)
	}
}

func (l fileList) summary() string {
	parts := []string{say.Number(l.counts[store.FileRead]+l.counts[store.FileInPart]) + " read"}
	if n := l.counts[store.FileInPart]; n > 0 {
		parts[0] += ", " + say.Number(n) + " of them in part"
	}
	parts = append(parts, say.Number(l.counts[store.FileSkipped])+" skipped")
	parts = append(parts, say.Count(l.counts[store.FileDuplicate], "duplicate"))
	if n := l.counts[store.FileRemoved]; n > 0 {
		parts = append(parts, say.Number(n)+" removed")
	}
	return strings.Join(parts, " · ")
}

// outcomeOf says what became of a file, and then what was left out of it, a kind to a line.
func outcomeOf(file store.File) []kit.Text {
	status := file.Status.String()
	if file.Status == store.FileInPart {
		status = "read " + status
	}
	outcome := kit.Styled(statusStyles[file.Status], say.Sentence(status))
	if file.Reason != "" {
		outcome = outcome.Add(kit.Plain, ": "+file.Reason)
	}
	if file.Status == store.FileDuplicate {
		outcome = outcome.Add(kit.Muted, ". It stays a document of its own; repeats are analysed once")
	}
	if len(file.LeftOut) > 0 {
		outcome = outcome.Add(kit.Plain, ". Left out:")
	}
	lines := []kit.Text{outcome}
	for _, part := range file.LeftOut.Ranked() {
		style := kit.Warn
		if part.Routine() {
			style = kit.Plain
		}
		names := strings.TrimPrefix(part.String(), part.Counted())
		lines = append(lines, kit.Styled(style, part.Counted()).Add(kit.Muted, names))
	}
	return lines
}
