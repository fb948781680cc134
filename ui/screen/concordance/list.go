package concordance

import (
	"errors"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// List is a table of things that stand in the text, such as words, over a few lines of the concordance
// of the one under the cursor. Enter opens all of it. Set the exported fields once.
type List[T any] struct {
	kit.Table[T]
	Name func(T) string
	// Hits lists a row's places in scope, in reading order. It runs in the background.
	Hits func(*pipeline.Run, T) ([]query.Hit, error)

	host    *kit.Host
	version int // of the rows, whose places may differ under one key
	first   *T
	sample  kit.QueryFor[sampling, sample]
}

type sampling struct {
	key     string
	version int
}

type sample struct {
	name, summary string
	lines         []Line
}

// Sync gives the list its rows.
func (l *List[T]) Sync(h *kit.Host, rows []T) {
	l.host = h
	if len(rows) > 0 && l.first != &rows[0] {
		l.first = &rows[0]
		l.version++
	}
	l.Table.Sync(h, rows)
	row, ok := l.Selected()
	if !ok {
		l.sample.Reset()
		return
	}
	l.sample.Need(h, func(r *pipeline.Run, _ sampling) (sample, error) {
		const mostLines = 80
		hits, err := l.Hits(r, row)
		return sample{l.Name(row), summary(r.Corpus(), hits), Lines(r.Corpus(), work.Evenly(hits, mostLines))}, err
	}, sampling{l.Key(row), l.version})
}

// summary counts some hits, which are in reading order.
func summary(c *corpus.Corpus, hits []query.Hit) string {
	documents, last := 0, int32(-1)
	for _, hit := range hits {
		if doc := c.Paragraphs[hit.Paragraph].Doc; doc != last {
			documents, last = documents+1, doc
		}
	}
	return say.Count(len(hits), "place") + " in " + say.Count(documents, "document")
}

var errChanged = errors.New("the text has changed since this was opened: press esc, and open it again")

func (l *List[T]) open() {
	row, _ := l.Selected()
	h, c := l.host, l.host.State.Corpus
	if s := l.sample.Value; l.sample.Fresh() && len(s.lines) == 1 {
		h.Open.Passage(int(s.lines[0].Paragraph), s.lines[0].Span)
		return
	}
	h.Push(Of(h, l.Name(row), func(r *pipeline.Run) ([]query.Hit, error) {
		if r.Corpus() != c {
			return nil, errChanged
		}
		scope := r.Scope()
		hits, err := l.Hits(r, row)
		return slices.DeleteFunc(slices.Clone(hits), func(hit query.Hit) bool {
			return !scope.Has(int(hit.Paragraph))
		}), err
	}))
}

// Actions are the keys of the list, with a screen's own among them, which replace those of the same key.
func (l *List[T]) Actions(h *kit.Host, own ...kit.Action) []kit.Action {
	open := kit.Action{
		Key: keys.Open, Hint: "places", Help: "Show every place where it stands", Unavailable: l.NeedsRow, Do: l.open,
	}
	unlessOwn := func(action kit.Action) []kit.Action {
		if slices.ContainsFunc(own, func(other kit.Action) bool { return other.Key == action.Key }) {
			return nil
		}
		return []kit.Action{action}
	}
	return slices.Concat(
		unlessOwn(open), own, l.FilterActions(), l.SortActions(), unlessOwn(FindAction(h, func() string { return "" })),
		kit.MoveActions(func() kit.Mover { return &l.Table }),
	)
}

// RuleActions make the names of the chosen rows rules of a concept.
func (l *List[T]) RuleActions(h *kit.Host) []kit.Action {
	subject := coding.Subject{Unavailable: l.NeedsRow, Coded: l.Unmark, Evidence: func() curate.Evidence {
		var phrases []string
		for _, row := range l.Chosen() {
			phrases = append(phrases, l.Name(row))
		}
		return RulesFor(phrases)
	}}
	return slices.Concat(coding.Actions(h, subject), quote.Unhinted(l.MarkActions()...))
}

// RulesFor is a rule for each of some phrases, as they stand.
func RulesFor(phrases []string) curate.Evidence {
	rule := func(phrase string) concept.Rule { return concept.Rule{With: []string{query.Escape(phrase)}} }
	evidence := curate.RuleEvidence(rule(phrases[0]))
	for _, phrase := range phrases[1:] {
		evidence.Rules = append(evidence.Rules, rule(phrase))
		evidence.What = say.Count(len(evidence.Rules), "phrase rule")
	}
	return evidence
}

// Listing implements kit.Lister.
func (l *List[T]) Listing() func() exchange.Table { return l.Table.Listing() }

// Draw draws the table under a title, and the sample beside or below it.
func (l *List[T]) Draw(c kit.Canvas, title string) {
	const wide = 160
	list, detail := c.SplitY(c.H - max(6, c.H/3))
	if c.W >= wide {
		list, detail = c.SplitX(c.W * 11 / 20)
	}
	l.Table.Draw(list.Pane(title, l.Note(), true), true)
	s := l.sample.Value
	if len(s.lines) == 1 {
		line := s.lines[0]
		detail = detail.Pane(quote.Whereabouts(line.Corpus, int(line.Paragraph), detail.W-6), "", false).Inset(1, 0)
		quote.Draw(detail, line.passage(detail.W*detail.H/4))
		return
	}
	detail = detail.Pane(quote.Shortened(s.name, detail.W-6), s.summary, false).Inset(1, 0)
	for y, line := range work.Evenly(s.lines, max(detail.H, 1)) {
		DrawLine(detail.Row(y), line)
	}
}

// DrawPlot draws counts from the start of a text to its end, as bars as tall as the canvas, with a dot for none.
func DrawPlot(c kit.Canvas, counts []int32) {
	cells := make([]int32, c.W)
	for x := range cells {
		from := x * len(counts) / c.W
		for _, count := range counts[from:max(from+1, (x+1)*len(counts)/c.W)] {
			cells[x] += count
		}
	}
	if len(cells) == 0 {
		return
	}
	most := float64(slices.Max(cells))
	for x, count := range cells {
		if count == 0 {
			c.Put(x, c.H-1, kit.Faint, '·')
			continue
		}
		// The top of the line stays clear, so that rows do not run together.
		height := float64(count) / most * (float64(c.H) - 0.25)
		for y := 0; float64(y) < height; y++ {
			c.Put(x, c.H-1-y, kit.Accent, kit.Spark(min(1, height-float64(y))))
		}
	}
}
