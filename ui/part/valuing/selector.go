package valuing

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/analysis/value"
	"upwrite/analysis/word"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// Question asks the expert to select a value.
type Question struct {
	Name string // of the slot, if that is known; the expert can then say that there is no value
	// Paragraphs are those that may hold the value, by index. The one at First is shown, with Span selected.
	Paragraphs []int
	First      int
	Span       corpus.Span
	// Candidates, if set, lists the stretches of a text that n stops at.
	Candidates func(text string) []corpus.Span
	Answered   func(corpus.Paragraph, concept.Answer)
}

// Selector is the screen on which a Question is answered.
type Selector struct {
	Question
	host       *kit.Host
	corpus     *corpus.Corpus
	steps      []corpus.Span
	candidates []corpus.Span
}

// Select opens a Selector.
func Select(h *kit.Host, q Question) {
	s := NewSelector(h)
	s.Question = q
	s.show(q.First, q.Span)
	h.Push(s)
}

// NewSelector makes one without a question, as the key reference needs.
func NewSelector(h *kit.Host) *Selector { return &Selector{host: h, corpus: h.State.Corpus} }

func (s *Selector) paragraph() corpus.Paragraph { return s.corpus.Paragraphs[s.Paragraphs[s.First]] }

func (s *Selector) show(nth int, span corpus.Span) {
	s.First, s.Span = nth, span
	text, candidates := s.paragraph().Text, s.Candidates
	if candidates == nil {
		candidates = value.Likely
	}
	s.steps, s.candidates = value.Steps(text), candidates(text)
	if span.Start == span.End {
		s.Span = append(slices.Concat(s.candidates[:min(1, len(s.candidates))], s.steps[:min(1, len(s.steps))]),
			span)[0]
	}
}

// Sync implements kit.Screen.
func (s *Selector) Sync() {}

// Actions implements kit.Screen.
func (s *Selector) Actions() []kit.Action {
	named := kit.Unless(func() bool { return s.Name != "" }, "select the value first")
	several := kit.Unless(func() bool { return len(s.Paragraphs) > 1 }, "there is no other paragraph to look in")
	likely := kit.Unless(func() bool { return len(s.candidates) > 0 }, "nothing here looks like a value: move by words")
	return []kit.Action{
		{Key: keys.Open, Hint: "take it", Help: "Take the selection as the value", Do: s.accept},
		{Key: keys.Next, Hint: "likely", Help: "Select the next likely value", Unavailable: likely, Do: func() {
			s.jump(1)
		}},
		{Key: keys.Previous, Hint: "likely", Help: "Select the previous one", Unavailable: likely, Do: func() {
			s.jump(-1)
		}},
		{Key: keys.Left, Hint: "word", Help: "Select the word before", Do: func() { s.step(-1) }},
		{Key: keys.Right, Hint: "word", Help: "Select the word after", Do: func() { s.step(1) }},
		{Key: keys.FarLeft, Help: "Select a word less", Do: func() { s.stretch(-1) }},
		{Key: keys.FarRight, Help: "Select a word more", Do: func() { s.stretch(1) }},
		{Key: keys.Filter, Hint: "type it", Help: "Type the value, in the text's words or your own", Do: s.askText},
		{Key: keys.No, Hint: "none here", Help: "Say that the paragraph has no value", Unavailable: named, Do: func() {
			s.answer(concept.Answer{Passage: concept.Passage{Paragraph: s.paragraph().ID}, None: true})
		}},
		{Key: keys.PreviousParagraph, Help: "Look in the previous paragraph", Unavailable: several, Do: func() {
			s.turn(-1)
		}},
		{Key: keys.NextParagraph, Help: "Look in the next paragraph", Unavailable: several, Do: func() { s.turn(1) }},
		{Key: keys.Back, Help: "Cancel", Do: func() { s.host.Close(s) }},
	}
}

func (s *Selector) turn(by int) {
	s.show((s.First+by+len(s.Paragraphs))%len(s.Paragraphs), corpus.Span{})
}

func bySpan(a, b corpus.Span) int { return int(cmp.Or(a.Start-b.Start, a.End-b.End)) }

func (s *Selector) jump(by int) {
	at, on := slices.BinarySearchFunc(s.candidates, s.Span, bySpan)
	if on || by < 0 {
		at += by
	}
	s.Span = s.candidates[(at+len(s.candidates))%len(s.candidates)]
}

