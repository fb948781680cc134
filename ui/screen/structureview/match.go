package structureview

import (
	"errors"
	"slices"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/screen/intake"
	"upwrite/ui/workspace"
)

// The panes of the match screen.
const (
	paragraphsPane kit.Focus = iota
	comparisonPane
	stepsPane
)

// MatchScreen shows new documents in terms of the project.
type MatchScreen struct {
	host       *kit.Host
	paths      []string
	result     kit.Query[matched]
	document   int
	paragraphs kit.Table[line]
	steps      kit.List
	text       kit.Pager
	textOf     int
	otherWay   bool // the diff of paragraphs that are far apart, and close ones whole
	focus      kit.Focus
}

// matched is a result with its rows ready.
type matched struct {
	workspace.Matched
	lines    [][]line // by document
	counts   [][structure.Novel + 1]int
	problems []error
}

// line is a row of the table of paragraphs.
type line struct {
	*structure.Reading
	base    *structure.Base
	number  int // in its document, from 1
	concept string
	hue     kit.Style
}

// MatchAction asks for files and matches them.
func MatchAction(h *kit.Host) kit.Action {
	return kit.Action{
		Key: keys.Match, Help: "Match a new text: what is standard, changed, novel or missing",
		Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		Do:          func() { intake.PickFiles(h, "Match", func(paths []string) { h.Push(NewMatch(h, paths...)) }) },
	}
}

// NewMatch makes the screen for the documents at some paths.
func NewMatch(h *kit.Host, paths ...string) *MatchScreen {
	s := &MatchScreen{host: h, paths: paths}
	s.paragraphs = kit.Table[line]{Key: func(l line) string { return strconv.Itoa(l.number) }, Columns: []kit.Column[line]{
		{Title: "¶", Width: 4, Style: kit.Muted, Value: func(l line) float64 { return float64(l.number) }},
		{Title: "Status", Width: 10, Text: func(l line) string { return l.Status.String() }, Draw: func(c kit.Canvas, l line) {
			c.PrintText(0, 0, statusText(l.Status, l.Status.String()))
		}},
		{Title: "Concept", Width: 24, From: 90, Text: func(l line) string { return l.concept }, Draw: drawConcept},
		{Title: "Text", Text: func(l line) string { return l.Text }},
	}}
	return s
}

// Sync implements kit.Screen.
func (s *MatchScreen) Sync() {
	s.result.Need(s.host, s.read)
	var lines []line
	if s.result.Has {
		s.document = min(s.document, len(s.result.Value.Matches)-1)
		lines = s.result.Value.lines[s.document]
	}
	s.paragraphs.Sync(s.host, lines)
	if l, _ := s.paragraphs.Selected(); l.number != s.textOf {
		s.text, s.textOf, s.otherWay = kit.Pager{}, l.number, false
	}
	s.steps.SetCount(len(s.match().Places))
}

func (s *MatchScreen) read(r *pipeline.Run) (matched, error) {
	result, err := s.host.Workspace.Match(r, s.paths, source.Options{})
	problems := result.Read.Problems()
	if errors.Is(err, workspace.ErrNoText) && problems != nil {
		err = problems[0]
	}
	return tabulate(result), err
}

func tabulate(result workspace.Matched) matched {
	m := matched{result, make([][]line, len(result.Matches)), make([][structure.Novel + 1]int, len(result.Matches)), result.Read.Problems()}
	for doc, match := range result.Matches {
		for i := range match.Paragraphs {
			l := line{Reading: &match.Paragraphs[i], base: result.Base, number: i + 1}
			if l.Step != structure.None {
				l.concept, l.hue = result.Name(l.Step), hue(result.Base, l.Step)
			}
			m.lines[doc] = append(m.lines[doc], l)
			m.counts[doc][l.Status]++
		}
	}
	return m
}

// match is the document in sight, or a zero one.
func (s *MatchScreen) match() structure.Match {
	if !s.result.Has {
		return structure.Match{}
	}
	return s.result.Value.Matches[s.document]
}

// Matched is the result on screen, once there is one.
func (s *MatchScreen) Matched() (workspace.Matched, bool) {
	return s.result.Value.Matched, s.result.Has
}

// Actions implements kit.Screen.
func (s *MatchScreen) Actions() []kit.Action {
	several := kit.Unless(func() bool { return len(s.result.Value.Matches) > 1 }, "there is only one document")
	turn := func(by int) func() {
		return func() {
			n := len(s.result.Value.Matches)
			s.document, s.textOf = (s.document+by+n)%n, 0
			s.paragraphs.Move(-kit.Far)
		}
	}
	return slices.Concat(
		[]kit.Action{
			{Key: keys.Next, Hint: "unusual", Help: "Go to the next changed or novel paragraph", Unavailable: s.paragraphs.NeedsRow, Do: func() { s.seek(1) }},
			{Key: keys.Previous, Hint: "unusual", Help: "Go to the previous changed or novel paragraph", Unavailable: s.paragraphs.NeedsRow, Do: func() { s.seek(-1) }},
			{Key: keys.Open, Hint: "open", Help: "Go to the step's paragraph, or to the nearest known one", Unavailable: s.paragraphs.NeedsRow, Do: s.open},
			{Key: keys.Diff, Hint: "diff", Help: "Switch between the word diff and the two paragraphs whole", Do: func() { s.otherWay = !s.otherWay }},
			{Key: keys.AddFiles, Hint: "add to project", Help: "Add the matched text to the project", Unavailable: s.paragraphs.NeedsRow, Do: func() {
				s.host.Close(s)
				intake.Add(s.host, s.paths)
			}},
			{Key: keys.PreviousDocument, Hint: "document", Help: "Go to the previous document", Unavailable: several, Do: turn(-1)},
			{Key: keys.NextDocument, Hint: "document", Help: "Go to the next document", Unavailable: several, Do: turn(1)},
		},
		s.focus.Actions(panes),
		s.paragraphs.FilterActions(),
		s.paragraphs.SortActions(),
		kit.MoveActions(func() kit.Mover { return [panes]kit.Mover{&s.paragraphs, &s.text, &s.steps}[s.focus] }),
	)
}

func (s *MatchScreen) seek(by int) {
	rows := s.paragraphs.Rows()
	for i := s.paragraphs.Cursor + by; 0 <= i && i < len(rows); i += by {
		if rows[i].Status != structure.Standard {
			s.paragraphs.Cursor = i
			return
		}
	}
	s.host.Say("no more changed or novel paragraphs that way")
}

func (s *MatchScreen) open() {
	if m := s.match(); s.focus == stepsPane && len(m.Places) > 0 {
		if place := m.Places[s.steps.Cursor]; place.Fit == structure.Missing {
			s.host.Say("the document lacks this step")
		} else {
			s.paragraphs.SetFilter("")
			s.paragraphs.Select(strconv.Itoa(int(place.Paragraph) + 1))
			s.focus = paragraphsPane
		}
	} else if l, _ := s.paragraphs.Selected(); l.Nearest >= 0 {
		s.host.Open.Passage(int(l.Nearest), corpus.Span{})
	} else {
		s.host.Say("no known paragraph is like this one")
	}
}

// Listing implements kit.Lister.
func (s *MatchScreen) Listing() func() exchange.Table { return s.paragraphs.Listing() }

// Selection implements kit.Copier.
func (s *MatchScreen) Selection() string {
	if l, ok := s.paragraphs.Selected(); ok {
		return l.Text
	}
	return ""
}
