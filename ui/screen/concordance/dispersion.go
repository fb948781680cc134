package concordance

import (
	"fmt"

	"upwrite/analysis/count"
	"upwrite/analysis/group"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/quote"
	"upwrite/ui/part/scoping"
)

// dispersion is the page that shares the hits out among documents, or other groups.
type dispersion struct {
	*search
	by     pipeline.Grouping
	shared kit.QueryFor[sharing, shares]
	list   List[listing.Part]
}

type sharing struct {
	found *found
	by    pipeline.Grouping
}

type shares struct {
	*count.Dispersion
	rows    []listing.Part
	highest float64 // rate
}

func newDispersion(s *search) *dispersion {
	name := func(p listing.Part) string { return scoping.Label(p.Group.Value) }
	p := &dispersion{search: s, by: pipeline.Grouping{Column: group.Doc}}
	p.list.Name = name
	p.list.Hits = func(_ *pipeline.Run, part listing.Part) ([]query.Hit, error) { return part.Hits, nil }
	p.list.Table = kit.Table[listing.Part]{Key: name, Fields: listing.Dispersion, Columns: []kit.Column[listing.Part]{
		{Title: "In", Field: "value", Draw: func(c kit.Canvas, part listing.Part) {
			c.Print(0, 0, kit.Plain, quote.Elided(name(part), c.W))
		}},
		{Title: "Count", Field: "count", Width: 7},
		{Title: "Words", Field: "words", Width: 9, From: 90, Style: kit.Muted},
		{Title: "Per million", Field: "per_million", Width: 11},
		{Width: 8, From: 60, Draw: func(c kit.Canvas, part listing.Part) {
			c.Bar(kit.Accent, part.PerMillion()/p.shared.Value.highest)
		}},
		{Title: "Where it falls", Width: count.PlotCells / 3, From: 70, Draw: func(c kit.Canvas, part listing.Part) {
			if part.Plot != nil {
				DrawPlot(c, part.Plot[:])
			}
		}},
	}}
	return p
}

// share lists only the documents with a hit, since the others may be a great many. Other groups all count.
func share(r *pipeline.Run, asked sharing) (shares, error) {
	d, err := pipeline.Dispersion(r, asked.found.hits, asked.by)
	if err != nil {
		return shares{}, err
	}
	s := shares{Dispersion: d, highest: 1}
	for _, part := range listing.PartsOf(d) {
		if len(part.Hits) > 0 || asked.by.Column != group.Doc {
			s.rows = append(s.rows, part)
			s.highest = max(s.highest, part.PerMillion())
		}
	}
	return s, nil
}

func (p *dispersion) Sync() {
	p.sync()
	if p.found.Fresh() {
		p.shared.Need(p.host, share, sharing{p.found.Value, p.by})
	}
	p.list.Sync(p.host, p.shared.Value.rows)
}

func (p *dispersion) Actions() []kit.Action {
	regroup := kit.Action{
		Key: keys.GoTo, Hint: "group by", Help: "Group by another column, a date or a concept",
		Do: func() {
			scoping.AskGrouping(p.host, "Count by", func(by pipeline.Grouping) { p.by = by })
		},
	}
	return p.list.Actions(p.host, append([]kit.Action{regroup}, p.actions()...)...)
}

func (p *dispersion) Listing() func() exchange.Table { return p.list.Listing() }

func (p *dispersion) Selection() string { return p.list.Selection() }

func (p *dispersion) Draw(c kit.Canvas) {
	title := say.Excerpt(p.asked.text)
	switch d := p.shared.Value; {
	case p.waiting(c):
	case !p.shared.Has:
		p.shared.Waiting(c.Pane(title, "", true), "counting")
	case len(d.Parts) < 2:
		p.list.Draw(c, fmt.Sprintf("%s by %s · only one, so there is no spread to measure", title, d.Label()))
	default:
		p.list.Draw(c, fmt.Sprintf("%s by %s · in %s of %s · DP %.2f (0 is even, 1 clumped)",
			title, d.Label(), say.Number(d.Range), say.Number(len(d.Parts)), d.DP))
	}
}