// selected gives the steps that the selection covers.
func (s *Selector) selected() (from, to int) {
	place := func(offset int32) int {
		at, _ := slices.BinarySearchFunc(s.steps, corpus.Span{Start: offset}, bySpan)
		return at
	}
	return place(s.Span.Start), place(s.Span.End)
}

// step selects one word. From a longer selection it goes inside first, so that no word is out of reach.
func (s *Selector) step(by int) {
	from, to := s.selected()
	if to-from == 1 || by > 0 {
		from += by
	}
	if len(s.steps) > 0 {
		s.Span = s.steps[max(0, min(from, len(s.steps)-1))]
	}
}

func (s *Selector) stretch(by int) {
	from, to := s.selected()
	if to+by > from && to+by <= len(s.steps) {
		s.Span = word.Stretch(s.paragraph().Text, s.steps[from:to+by])
	}
}

func (s *Selector) accept() {
	answer, err := curate.SelectedAnswer(s.paragraph(), s.Span)
	if err != nil {
		s.host.Fail(err)
		return
	}
	s.answer(answer)
}

func (s *Selector) answer(a concept.Answer) {
	s.host.Close(s)
	s.Answered(s.paragraph(), a)
}

func (s *Selector) askText() {
	before, advice := s.Span, "as it is written, or in another spelling"
	s.host.Ask(&kit.Prompt{
		Title: "Value", Inline: true,
		Advice: func(string) string { return advice },
		Change: func(typed string) {
			span, found := value.Locate(s.paragraph().Text, corpus.Clean(typed))
			s.Span, advice = span, "found in the text"
			if !found {
				advice = "not in the text: kept as typed"
			}
		},
		Submit: func(typed string) error {
			answer, err := curate.TypedAnswer(s.paragraph(), typed)
			switch {
			case err != nil:
				return err
			case corpus.Clean(typed) == "" || answer.None && s.Name == "":
				s.Span = before
			default:
				s.answer(answer)
			}
			return nil
		},
		Cancel: func() { s.Span = before },
	})
}

// Draw implements kit.Screen.
func (s *Selector) Draw(c kit.Canvas) {
	title := "Select the value"
	if s.Name != "" {
		title += " " + say.Quoted(s.Name)
	}
	inside := c.Pane(title, quote.Whereabouts(s.corpus, s.Paragraphs[s.First], c.W-8), true).Inset(1, 0)
	body, foot := inside.SplitY(inside.H - 3)
	lines := s.lines(body)
	for y, line := range lines {
		body.PrintText(0, y, line)
	}
	foot.Rule(0, "")
	if written := s.Span.Of(s.paragraph().Text); written != "" {
		foot.PrintText(0, 1, kit.Styled(kit.Muted, "value  ").Add(kit.Accent|kit.Bold, value.Parse(written).Text))
	}
	advice := "shift+→ a word more · shift+← a word less"
	if len(s.Paragraphs) > 1 {
		advice += " · ( ) " + say.Count(len(s.Paragraphs), "paragraph")
	}
	foot.Print(0, 2, kit.Muted, advice)
}

// lines wraps as much of the paragraph as fits, with the selection in sight and the candidates underlined.
func (s *Selector) lines(c kit.Canvas) []kit.Text {
	const filled = 0.7 // of the cells, which leaves room for ragged lines
	text, room := s.paragraph().Text, int(filled*float64(c.W*c.H))
	after := kit.Fit(text[s.Span.End:], c.W*c.H)
	before := kit.FitEnd(text[:s.Span.Start], max(room/2, room-kit.Width(after)))
	var shown kit.Text
	if len(before) < int(s.Span.Start) {
		shown = kit.Styled(kit.Muted, "… ")
	}
	shown = append(shown, s.underlined(s.Span.Start-int32(len(before)), s.Span.Start)...)
	shown = shown.Add(kit.Found|kit.Bold, s.Span.Of(text))
	shown = append(shown, s.underlined(s.Span.End, s.Span.End+int32(len(after)))...)
	return shown.Wrap(c.W, c.H)
}

func (s *Selector) underlined(start, end int32) kit.Text {
	var text kit.Text
	whole := s.paragraph().Text
	first, _ := slices.BinarySearchFunc(s.candidates, corpus.Span{Start: start}, bySpan)
	for _, c := range s.candidates[first:] {
		if c.Start >= end {
			break
		}
		if c.Start >= start && c.End <= end {
			text = text.Add(kit.Plain, whole[start:c.Start]).Add(kit.Accent|kit.Underline, c.Of(whole))
			start = c.End
		}
	}
	return text.Add(kit.Plain, whole[start:end])
}
