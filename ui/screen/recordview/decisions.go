// Package recordview shows the record of the expert's work: each decision with who made it and how, and the notes.
package recordview

import (
	"fmt"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// Actions open the record from any view.
func Actions(h *kit.Host) []kit.Action {
	return append(kit.When(func() bool { return !h.State.Loading }, "the text is still being read",
		kit.Action{Help: "Show the decisions: who made each, when and how", Do: func() {
			h.Push(NewDecisions(h, concept.Root, false))
		}},
		kit.Action{Help: "Check or withdraw what was confirmed unread, with a cluster or in bulk", Do: func() {
			h.Push(NewDecisions(h, concept.Root, true))
		}},
		kit.Action{Help: "Show the notes", Do: func() { h.Push(NewNotes(h)) }},
	), coding.EraseFormerAction(h))
}

// Decisions is the screen on which the expert looks over decisions, and confirms or withdraws those that nobody read.
type Decisions struct {
	host  *kit.Host
	asked request
	query kit.QueryFor[request, record]
	table kit.Table[curate.Entry]
	pager kit.Pager
}

type request struct {
	top    concept.ID
	unread bool
}

type record struct {
	entries []curate.Entry
	counts  map[concept.How]int // of the confirmed, listed or not
}

func recordOf(r *pipeline.Run, asked request) (record, error) {
	entries, err := listing.DecisionRows(r, asked.top)
	counts := map[concept.How]int{}
	for _, entry := range entries {
		if entry.Verdict == concept.Confirmed {
			counts[entry.How]++
		}
	}
	if asked.unread {
		entries = unread(entries)
	}
	return record{entries, counts}, err
}

// NewDecisions makes that screen for a concept and those below it, or for all with concept.Root.
func NewDecisions(h *kit.Host, top concept.ID, onlyUnread bool) *Decisions {
	type entry = curate.Entry
	return &Decisions{host: h, asked: request{top, onlyUnread}, table: kit.Table[entry]{
		Key:    func(e entry) string { return fmt.Sprint(e.Concept, e.Passage) },
		Fields: listing.Decisions,
		Columns: []kit.Column[entry]{
			{Title: "Status", Width: 9, Field: "status", Draw: func(c kit.Canvas, e entry) {
				c.Print(0, 0, verdictStyle(e.Verdict), e.Verdict.String())
			}},
			{Title: "How", Width: 7, Field: "how", Draw: func(c kit.Canvas, e entry) {
				c.Print(0, 0, howStyle(e.How), e.How.String())
			}},
			{Title: "Concept", Width: 20, Field: "concept", Draw: func(c kit.Canvas, e entry) {
				c.Print(0, 0, coding.Hue(e.Concept), quote.Elided(e.Path, c.W))
			}},
			{Title: "Text", Field: "passage"},
			{Title: "Document", Width: 22, From: 140, Style: kit.Muted, Field: "doc"},
			{Title: "Who", Width: 12, From: 100, Style: kit.Muted, Field: "who"},
			{Title: "When", Width: 16, From: 115, Style: kit.Muted, Field: "when"},
		},
	}}
}

func verdictStyle(verdict concept.Verdict) kit.Style {
	if verdict == concept.Rejected {
		return kit.Bad
	}
	return kit.Good
}

func howStyle(how concept.How) kit.Style {
	if how.Unread() {
		return kit.Warn
	}
	return kit.Muted
}

// Sync implements kit.Screen.
func (s *Decisions) Sync() {
	s.query.Need(s.host, recordOf, s.asked)
	s.table.Sync(s.host, s.query.Value.entries)
}

// Actions implements kit.Screen.
func (s *Decisions) Actions() []kit.Action {
	h := s.host
	revise := func(verdict concept.Verdict) func() {
		return func() {
			h.Edit(curate.Revise(verdict, s.table.Chosen()...))
			s.table.Unmark()
			s.table.Move(1)
		}
	}
	open := func() {
		e, _ := s.table.Selected()
		h.Open.Passage(e.Index, e.Span)
	}
	needsRow := s.table.NeedsRow
	return slices.Concat([]kit.Action{
		{Key: keys.Yes, Hint: "confirm", Help: "Confirm it, as read", Unavailable: needsRow,
			Do: revise(concept.Confirmed)},
		{Key: keys.No, Hint: "reject", Help: "Reject it", Unavailable: needsRow, Do: revise(concept.Rejected)},
		{Key: keys.Undecide, Hint: "withdraw", Help: "Withdraw it", Unavailable: needsRow,
			Do: revise(concept.Undecided)},
		{
			Key:         keys.Delete,
			Hint:        "withdraw unread",
			Help:        "Withdraw all that are listed and unread",
			Unavailable: needsRow,
			Do:          s.withdrawUnread,
		},
		{Key: keys.Open, Hint: "passage", Help: "Open the passage", Unavailable: needsRow, Do: open},
		{Help: "List only what is unread, or all decisions", Do: func() { s.asked.unread = !s.asked.unread }},
	}, s.table.FilterActions(), quote.Unhinted(slices.Concat(s.table.MarkActions(), s.table.SortActions())...),
		s.pager.ScrollActions(), kit.MoveActions(func() kit.Mover { return &s.table }))
}

func (s *Decisions) withdrawUnread() {
	listed := s.table.Rows()
	s.host.Edit(func(e *concept.Editor) (string, error) { return curate.Withdraw(unread(slices.Clone(listed)))(e) })
}

func unread(entries []curate.Entry) []curate.Entry {
	return slices.DeleteFunc(entries, func(e curate.Entry) bool { return !e.How.Unread() })
}

// Listing implements kit.Lister.
func (s *Decisions) Listing() func() exchange.Table { return s.table.Listing() }

// Selection implements kit.Copier.
func (s *Decisions) Selection() string { return quote.Joined(s.table.Chosen(), curate.Entry.Words) }

// Draw implements kit.Screen.
func (s *Decisions) Draw(c kit.Canvas) {
	title := "Decisions"
	if s.asked.unread {
		title = "Unread"
	}
	if s.asked.top != concept.Root {
		title += " in " + say.Quoted(s.host.State.Tree.Concept(s.asked.top).Name)
	}
	if counts := curate.Provenance(s.query.Value.counts); counts != "" {
		title += " · confirmed: " + counts
	}
	if len(s.query.Value.entries) == 0 {
		c = c.Pane(title, "", true)
		switch {
		case s.query.Waiting(c, "listing the decisions"):
		case s.asked.unread:
			c.Notice("Nothing is unread", "No decision here came with a cluster or in bulk. Press esc to come back.")
		default:
			c.Notice("No decisions yet", "All that you confirm or reject is listed here. Press esc to come back.")
		}
		return
	}
	list, detail := c.SplitY(c.H / 2)
	s.table.Draw(list.Pane(title, s.table.Note(), true), true)
	e, ok := s.table.Selected()
	if !ok {
		detail.Pane("", "", false)
		return
	}
	about := kit.Styled(verdictStyle(e.Verdict), say.Sentence(e.Verdict.String())).Add(kit.Muted, " as ").
		Add(coding.Hue(e.Concept), e.Path).Add(kit.Muted, " · ").Add(howStyle(e.How), e.How.InWords()).
		Add(kit.Muted, signed(e.Signature))
	where := quote.Whereabouts(s.host.State.Corpus, e.Index, detail.W-8)
	s.pager.Draw(detail.Pane(where, "", false).Inset(1, 0), about, nil, inContext(e.Quote))
}

func signed(s concept.Signature) (words string) {
	if s.Who != "" {
		words += " · " + s.Who
	}
	if s.When != 0 {
		words += " · " + s.Time().Local().Format("2 Jan 2006, 15:04")
	}
	return words
}

// inContext shows a passage among the words around it, from a little before it.
func inContext(q curate.Quote) kit.Text {
	const lead = 120 // cells
	before := kit.FitEnd(q.Text[:q.At.Start], lead)
	if len(before) < int(q.At.Start) {
		before = "…" + before
	}
	return kit.Styled(kit.Muted, before).Add(kit.Plain, q.Words()).Add(kit.Muted, q.Text[q.At.End:])
}
