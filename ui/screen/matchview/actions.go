package matchview

import (
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/structure"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/screen/intake"
)

// Actions implements kit.Screen.
func (s *Screen) Actions() []kit.Action {
	needsRow := s.table().NeedsRow
	twoPages := kit.Unless(func() bool { return len(s.view().lines[conceptsPage]) > 0 }, "there are no concepts here")
	turn := func() { s.page = pages - 1 - s.page }
	return slices.Concat(
		[]kit.Action{
			{
				Key:         keys.Next,
				Hint:        "change",
				Help:        "Go to the next change",
				Unavailable: needsRow,
				Do:          func() { s.seek(1) },
			},
			{
				Key:         keys.Previous,
				Hint:        "change",
				Help:        "Go to the previous change",
				Unavailable: needsRow,
				Do:          func() { s.seek(-1) },
			},
			{
				Key:         keys.Less,
				Hint:        "page",
				Help:        "Turn between the concepts and the paragraphs",
				Unavailable: twoPages,
				Do:          turn,
			},
			{
				Key:         keys.More,
				Hint:        "page",
				Help:        "Turn between the concepts and the paragraphs",
				Unavailable: twoPages,
				Do:          turn,
			},
			{
				Key:         keys.Open,
				Hint:        "open",
				Help:        "Go to the concept's paragraph, or to the known one",
				Unavailable: needsRow,
				Do:          s.open,
			},
			{
				Key:  keys.Diff,
				Hint: "diff",
				Help: "Switch between the differences and both texts whole",
				Do:   s.switchDiff,
			},
		},
		s.documentActions(),
		s.matchActions(),
		[]kit.Action{
			coding.PreferAction(s.host, "Prefer the known wording for this concept, or stop doing so", s.knownWording),
			{
				Help:        "Compare the other way round",
				Unavailable: kit.Unless(s.isComparison, "only one of the two is in the project"),
				Do: func() {
					s.ask(request{pipeline.Baseline{Document: s.request.newer},
						s.request.Document})
				},
			},
			{
				Key:  keys.ScrollDown,
				Help: "Scroll the text down",
				Do:   func() { s.reader.Move(s.reader.PageSize()/2 + 1) },
			},
			{Key: keys.ScrollUp, Help: "Scroll the text up", Do: func() { s.reader.Move(-s.reader.PageSize()/2 - 1) }},
		},
		s.focus.Actions(panes),
		s.table().FilterActions(),
		s.table().SortActions(),
		kit.MoveActions(func() kit.Mover { return [panes]kit.Mover{s.table(), &s.reader}[s.focus] }),
	)
}

func (s *Screen) isComparison() bool { return s.request.newer != "" }

func (s *Screen) switchDiff() { s.otherWay, s.reader = !s.otherWay, reader{line: s.reader.line} }

func (s *Screen) ask(r request) {
	s.request = r
	s.goTo(s.document)
}

func (s *Screen) goTo(document int) {
	s.document, s.arriving = document, true
	for p := range s.tables {
		s.tables[p].SetFilter("")
	}
}

func (s *Screen) documentActions() []kit.Action {
	count := func() int { return len(s.result.Value.views) }
	step := func(by int) func() { return func() { s.goTo((s.document + by + count()) % count()) } }
	return kit.When(func() bool { return count() > 1 }, "there is only one document",
		kit.Action{Key: keys.PreviousDocument, Hint: "document", Help: "Go to the previous document", Do: step(-1)},
		kit.Action{Key: keys.NextDocument, Hint: "document", Help: "Go to the next document", Do: step(1)},
		kit.Action{Key: keys.GoTo, Help: "Go to a document by its name", Do: func() {
			picker := &kit.Picker{Title: "Go to a document"}
			for i, v := range s.result.Value.views {
				picker.Choices = append(picker.Choices, kit.Choice{Label: v.Name, Choose: func() { s.goTo(i) }})
			}
			s.host.Pick(picker)
		}},
	)
}

