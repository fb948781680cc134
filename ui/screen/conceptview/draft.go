package conceptview

import (
	"fmt"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// Draft is the screen that proposes a tree over the clusters.
type Draft struct {
	host  *kit.Host
	draft kit.Query[*curate.Draft]
	named kit.QueryFor[*curate.Draft, []bool]
	table kit.Table[twig]
	pager kit.Pager

	// What the expert has done to the draft, by the keys of its twigs.
	names   map[string]string
	dropped map[string]bool
	rows    []twig
	from    origin
}

// origin is what the rows were made from.
type origin struct {
	draft *curate.Draft
	tree  *concept.Tree
}

// twig is a branch, as the expert has renamed and pruned it, in its place in the list.
type twig struct {
	cluster.Branch
	key   string
	depth int
	named bool
}

// NewDraft makes that screen.
func NewDraft(h *kit.Host) *Draft {
	return &Draft{host: h, table: kit.Table[twig]{
		Key: func(t twig) string { return t.key },
		Columns: []kit.Column[twig]{
			{Title: "Level", From: kit.Far, Value: func(t twig) float64 { return float64(t.depth + 1) }},
			{Title: "Name", Text: func(t twig) string { return t.Name }, Draw: drawTwig},
			{Title: "Size", Width: 7, Style: kit.Muted, Value: func(t twig) float64 { return float64(t.Size) }},
		},
	}}
}

func drawTwig(c kit.Canvas, t twig) {
	mark, style := kit.Styled(kit.Faint, "• "), kit.Plain
	switch {
	case t.named:
		mark, style = kit.Styled(kit.Good, "✓ "), kit.Muted
	case t.Children != nil:
		mark, style = kit.Styled(kit.Accent, "▾ "), kit.Bold
	}
	c.PrintText(2*t.depth, 0, mark.Add(style, t.Name))
}

// Sync implements kit.Screen.
func (d *Draft) Sync() {
	h := d.host
	d.draft.Need(h, pipeline.Draft)
	if draft := d.draft.Value; draft != nil {
		d.named.Need(h, namedIn, draft)
	}
	from := origin{d.named.Arg, d.named.State.Tree}
	if d.named.Arg != d.draft.Value || d.draft.Value == nil {
		d.rows, d.from, d.names, d.dropped = nil, origin{}, map[string]string{}, map[string]bool{}
	} else if d.from != from {
		d.from = from
		d.list()
	}
	d.table.Sync(h, d.rows)
}

func namedIn(r *pipeline.Run, draft *curate.Draft) ([]bool, error) { return draft.Named(r.Tree()), nil }

func (d *Draft) list() {
	d.rows = nil
	d.listBranches(d.draft.Value.Branches, "", 0)
}

// listBranches adds rows for branches, and returns the branches as the expert has left them.
func (d *Draft) listBranches(branches []cluster.Branch, above string, depth int) []cluster.Branch {
	var kept []cluster.Branch
	for i, branch := range branches {
		key, at := fmt.Sprint(above, i, "/"), len(d.rows)
		if d.dropped[key] {
			continue
		}
		if name, renamed := d.names[key]; renamed {
			branch.Name = name
		}
		d.rows = append(d.rows, twig{})
		if branch.Children != nil {
			branch.Children, branch.Size = d.listBranches(branch.Children, key, depth+1), 0
			if branch.Children == nil {
				d.rows = d.rows[:at]
				continue
			}
			for _, child := range branch.Children {
				branch.Size += child.Size
			}
		}
		d.rows[at] = twig{branch, key, depth,
			!slices.ContainsFunc(branch.Clusters(), func(i int) bool { return !d.named.Value[i] })}
		kept = append(kept, branch)
	}
	return kept
}

// accept takes twigs in the order of the list, so that a group comes before what is in it.
func (d *Draft) accept(twigs []twig) {
	branches := make([]cluster.Branch, len(twigs))
	for i, t := range twigs {
		branches[i] = t.Branch
	}
	d.host.Edit(d.draft.Value.Accept(branches...))
	d.table.Unmark()
}

// Actions implements kit.Screen.
func (d *Draft) Actions() []kit.Action {
	h := d.host
	selected := func() twig { t, _ := d.table.Selected(); return t }
	rename := func() {
		t := selected()
		h.Ask(&kit.Prompt{Title: "Name in the draft", Text: t.Name, Submit: func(name string) error {
			name = corpus.Clean(name)
			if name != "" && d.rows != nil {
				d.names[t.key] = name
				d.list()
			}
			return nil
		}})
	}
	drop := func() {
		for _, t := range d.table.Chosen() {
			d.dropped[t.key] = true
		}
		d.list()
	}
	next := func() {
		rest := d.table.Rows()[d.table.Cursor+1:]
		d.table.Move(1 + slices.IndexFunc(rest, func(t twig) bool { return t.depth <= selected().depth }))
	}
	return slices.Concat(kit.When(func() bool { return d.table.NeedsRow() == "" }, "there is no draft yet",
		kit.Action{Key: keys.Yes, Hint: "accept", Help: "Accept the branch as concepts", Do: func() {
			d.accept(d.table.Chosen())
			next()
		}},
		kit.Action{Key: keys.Right, Hint: "skip", Help: "Skip to the next branch", Do: next},
		kit.Action{Key: keys.YesToMany, Hint: "accept all", Help: "Accept the whole draft", Do: func() {
			d.accept(d.table.Rows())
			h.Close(d)
		}},
		kit.Action{Key: keys.Rename, Hint: "rename", Help: "Rename the branch in the draft", Do: rename},
		kit.Action{Key: keys.Delete, Hint: "drop", Help: "Drop the branch from the draft", Do: drop},
		kit.Action{Key: keys.Open, Hint: "passage", Help: "Open a typical passage", Do: func() {
			h.Open.Passage(d.draft.Value.Set.Clusters[selected().Clusters()[0]].Typical(), corpus.Span{})
		}},
	), d.table.MarkActions(), d.table.FilterActions(), d.pager.ScrollActions(),
		kit.MoveActions(func() kit.Mover { return &d.table }))
}

// Listing implements kit.Lister.
func (d *Draft) Listing() func() exchange.Table { return d.table.Listing() }

// Selection implements kit.Copier.
func (d *Draft) Selection() string { return d.table.Selection() }

// Draw implements kit.Screen.
func (d *Draft) Draw(c kit.Canvas) {
	const title = "A drafted tree"
	if len(d.rows) == 0 {
		c = c.Pane(title, "", true)
		if !d.draft.Waiting(c, "drafting a tree") && d.named.Has {
			c.Notice("Nothing to propose", "A draft is made of clusters, and there are none left here.")
		}
		return
	}
	list, detail := c.SplitX(min(c.W/2, 80))
	d.table.Draw(list.Pane(title, d.table.Note(), true), true)
	t, ok := d.table.Selected()
	if !ok {
		detail.Pane("", "", false)
		return
	}
	var blocks []kit.Text
	clusters := t.Clusters()
	for _, i := range clusters[:min(len(clusters), 50)] {
		each := d.draft.Value.Set.Clusters[i]
		text := d.host.State.Corpus.Paragraphs[each.Typical()].Text
		if len(clusters) > 1 {
			text = quote.Shortened(text, 2*detail.W-24)
		}
		blocks = append(blocks, kit.Styled(kit.Accent|kit.Bold, each.Label).Add(kit.Muted, "  "+say.Number(each.Size)),
			kit.Styled(kit.Plain, text), nil)
	}
	d.pager.Draw(detail.Pane(t.Name, say.Count(len(clusters), "cluster")+" · y saves it", false).Inset(1, 0), blocks...)
}
