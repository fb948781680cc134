// Package structureview is the Structures view, which shows how documents are built.
package structureview

import (
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/structure"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
)

// The panes.
const (
	listPane kit.Focus = iota
	flowPane
	documentsPane
	panes = 3
)

// View lists the structures, and shows one as its flow and its documents.
type View struct {
	host      *kit.Host
	base      kit.Query[*structure.Base]
	list      kit.Table[structure.Entry]
	flow      kit.List
	documents kit.List
	text      kit.Pager
	focus     kit.Focus

	newest   *structure.Base
	shown    *structure.Base // that of the rows, which lag behind while a long list is sorted
	selected string          // the key of the entry that the flow and documents are of
	edit     editing
}

// New makes the view.
func New(h *kit.Host) *View {
	v := &View{host: h}
	type entry = structure.Entry
	v.list = kit.Table[entry]{
		Place:  "structures",
		Key:    rowKey,
		Fields: listing.Structures,
		Columns: []kit.Column[entry]{
			{Title: "Structure", Field: "name", Draw: drawName},
			{Title: "Standing", Width: 9, From: 100, Style: kit.Muted, Field: "standing"},
			{Title: "Covers", Width: 8, Style: kit.Muted, Field: "kind"},
			{Title: "Steps", Width: 5, Value: func(e entry) float64 { return float64(len(e.Steps)) }},
			{Title: "Times", Width: 6, From: 90, Field: "times"},
			{Title: "Docs", Width: 6, Field: "documents"},
		},
	}
	return v
}

// rowKey changes with the standing, so that the cursor does not follow a dismissed row to the end.
func rowKey(e structure.Entry) string { return e.Standing() + " " + e.Key() }

// Sync implements kit.Screen.
func (v *View) Sync() {
	h := v.host
	if h.State.Loading {
		v.base.Reset()
	} else {
		v.base.Need(h, pipeline.Structures)
	}
	var entries []structure.Entry
	arrived := v.newest != v.base.Value
	v.newest, v.shown = v.base.Value, v.base.Value
	if v.shown != nil {
		entries = v.shown.Entries
	}
	if arrived {
		v.followStructure(entries)
	}
	v.list.Sync(h, entries)
	e, selected := v.list.Selected()
	if selected {
		v.shown = e.Base
	}
	if key := e.Key(); key != v.selected {
		v.selected, v.flow, v.documents, v.text = key, kit.List{}, kit.List{}, kit.Pager{}
	}
	v.flow.SetCount(len(e.Steps))
	v.documents.SetCount(len(e.Members))
	if arrived {
		v.followStep(e)
	}
}

// entry is the selected structure, or a zero one.
func (v *View) entry() structure.Entry {
	e, _ := v.list.Selected()
	return e
}

// paragraph is where the selected document holds the selected step, or else where the structure starts in it.
func (v *View) paragraph() (index int, ok bool) {
	e := v.entry()
	if len(e.Members) == 0 {
		return 0, false
	}
	member := e.Members[v.documents.Cursor]
	if len(e.Steps) > 0 && member.Places[v.flow.Cursor].Fit != structure.Missing {
		return int(member.Places[v.flow.Cursor].Paragraph), true
	}
	if start := member.Start(); start >= 0 {
		return int(start), true
	}
	if len(e.Passage) > 0 {
		return int(e.Passage[0]), true
	}
	return 0, false
}

// Actions implements kit.Screen.
func (v *View) Actions() []kit.Action {
	hasText := kit.Unless(func() bool { _, ok := v.paragraph(); return ok }, "no document is selected")
	step := func(by int) func() { return func() { v.flow.Move(by); v.text = kit.Pager{} } }
	return slices.Concat(
		[]kit.Action{
			{
				Key:         keys.Open,
				Hint:        "text",
				Help:        "Read the selected step in the selected document",
				Unavailable: hasText,
				Do: func() {
					index, _ := v.paragraph()
					v.host.Open.Passage(index, corpus.Span{})
				},
			},
		},
		v.editActions(),
		kit.When(
			func() bool { return v.list.NeedsRow() == "" },
			"there is no structure here",
			v.focus.Actions(panes)...),
		v.dialActions(),
		[]kit.Action{
			{Key: keys.Right, Help: "Go to the next step", Do: step(1)},
			{Key: keys.Left, Help: "Go to the previous step", Do: step(-1)},
			coding.PreferAction(v.host, "Prefer this document's wording of the step, or stop doing so", v.wording),
		},
		quote.Unhinted(coding.Actions(v.host, coding.Subject{Unavailable: hasText, Evidence: v.evidence})...),
		v.list.FilterActions(),
		v.list.SortActions(),
		kit.MoveActions(func() kit.Mover {
			if e := v.entry(); v.focus != listPane && len(e.Steps) == 0 {
				return &v.text
			}
			return [panes]kit.Mover{&v.list, &v.flow, &v.documents}[v.focus]
		}),
	)
}

// wording is the selected document's paragraph for the selected step.
func (v *View) wording() (coding.Wording, bool) {
	e := v.entry()
	if len(e.Members) == 0 || len(e.Steps) == 0 || v.shown.ByClusters() {
		return coding.Wording{}, false
	}
	place := e.Members[v.documents.Cursor].Places[v.flow.Cursor]
	id, paragraph := v.shown.Concept(e.Steps[v.flow.Cursor]), v.shown.Corpus.Paragraphs[place.Paragraph]
	span := v.host.State.Tree.Decision(id, paragraph.ID).Span
	return coding.Wording{Concept: id, Paragraph: paragraph, Span: span}, place.Fit != structure.Missing
}

// evidence is a novel passage whole, and else the paragraph in sight.
func (v *View) evidence() curate.Evidence {
	c := v.host.State.Corpus
	if e := v.entry(); len(e.Steps) == 0 {
		return curate.Evidence{
			What:       "the passage " + say.Excerpt(e.Name),
			Paragraphs: func() (confirmed, suggested []corpus.ID) { return c.IDs(e.Passage), nil },
		}
	}
	index, _ := v.paragraph()
	return curate.ParagraphEvidence(c, index)
}

// Listing implements kit.Lister.
func (v *View) Listing() func() exchange.Table {
	e, selected := v.list.Selected()
	switch {
	case v.focus == listPane || !selected:
		return v.list.Listing()
	case v.focus == flowPane:
		return func() exchange.Table { return listing.Steps(e) }
	}
	return func() exchange.Table { return listing.Followers(e) }
}

// Selection implements kit.Copier.
func (v *View) Selection() string {
	if index, ok := v.paragraph(); ok && v.focus == documentsPane {
		return v.shown.Corpus.Paragraphs[index].Text
	}
	if e := v.entry(); len(e.Steps) > 0 {
		return v.shown.Spell(e.Steps)
	}
	return v.list.Selection()
}