func (s *Screen) matchActions() []kit.Action {
	against := func(baseline pipeline.Baseline) func() { return func() { s.ask(request{Baseline: baseline}) } }
	return kit.When(
		func() bool { return !s.isComparison() },
		"both documents are in the project",
		kit.Action{Key: keys.AddFiles, Hint: "add to project", Help: "Add the matched text to the project", Do: func() {
			s.host.Close(s)
			intake.Add(s.host, s.paths)
		}},
		kit.Action{Help: "Compare with a known document of your choice", Do: s.askBaseline},
		kit.Action{
			Help: "Compare with the whole corpus, and with no earlier version",
			Do:   against(pipeline.Baseline{NoVersion: true}),
		},
		kit.Action{Help: "Compare with the earlier version, if there is one", Do: against(pipeline.Baseline{})},
	)
}

func (s *Screen) askBaseline() {
	const mostListed = 5000
	choose := func(name string) kit.Choice {
		return kit.Choice{Label: name, Choose: func() { s.ask(request{Baseline: pipeline.Baseline{Document: name}}) }}
	}
	picker, documents := &kit.Picker{Title: "Compare with"}, s.host.State.Corpus.Documents
	if earlier := s.view().Earlier; earlier != nil {
		picker.Choices = append(picker.Choices, choose(earlier.Name))
		picker.Choices[0].Detail = "the closest"
	}
	for _, d := range documents[:min(len(documents), mostListed)] {
		if len(picker.Choices) == 0 || d.Name != picker.Choices[0].Label {
			picker.Choices = append(picker.Choices, choose(d.Name))
		}
	}
	if len(documents) > mostListed {
		picker.Other = choose
	}
	s.host.Pick(picker)
}

// seek goes to the next change that is out of sight: further on in a long paragraph, or in another row.
func (s *Screen) seek(by int) {
	if s.reader.seek(by) {
		return
	}
	table := s.table()
	next := nextDeparture(table.Rows(), table.Cursor, by)
	if next < 0 {
		s.host.Say("no more changes that way")
		return
	}
	table.Move(next - table.Cursor)
}

// nextDeparture finds the next row that needs reading, or -1.
func nextDeparture(rows []line, from, by int) int {
	for i := from + by; 0 <= i && i < len(rows); i += by {
		l := rows[i]
		if l.Finding != nil && l.Finding.NeedsReading() || l.Finding == nil && l.Paragraph.Departs() {
			return i
		}
	}
	return -1
}

func (s *Screen) open() {
	l, _ := s.table().Selected()
	switch {
	case l.Paragraph == nil:
		s.host.Say("the document has no text for this concept")
	case l.Finding != nil:
		s.page = paragraphsPage
		s.table().SetFilter("")
		s.table().Select(strconv.Itoa(l.Finding.Paragraph))
	case s.isComparison() && l.Paragraph.Number > 0:
		s.host.Open.Passage(l.Corpus.Documents[s.result.Value.newer].Start+l.Paragraph.Number-1, corpus.Span{})
	case l.Paragraph.Known >= 0:
		s.host.Open.Passage(int(l.Paragraph.Known), corpus.Span{})
	default:
		s.host.Say("no known paragraph is like this one")
	}
}

// knownWording is the known text that the selected row is compared with, and the row's concept.
func (s *Screen) knownWording() (coding.Wording, bool) {
	l, ok := s.table().Selected()
	if !ok || l.Compared().Known < 0 || stepOf(l) == structure.None {
		return coding.Wording{}, false
	}
	compared := l.Compared()
	w := coding.Wording{Concept: l.Document.Terms.Concept(stepOf(l)), Paragraph: l.Corpus.Paragraphs[compared.Known]}
	start := strings.Index(w.Paragraph.Text, compared.Diff.Old)
	if start >= 0 {
		w.Span = corpus.Span{Start: int32(start), End: int32(start + len(compared.Diff.Old))}
	}
	return w, w.Concept != concept.Root
}

func stepOf(l line) structure.Step {
	if l.Finding != nil {
		return l.Finding.Step
	}
	return l.Paragraph.Step
}
