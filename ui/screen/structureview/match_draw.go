package structureview

import (
	"fmt"
	"strings"

	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/ui/kit"
	"upwrite/ui/part/quote"
)

func statusText(status structure.Status, text string) kit.Text {
	style := [...]kit.Style{kit.Good, kit.Warn, kit.Accent}[status]
	return kit.Styled(style, [...]string{"= ", "≠ ", "★ "}[status]+text)
}

func drawConcept(c kit.Canvas, l line) {
	if l.concept != "" {
		c.Put(0, 0, l.hue, '●')
		c.Print(2, 0, kit.Plain, l.concept)
	}
}

// Draw implements kit.Screen.
func (s *MatchScreen) Draw(c kit.Canvas) {
	if !s.result.Has {
		s.result.Waiting(c.Pane("Match", "", true), "matching")
		return
	}
	m := s.match()
	lines := hang(s.summary(m), c.W-4, max(1, c.H/11))
	top, rest := c.SplitY(len(lines) + 2)
	title, note := "Match · "+m.Doc, ""
	if n := len(s.result.Value.Matches); n > 1 {
		note = fmt.Sprintf("document %s of %s", say.Number(s.document+1), say.Number(n))
	}
	top = top.Pane(title, note, false).Inset(1, 0)
	for y, text := range lines {
		top.PrintText(0, y, text)
	}
	if m.Structure != nil {
		var steps kit.Canvas
		steps, rest = rest.SplitX(min(c.W*7/20, 56))
		s.drawSteps(steps, m)
	}
	paragraphs, comparison := rest.SplitY(rest.H * 11 / 20)
	s.paragraphs.Draw(s.focus.Pane(paragraphs, paragraphsPane, "Paragraphs", s.paragraphs.Note()), s.focus == paragraphsPane)
	if l, ok := s.paragraphs.Selected(); ok {
		s.drawComparison(comparison, l)
	}
}

const labelWidth = 12

// hang wraps each block to the right of its first span, which is its label, in at most some lines.
func hang(blocks []kit.Text, width, most int) []kit.Text {
	var lines []kit.Text
	for _, block := range blocks {
		lead, wrapped := block[0], block[1:].Wrap(width-labelWidth-1, most+1)
		for i, text := range wrapped[:min(len(wrapped), most)] {
			if i+1 == most && len(wrapped) > most {
				text = text.Add(kit.Muted, "…")
			}
			lines, lead.Text = append(lines, append(kit.Text{lead}, text...)), strings.Repeat(" ", labelWidth)
		}
	}
	return lines
}

func (s *MatchScreen) summary(m structure.Match) []kit.Text {
	base := s.result.Value.Base
	label := func(text string) kit.Text { return kit.Styled(kit.Muted, fmt.Sprintf("%-*s", labelWidth, text)) }
	list := func(text kit.Text, style kit.Style, where string, steps []structure.Expected) kit.Text {
		names := make([]string, len(steps))
		for i, expected := range steps {
			if names[i] = base.Name(expected.Step); expected.Paragraph >= 0 {
				names[i] += fmt.Sprintf(where, expected.Paragraph+1)
			}
		}
		return text.Add(style, strings.Join(names, ", "))
	}
	closest := label("Structure").Add(kit.Plain, "none is near")
	if m.Structure != nil {
		verdict := kit.Span{Style: kit.Good, Text: "fits "}
		if !m.Fits {
			verdict = kit.Span{Style: kit.Warn, Text: "fits none; nearest at "}
		}
		closest = append(label("Structure"), verdict).Add(verdict.Style, say.Percent(m.Correspondence)+"  ").Add(kit.Bold, m.Structure.Name)
	}
	blocks := []kit.Text{closest, label("Missing").Add(kit.Good, "nothing")}
	if len(m.Missing) > 0 {
		blocks[1] = list(label("Missing"), kit.Bad|kit.Bold, " (¶ %d?)", m.Missing)
	}
	if len(m.Moved) > 0 {
		blocks = append(blocks, list(label("Moved"), kit.Warn, " (¶ %d)", m.Moved))
	}
	counts := label("Paragraphs")
	for status, n := range s.result.Value.counts[s.document] {
		counts = append(counts, statusText(structure.Status(status), say.Number(n)+" "+structure.Status(status).String()+"   ")...)
	}
	blocks = append(blocks, counts)
	if problems := s.result.Value.problems; len(problems) > 0 {
		blocks = append(blocks, label("Not read").Add(kit.Bad, say.Count(len(problems), "file")+": "+problems[0].Error()))
	}
	return blocks
}

func (s *MatchScreen) drawSteps(c kit.Canvas, m structure.Match) {
	e := m.Structure
	inside := s.focus.Pane(c, stepsPane, say.Sentence(string(e.Kind()))+" of "+say.Count(e.Documents, "document"), "✓ here ↕ moved ✗ missing")
	spaceOut(&s.steps, inside, len(e.Steps))
	s.steps.Draw(inside, s.focus == stepsPane, func(row kit.Canvas, j int) {
		stop, style := kit.Span{Style: kit.Good, Text: "✓"}, kit.Plain
		switch m.Places[j].Fit {
		case structure.Moved:
			stop = kit.Span{Style: kit.Warn, Text: "↕"}
		case structure.Missing:
			stop, style = kit.Span{Style: kit.Bad | kit.Bold, Text: "✗"}, kit.Bad
		}
		drawStep(row, s.result.Value.Base, e.Flow, j, stop, style)
	})
}

func (s *MatchScreen) drawComparison(c kit.Canvas, l line) {
	base := l.base
	title := say.Sentence(l.Status.String())
	if l.Step != structure.None {
		title += fmt.Sprintf(" · %s %s", base.Name(l.Step), say.Percent(float64(l.Confidence)))
	}
	if l.Settled {
		title += " · settled by the structure"
	}
	note, blocks := "", []kit.Text{kit.Styled(kit.Plain, l.Text)}
	if l.Nearest >= 0 {
		note = "against " + quote.Whereabouts(base.Corpus, int(l.Nearest), c.W-14)
		if l.Close() != s.otherWay {
			blocks[0] = quote.Diff(l.Pieces)
		} else {
			blocks = append(blocks, nil, kit.Styled(kit.Muted|kit.Bold, "Nearest known: ").Add(kit.Muted, base.Corpus.Paragraphs[l.Nearest].Text))
		}
	}
	s.text.Draw(s.focus.Pane(c, comparisonPane, title, note).Inset(1, 0), blocks...)
}
