package review

import (
	"context"
	"slices"

	"upwrite/analysis/audit"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/quote"
)

// Scores shows how the guesses fare against a column of labels, and which labels are taken for which.
type Scores struct {
	host       *kit.Host
	column     string
	query      kit.QueryFor[string, audit.Scores]
	focus      kit.Focus
	concepts   kit.Table[audit.Score]
	confusions kit.Table[audit.Confusion]
}

// The panes of Scores.
const (
	conceptPane kit.Focus = iota
	confusionPane
	scorePanes = iota
)

// AskColumn asks which column holds known labels, and scores the guesses against it.
func AskColumn(h *kit.Host) {
	c := h.State.Corpus
	kit.Run(h, func(context.Context) ([]curate.LabelColumn, error) { return curate.LabelColumns(c), nil },
		func(columns []curate.LabelColumn, _ error) {
			if len(columns) == 0 {
				h.Say("no column of the text could hold labels")
				return
			}
			picker := &kit.Picker{Title: "Score the guesses against the column"}
			for _, column := range columns {
				picker.Choices = append(picker.Choices, kit.Choice{
					Label: column.Name, Detail: say.Count(len(column.Labels), "label"),
					Choose: func() { h.Push(NewScores(h, column.Name)) },
				})
			}
			h.Pick(picker)
		})
}

// NewScores makes the screen for a column.
func NewScores(h *kit.Host, column string) *Scores {
	return &Scores{
		host: h, column: column,
		concepts: kit.Table[audit.Score]{
			Fields: listing.Scores, Key: func(s audit.Score) string { return s.Path },
			Columns: []kit.Column[audit.Score]{
				{Title: "Concept", Field: "concept"},
				{Title: "Labelled", Field: "labelled", Width: 9},
				{Title: "Suggested", Field: "suggested", Width: 10},
				{Title: "Precision", Field: "precision", Width: 10, Style: kit.Accent},
				{Title: "Recall", Field: "recall", Width: 7, Style: kit.Accent},
			},
		},
		confusions: kit.Table[audit.Confusion]{
			Fields: listing.Confusions, Key: func(c audit.Confusion) string { return c.Label + "\n" + c.Guess },
			Columns: []kit.Column[audit.Confusion]{
				{Title: "Labelled", Field: "label"},
				{Title: "Guessed", Field: "guess", Style: kit.Warn},
				{Title: "Times", Field: "paragraphs", Width: 7},
			},
		},
	}
}

// Sync implements kit.Screen.
func (s *Scores) Sync() {
	s.query.Need(s.host, pipeline.ColumnScores, s.column)
	s.concepts.Sync(s.host, s.query.Value.Concepts)
	s.confusions.Sync(s.host, s.query.Value.Confusions)
}

// Actions implements kit.Screen.
func (s *Scores) Actions() []kit.Action {
	in := func(pane kit.Focus) func() bool { return func() bool { return s.focus == pane } }
	example := kit.Action{Key: keys.Open, Hint: "example", Help: "Read an example of the confusion",
		Unavailable: s.confusions.NeedsRow}
	example.Do = func() {
		confusion, _ := s.confusions.Selected()
		s.host.Open.Passage(confusion.Example, corpus.Span{})
	}
	return slices.Concat(
		kit.When(in(conceptPane), "press tab", slices.Concat(s.concepts.FilterActions(), s.concepts.SortActions())...),
		kit.When(in(confusionPane), "that works on the confusions: press tab",
			slices.Concat([]kit.Action{example}, s.confusions.FilterActions(), s.confusions.SortActions())...),
		s.focus.Actions(scorePanes),
		kit.MoveActions(func() kit.Mover {
			if s.focus == conceptPane {
				return &s.concepts
			}
			return &s.confusions
		}),
	)
}

// Listing implements kit.Lister.
func (s *Scores) Listing() func() exchange.Table {
	if s.focus == conceptPane {
		return s.concepts.Listing()
	}
	return s.confusions.Listing()
}

// Draw implements kit.Screen.
func (s *Scores) Draw(c kit.Canvas) {
	const sideBySide = 130
	title := "Against the column " + say.Quoted(s.column)
	if !s.query.Has {
		s.query.Waiting(c.Pane(title, "", true), "scoring")
		return
	}
	heading, c := c.SplitY(2)
	quote.Draw(heading.Inset(1, 0), kit.Styled(kit.Plain, say.Sentence(s.query.Value.String())+"."))
	first, second := c.SplitY(c.H * 3 / 5)
	if c.W >= sideBySide {
		first, second = c.SplitX(c.W / 2)
	}
	s.concepts.Draw(s.focus.Pane(first, conceptPane, title, s.concepts.Note()), s.focus == conceptPane)
	s.confusions.Draw(s.focus.Pane(second, confusionPane, "Confusions", s.confusions.Note()), s.focus == confusionPane)
}
