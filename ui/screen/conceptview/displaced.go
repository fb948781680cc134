package conceptview

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
)

// Displaced is the screen on which the expert settles decisions whose paragraphs changed or went.
type Displaced struct {
	host  *kit.Host
	query kit.QueryFor[*store.Text, []curate.Displaced]
	table kit.Table[curate.Displaced]
	pager kit.Pager
}

// NewDisplaced makes that screen.
func NewDisplaced(h *kit.Host) *Displaced {
	return &Displaced{host: h, table: kit.Table[curate.Displaced]{
		Key: func(d curate.Displaced) string { return strconv.Itoa(int(d.ID)) },
		Columns: []kit.Column[curate.Displaced]{
			{Title: "Fate", Width: 8, Style: kit.Warn, Field: "fate"},
			{Title: "Text", Field: "text"},
			{Title: "Document", Width: 24, From: 70, Style: kit.Muted, Field: "doc"},
		},
	}}
}

func displacedIn(r *pipeline.Run, text *store.Text) ([]curate.Displaced, error) {
	return text.Changed(r, r.Tree())
}

func countDisplaced(r *pipeline.Run, text *store.Text) (int, error) {
	return text.Unsettled(r.Tree()), nil
}

// Sync implements kit.Screen.
func (s *Displaced) Sync() {
	s.query.Need(s.host, displacedIn, s.host.State.Text)
	s.table.Fields = listing.Changed(s.host.State.Tree)
	s.table.Sync(s.host, s.query.Value)
}

// Actions implements kit.Screen.
func (s *Displaced) Actions() []kit.Action {
	settle := func(plan func(...curate.Displaced) concept.Plan) func() {
		return func() {
			s.host.Edit(plan(s.table.Chosen()...))
			s.table.Unmark()
			s.table.Move(1)
		}
	}
	hasSuccessor := func() bool {
		return slices.ContainsFunc(s.table.Chosen(), func(d curate.Displaced) bool { return d.Successor != nil })
	}
	return slices.Concat([]kit.Action{
		{
			Key: keys.Yes, Hint: "carry over", Help: "Carry the decisions over to the new wording",
			Do:          settle(curate.Carry),
			Unavailable: kit.Unless(hasSuccessor, "no paragraph has taken its place"),
		},
		{
			Key:         keys.No,
			Hint:        "let go",
			Help:        "Let the decisions go",
			Unavailable: s.table.NeedsRow,
			Do:          settle(curate.Release),
		},
		{
			Key:         keys.YesToMany,
			Hint:        "carry all",
			Help:        "Carry over all that have a new wording",
			Unavailable: s.table.NeedsRow,
			Do:          func() { s.host.Edit(curate.Carry(s.table.Rows()...)) },
		},
	}, s.table.MarkActions(), s.pager.ScrollActions(), kit.MoveActions(func() kit.Mover { return &s.table }))
}

// Listing implements kit.Lister.
func (s *Displaced) Listing() func() exchange.Table { return s.table.Listing() }

// Selection implements kit.Copier.
func (s *Displaced) Selection() string { return s.table.Selection() }

// Draw implements kit.Screen.
func (s *Displaced) Draw(c kit.Canvas) {
	const title = "Decisions on paragraphs that changed or went"
	d, ok := s.table.Selected()
	if !ok {
		c = c.Pane(title, "", true)
		if !s.query.Waiting(c, "looking") {
			c.Notice("All settled", "Press esc to come back.")
		}
		return
	}
	list, detail := c.SplitY(c.H / 3)
	s.table.Draw(list.Pane(title, s.table.Note(), true), true)
	blocks := []kit.Text{kit.Styled(kit.Muted, "It said:"), kit.Styled(kit.Plain, cmp.Or(d.Text, "(erased)")), nil}
	if d.Successor == nil {
		blocks = append(
			blocks,
			kit.Styled(kit.Muted, "Nothing like it stands there now. Its decisions are kept until you let them go."),
		)
	} else {
		blocks = append(blocks, kit.Styled(kit.Muted, "It now says:"), kit.Styled(kit.Plain, d.Successor.Text))
	}
	s.pager.Draw(
		detail.Pane(say.Sentence(strings.Join(d.InWords(s.host.State.Tree), ", ")), d.Document, false).Inset(1, 0),
		blocks...)
}
