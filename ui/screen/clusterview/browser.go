package clusterview

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// browser is a list of entries, with a reader for the one under the cursor.
type browser struct {
	host    *kit.Host
	entries []entry
	table   kit.Table[entry]
	reader  reader
}

func newBrowser(h *kit.Host) *browser {
	return &browser{host: h, table: kit.Table[entry]{Key: entry.key, Headless: true, Columns: []kit.Column[entry]{
		{Title: "Note", Width: 7, Text: func(e entry) string { return e.tag }, Draw: func(c kit.Canvas, e entry) {
			c.Print(0, 0, e.tagStyle, e.tag)
		}},
		{Title: "Text", Text: func(e entry) string { return e.text }, Draw: func(c kit.Canvas, e entry) {
			c.Print(c.Print(0, 0, kit.Plain, e.text)+2, 0, kit.Muted, e.aside)
		}},
		{Title: "Count", Width: 6, Value: func(e entry) float64 { return float64(len(e.paragraphs)) },
			Draw: func(c kit.Canvas, e entry) {
				if n := len(e.paragraphs); n > 1 {
					c.PrintRight(0, kit.Muted, "×"+say.Number(n))
				}
			}},
		{Title: "Document", Width: 30, From: 130, Style: kit.Muted, Text: func(e entry) string {
			return e.corpus.DocumentOf(e.first()).Name
		}},
	}}}
}

// restart readies the browser for another list.
func (b *browser) restart() {
	b.table.Move(-kit.Far)
	b.table.SetFilter("")
	b.table.Unmark()
}

func (b *browser) sync(entries []entry, g grounds) {
	b.entries = entries
	b.table.Sync(b.host, entries)
	b.reader.sync(b.host, b.selected(), g)
}

func (b *browser) selected() entry {
	e, _ := b.table.Selected()
	return e
}

// actions are the keys of the list. Jump goes to a neighbour, given its label.
func (b *browser) actions(jump func(label string)) []kit.Action {
	h := b.host
	open := func() {
		switch e := b.selected(); {
		case e.neighbour:
			jump(e.text)
		case len(e.paragraphs) > 1:
			h.Push(each(h, e, b.reader.grounds))
		default:
			h.Open.Passage(e.first(), corpus.Span{})
		}
	}
	codable := func() string {
		if b.selected().neighbour {
			return "press enter to go to that cluster first"
		}
		return b.table.NeedsRow()
	}
	return slices.Concat(
		[]kit.Action{{Key: keys.Open, Hint: "open", Help: "Open the row: its paragraphs, its passage or its cluster",
			Unavailable: b.table.NeedsRow, Do: open}},
		coding.Actions(h, coding.Subject{Unavailable: codable, Coded: b.table.Unmark, Evidence: b.evidence}),
		quote.Unhinted(slices.Concat(
			[]kit.Action{quote.SimilarAction(h, b.table.NeedsRow, func() int { return b.selected().first() })},
			b.table.MarkActions(), b.table.FilterActions(), b.table.SortActions())...),
	)
}

// evidence confirms all of a wording or value. Of a paragraph it confirms the exact repeats only,
// since a near one may differ in a number that matters.
func (b *browser) evidence() curate.Evidence {
	chosen := b.table.Chosen()
	e := chosen[0]
	evidence := curate.ParagraphEvidence(e.corpus, e.first())
	switch {
	case len(chosen) > 1 && e.noun == "":
		evidence.What = say.Count(len(chosen), e.corpus.Noun())
	case len(chosen) > 1:
		evidence.What = say.Count(len(chosen), e.noun)
	case e.noun != "":
		evidence.What, evidence.Name = "the "+e.noun+" "+say.Excerpt(e.text), e.marked[0]
	}
	evidence.How = concept.Cluster
	for _, e := range chosen {
		if e.noun == "" { // this one was on screen, and its repeats were not
			evidence.Passages = append(evidence.Passages, concept.Passage{Paragraph: e.corpus.Paragraphs[e.first()].ID})
		}
	}
	evidence.Paragraphs = func() (confirmed, suggested []corpus.ID) {
		for _, e := range chosen {
			for _, index := range e.paragraphs {
				if p := e.corpus.Paragraphs[index]; e.noun != "" || p.Text == e.text {
					confirmed = append(confirmed, p.ID)
				}
			}
		}
		return confirmed, nil
	}
	return evidence
}

// Listing implements kit.Lister.
func (b *browser) Listing() func() exchange.Table {
	entries := b.table.Rows()
	if len(entries) == 0 || entries[0].listed == nil {
		return b.table.Listing()
	}
	return func() (all exchange.Table) {
		for _, e := range entries {
			table := e.listed()
			all.Columns, all.Rows = table.Columns, append(all.Rows, table.Rows...)
		}
		return all
	}
}

// Selection implements kit.Copier.
func (b *browser) Selection() string {
	return quote.Joined(b.table.Chosen(), func(e entry) string { return e.text })
}
