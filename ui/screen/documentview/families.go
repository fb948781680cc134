package documentview

import (
	"slices"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/quote"
	"upwrite/ui/screen/matchview"
)

// families is the page that groups the documents that are versions of one another.
type families struct {
	host  *kit.Host
	found kit.Query[[]pipeline.Kin]
	table kit.Table[pipeline.Kin]
}

func newFamilies(h *kit.Host) *families {
	type kin = pipeline.Kin
	return &families{host: h, table: kit.Table[kin]{
		Key: func(k kin) string { return strconv.Itoa(k.Doc) }, Fields: listing.Families,
		Columns: []kit.Column[kin]{
			{Title: "Family", Width: 6, Field: "family", Draw: func(c kit.Canvas, k kin) {
				c.PrintRight(0, kit.Hue(k.Family), say.Number(k.Family)+" ▌")
			}},
			{Title: "Document", Field: "doc", Draw: func(c kit.Canvas, k kin) {
				c.Print(0, 0, kit.Plain, quote.Elided(k.Name, c.W))
			}},
			{Title: "Paragraphs", Width: 10, From: 90, Field: "paragraphs"},
			{Title: "Shares", Width: 6, Field: "resemblance"},
			{Title: "With", From: 120, Field: "closest", Draw: func(c kit.Canvas, k kin) {
				c.Print(0, 0, kit.Muted, quote.Elided(k.ClosestName, c.W))
			}},
		},
	}}
}

func (p *families) title() string { return "Versions" }

func (p *families) Sync() {
	p.found.Need(p.host, pipeline.Families)
	p.table.Sync(p.host, p.found.Value)
}

func (p *families) Actions() []kit.Action {
	// With nothing marked, a document is compared with its closest relative.
	pair := func() []string {
		chosen := p.table.Chosen()
		if len(chosen) == 1 && chosen[0].Closest < chosen[0].Doc {
			return []string{chosen[0].ClosestName, chosen[0].Name}
		} else if len(chosen) == 1 {
			return []string{chosen[0].Name, chosen[0].ClosestName}
		}
		var names []string
		for _, k := range chosen {
			names = append(names, k.Name)
		}
		return names
	}
	return slices.Concat([]kit.Action{
		compareAction(p.host, "Compare the two marked documents, or this one with its closest", pair),
		{Key: keys.Open, Hint: "read", Help: "Read the document", Unavailable: p.table.NeedsRow, Do: func() {
			k, _ := p.table.Selected()
			p.host.Open.Passage(p.host.State.Corpus.Documents[k.Doc].Start, corpus.Span{})
		}},
	}, p.table.MarkActions(), p.table.FilterActions(), p.table.SortActions(),
		kit.MoveActions(func() kit.Mover { return &p.table }))
}

// compareAction shows how two documents differ, taking the first for the older.
func compareAction(h *kit.Host, help string, names func() []string) kit.Action {
	return kit.Action{
		Key: keys.Compare, Hint: "compare", Help: help,
		Unavailable: kit.Unless(func() bool { return len(names()) == 2 }, "mark two documents with space"),
		Do:          func() { h.Push(matchview.NewComparison(h, names()[0], names()[1])) },
	}
}

// compareActions mark rows of the table of documents, and compare two.
func (p *documents) compareActions() []kit.Action {
	marked := func() (names []string) {
		for _, d := range p.grid.Chosen() {
			names = append(names, d.Name)
		}
		return names
	}
	return append(
		quote.Unhinted(p.grid.MarkActions()...),
		compareAction(p.host, "Compare the two marked documents", marked),
	)
}

func (p *families) Listing() func() exchange.Table { return p.table.Listing() }

func (p *families) Selection() string { return p.table.Selection() }

func (p *families) Draw(c kit.Canvas) {
	kin := p.found.Value
	if len(kin) == 0 {
		inside := c.Pane("Versions", "", true)
		if !p.found.Waiting(inside, "finding versions") {
			inside.Notice(
				"No document is a version of another",
				"Documents that share most of their text are grouped here. To compare any two, mark them in the table and press =.",
			)
		}
		return
	}
	title := say.Count(len(kin), "document") + " in 1 family"
	if count := kin[len(kin)-1].Family; count > 1 {
		title = say.Count(len(kin), "document") + " in " + say.Number(count) + " families"
	}
	p.table.Draw(c.Pane(title+" that share most of their text", p.table.Note(), true), true)
}
