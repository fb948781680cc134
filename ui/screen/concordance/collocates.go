package concordance

import (
	"fmt"
	"slices"

	"upwrite/analysis/count"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/workspace"
)

// collocates is the page of the words that stand near the hits.
type collocates struct {
	*search
	ranked kit.QueryFor[ranking, []collocate]
	list   List[collocate]
}

type ranking struct {
	found *found
	count.CollocateOptions
}

type collocate struct {
	count.Collocate
	ranking *ranking
}

var collocateOptions = workspace.Setting[count.CollocateOptions]{
	Name: "collocates", Default: count.CollocateOptions{Window: count.DefaultWindow, Measure: count.LogLikelihood},
}

func newCollocates(s *search) *collocates {
	word := func(c collocate) string { return c.Word }
	p := &collocates{search: s, list: List[collocate]{Name: word, Hits: nearHits}}
	p.list.Table = kit.Table[collocate]{
		Key: word, Fields: listing.Via(listing.Collocates, func(c collocate) count.Collocate { return c.Collocate }),
		Columns: []kit.Column[collocate]{
			{Title: "Word", Field: "word"},
			{Title: "Score", Field: "score", Width: 8},
			{Title: "Near", Field: "count", Width: 7},
			{Title: "Left", Field: "left", Width: 6, From: 60, Style: kit.Muted},
			{Title: "Right", Field: "right", Width: 6, From: 60, Style: kit.Muted},
			{Title: "Expected", Field: "expected", Width: 8, From: 70, Style: kit.Muted},
			{Title: "Documents", Field: "documents", Width: 9, From: 70, Style: kit.Muted},
			{Title: "In all", Field: "frequency", Width: 8, From: 90, Style: kit.Muted},
		},
	}
	return p
}

func nearHits(r *pipeline.Run, c collocate) ([]query.Hit, error) {
	words, err := pipeline.SpeltWords(r)
	if err != nil {
		return nil, err
	}
	return words.Near(r, c.ranking.found.hits, c.ID, c.ranking.Window)
}

func rank(r *pipeline.Run, asked ranking) ([]collocate, error) {
	ranked, err := pipeline.Collocates(r, asked.found.hits, asked.CollocateOptions)
	rows := make([]collocate, len(ranked))
	for i, c := range ranked {
		rows[i] = collocate{c, &asked}
	}
	return rows, err
}

func (p *collocates) Sync() {
	p.sync()
	if p.found.Fresh() {
		p.ranked.Need(p.host, rank, ranking{p.found.Value, collocateOptions.Of(p.host.State)})
	}
	p.list.Sync(p.host, p.ranked.Value)
}

func (p *collocates) Actions() []kit.Action {
	const widest = 50
	h := p.host
	change := func(do func(*count.CollocateOptions)) func() {
		return func() {
			options := collocateOptions.Of(h.State)
			do(&options)
			collocateOptions.Set(h.Workspace, options)
		}
	}
	// A side that is closed stays so.
	widen := func(by int) func() {
		side := func(words int) int { return min(words, 1) * min(max(words+by, 1), widest) }
		return change(func(o *count.CollocateOptions) { o.Left, o.Right = side(o.Left), side(o.Right) })
	}
	sides := func(left, right int) func() {
		return change(func(o *count.CollocateOptions) {
			words := max(o.Left, o.Right)
			o.Left, o.Right = left*words, right*words
		})
	}
	own := []kit.Action{
		{Key: keys.Less, Hint: "window", Help: "Look at fewer words to each side", Do: widen(-1)},
		{Key: keys.More, Hint: "window", Help: "Look at more words to each side", Do: widen(1)},
		{Help: "Look only to the left", Do: sides(1, 0)},
		{Help: "Look only to the right", Do: sides(0, 1)},
		{Help: "Look to both sides", Do: sides(1, 1)},
	}
	for _, measure := range count.Measures() {
		own = append(own, kit.Action{
			Help: "Score collocates by " + measure.Title(),
			Do:   change(func(o *count.CollocateOptions) { o.Measure = measure }),
		})
	}
	return p.list.Actions(h, slices.Concat(own, p.actions(), p.list.RuleActions(h))...)
}

func (p *collocates) Listing() func() exchange.Table { return p.list.Listing() }

func (p *collocates) Selection() string { return p.list.Selection() }

func (p *collocates) Draw(c kit.Canvas) {
	o := collocateOptions.Of(p.host.State)
	title := fmt.Sprintf("Near %s · %d left, %d right · %s", say.Excerpt(p.asked.text), o.Left, o.Right,
		o.Measure.Title())
	switch {
	case p.waiting(c):
	case !p.ranked.Has:
		p.ranked.Waiting(c.Pane(title, "", true), "counting")
	case len(p.ranked.Value) == 0:
		c.Pane(title, "", true).Notice("No word keeps it company", "Press ] to look further to each side.")
	default:
		p.list.Draw(c, title)
	}
}
