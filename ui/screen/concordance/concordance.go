// Package concordance is the screen that lines up every place where something stands, with its context.
package concordance

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/phrase"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/workspace"
)

// Finder lists hits in the whole corpus of a state, within its scope. It runs in the background.
type Finder func(context.Context, workspace.State) ([]phrase.Hit, error)

// Screen is a concordance.
type Screen struct {
	host   *kit.Host
	text   string
	finder Finder // nil to search for text
	whole  bool
	order  phrase.Order

	found  kit.Query[foundKey, found]
	sorted kit.Query[sortedKey, []Line]
	table  kit.Table[Line]
	pager  kit.Pager
}

type foundKey struct {
	text  string
	whole bool
}

type found struct {
	hits             []phrase.Hit // at most mostLines
	total, documents int
}

type sortedKey struct {
	hits  *phrase.Hit // the first, as each search has a slice of its own
	order phrase.Order
}

// mostLines bounds the memory and sorting time of a search for something as common as a letter.
const mostLines = 500_000

// New makes the concordance of a string.
func New(h *kit.Host, text string) *Screen { return Of(h, text, nil) }

// Of makes the concordance of something that is not simply a string, such as a phrase or a chunk.
func Of(h *kit.Host, title string, finder Finder) *Screen {
	return &Screen{host: h, text: title, finder: finder, order: phrase.ByPlace, table: kit.Table[Line]{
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
	return kit.Action{Keys: kit.Keys("f"), Hint: "find", Help: "Show the concordance of any string", Do: func() {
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
	h, key, finder, order := s.host, foundKey{s.text, s.whole}, s.finder, s.order
	if finder == nil {
		finder = func(ctx context.Context, state workspace.State) ([]phrase.Hit, error) {
			return workspace.Find(ctx, state, key.text, key.whole)
		}
	}
	s.found.Need(h, key, func(ctx context.Context, state workspace.State) (found, error) {
		hits, err := finder(ctx, state)
		f, last := found{hits: slices.Clone(hits[:min(len(hits), mostLines)]), total: len(hits)}, int32(-1)
		for _, hit := range hits {
			if doc := state.Corpus.Paragraphs[hit.Paragraph].Doc; doc != last {
				f.documents, last = f.documents+1, doc
			}
		}
		return f, err
	})
	if hits := s.found.Value.hits; len(hits) > 0 {
		s.sorted.Need(h, sortedKey{&hits[0], order}, func(ctx context.Context, state workspace.State) ([]Line, error) {
			sorted, err := phrase.Sorted(ctx, state.Corpus, hits, order)
			return Lines(state.Corpus, sorted), err
		})
	} else {
		s.sorted.Reset()
	}
	s.table.Sync(h, s.sorted.Value)
}

func (s *Screen) selected() Line {
	line, _ := s.table.Selected()
	return line
}

// Actions implements kit.Screen.
func (s *Screen) Actions() []kit.Action {
	h := s.host
	sortBy := func(order phrase.Order) func() {
		return func() {
			s.table.Move(-kit.Far)
			if s.order == order {
				s.order = phrase.ByPlace
			} else {
				s.order = order
			}
		}
	}
	return slices.Concat(
		[]kit.Action{
			{
				Keys: kit.Keys("enter"), Hint: "passage", Help: "Open the passage", Unavailable: s.table.NeedsRow,
				Do: func() { h.Open.Passage(int(s.selected().Paragraph), s.selected().Span) },
			},
			{Keys: kit.Keys("L"), Hint: "sort left, right", Help: "Sort by the words to the left; again, by place", Do: sortBy(phrase.ByLeft)},
			{Keys: kit.Keys("R"), Hint: "sort left, right", Help: "Sort by the words to the right; again, by place", Do: sortBy(phrase.ByRight)},
			FindAction(h, func() string { return s.text }),
			{
				Keys: kit.Keys("w"), Hint: "whole words", Help: "Match whole words only, or inside words again", Do: func() { s.whole = !s.whole },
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
		hits := make([]phrase.Hit, len(lines))
		for i, line := range lines {
			hits[i] = line.Hit
		}
		return workspace.ConcordanceTable(c, hits, lineReach)
	}
}

// Selection implements kit.Copier.
func (s *Screen) Selection() string { return s.table.Selection() }

func (s *Screen) title() string {
	title, f := say.Excerpt(s.text), s.found.Value
	if s.found.Has {
		title += " · " + say.Count(f.total, "place") + " in " + say.Count(f.documents, "document")
	}
	if f.total > len(f.hits) {
		title += " · the first " + say.Number(len(f.hits))
	}
	if s.whole {
		title += " · whole words"
	}
	if s.order != phrase.ByPlace {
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
