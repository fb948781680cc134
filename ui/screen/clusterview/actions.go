package clusterview

import (
	"math"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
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
	back := func() { v.detail.tab, v.focus = membersTab, listPane }
	const notReady, noCluster = "the clusters are not ready yet", "there is no cluster here"
	return slices.Concat(
		kit.When(in(listPane), "that works in the list of clusters: press tab", slices.Concat(
			coding.Actions(h, coding.Subject{
				Unavailable: table.NeedsRow, Coded: v.list.moveOn,
				Evidence: func() curate.Evidence { return v.list.evidence(h.State.Corpus) },
			}),
			[]kit.Action{{Keys: kit.Keys("enter"), Hint: "open", Help: "Go inside the cluster", Unavailable: table.NeedsRow, Do: open(membersTab)}},
			kit.When(ready, notReady,
				kit.Action{Keys: kit.Keys("["), Hint: "coarser, finer", Help: "Make fewer, coarser clusters", Do: func() { v.turn(1 / fine) }},
				kit.Action{Keys: kit.Keys("]"), Hint: "coarser, finer", Help: "Make more, finer clusters", Do: func() { v.turn(fine) }},
				kit.Action{Keys: kit.Keys("{"), Help: "Make half as many clusters", Do: func() { v.turn(1.0 / coarse) }},
				kit.Action{Keys: kit.Keys("}"), Help: "Make twice as many clusters", Do: func() { v.turn(coarse) }},
				kit.Action{Keys: kit.Keys("0"), Help: "Return to the number of clusters that suits the corpus", Do: func() { v.reshape(cluster.Shape{}) }}),
			table.MarkActions(), table.FilterActions(),
			[]kit.Action{{Keys: kit.Keys("x"), Hint: "split", Help: "Split the cluster in two", Unavailable: table.NeedsRow, Do: v.split}},
			table.SortActions(),
		)...),
		kit.When(in(insidePane), "that works inside a cluster: press enter", slices.Concat(
			v.detail.browser.actions(func(label string) { v.list.show(label); back() }),
			[]kit.Action{{Keys: kit.Keys("esc"), Hint: "back", Help: "Come back to the list of clusters", Do: back}},
		)...),
		kit.When(onCluster, noCluster, slices.Concat(
			v.detail.browser.reader.actions(),
			[]kit.Action{
				{Keys: kit.Keys("p"), Help: "List the cluster's paragraphs", Do: open(membersTab)},
				{Keys: kit.Keys("w"), Hint: "wordings", Help: "List the cluster's wordings", Do: open(wordingsTab)},
				{Keys: kit.Keys("v"), Hint: "values", Help: "List the values in the slots of the cluster's template", Do: open(valuesTab)},
				{Keys: kit.Keys("n"), Hint: "neighbours", Help: "List the nearest clusters, to jump to one", Do: open(neighboursTab)},
			},
			v.focus.Actions(panes),
		)...),
		kit.When(ready, notReady,
			kit.Action{Keys: kit.Keys("H"), Hint: "hide named", Help: "Hide the clusters that are named, or show them again", Do: v.toggleNamed},
			kit.Action{Keys: kit.Keys("o"), Hint: "only what is left", Help: "Cluster only what is not yet named, or everything again", Do: v.toggleOnlyLeft},
			kit.Action{Keys: kit.Keys("X"), Hint: "set aside", Help: "Show the paragraphs that are set aside", Do: func() { h.Push(setAside(h, v.clusters.Value)) }},
			kit.Action{Keys: kit.Keys("V"), Help: "Show the heaviest paragraphs: those densest in phrases", Do: func() { h.Push(heaviest(h)) }},
			kit.Action{Keys: kit.Keys("e"), Help: "Show the exact sets: every wording in the corpus", Do: func() { h.Push(exactSets(h)) }},
			kit.Action{Keys: kit.Keys("T"), Help: "Draft a tree over the clusters", Do: func() { h.Push(conceptview.NewDraft(h)) }},
			kit.Action{Keys: kit.Keys("R"), Help: "Refit the model to all the text; no decision changes", Do: v.refit}),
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
	workspace.ClusterShape(v.host.State).Set(v.host.Workspace, shape)
}

// turn multiplies the number of clusters. It starts from the number last asked for, which a held key
// may have taken past the one on screen.
func (v *View) turn(factor float64) {
	tree, shape := v.clusters.Value.Tree, workspace.ClusterShape(v.host.State).Of(v.host.State)
	before := min(shape.Number, tree.Most())
	if before == 0 {
		before = tree.Suggested()
	}
	round := math.Ceil
	if factor < 1 {
		round = math.Floor
	}
	if shape.Number = max(1, min(tree.Most(), int(round(float64(before)*factor)))); shape.Number != before {
		v.reshape(shape)
	} else if factor < 1 {
		v.host.Say("they are as coarse as they go")
	} else {
		v.host.Say("they are as fine as they go; x splits one further")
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
	v.host.Say("split " + say.Quoted(r.Label) + "; n lists its other half, and 0 undoes all splits")
}

func (v *View) toggleNamed() {
	if v.list.hideNamed = !v.list.hideNamed; v.list.hideNamed {
		v.host.Say("named clusters are hidden")
	} else {
		v.host.Say("named clusters are shown")
	}
}

func (v *View) toggleOnlyLeft() {
	only := !workspace.OnlyLeft(v.host.State)
	if only && v.host.State.Tree.Len() == 0 {
		v.host.Say("nothing is named yet: press c to name a cluster")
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
