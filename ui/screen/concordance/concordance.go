// Package concordance is the screen that lines up every place where something stands, with its context.
package concordance

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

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

// Finder lists hits in the whole corpus, within the scope. It runs in the background.
type Finder func(*pipeline.Run) ([]query.Hit, error)

// Screen is a concordance.
type Screen struct {
	host   *kit.Host
	text   string
	finder Finder // nil to search for text
	whole  bool
	order  query.Order

	found  kit.QueryFor[search, *found]
	sorted kit.QueryFor[sorting, []Line]
	table  kit.Table[Line]
	pager  kit.Pager
}

type search struct {
	text  string
	whole bool
}

type found struct {
	hits             []query.Hit // at most mostLines
	total, documents int
}

type sorting struct {
	found *found
	order query.Order
}

// mostLines bounds the memory and sorting time of a search for something as common as a letter.
const mostLines = 500_000

// New makes the concordance of a string.
func New(h *kit.Host, text string) *Screen { return Of(h, text, nil) }

// Of makes the concordance of something that is not simply a string, such as a phrase or a chunk.
func Of(h *kit.Host, title string, finder Finder) *Screen {
	return &Screen{host: h, text: title, finder: finder, order: query.ByPlace, table: kit.Table[Line]{
		Key: func(l Line) string { return strconv.Itoa(int(l.Paragraph)) + ":" + strconv.Itoa(int(l.Start)) },
		Columns: []kit.Column[Line]{
			{Text: Line.String, Draw: DrawLine},
			{Width: 30, From: 110, Style: kit.Muted, Text: func(l Line) string { return l.Corpus.DocumentOf(int(l.Paragraph)).Name }},
		},
		Headless: true,
	}}
}

// FindAction asks for a string, offering one, and opens its concordance.
func FindAction(h *kit.Host, offer func() string) kit.Action {
	return kit.Action{Key: keys.Search, Hint: "find", Help: "Show the concordance of any string", Do: func() {
		h.Ask(&kit.Prompt{Title: "Concordance of", Text: offer(), Submit: func(text string) error {
			if corpus.Clean(text) == "" {
				return errors.New("type a word, a phrase or part of one")
			}
			h.Open.Concordance(text)
			return nil
		}})
	}}
}

// Sync implements kit.Screen.
func (s *Screen) Sync() {
	s.found.Need(s.host, s.find, search{s.text, s.whole})
	if s.found.Has {
		s.sorted.Need(s.host, sortedLines, sorting{s.found.Value, s.order})
	} else {
		s.sorted.Reset()
	}
	s.table.Sync(s.host, s.sorted.Value)
}

func (s *Screen) find(r *pipeline.Run, asked search) (*found, error) {
	finder := s.finder
	if finder == nil {
		finder = func(r *pipeline.Run) ([]query.Hit, error) {
			return pipeline.Find(r, pipeline.Search{Text: asked.text, Literal: true, Whole: asked.whole})
		}
	}
	hits, err := finder(r)
	f := &found{hits: slices.Clone(hits[:min(len(hits), mostLines)]), total: len(hits)}
	paragraphs, last := r.Corpus().Paragraphs, int32(-1)
	for _, hit := range hits {
		doc := paragraphs[hit.Paragraph].Doc
		if doc != last {
			f.documents, last = f.documents+1, doc
		}
	}
	return f, err
}

func sortedLines(r *pipeline.Run, asked sorting) ([]Line, error) {
	sorted, err := query.Sorted(r, r.Corpus(), asked.found.hits, asked.order)
	return Lines(r.Corpus(), sorted), err
}

func (s *Screen) selected() Line {
	line, _ := s.table.Selected()
	return line
}

// Actions implements kit.Screen.
func (s *Screen) Actions() []kit.Action {
	h := s.host
	return slices.Concat(
		[]kit.Action{
			{
				Key: keys.Open, Hint: "passage", Help: "Open the passage", Unavailable: s.table.NeedsRow,
				Do: func() { h.Open.Passage(int(s.selected().Paragraph), s.selected().Span) },
			},
			{Key: keys.Sort, Hint: "sort", Help: "Sort by the words to the left, then to the right, then by place", Do: func() {
				orders := []query.Order{query.ByPlace, query.ByLeft, query.ByRight}
				s.order = orders[(slices.Index(orders, s.order)+1)%len(orders)]
				s.table.Move(-kit.Far)
			}},
			FindAction(h, func() string { return s.text }),
			{
				Help: "Match whole words only, or inside words again", Do: func() { s.whole = !s.whole },
				Unavailable: kit.Unless(func() bool { return s.finder == nil }, "that is for a search: press f"),
			},
		},
		s.table.FilterActions(),
		coding.Actions(h, coding.Subject{
			Unavailable: s.table.NeedsRow, Coded: s.table.Unmark,
			Evidence: func() curate.Evidence { return curate.ParagraphsEvidence(s.chosen()...) },
		}),
		s.table.MarkActions(),
		[]kit.Action{quote.SimilarAction(h, s.table.NeedsRow, func() int { return int(s.selected().Paragraph) })},
		s.pager.ScrollActions(), kit.MoveActions(func() kit.Mover { return &s.table }),
	)
}

// chosen lists the paragraphs of the chosen lines, each once.
func (s *Screen) chosen() (paragraphs []corpus.Paragraph) {
	seen := map[int32]bool{}
	for _, line := range s.table.Chosen() {
		if !seen[line.Paragraph] {
			seen[line.Paragraph], paragraphs = true, append(paragraphs, line.Corpus.Paragraphs[line.Paragraph])
		}
	}
	return paragraphs
}

// Listing implements kit.Lister.
func (s *Screen) Listing() func() exchange.Table {
	lines, c := s.table.Rows(), s.host.State.Corpus
	return func() exchange.Table {
		hits := make([]query.Hit, len(lines))
		for i, line := range lines {
			hits[i] = line.Hit
		}
		return listing.Concordance(c, hits, lineReach)
	}
}

// Selection implements kit.Copier.
func (s *Screen) Selection() string { return s.table.Selection() }

func (s *Screen) title() string {
	title, f := say.Excerpt(s.text), cmp.Or(s.found.Value, new(found))
	if s.found.Has {
		title += " · " + say.Count(f.total, "place") + " in " + say.Count(f.documents, "document")
	}
	if f.total > len(f.hits) {
		title += " · the first " + say.Number(len(f.hits))
	}
	if s.whole {
		title += " · whole words"
	}
	if s.order != query.ByPlace {
		title += " · sorted by " + string(s.order)
	}
	return title
}

// Draw implements kit.Screen.
func (s *Screen) Draw(c kit.Canvas) {
	list, reading := c.SplitY(c.H - max(6, c.H/4))
	list = list.Pane(s.title(), s.table.Note(), true)
	switch {
	case s.found.Waiting(list, "searching"):
	case s.found.Value.total == 0:
		list.Notice("It is nowhere in the text", "Press f to look for something else.")
	case s.sorted.Waiting(list, "searching"):
	default:
		s.table.Draw(list, true)
	}
	line, ok := s.table.Selected()
	if !ok {
		reading.Pane("", "", false)
		return
	}
	reading = reading.Pane(quote.Whereabouts(line.Corpus, int(line.Paragraph), reading.W-6), "", false).Inset(1, 0)
	s.pager.Draw(reading, line.passage(reading.W*reading.H/2))
}
