package matchview

import (
	"fmt"
	"strings"

	"upwrite/analysis/match"
	"upwrite/analysis/redline"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/analysis/template"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// marks give each status a sign as well as a colour.
var marks = map[string]kit.Span{
	"standard": {Style: kit.Muted, Text: "="}, "usual": {Style: kit.Good, Text: "="},
	"reworded": {Style: kit.Plain, Text: "~"},
	"filled":   {Style: kit.Accent, Text: "≈"},
	"changed":  {Style: kit.Warn, Text: "≠"}, "unusual": {Style: kit.Warn, Text: "≠"},
	"novel": {Style: kit.Accent, Text: "★"},
	"added": {Style: kit.Good, Text: "+"}, "removed": {Style: kit.Bad, Text: "-"},
	"moved": {Style: kit.Accent, Text: "↕"}, "renumbered": {Style: kit.Muted, Text: "#"},
	"missing": {Style: kit.Bad | kit.Bold, Text: "✗"}, "doubtful": {Style: kit.Warn, Text: "?"},
	"absent": {Style: kit.Muted, Text: "·"},
}

func marked(status, text string) kit.Text {
	return kit.Styled(marks[status].Style, marks[status].Text+" "+text)
}

func word(l line) string {
	if l.Finding != nil {
		return l.Status()
	}
	return l.Paragraph.Word()
}

func number(l line) string {
	if l.Paragraph.Number == 0 {
		return ""
	}
	return say.Number(l.Paragraph.Number)
}

func drawStatus(c kit.Canvas, l line) {
	text := marked(word(l), l.Document.Plainly(word(l)))
	if l.Finding == nil && l.Paragraph.Moved && l.Paragraph.Status != match.Moved {
		text = text.Add(kit.Accent, " ↕")
	}
	c.PrintText(0, 0, text)
}

func dot(l line) kit.Text {
	step, terms := stepOf(l), l.Document.Terms
	if terms.ByClusters() {
		return kit.Styled(kit.Hue(int(step)), "● ")
	}
	return kit.Styled(coding.Hue(terms.Concept(step)), "● ")
}

func drawConcept(c kit.Canvas, l line) {
	c.PrintText(0, 0, dot(l).Add(kit.Plain, l.Document.Terms.Name(stepOf(l))))
}

// drawText starts a changed paragraph just before its first change.
func drawText(c kit.Canvas, l line) {
	const lead, mostEdits = 20, 8 // cells; no more fit in a row
	p := l.Paragraph
	var text kit.Text
	if p.Step != structure.None {
		text = dot(l).Add(kit.Muted, quote.Shortened(l.Document.Terms.Name(p.Step), lead)+"  ")
	}
	switch {
	case p.Status == match.Standard:
		text = text.Add(kit.Muted, p.Text)
	case len(p.Diff.Edits) == 0 || p.Status == match.Novel || !p.IsClose():
		text = text.Add(kit.Plain, p.Text)
	default:
		diff := p.Diff
		diff.Edits = diff.Edits[:min(len(diff.Edits), mostEdits)]
		pieces := diff.Pieces()
		if first := pieces[0]; first.Kind == template.Same && len(kit.FitEnd(first.Text, lead)) < len(first.Text) {
			pieces[0].Text = "…" + kit.FitEnd(first.Text, lead)
		}
		text = append(text, quote.Diff(pieces)...)
	}
	c.PrintText(0, 0, text)
}

// Draw implements kit.Screen.
func (s *Screen) Draw(c kit.Canvas) {
	const besideFrom = 150 // columns
	title, doing := "Match", "matching"
	if s.isComparison() {
		title, doing = "Compare", "comparing"
	}
	if !s.result.Has {
		s.result.Waiting(c.Pane(title, "", true), doing)
		return
	}
	v, note := s.view(), ""
	if n := len(s.result.Value.views); n > 1 {
		note = fmt.Sprintf("document %s of %s", say.Number(s.document+1), say.Number(n))
	}
	summary := s.summary(v)
	top, rest := c.SplitY(min(len(summary), max(3, c.H/5)) + 2)
	top = top.Pane(title+" · "+quote.Elided(v.Name, c.W-20), note, false).Inset(1, 0)
	for y, text := range summary {
		top.PrintText(0, y, text)
	}
	rows := len(v.lines[s.page]) + 3 // with the titles and the border
	list, text := rest.SplitY(min(rows, rest.H*11/20))
	if c.W >= besideFrom {
		list, text = rest.SplitX(c.W / 2)
	}
	s.table().Draw(s.focus.Pane(list, listPane, s.pageTitle(v), s.table().Note()), s.focus == listPane)
	s.drawSelected(text)
}

func (s *Screen) pageTitle(v view) string {
	switch {
	case s.page == conceptsPage:
		return "Concepts, the most unusual first · ] paragraphs"
	case len(v.lines[conceptsPage]) > 0:
		return "Paragraphs · [ concepts"
	}
	return "Paragraphs"
}

// summary has a line for each fact, those that matter most first.
func (s *Screen) summary(v view) []kit.Text {
	label := func(text string) kit.Text { return kit.Styled(kit.Muted, fmt.Sprintf("%-13s", text)) }
	var lines []kit.Text
	if problems := s.result.Value.problems; len(problems) > 0 {
		lines = append(lines, label("Not read").Add(kit.Bad, say.Count(len(problems), "file")+": "+problems[0].Error()))
	}
	counts := label("Paragraphs")
	for _, t := range v.tallies {
		if t.Count > 0 {
			counts = append(
				counts,
				kit.Span{Style: marks[t.Word].Style, Text: say.Number(t.Count) + " " + v.Plainly(t.Word) + "  "},
			)
		}
	}
	for _, fact := range v.facts {
		if fact.Minor && counts != nil {
			lines, counts = append(lines, counts), nil
		}
		style := kit.Plain
		if fact.Alarming {
			style = kit.Bad | kit.Bold
		}
		lines = append(lines, label(fact.Label).Add(style, fact.Text))
	}
	if counts != nil {
		lines = append(lines, counts)
	}
	return lines
}

func (s *Screen) drawSelected(c kit.Canvas) {
	l, ok := s.table().Selected()
	if !ok {
		c.Pane("", "", false)
		return
	}
	parts := []string{say.Sentence(l.Document.Plainly(word(l)))}
	if l.Finding != nil && l.Finding.Verdict == match.Doubtful {
		parts[0] = "Best candidate"
	}
	if l.Concept() != "" {
		parts = append(parts, l.Document.Terms.Name(stepOf(l)))
	}
	if l.Paragraph != nil {
		parts = append(parts, l.Paragraph.Place())
	}
	if l.Finding != nil && l.Finding.Paragraphs > 1 {
		parts[len(parts)-1] += " and " + say.Number(l.Finding.Paragraphs-1) + " more"
	}
	note := ""
	if known := l.Compared().Known; known >= 0 {
		note = "against "
		if l.Finding != nil && l.Finding.Preferred {
			note = "against the preferred: "
		}
		note += quote.Whereabouts(l.Corpus, int(known), c.W-len(note)-6)
	}
	inside := s.focus.Pane(c, textPane, strings.Join(parts, " · "), note).Inset(1, 0)
	if l.Finding != nil { // the list may have no room for all of it
		const mostLines = 2
		reason := kit.Styled(kit.Muted, say.Sentence(l.Reason())+".").Wrap(inside.W, mostLines)
		for y, text := range reason {
			inside.PrintText(0, y, text)
		}
		_, inside = inside.SplitY(len(reason))
	}
	s.reader.draw(inside, func() ([]kit.Text, bool) { return s.content(l) })
}

// content is a row's text: as a diff if the known one is close, and else above that one.
func (s *Screen) content(l line) (blocks []kit.Text, isDiff bool) {
	const longest = 200_000 // bytes that are wrapped whole
	compared := l.Compared()
	text := kit.Styled(kit.Plain, quote.Shortened(compared.Text, longest))
	switch {
	case l.Paragraph == nil:
		return nil, false
	case len(compared.Diff.Edits) == 0:
		return []kit.Text{text}, false
	case compared.IsClose() != s.otherWay:
		pieces := compared.Diff.Pieces()
		if len(compared.Text) > longest {
			pieces = redline.Brief(pieces)
		}
		return []kit.Text{quote.Diff(pieces)}, true
	}
	heading := "Known: "
	if l.Finding == nil && l.Document.Earlier != nil {
		heading = "Before: "
	} else if l.Finding != nil && l.Finding.Preferred {
		heading = "Preferred: "
	}
	known := kit.Styled(kit.Muted|kit.Bold, heading).Add(kit.Muted, quote.Shortened(compared.Diff.Old, longest))
	return []kit.Text{text, nil, known}, false
}
