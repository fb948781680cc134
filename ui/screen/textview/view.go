// Package textview is the Text view: the text under its entropy, cut into chunks as the expert tunes them,
// or as plain reading with its concepts in the margin.
//
// It keeps a cursor and nothing else about the layout. Each frame wraps only the lines around the
// cursor and reads their levels, so no key costs more in a larger corpus or a longer paragraph.
package textview

import (
	"slices"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/suggest"
	"upwrite/store"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/part/tuning"
	"upwrite/ui/part/valuing"
	"upwrite/ui/workspace"
)

// View is the Text view, or a passage opened over another view.
type View struct {
	host   *kit.Host
	tuner  *tuning.Tuner
	labels kit.Query[*suggest.Labels]
	notes  kit.Query[map[corpus.ID][]concept.Note]

	plain   bool     // ordinary text, in place of the entropy bars
	top     plainRow // in the last frame of plain reading
	page    page
	cursor  place
	column  int    // that moving up and down keeps to; -1 is the cursor's own
	anchor  *place // the other end of the selection
	visible int    // lines, in the last frame
	passage *line  // to highlight, in offsets of the text as written; nil in the view itself
	loading bool   // the page is only the opening of the text
	saved   bookmark

	player player
	finder finder
	strip  kit.QueryFor[int, strip]

	discovery discovery
}

// bookmark is a place that outlives the corpus.
type bookmark struct {
	Paragraph corpus.ID `json:"paragraph"`
	Offset    int       `json:"offset"` // in the text as written
}

var lastPlace = workspace.Setting[bookmark]{Name: "text.place"}

// New makes the Text view.
func New(h *kit.Host, tuner *tuning.Tuner) *View {
	const usualWidth = 72 // until the first frame
	return &View{host: h, tuner: tuner, column: -1, loading: true, page: page{width: usualWidth}}
}

// NewPassage makes a screen that shows a span of a paragraph in its document.
func NewPassage(h *kit.Host, tuner *tuning.Tuner, paragraph int, span corpus.Span) *View {
	v := New(h, tuner)
	v.plain, v.passage = true, &line{paragraph, int(span.Start), int(span.End)}
	v.saved = bookmark{h.State.Corpus.Paragraphs[paragraph].ID, int(span.Start)}
	return v
}

// Sync follows the corpus and the way that it is cut.
func (v *View) Sync() {
	h := v.host
	if !v.plain {
		v.tuner.Sync()
		v.syncDiscovery()
	}
	if !h.State.Loading {
		v.notes.Need(h, notesByParagraph)
	}
	if h.State.Tree.Len() > 0 && !h.State.Loading {
		v.labels.Need(h, pipeline.Labels)
	}
	next := page{corpus: h.State.Corpus, scope: h.State.Scope, width: v.page.width}
	if a := v.analysis(); a != nil && a.Text.Stripped {
		next.stripped = a.Text
	}
	if next != v.page {
		v.turnTo(next)
	}
	v.syncFinder()
	v.syncStrip()
	if mark := v.bookmark(); mark != v.saved && !v.loading && !v.player.playing {
		v.saved = mark
		if v.passage == nil {
			lastPlace.Set(h.Workspace, mark)
		}
	}
}

// analysis is nil until there is one, and in plain reading.
func (v *View) analysis() *chunk.Analysis {
	if v.plain {
		return nil
	}
	return v.tuner.Analysis.Value
}

func (v *View) bookmark() bookmark {
	return bookmark{v.page.corpus.Paragraphs[v.cursor.paragraph].ID,
		v.page.toWritten(v.cursor.paragraph, v.cursor.offset)}
}

// turnTo keeps the cursor on the same words in another page.
func (v *View) turnTo(next page) {
	mark, p := v.saved, min(v.cursor.paragraph, len(next.corpus.Paragraphs)-1)
	if v.page.corpus != nil {
		mark = v.bookmark()
	}
	// The IDs of an opening mean nothing, but its indexes are those of the whole text.
	byIndex := v.loading && v.passage == nil && (v.host.State.Loading || v.cursor != place{})
	if v.loading && v.passage == nil && !byIndex {
		mark = lastPlace.Of(v.host.State)
		v.saved = mark
	}
	if index, ok := next.corpus.Index(mark.Paragraph); ok && !byIndex {
		p = index
	}
	if v.passage != nil && v.page.corpus != nil && v.page.corpus != next.corpus {
		v.passage = &line{}
	}
	v.page, v.loading, v.anchor = next, v.host.State.Loading, nil
	v.cursor = place{p, cellStart(next.text(p), next.fromWritten(p, mark.Offset))}
	for _, way := range []int{1, -1} {
		if inScope, ok := next.neighbour(p, way); ok && v.passage == nil && !next.scope.Has(v.cursor.paragraph) {
			v.cursor = place{inScope, 0}
		}
	}
}

// Actions lists the view's keys.
func (v *View) Actions() []kit.Action {
	bars := func(actions ...[]kit.Action) []kit.Action {
		return kit.When(func() bool { return !v.plain }, "that works on the entropy bars: press b",
			slices.Concat(actions...)...)
	}
	toggle := kit.Action{Key: keys.Bars, Hint: "read", Help: "Switch between plain reading and the entropy bars",
		Do: func() {
			v.pause()
			v.plain = !v.plain
		}}
	if v.plain {
		toggle.Hint = "bars"
	}
	return slices.Concat(
		bars(v.playActions(), v.tuner.DialActions()), v.selectActions(), []kit.Action{toggle},
		bars(v.discoveryActions()), v.wordActions(), bars(v.tuner.MethodActions()), v.codingActions(), v.findActions(),
		v.stripActions(), v.moveActions(),
	)
}

// codingActions work on the selection or, with none, on the cursor's paragraph.
func (v *View) codingActions() []kit.Action {
	h := v.host
	unavailable := kit.Unless(func() bool { return v.page.corpus != nil && !h.State.Loading },
		"the text is still being read")
	evidence := func() curate.Evidence {
		index, span := v.Chosen()
		return curate.PassageEvidence(v.page.corpus.Paragraphs[index], span)
	}
	done := func() { v.anchor = nil }
	document := func() (store.Selection, string) { return coding.Documents(v.page.corpus, v.cursor.paragraph) }
	removal := coding.RemoveActions(h, "document", unavailable, document)
	removal[0].Key = nil // here d would seem to mean the selection
	return append(
		slices.Concat(
			coding.Actions(h, coding.Subject{Unavailable: unavailable, Evidence: evidence, Coded: done}),
			coding.NoteActions(h, unavailable, v.Chosen, done), removal),
		valuing.Action(h, func() (int, corpus.Span, bool) {
			index, span := v.Chosen()
			return index, span, v.page.corpus != nil
		}, done),
		quote.SimilarAction(h, unavailable, func() int { return v.cursor.paragraph }))
}

// Selection is the selected text, or else the cursor's paragraph.
func (v *View) Selection() string {
	if v.anchor != nil {
		return v.chosen()
	}
	return v.page.corpus.Paragraphs[v.cursor.paragraph].Text
}
