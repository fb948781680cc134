package clusterview

import (
	"math"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/screen/conceptview"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/workspace"
)

// The factors by which the dial changes the number of clusters.
const fine, coarse = 1.15, 2

// Actions implements kit.Screen.
func (v *View) Actions() []kit.Action {
	h, table := v.host, &v.list.table
	in := func(pane kit.Focus) func() bool { return func() bool { return v.focus == pane } }
	ready := func() bool { return v.clusters.Has }
	onCluster := func() bool { return len(table.Rows()) > 0 }
	open := func(t tab) func() { return func() { v.detail.tab, v.focus = t, insidePane } }
	turnPage := func(by int) func() {
		return func() { v.detail.tab = tab((int(v.detail.tab) + by + len(tabs)) % len(tabs)) }
	}
	back := func() { v.detail.tab, v.focus = membersTab, listPane }
	const notReady, noCluster = "the clusters are not ready yet", "there is no cluster here"
	members := h.State.Corpus.Noun() + "s"
	return slices.Concat(
		kit.When(in(listPane), "that works in the list of clusters: press tab", slices.Concat(
			coding.Actions(h, coding.Subject{
				Unavailable: table.NeedsRow, Coded: v.list.moveOn,
				Evidence: func() curate.Evidence { return v.list.evidence(h.State.Corpus) },
			}),
			[]kit.Action{{Key: keys.Open, Hint: "open", Help: "Go inside the cluster", Unavailable: table.NeedsRow,
				Do: open(membersTab)}},
			kit.When(ready, notReady,
				kit.Action{Key: keys.Less, Hint: "coarser, finer", Help: "Make fewer, coarser clusters", Do: func() {
					v.turn(1 / fine)
				}},
				kit.Action{Key: keys.More, Hint: "coarser, finer", Help: "Make more, finer clusters", Do: func() {
					v.turn(fine)
				}},
				kit.Action{Key: keys.MuchLess, Help: "Make half as many clusters", Do: func() { v.turn(1.0 / coarse) }},
				kit.Action{Key: keys.MuchMore, Help: "Make twice as many clusters", Do: func() { v.turn(coarse) }},
				kit.Action{Key: keys.Automatic, Help: "Return to the number of clusters that suits the corpus",
					Do: func() {
						v.reshape(cluster.Shape{})
					}}),
			table.MarkActions(), table.FilterActions(),
			[]kit.Action{{Key: keys.Split, Hint: "split", Help: "Split the cluster in two", Unavailable: table.NeedsRow,
				Do: v.split}},
			table.SortActions(),
		)...),
		kit.When(in(insidePane), "that works inside a cluster: press enter", slices.Concat(
			v.detail.browser.actions(func(label string) { v.list.show(label); back() }),
			[]kit.Action{
				{Key: keys.Less, Hint: "page", Help: "Go to the previous page of the cluster", Do: turnPage(-1)},
				{Key: keys.More, Hint: "page", Help: "Go to the next page of the cluster", Do: turnPage(1)},
			},
			[]kit.Action{{Key: keys.Back, Hint: "back", Help: "Come back to the list of clusters", Do: back}},
		)...),
		kit.When(onCluster, noCluster, slices.Concat(
			v.detail.browser.reader.actions(),
			[]kit.Action{
				{Help: "List the cluster's " + members, Do: open(membersTab)},
				{Help: "List the cluster's variants: " + members + " with the same phrases", Do: open(wordingsTab)},
				{Help: "List the values that vary in the cluster", Do: open(valuesTab)},
				{Help: "List the nearest clusters, to jump to one", Do: open(neighboursTab)},
			},
			v.focus.Actions(panes),
		)...),
		kit.When(ready, notReady,
			kit.Action{Key: keys.HideNamed, Hint: "hide done",
				Help: "Hide the clusters that are in a concept, or show them again", Do: v.toggleNamed},
			kit.Action{Help: "Cluster only what is in no concept, or everything again", Do: v.toggleOnlyLeft},
			kit.Action{Help: "Show the " + members + " that are set aside", Do: func() {
				h.Push(setAside(h, v.clusters.Value))
			}},
			kit.Action{Help: "Show the heaviest " + members + ": those densest in phrases", Do: func() {
				h.Push(heaviest(h))
			}},
			kit.Action{Help: "Show the exact sets: every variant in the corpus", Do: func() { h.Push(exactSets(h)) }},
			kit.Action{Key: keys.DraftTree, Help: "Draft a tree over the clusters", Do: func() {
				h.Push(conceptview.NewDraft(h))
			}},
			kit.Action{Help: "Refit the model to all the text; no decision changes", Do: v.refit}),
		[]kit.Action{concordance.FindAction(h, v.leadingPhrase)},
		kit.MoveActions(func() kit.Mover {
			if v.focus == insidePane {
				return &v.detail.browser.table
			}
			return table
		}),
	)
}

func (v *View) reshape(shape cluster.Shape) {
	workspace.SetOption(v.host.Workspace, pipeline.ClusterShape(v.host.State), shape)
}

// turn multiplies the number of clusters. It starts from the number last asked for, which a held key
// may have taken past the one on screen.
func (v *View) turn(factor float64) {
	tree, shape := v.clusters.Value.Tree, pipeline.ClusterShape(v.host.State).Of(v.host.State)
	before := min(shape.Number, tree.Most())
	if before == 0 {
		before = tree.Suggested()
	}
	round := math.Ceil
	if factor < 1 {
		round = math.Floor
	}
	shape.Number = max(1, min(tree.Most(), int(round(float64(before)*factor))))
	switch {
	case shape.Number != before:
		v.reshape(shape)
	case factor < 1:
		v.host.Say("they are as coarse as they go")
	default:
		v.host.Say("they are as fine as they go; | splits one further")
	}
}

func (v *View) split() {
	r, _ := v.list.table.Selected()
	shape, ok := r.set.Split(r.number)
	if !ok {
		v.host.Say("its paragraphs all repeat one text")
		return
	}
	v.reshape(shape)
	v.host.Say("split " + say.Quoted(r.Label) + "; 0 undoes all splits")
}

func (v *View) toggleNamed() {
	v.list.hideNamed = !v.list.hideNamed
	if v.list.hideNamed {
		v.host.Say("clusters that are in a concept are hidden")
	} else {
		v.host.Say("all clusters are shown")
	}
}

func (v *View) toggleOnlyLeft() {
	only := v.host.State.Named == nil
	if only && v.host.State.Tree.Len() == 0 {
		v.host.Say("there is no concept yet: press c to name a cluster")
		return
	}
	v.host.Workspace.SetOnlyLeft(only)
	v.list.table.Move(-kit.Far)
}

func (v *View) refit() {
	v.host.Workspace.Refit()
	v.host.Say("refitting the model; your concepts and decisions stay as they are")
}

func (v *View) leadingPhrase() string {
	if r, ok := v.list.table.Selected(); ok && len(r.Phrases) > 0 {
		return r.Phrases[0]
	}
	return ""
}
