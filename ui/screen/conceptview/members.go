package conceptview

import (
	"slices"
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/screen/review"
)

// members is the paragraphs of the selected concept, with one of them open to read.
type members struct {
	host    *kit.Host
	concept concept.ID
	query   kit.QueryFor[concept.ID, contents]
	table   kit.Table[curate.Member]
	reader  review.Reader
}

type contents struct {
	members []curate.Member
	phrases []string
}

func newMembers(h *kit.Host) *members {
	type column = kit.Column[curate.Member]
	return &members{host: h, table: kit.Table[curate.Member]{
		Key: func(m curate.Member) string { return strconv.Itoa(int(m.ID)) + " " + strconv.FormatBool(m.Rejected) },
		Columns: []column{
			{Title: "Status", Width: 6, Text: review.Standing, Draw: review.DrawStanding},
			{Title: "Confidence", From: kit.Far, Value: func(m curate.Member) float64 { return float64(int(100 * m.Confidence)) }},
			{Title: "Id", From: kit.Far, Value: func(m curate.Member) float64 { return float64(m.ID) }},
			{Title: "Text", Text: func(m curate.Member) string { return m.Text }},
			{Title: "Document", Width: 24, From: 96, Style: kit.Muted, Text: func(m curate.Member) string { return m.Document }},
		},
	}}
}

func (m *members) sync(id concept.ID) {
	h := m.host
	if id != m.concept {
		m.concept, m.table.Cursor = id, 0
		m.table.Unmark()
		// After an edit the answer is slow enough for the last concept's paragraphs to be read as this one's.
		if m.query.State.Tree != h.State.Tree {
			m.query.Reset()
		}
	}
	if id != concept.Root {
		m.query.Need(h, contentsOf, id)
	}
	m.table.Sync(h, m.query.Value.members)
	if member, ok := m.table.Selected(); ok {
		m.reader.Sync(h, member)
	}
}

func contentsOf(r *pipeline.Run, id concept.ID) (contents, error) {
	const typicalPhrases = 6
	labels, err := pipeline.Labels(r)
	if err != nil {
		return contents{}, err
	}
	members, err := pipeline.Members(r, id)
	return contents{members, labels.Phrases(id, typicalPhrases)}, err
}

func (m *members) phrases() []string { return m.query.Value.phrases }

func (m *members) selection() string {
	return quote.Joined(m.table.Chosen(), func(member curate.Member) string { return member.Text })
}

func (m *members) chosenParagraphs() []corpus.Paragraph {
	var paragraphs []corpus.Paragraph
	for _, member := range m.table.Chosen() {
		paragraphs = append(paragraphs, member.Paragraph)
	}
	return paragraphs
}

// actions are the keys of the list. Escape leads back to the tree.
func (m *members) actions(back func()) []kit.Action {
	h := m.host
	// While the list is still the last concept's, a key would decide on what the expert did not mean.
	ready := func() bool { return m.table.NeedsRow() == "" && m.query.Arg == m.concept }
	selected := func() int { member, _ := m.table.Selected(); return member.Index }
	decide := func(verdict concept.Verdict) func() {
		return func() {
			h.Edit(curate.Decide(verdict, m.table.Chosen()...))
			m.table.Unmark()
			m.table.Move(1)
		}
	}
	return slices.Concat(kit.When(ready, "there is no paragraph here", slices.Concat(
		[]kit.Action{
			{Key: keys.Yes, Hint: "confirm", Help: "Confirm the paragraph", Do: decide(concept.Confirmed)},
			{Key: keys.No, Hint: "reject", Help: "Reject the paragraph", Do: decide(concept.Rejected)},
			quote.PassageAction(h, nil, selected),
			{Key: keys.Split, Hint: "split off", Help: "Split the marked paragraphs off into a new concept", Do: m.split},
			quote.SimilarAction(h, nil, selected),
			{Key: keys.Undecide, Help: "Take back the decision on the paragraph", Do: decide(concept.Undecided)},
			{Key: keys.YesToMany, Help: "Confirm all that are listed above a confidence", Do: func() { review.AskAccept(h, m.table.Rows()) }},
		},
		coding.Actions(h, coding.Subject{
			Evidence: func() curate.Evidence { return curate.ParagraphsEvidence(m.chosenParagraphs()...) },
			Coded:    m.table.Unmark,
		}),
		m.reader.Actions(),
	)...), m.table.MarkActions(), m.table.FilterActions(), m.table.SortActions(),
		[]kit.Action{{Key: keys.Back, Hint: "back", Help: "Come back to the tree", Do: back}})
}

func (m *members) split() {
	var paragraphs []corpus.ID
	chosen := m.table.Chosen()
	from := chosen[0].Concept
	for _, member := range chosen {
		if member.Concept != from {
			m.host.Say("these paragraphs are in different concepts: split one at a time")
			return
		}
		paragraphs = append(paragraphs, member.ID)
	}
	m.host.Ask(&kit.Prompt{
		Title: "Split " + say.Count(len(paragraphs), "paragraph") + " off as",
		Advice: func(string) string {
			return "They move to a new concept beside " + say.Quoted(m.host.State.Tree.Path(from)) + "."
		},
		Submit: func(name string) error {
			return m.host.TryEdit(curate.Split(from, name, paragraphs), m.table.Unmark)
		},
	})
}

func (m *members) draw(c kit.Canvas, focused bool) {
	switch {
	case m.query.Waiting(c, "suggesting"):
	case len(m.query.Value.members) == 0:
		c.Notice("No paragraphs yet", "Press a on a cluster or a paragraph in any view, or p here for a phrase rule.")
	default:
		m.table.Draw(c, focused)
	}
}

func (m *members) drawReading(c kit.Canvas) {
	member, ok := m.table.Selected()
	if !ok {
		c.Pane("", "", false)
		return
	}
	note := review.Standing(member)
	if member.Status == suggest.Suggested {
		note += ", " + say.Percent(float64(member.Confidence)) + " sure"
	}
	if member.Concept != m.concept {
		note += " · " + m.host.State.Tree.Concept(member.Concept).Name
	}
	m.reader.Draw(c.Pane(quote.Whereabouts(m.host.State.Corpus, member.Index, c.W-6), note, false).Inset(1, 0))
}
