package textview

import (
	"slices"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/surprise"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/workspace"
)

// ShowsStrip is whether the text stands over a strip of where its document departs from the corpus.
var ShowsStrip = workspace.Setting[bool]{Name: "text.strip"}

// strip is a document's surprise, from its start to its end.
type strip struct {
	cells  []surprise.Cell
	places []line // of each cell's passage, in the text as written
	odd    []line // the places that stand out, each once
}

func stripOf(r *pipeline.Run, doc int) (s strip, err error) {
	const cells = 400 // more than a window has columns
	passages, err := pipeline.Passages(r)
	if err != nil {
		return s, err
	}
	s.cells = passages.Strip(r.Scope(), doc, cells)
	for i, hit := range passages.Locate(s.cells) {
		s.places = append(s.places, line{int(hit.Paragraph), int(hit.Start), int(hit.End)})
		if s.cells[i].Odd() {
			s.odd = append(s.odd, s.places[i])
		}
	}
	s.odd = slices.Compact(s.odd)
	return s, nil
}

func (v *View) syncStrip() {
	if !ShowsStrip.Of(v.host.State) || v.loading {
		v.strip.Reset()
		return
	}
	v.strip.Need(v.host, stripOf, int(v.page.corpus.Paragraphs[v.cursor.paragraph].Doc))
}

func (v *View) stripActions() []kit.Action {
	h := v.host
	hasOdd := kit.Unless(func() bool { return v.strip.Fresh() && len(v.strip.Value.odd) > 0 },
		"no odd passage is shown")
	return []kit.Action{
		{Key: keys.Next, Help: "Go to the next odd passage", Unavailable: hasOdd, Do: func() { v.goToOdd(1) }},
		{Key: keys.Previous, Help: "Go to the previous odd passage", Unavailable: hasOdd, Do: func() { v.goToOdd(-1) }},
		{
			Help: "Show or hide the strip of surprise: where this document departs from the corpus",
			Do:   func() { ShowsStrip.Set(h.Workspace, !ShowsStrip.Of(h.State)) },
		},
	}
}

// compareToCursor is negative for a line that starts before the cursor, and positive for one after it.
func (v *View) compareToCursor(l line) int {
	if l.paragraph != v.cursor.paragraph {
		return l.paragraph - v.cursor.paragraph
	}
	return v.page.fromWritten(l.paragraph, l.start) - v.cursor.offset
}

func (v *View) goToOdd(way int) {
	odd := slices.Clone(v.strip.Value.odd)
	if way < 0 {
		slices.Reverse(odd)
	}
	next := slices.IndexFunc(odd, func(l line) bool { return way*v.compareToCursor(l) > 0 })
	v.goToWritten(odd[max(next, 0)]) // past the last, round to the first
}

func (v *View) goToWritten(l line) {
	v.goTo(place{l.paragraph, cellStart(v.page.text(l.paragraph), v.page.fromWritten(l.paragraph, l.start))})
}

// oddPassages gives those of the strip as they stand on the page.
func (v *View) oddPassages() (odd []line) {
	for _, l := range v.strip.Value.odd {
		odd = append(odd, line{l.paragraph, v.page.fromWritten(l.paragraph, l.start),
			v.page.fromWritten(l.paragraph, l.end)})
	}
	return odd
}

// drawStrip takes the foot of a canvas if the strip is wanted, and returns the rest.
func (v *View) drawStrip(c kit.Canvas) kit.Canvas {
	const height = 4
	if !ShowsStrip.Of(v.host.State) || c.H < 3*height {
		return c
	}
	rest, c := c.SplitY(c.H - height)
	s, note := v.strip.Value, "nothing stands out"
	switch {
	case !v.strip.Has:
		note = "predicting passages…"
	case len(s.odd) > 0:
		note = say.Count(len(s.odd), "odd passage") + " · n goes to the next"
	}
	c = c.Pane("Surprise, from the document's start to its end", note, false).Inset(1, 0)
	if len(s.cells) == 0 || c.W == 0 {
		return rest
	}
	// strongest is the most surprising of the cells that share a column.
	strongest := func(x int) int {
		best := x * len(s.cells) / c.W
		for i := best; i < (x+1)*len(s.cells)/c.W; i++ {
			if s.cells[i].Departure > s.cells[best].Departure {
				best = i
			}
		}
		return best
	}
	here := 0
	for x := range c.W {
		at := strongest(x)
		style := kit.Faint
		if s.cells[at].Odd() {
			style = kit.Warn
		}
		c.Put(x, 0, style, kit.Spark(s.cells[at].Share()))
		if v.compareToCursor(s.places[at]) <= 0 && s.places[at] != s.places[strongest(here)] {
			here = x
		}
	}
	c.Put(here, 1, kit.Accent, '▲')
	c.OnClick(func(x, _ int) { v.goToWritten(s.places[strongest(x)]) })
	return rest
}
