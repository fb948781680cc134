// Package chunkview is the Chunks view: the chunks and separators that the cuts make, the upwrite
// experiment, and what surprises a model of the corpus.
package chunkview

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/chunk"
	"upwrite/analysis/say"
	"upwrite/analysis/surprise"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/pages"
	"upwrite/ui/part/tuning"
	"upwrite/ui/workspace"
)

// The panes.
const (
	inChunks kit.Focus = iota
	inSeparators
	inExperiment
	panes
)

// rare is the count at or under which chunks are left out of the list.
var rare = workspace.Setting[int]{Name: "chunks.rare"}

// chunksPage is the page of chunks.
type chunksPage struct {
	host       *kit.Host
	tuner      *tuning.Tuner
	focus      kit.Focus
	chunks     kit.Table[chunk.Count]
	separators separators
	experiment experiment
}

// New makes the view.
func New(h *kit.Host, tuner *tuning.Tuner) kit.Screen {
	odd := newPassages(h, "The %s that the rest of the corpus predicts worst", (*surprise.Passages).Odd)
	usual := newPassages(h, "The %s that the rest of the corpus predicts best", (*surprise.Passages).Boilerplate)
	return pages.New(h, "chunks",
		pages.Page{Title: "Chunks", Purpose: "the chunks", Screen: newChunksPage(h, tuner)},
		pages.Page{Title: "Surprising words", Purpose: "the surprising words: likely errors",
			Screen: newSurprisingWords(h)},
		pages.Page{Title: "Odd passages", Purpose: "the odd passages", Screen: odd},
		pages.Page{Title: "Boilerplate", Purpose: "the boilerplate", Screen: usual},
		pages.Page{Title: "Odd documents", Purpose: "where each document departs from the corpus",
			Screen: newStrips(h)},
	)
}

func newChunksPage(h *kit.Host, tuner *tuning.Tuner) *chunksPage {
	v := &chunksPage{host: h, tuner: tuner}
	v.chunks = kit.Table[chunk.Count]{
		Place: "chunks", Fields: listing.Chunks,
		Key: func(c chunk.Count) string { return c.Text[:min(len(c.Text), longestKey)] },
		Match: func(c chunk.Count, filter string) bool {
			return kit.Matches(c.Text, strings.ReplaceAll(filter, "·", " "))
		},
		Columns: []kit.Column[chunk.Count]{
			{Title: "Chunk", Field: "chunk", Draw: func(cell kit.Canvas, c chunk.Count) {
				cell.Print(0, 0, kit.Plain, tuning.Visible(c.Text))
			}},
			{Title: "Length", Width: 6, From: 44, Style: kit.Muted, Value: func(c chunk.Count) float64 {
				return float64(utf8.RuneCountInString(c.Text))
			}},
			{Title: "Count", Width: 9, Field: "count"},
			{Draw: func(cell kit.Canvas, c chunk.Count) {
				if tally := tuner.Tally.Value; tally != nil && len(tally.Chunks) > 0 {
					cell.Bar(kit.Accent, float64(c.Count)/float64(tally.Chunks[0].Count))
				}
			}},
		},
	}
	v.separators.init(h, tuner)
	v.experiment.init(h, tuner)
	return v
}

// longestKey keeps a chunk that is a whole long paragraph out of the saved place.
const longestKey = 1 << 10

// Sync follows the counts.
func (v *chunksPage) Sync() {
	v.tuner.Sync()
	var listed []chunk.Count
	if v.tuner.Tally.Has {
		listed = v.tuner.Tally.Value.Common(rare.Of(v.host.State) + 1)
	}
	v.chunks.Sync(v.host, listed)
	v.separators.sync(v.tuner.Tally.Value)
	v.experiment.sync()
}

// table is what the panes' tables have in common.
type table interface {
	kit.Mover
	kit.Lister
	kit.Copier
}

func (v *chunksPage) focused() table {
	return []table{&v.chunks, &v.separators.table, &v.experiment.table}[v.focus]
}

// Listing is the list in focus.
func (v *chunksPage) Listing() func() exchange.Table { return v.focused().Listing() }

// Selection is its row under the cursor.
func (v *chunksPage) Selection() string { return v.focused().Selection() }

