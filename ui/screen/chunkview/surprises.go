package chunkview

import (
	"fmt"
	"sort"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/surprise"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/screen/textview"
)

// surprises is a page that lists what the rest of the corpus makes unlikely, or likely.
type surprises[T any] struct {
	concordance.List[T]
	host    *kit.Host
	node    func(*pipeline.Run) ([]T, error)
	title   func(rows []T) string
	nothing string
	own     func() []kit.Action
	listed  kit.Query[[]T]
}

func (p *surprises[T]) Sync() {
	if !p.host.State.Loading {
		p.listed.Need(p.host, p.node)
	}
	p.List.Sync(p.host, p.listed.Value)
}

func (p *surprises[T]) Actions() []kit.Action { return p.List.Actions(p.host, p.own()...) }

func (p *surprises[T]) Draw(c kit.Canvas) {
	switch {
	case !p.listed.Has:
		p.listed.Waiting(c.Pane("", "", true), "judging each part by the rest")
	case len(p.listed.Value) == 0:
		c.Pane("", "", true).Notice(p.nothing, "The more text there is, the more it can show. Press A to add files.")
	default:
		p.List.Draw(c, p.title(p.listed.Value))
	}
}

func newSurprisingWords(h *kit.Host) *surprises[listing.SurprisingWord] {
	type row = listing.SurprisingWord
	p := &surprises[row]{host: h, nothing: "No word looks like an error"}
	p.title = func(rows []row) string {
		likely := sort.Search(len(rows), func(i int) bool { return rows[i].Odds < 0 })
		title := say.Count(likely, "word") + " that may be errors"
		if likely < len(rows) {
			title += ", then " + say.Number(len(rows)-likely) + " likelier right (score under 0)"
		}
		return title
	}
	p.node = func(r *pipeline.Run) ([]row, error) {
		words, err := pipeline.SurprisingWords(r)
		return listing.SurprisingWordsOf(r.Corpus(), words), err
	}
	p.own = func() []kit.Action {
		selected := func() row { w, _ := p.Selected(); return w }
		return []kit.Action{concordance.FindAction(h, func() string { return query.Escape(selected().Correction) })}
	}
	p.Name = func(w row) string { return w.Text }
	p.Hits = func(_ *pipeline.Run, w row) ([]query.Hit, error) { return w.Places, nil }
	p.Table = kit.Table[row]{Key: p.Name, Fields: listing.SurprisingWords, Columns: []kit.Column[row]{
		{Title: "Word", Field: "word", Draw: func(c kit.Canvas, w row) {
			style := kit.Plain
			if w.Odds < 0 {
				style = kit.Muted // likelier right than wrong
			}
			c.Print(0, 0, style, w.Text)
		}},
		{Title: "Perhaps meant", Field: "correction", Style: kit.Accent},
		{Title: "Possible cause", Field: "cause", Width: 16, From: 60, Style: kit.Muted},
		{Title: "Count", Field: "count", Width: 5},
		{Title: "Score", Field: "score", Width: 5, Style: kit.Muted},
		{Title: "Document", Field: "doc", From: 100, Style: kit.Muted},
	}}
	return p
}

// mostPassages is far more than anyone reads, and keeps the list quick to make.
const mostPassages = 5000

type passageLister func(*surprise.Passages, *corpus.Scope, int) []surprise.Passage

func newPassages(h *kit.Host, title string, list passageLister) *surprises[listing.Passage] {
	type row = listing.Passage
	p := &surprises[row]{host: h, nothing: "There is no passage to judge"}
	p.title = func(rows []row) string { return fmt.Sprintf(title, say.Count(len(rows), "passage")) }
	p.node = func(r *pipeline.Run) ([]row, error) {
		passages, err := pipeline.Passages(r)
		if err != nil {
			return nil, err
		}
		return listing.PassagesOf(r.Corpus(), list(passages, r.Scope(), mostPassages)), nil
	}
	p.own = func() []kit.Action {
		return quote.Unhinted(coding.Actions(h,
			coding.Subject{Unavailable: p.NeedsRow, Evidence: func() curate.Evidence {
				passage, _ := p.Selected()
				return curate.PassageEvidence(passage.Corpus.Paragraphs[passage.Paragraph], passage.Span)
			}})...)
	}
	p.Name = listing.Passages.Named("text").Text
	p.Hits = func(r *pipeline.Run, passage row) ([]query.Hit, error) { return passage.Places(r.Scope()), nil }
	p.Table = kit.Table[row]{
		Key:    func(p row) string { return strconv.Itoa(int(p.Paragraph)) + ":" + strconv.Itoa(int(p.Start)) },
		Fields: listing.Passages,
		Columns: []kit.Column[row]{
			{Title: "Passage", Field: "text"},
			{Title: "Bits", Field: "bits", Width: 5},
			{Title: "Copies", Field: "copies", Width: 6, Style: kit.Muted},
			{Title: "Documents", Field: "documents", Width: 9, From: 100, Style: kit.Muted},
		},
	}
	return p
}

func newStrips(h *kit.Host) *surprises[listing.Strip] {
	type row = listing.Strip
	p := &surprises[row]{host: h, nothing: "There is no passage to judge"}
	p.title = func(rows []row) string { return say.Count(len(rows), "document") + ", least predictable first" }
	p.node = func(r *pipeline.Run) ([]row, error) {
		passages, err := pipeline.Passages(r)
		if err != nil {
			return nil, err
		}
		return listing.StripsOf(passages, r.Scope()), nil
	}
	oddest := func(s row) []query.Hit { return s.Of.Locate([]surprise.Cell{s.Oddest}) }
	p.own = func() []kit.Action {
		return []kit.Action{{
			Key: keys.Open, Hint: "read", Help: "Read the document from its oddest passage", Unavailable: p.NeedsRow,
			Do: func() {
				s, _ := p.Selected()
				hit := oddest(s)[0]
				textview.ShowsStrip.Set(h.Workspace, true)
				h.Open.Passage(int(hit.Paragraph), hit.Span)
			},
		}}
	}
	p.Name = listing.Strips.Named("doc").Text
	p.Hits = func(_ *pipeline.Run, s row) ([]query.Hit, error) { return oddest(s), nil }
	p.Table = kit.Table[row]{
		Key: func(s row) string { return strconv.Itoa(s.Document) }, Fields: listing.Strips,
		Columns: []kit.Column[row]{
			{Title: "Document", Field: "doc", Draw: func(c kit.Canvas, s row) {
				c.Print(0, 0, kit.Plain, quote.Elided(p.Name(s), c.W))
			}},
			{Title: "Bits", Field: "bits", Width: 5},
			{Title: "Odd", Field: "odd", Width: 4},
			{Title: " Where it departs", Width: 1 + surprise.SummaryCells, From: 64, Draw: drawLevels},
		},
	}
	return p
}

func drawLevels(c kit.Canvas, s listing.Strip) {
	const headroom = 0.8 // so that rows do not run together
	for x, level := range s.Levels {
		style := kit.Faint
		if level.Odd() {
			style = kit.Warn
		}
		c.Put(1+x, 0, style, kit.Spark(headroom*level.Share()))
	}
}
