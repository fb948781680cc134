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
	"upwrite/ui/listing"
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
	members    []curate.Member
	phrases    []string
	provenance string // of the confirmed
	labels     *suggest.Labels
}

func newMembers(h *kit.Host) *members {
	type column = kit.Column[curate.Member]
	m := &members{host: h}
	fields := listing.Via(listing.LabelFields, func(member curate.Member) listing.Label {
		return listing.Label{Member: member}
	})
	m.table = kit.Table[curate.Member]{
		Key:    func(m curate.Member) string { return strconv.Itoa(int(m.ID)) + " " + strconv.FormatBool(m.Rejected) },
		Fields: slices.DeleteFunc(fields, func(f listing.Field[curate.Member]) bool { return f.Name == "concept" }),
		Columns: []column{
			{Title: "Status", Field: "status", Width: 8, Draw: review.DrawStanding},
			{Title: "How", Field: "how", From: kit.Far},
			{Title: "Confidence", Field: "confidence", From: kit.Far},
			{Title: "Id", Field: "id", From: kit.Far},
			{Title: "Text", Field: "text", Draw: m.drawText},
			{Title: "Document", Field: "doc", Width: 24, From: 96, Style: kit.Muted},
		},
	}
	return m
}

// drawText begins a row at its deciding sentence.
func (m *members) drawText(c kit.Canvas, member curate.Member) {
	start := quote.Deciding(m.query.Value.labels, member.Index, member.Concept).Start
	style, x := kit.Plain, 0
	if member.Status == suggest.Unsure {
		style = kit.Muted
	}
	if start > 0 {
		x = c.Print(0, 0, kit.Faint, "…")
	}
	c.Print(x, 0, style, member.Text[start:])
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
	if err != nil {
		return contents{}, err
	}
	candidates, err := pipeline.Candidates(r, id)
	hows, firm := map[concept.How]int{}, 0
	for _, member := range members {
		if member.Status == suggest.Confirmed {
			hows[member.How]++
		}
		if !member.Rejected {
			firm++
		}
	}
	members = slices.Insert(members, firm, candidates...)
	return contents{members, labels.Phrases(id, typicalPhrases), curate.Provenance(hows), labels}, err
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
	h, noun := m.host, m.host.State.Corpus.Noun()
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
	return slices.Concat(kit.When(ready, "there is no "+noun+" here", slices.Concat(
		[]kit.Action{
			{Key: keys.Yes, Hint: "confirm", Help: "Confirm the " + noun, Do: decide(concept.Confirmed)},
			{Key: keys.No, Hint: "reject", Help: "Reject the " + noun, Do: decide(concept.Rejected)},
			{Key: keys.Open, Hint: "context", Help: "Read it in its document", Do: func() {
				h.Open.Passage(selected(), m.reader.Passage())
			}},
			{Key: keys.Split, Hint: "split off", Help: "Split the marked " + noun + "s off into a new concept",
				Do: m.split},
			quote.SimilarAction(h, nil, selected),
			{Key: keys.Undecide, Help: "Take back the decision on the " + noun, Do: decide(concept.Undecided)},
			{Key: keys.YesToMany, Help: "Confirm all that are listed above a confidence", Do: func() {
				rows := m.table.Rows()
				review.AskAccept(h, func(*pipeline.Run) ([]curate.Member, error) { return rows, nil })
			}},
			coding.PreferAction(h, "Prefer this wording: new documents are compared with it", m.wording),
		},
		coding.Actions(h, coding.Subject{
			Evidence: func() curate.Evidence { return curate.ParagraphsEvidence(m.chosenParagraphs()...) },
			Coded:    m.table.Unmark,
		}),
		m.reader.Actions(),
	)...), m.table.MarkActions(), m.table.FilterActions(), m.table.SortActions(),
		[]kit.Action{{Key: keys.Back, Hint: "back", Help: "Come back to the tree", Do: back}})
}

// wording is the selected paragraph as a way to put its concept: the confirmed passage, or all of it.
func (m *members) wording() (coding.Wording, bool) {
	member, ok := m.table.Selected()
	span := m.host.State.Tree.Decision(member.Concept, member.ID).Span
	return coding.Wording{Concept: member.Concept, Paragraph: member.Paragraph, Span: span}, ok && !member.Rejected
}

func (m *members) split() {
	var paragraphs []corpus.ID
	chosen := m.table.Chosen()
	from := chosen[0].Concept
	for _, member := range chosen {
		if member.Concept != from {
			m.host.Say("these are in different concepts: split one at a time")
			return
		}
		paragraphs = append(paragraphs, member.ID)
	}
	m.host.Ask(&kit.Prompt{
		Title: "Split " + say.Count(len(paragraphs), m.host.State.Corpus.Noun()) + " off as",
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
		c.Notice("Nothing found", "The text does not use this name. Press p for a phrase rule, or a on a "+
			m.host.State.Corpus.Noun()+" in any view.")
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
	if wording, _ := m.wording(); wording.IsPreferred(m.host.State.Tree) {
		note = "★ preferred · " + note
	}
	if member.Concept != m.concept {
		note += " · " + m.host.State.Tree.Concept(member.Concept).Name
	}
	m.reader.Draw(c.Pane(quote.Whereabouts(m.host.State.Corpus, member.Index, c.W-6), note, false).Inset(1, 0))
}