// Actions lists the view's keys.
func (v *chunksPage) Actions() []kit.Action {
	in := func(pane kit.Focus, name string, actions ...[]kit.Action) []kit.Action {
		return kit.When(func() bool { return v.focus == pane }, "press tab to go to the "+name,
			slices.Concat(actions...)...)
	}
	open := kit.Action{
		Key: keys.Open, Hint: "concordance", Help: "Show every place where the chunk is cut",
		Unavailable: v.chunks.NeedsRow,
		Do: func() {
			selected, _ := v.chunks.Selected()
			v.tuner.OpenConcordance(selected.Text)
		},
	}
	return slices.Concat(
		in(inChunks, "chunks", []kit.Action{open}),
		in(inSeparators, "separators", v.separators.actions()),
		v.tuner.DialActions(),
		v.experiment.actions(func() { v.focus = inExperiment }),
		v.focus.Actions(int(panes)),
		in(inChunks, "chunks", v.chunks.FilterActions(), v.chunks.SortActions()),
		in(inSeparators, "separators", v.separators.table.FilterActions(), v.separators.table.SortActions()),
		in(inExperiment, "experiment", v.experiment.rowActions(), v.experiment.table.FilterActions()),
		[]kit.Action{{Help: "Leave rare chunks out of the list", Do: v.askRare}},
		v.tuner.MethodActions(),
		kit.MoveActions(func() kit.Mover { return v.focused() }),
	)
}

func (v *chunksPage) askRare() {
	const papers = 10
	offered := papers
	if rare.Of(v.host.State) == papers {
		offered = 0
	}
	v.host.Ask(&kit.Prompt{
		Title: "Leave out chunks seen at most this many times", Text: strconv.Itoa(offered),
		Advice: func(string) string { return "The paper discards those seen ten times or less. 0 lists them all." },
		Submit: func(typed string) error {
			times, err := strconv.ParseUint(strings.TrimSpace(typed), 10, 30)
			if err != nil {
				return errors.New("give a whole number, such as 10")
			}
			rare.Set(v.host.Workspace, int(times))
			return nil
		},
	})
}

// Draw draws the chunks on the left, and the separators, the tuning and the experiment on the right.
func (v *chunksPage) Draw(c kit.Canvas) {
	const widthForTuning, heightForTuning = 72, 30
	left, right := c.SplitX(max(32, c.W*3/10))
	v.drawChunks(left)
	top, bottom := right.SplitY(max(6, right.H*3/8))
	if top.W >= widthForTuning && c.H >= heightForTuning {
		var charts kit.Canvas
		top, charts = top.SplitX(top.W * 11 / 20)
		v.drawTuning(charts)
	}
	inside := v.focus.Pane(top, inSeparators, "Separators", v.separators.note())
	if !v.tuner.Tally.Waiting(inside, "counting chunks") {
		v.separators.draw(inside, v.focus == inSeparators)
	}
	bottom = v.focus.Pane(bottom, inExperiment, "Upwrite experiment", v.experiment.note())
	v.experiment.draw(bottom, v.focus == inExperiment)
}

func (v *chunksPage) drawChunks(c kit.Canvas) {
	title := "Chunks"
	if v.tuner.Tally.Has {
		title = v.tuner.Distinct()
	}
	inside := v.focus.Pane(c, inChunks, title, v.chunks.Note())
	if v.tuner.Tally.Waiting(inside, "counting chunks") || !v.tuner.Analysis.Has {
		return
	}
	settings := []kit.Text{kit.Styled(kit.Muted, v.tuner.Way())}
	if dial := v.tuner.Dial(); dial != nil {
		settings = append(settings, dial)
	}
	least := rare.Of(v.host.State)
	common := v.tuner.Tally.Value.Common(least + 1)
	if least > 0 {
		seen := fmt.Sprintf("%s seen over %s", say.Number(len(common)), say.Count(least, "time"))
		settings = append(settings, kit.Styled(kit.Muted, seen))
	}
	for y, setting := range settings {
		inside.PrintText(1, y, setting)
	}
	inside.Rule(len(settings), "")
	_, inside = inside.SplitY(len(settings) + 1)
	if len(common) == 0 && least > 0 {
		inside.Notice("All the chunks are rare", "Press : and choose “Leave rare chunks out” to list them.")
		return
	}
	// The bar gives way to the chunks in a narrow pane. The columns are a copy, as rows may be being arranged by them.
	v.chunks.Columns = slices.Clone(v.chunks.Columns)
	v.chunks.Columns[len(v.chunks.Columns)-1].Width = max(4, (inside.W-20)/3)
	v.chunks.Draw(inside, v.focus == inChunks)
}

func (v *chunksPage) drawTuning(pane kit.Canvas) {
	c := pane.Pane("Entropy", "", false).Inset(1, 0)
	if !v.tuner.HasThreshold() {
		v.tuner.DrawHistogram(c)
		return
	}
	c, orders := c.SplitY(c.H - tuning.OrdersHeight)
	histogram, curve := c.SplitY(c.H / 2)
	v.tuner.DrawHistogram(histogram)
	tuning.Divide(pane, histogram.H+1, "Why this threshold: lowest is best")
	v.tuner.DrawChoice(curve.Sub(0, 1, curve.W, curve.H))
	v.tuner.DrawOrders(orders)
}
