package concordance

import (
	"slices"
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// places is the concordance itself.
type places struct {
	*search
	order  query.Order
	sorted kit.QueryFor[sorting, []Line]
	table  kit.Table[Line]
	pager  kit.Pager
}

type sorting struct {
	found *found
	order query.Order
}

// mostLines bounds the memory and sorting time of a search for something as common as a letter.
const mostLines = 3_000_000

func newPlaces(s *search) *places {
	documentName := func(l Line) string { return l.Corpus.DocumentOf(int(l.Paragraph)).Name }
	return &places{search: s, order: query.ByPlace, table: kit.Table[Line]{
		Key: func(l Line) string { return strconv.Itoa(int(l.Paragraph)) + ":" + strconv.Itoa(int(l.Start)) },
		Columns: []kit.Column[Line]{
			{Text: Line.String, Draw: DrawLine},
			{Width: 30, From: 110, Style: kit.Muted, Text: documentName},
		},
		Headless: true,
	}}
}

func (p *places) Sync() {
	p.sync()
	if p.found.Has {
		p.sorted.Need(p.host, sortedLines, sorting{p.found.Value, p.order})
	} else {
		p.sorted.Reset()
	}
	p.table.Sync(p.host, p.sorted.Value)
}

func sortedLines(r *pipeline.Run, asked sorting) ([]Line, error) {
	hits := asked.found.hits
	sorted, err := query.Sorted(r, r.Corpus(), hits[:min(len(hits), mostLines)], asked.order)
	return Lines(r.Corpus(), sorted), err
}

func (p *places) selected() Line {
	line, _ := p.table.Selected()
	return line
}

func (p *places) Actions() []kit.Action {
	h := p.host
	return slices.Concat(
		[]kit.Action{
			{
				Key: keys.Open, Hint: "passage", Help: "Open the passage", Unavailable: p.table.NeedsRow,
				Do: func() { h.Open.Passage(int(p.selected().Paragraph), p.selected().Span) },
			},
			{Key: keys.Sort, Hint: "sort", Help: "Sort by the left, the right, the match, or the place", Do: func() {
				orders := query.Orders()
				p.order = orders[(slices.Index(orders, p.order)+1)%len(orders)]
				p.table.Move(-kit.Far)
			}},
		},
		p.actions(), p.table.FilterActions(),
		coding.Actions(h, coding.Subject{
			Unavailable: p.table.NeedsRow, Coded: p.table.Unmark,
			Evidence: func() curate.Evidence { return curate.ParagraphsEvidence(p.chosen()...) },
		}),
		[]kit.Action{p.ruleAction()},
		p.table.MarkActions(),
		[]kit.Action{quote.SimilarAction(h, p.table.NeedsRow, func() int { return int(p.selected().Paragraph) })},
		p.pager.ScrollActions(), kit.MoveActions(func() kit.Mover { return &p.table }),
	)
}

func (p *places) ruleAction() kit.Action {
	isQuery := func() bool { return p.finder == nil && p.found.Has && !p.found.Value.inside }
	return kit.Action{
		Key: keys.Rule, Help: "Make the query a rule of a concept",
		Unavailable: kit.Unless(isQuery, "that is for a query: press f"),
		Do: func() {
			coding.Add(p.host, curate.RuleEvidence(concept.Rule{With: []string{p.asked.text}}),
				nil)
		},
	}
}

// chosen lists the paragraphs of the chosen lines, each once.
func (p *places) chosen() (paragraphs []corpus.Paragraph) {
	seen := map[int32]bool{}
	for _, line := range p.table.Chosen() {
		if !seen[line.Paragraph] {
			seen[line.Paragraph], paragraphs = true, append(paragraphs, line.Corpus.Paragraphs[line.Paragraph])
		}
	}
	return paragraphs
}

func (p *places) Listing() func() exchange.Table {
	lines, c := p.table.Rows(), p.host.State.Corpus
	return func() exchange.Table {
		hits := make([]query.Hit, len(lines))
		for i, line := range lines {
			hits[i] = line.Hit
		}
		return listing.Concordance(c, hits, lineReach)
	}
}

func (p *places) Selection() string { return p.table.Selection() }

func (p *places) Draw(c kit.Canvas) {
	if p.waiting(c) {
		return
	}
	title := p.title()
	if len(p.found.Value.hits) > mostLines {
		title += " · the first " + say.Number(mostLines)
	}
	if p.order != query.ByPlace {
		title += " · sorted by " + string(p.order)
	}
	list, reading := c.SplitY(c.H - max(6, c.H/4))
	list = list.Pane(title, p.table.Note(), true)
	if !p.sorted.Waiting(list, "searching") {
		p.table.Draw(list, true)
	}
	line, ok := p.table.Selected()
	if !ok {
		reading.Pane("", "", false)
		return
	}
	reading = reading.Pane(quote.Whereabouts(line.Corpus, int(line.Paragraph), reading.W-6), "", false).Inset(1, 0)
	p.pager.Draw(reading, line.passage(reading.W*reading.H/2))
}
