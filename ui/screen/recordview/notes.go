package recordview

import (
	"slices"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// Notes is the screen that lists the expert's notes.
type Notes struct {
	host  *kit.Host
	query kit.Query[[]curate.Annotation]
	table kit.Table[curate.Annotation]
	pager kit.Pager
}

// NewNotes makes that screen.
func NewNotes(h *kit.Host) *Notes {
	return &Notes{host: h, table: kit.Table[curate.Annotation]{
		Key:    func(a curate.Annotation) string { return strconv.Itoa(int(a.Note.ID)) },
		Fields: listing.Notes,
		Columns: []kit.Column[curate.Annotation]{
			{Title: "Note", Field: "note", Draw: func(c kit.Canvas, a curate.Annotation) {
				c.Print(0, 0, kit.Plain, quote.Shortened(corpus.Clean(a.Note.Text), c.W))
			}},
			{Title: "On", Width: 9, Style: kit.Muted, Field: "on"},
			{Title: "Text", From: 140, Style: kit.Muted, Field: "passage"},
			{Title: "Document", Width: 22, Style: kit.Muted, Field: "doc"},
			{Title: "Who", Width: 12, From: 100, Style: kit.Muted, Field: "who"},
			{Title: "When", Width: 16, From: 115, Style: kit.Muted, Field: "when"},
		},
	}}
}

// Sync implements kit.Screen.
func (s *Notes) Sync() {
	s.query.Need(s.host, listing.NoteRows)
	s.table.Sync(s.host, s.query.Value)
}

// Actions implements kit.Screen.
func (s *Notes) Actions() []kit.Action {
	h := s.host
	action := func(key *keys.Key, hint, help string, do func(curate.Annotation)) kit.Action {
		return kit.Action{Key: key, Hint: hint, Help: help, Unavailable: s.table.NeedsRow, Do: func() {
			a, _ := s.table.Selected()
			do(a)
		}}
	}
	return slices.Concat([]kit.Action{
		action(keys.Open, "passage", "Open the passage", func(a curate.Annotation) {
			h.Open.Passage(a.Index, a.Note.Span)
		}),
		action(keys.Note, "change", "Change the note", func(a curate.Annotation) { coding.AskNote(h, a.Note, nil) }),
		action(keys.Delete, "delete", "Delete the note", func(a curate.Annotation) {
			h.Edit(curate.WriteNote(h.State.Corpus, a.Note, ""))
		}),
	}, s.table.FilterActions(), s.table.SortActions(), s.pager.ScrollActions(),
		kit.MoveActions(func() kit.Mover { return &s.table }))
}

// Listing implements kit.Lister.
func (s *Notes) Listing() func() exchange.Table { return s.table.Listing() }

// Selection implements kit.Copier.
func (s *Notes) Selection() string {
	return quote.Joined(s.table.Chosen(), func(a curate.Annotation) string { return a.Note.Text })
}

// Draw implements kit.Screen.
func (s *Notes) Draw(c kit.Canvas) {
	if len(s.query.Value) == 0 {
		c = c.Pane("Notes", "", true)
		if !s.query.Waiting(c, "listing the notes") {
			c.Notice("No notes yet", "Press i on a paragraph, a selected passage or a document to write one.")
		}
		return
	}
	list, detail := c.SplitY(c.H / 2)
	s.table.Draw(list.Pane(say.Count(len(s.query.Value), "note"), s.table.Note(), true), true)
	a, ok := s.table.Selected()
	if !ok {
		detail.Pane("", "", false)
		return
	}
	blocks := []kit.Text{kit.Styled(kit.Accent, corpus.Clean(a.Note.Text)).Add(kit.Muted, signed(a.Note.Signature))}
	where := a.Document
	if !a.Note.OnDocument {
		blocks, where = append(blocks, nil, inContext(a.Quote)),
			quote.Whereabouts(s.host.State.Corpus, a.Index, detail.W-8)
	}
	s.pager.Draw(detail.Pane(where, "", false).Inset(1, 0), blocks...)
}
