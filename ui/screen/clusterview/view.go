// Package clusterview is the Clusters view: the kinds of paragraph in the corpus, what each usually
// says, and the keys that turn them into concepts.
package clusterview

import (
	"upwrite/analysis/cluster"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
)

// The panes that take the focus.
const (
	listPane kit.Focus = iota
	insidePane
	panes = iota
)

// View is the Clusters view.
type View struct {
	host      *kit.Host
	focus     kit.Focus
	clusters  kit.Query[*cluster.Set]
	naming    kit.QueryFor[*cluster.Set, *naming]
	newcomers kit.Query[int] // paragraphs added since the model was fitted
	list      list
	detail    detail
}

// New makes the view.
func New(h *kit.Host) *View {
	return &View{host: h, list: newList(), detail: detail{browser: newBrowser(h)}}
}

// Sync implements kit.Screen.
func (v *View) Sync() {
	h := v.host
	if !h.State.Loading {
		v.clusters.Need(h, pipeline.Clusters)
	}
	set := v.clusters.Value
	if set != nil && h.State.Tree.Len() > 0 {
		v.naming.Need(h, namingOf, set)
	} else {
		v.naming.Reset()
	}
	if set != nil {
		v.newcomers.Need(h, newcomers)
	}
	v.list.sync(h, set, v.naming.Value)
	row, ok := v.list.table.Selected()
	if !ok {
		v.focus = listPane
	}
	v.detail.sync(h, row)
}

func newcomers(r *pipeline.Run) (int, error) {
	space, err := pipeline.Vectors(r)
	if err != nil {
		return 0, err
	}
	return space.Added(), nil
}

// Listing implements kit.Lister.
func (v *View) Listing() func() exchange.Table {
	if v.focus == insidePane {
		return v.detail.browser.Listing()
	}
	return v.list.table.Listing()
}

// Selection implements kit.Copier.
func (v *View) Selection() string {
	if v.focus == insidePane {
		return v.detail.browser.Selection()
	}
	return v.list.table.Selection()
}

// The least widths for the list beside all of a cluster's panes, and for the concepts beside those.
const roomy, wide = 110, 170

// Draw implements kit.Screen.
func (v *View) Draw(c kit.Canvas) {
	set := v.clusters.Value
	switch {
	case set == nil:
		v.clusters.Waiting(c.Pane("Clusters", "", true), "finding paragraphs of one kind")
		return
	case len(set.Clusters) == 0 && v.host.State.Named != nil:
		c.Pane("Clusters", "", true).Notice("Nothing is left to cluster",
			"Press : and choose “Cluster only what is in no concept” to see them all again.")
		return
	case len(set.Clusters) == 0:
		c.Pane("Clusters", "", true).Notice("No paragraphs are alike",
			"The text is too short for kinds of paragraph to show. Press A to add files, or : to see what was set aside.")
		return
	case c.W < roomy && v.focus == insidePane:
		v.detail.draw(c, &v.focus)
		return
	}
	if n := v.newcomers.Value; 5*n > len(v.host.State.Corpus.Paragraphs) {
		var banner kit.Canvas
		banner, c = c.SplitY(1)
		banner.Print(1, 0, kit.Warn, say.Count(n,
			v.host.State.Corpus.Noun())+" came after these clusters were found. Press : and choose “Refit”.")
	}
	left, right := c.SplitX(max(c.W*8/25, min(c.W/2, 50)))
	if c.W >= wide {
		var side kit.Canvas
		right, side = right.SplitX(right.W - c.W*4/25)
		v.drawConcepts(side)
	} else if n := v.host.State.Tree.Len(); n > 0 {
		var side kit.Canvas
		left, side = left.SplitY(left.H - 2 - min(n, left.H/5))
		v.drawConcepts(side)
	}
	v.drawList(left)
	if c.W < roomy {
		v.detail.drawBrief(right)
	} else {
		v.detail.draw(right, &v.focus)
	}
}

func (v *View) drawList(c kit.Canvas) {
	set := v.clusters.Value
	title := say.Count(len(set.Clusters), "cluster")
	if v.host.State.Named != nil {
		title += " of what is left"
	}
	if v.naming.Has || v.host.State.Tree.Len() == 0 {
		title += " · " + say.Percent(v.naming.Value.share()) + " in concepts"
	}
	note := v.list.table.Note()
	if hidden := len(set.Clusters) - len(v.list.rows); hidden > 0 {
		note += " · " + say.Number(hidden) + " hidden"
	}
	if note != "" {
		note += " · "
	}
	c = v.focus.Pane(c, listPane, title, note+say.Percent(float64(set.Clustered)/float64(set.Total))+" clustered")
	if len(v.list.rows) == 0 {
		c.Notice("All are in concepts", "Press H to show them again, or ] for finer ones.")
		return
	}
	v.list.table.Headless = c.H < 30
	v.list.table.Draw(c, v.focus == listPane)
}
