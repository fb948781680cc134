package review

import (
	"slices"
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// Similar lists the paragraphs most like one.
type Similar struct {
	host     *kit.Host
	original corpus.Paragraph
	query    kit.QueryFor[corpus.ID, []likeness]
	table    kit.Table[likeness]
	pager    kit.Pager
}

type likeness struct {
	suggest.Likeness
	paragraph corpus.Paragraph
	document  string
	label     suggest.Label
	concept   string
}

// NewSimilar makes that screen for the paragraph at an index.
func NewSimilar(h *kit.Host, index int) *Similar {
	s := &Similar{host: h, table: kit.Table[likeness]{
		Key: func(l likeness) string { return strconv.Itoa(int(l.paragraph.ID)) },
		Columns: []kit.Column[likeness]{
			{
				Title: "Alike", Width: 5, Style: kit.Accent, Value: func(l likeness) float64 {
					return float64(int(100 * l.Similarity))
				},
				Text: func(l likeness) string { return say.Percent(float64(l.Similarity)) },
			},
			{Title: "Concept", Width: 16, Text: func(l likeness) string { return l.concept }, Draw: drawConcept},
			{Title: "Text", Text: func(l likeness) string { return l.paragraph.Text }},
			{Title: "Copies", Width: 6, From: 90, Style: kit.Muted, Value: func(l likeness) float64 {
				return float64(l.Repeats + 1)
			}},
			{Title: "Document", Width: 28, From: 110, Style: kit.Muted, Text: func(l likeness) string {
				return l.document
			}},
		},
	}}
	if index < len(h.State.Corpus.Paragraphs) {
		s.original = h.State.Corpus.Paragraphs[index]
	}
	return s
}

func drawConcept(c kit.Canvas, l likeness) {
	switch l.label.Status {
	case suggest.Confirmed:
		c.Print(0, 0, coding.Hue(l.label.Concept), "✓ "+l.concept)
	case suggest.Suggested:
		c.Print(0, 0, kit.Muted, "? "+l.concept)
	case suggest.Unsure:
	}
}

// Sync implements kit.Screen.
func (s *Similar) Sync() {
	s.query.Need(s.host, likenesses, s.original.ID)
	s.table.Sync(s.host, s.query.Value)
}

func likenesses(r *pipeline.Run, id corpus.ID) ([]likeness, error) {
	const most = 300
	labels, err := pipeline.Labels(r)
	c, tree, scope := r.Corpus(), r.Tree(), r.Scope()
	index, present := c.Index(id)
	if err != nil || !present {
		return nil, err
	}
	space, err := pipeline.Vectors(r)
	if err != nil {
		return nil, err
	}
	var rows []likeness
	for _, like := range suggest.MoreLike(space, index, most) {
		at := int(like.Paragraph)
		if !scope.Has(at) {
			continue
		}
		row := likeness{Likeness: like, paragraph: c.Paragraphs[at], document: c.DocumentOf(at).Name}
		best, _ := labels.Best(at)
		if best.Status != suggest.Unsure && best.Concept != concept.Root {
			row.label, row.concept = best, tree.Concept(best.Concept).Name
		}
		rows = append(rows, row)
	}
	return rows, nil
}

func (s *Similar) chosen() []corpus.Paragraph {
	var paragraphs []corpus.Paragraph
	for _, row := range s.table.Chosen() {
		paragraphs = append(paragraphs, row.paragraph)
	}
	return paragraphs
}

// Actions implements kit.Screen.
func (s *Similar) Actions() []kit.Action {
	h := s.host
	selected := func() int { row, _ := s.table.Selected(); return int(row.Paragraph) }
	return slices.Concat(
		coding.Actions(h, coding.Subject{
			Unavailable: s.table.NeedsRow, Coded: s.table.Unmark,
			Evidence: func() curate.Evidence { return curate.ParagraphsEvidence(s.chosen()...) },
		}),
		s.table.MarkActions(),
		[]kit.Action{quote.PassageAction(h, s.table.NeedsRow, selected),
			quote.SimilarAction(h, s.table.NeedsRow, selected)},
		s.table.FilterActions(), s.pager.ScrollActions(), kit.MoveActions(func() kit.Mover { return &s.table }),
	)
}

// Listing implements kit.Lister.
func (s *Similar) Listing() func() exchange.Table { return s.table.Listing() }

// Selection implements kit.Copier.
func (s *Similar) Selection() string {
	return quote.Joined(s.table.Chosen(), func(l likeness) string { return l.paragraph.Text })
}

// Draw implements kit.Screen.
func (s *Similar) Draw(c kit.Canvas) {
	list, texts := c.SplitY(c.H - max(6, c.H*2/5))
	original, other := texts.SplitX(texts.W / 2)
	quote.Draw(original.Pane("The original", "", false).Inset(1, 0), kit.Styled(kit.Muted, s.original.Text))
	list = list.Pane("More like this", s.table.Note(), true)
	row, ok := s.table.Selected()
	switch {
	case s.query.Waiting(list, "comparing"):
	case len(s.query.Value) == 0:
		list.Notice("Nothing is like it", "None of its words recur elsewhere.")
	default:
		s.table.Draw(list, true)
	}
	if !ok {
		other.Pane("", "", false)
		return
	}
	other = other.Pane(quote.Whereabouts(s.host.State.Corpus, int(row.Paragraph), other.W-6), "", false)
	s.pager.Draw(other.Inset(1, 0), kit.Styled(kit.Plain, row.paragraph.Text))
}
