// Package conceptview is the Concepts view: the expert's tree, and the paragraphs of the concept under the cursor.
package conceptview

import (
	"math"
	"slices"
	"strings"

	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/store"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
)

// The panes.
const (
	treePane kit.Focus = iota
	memberPane
	panes = iota
)

// View is the Concepts view.
type View struct {
	host    *kit.Host
	focus   kit.Focus
	outline *outline
	members *members

	counts    kit.Query[*suggest.Counts]
	audits    kit.Query[[]audit.Report]
	displaced kit.QueryFor[*store.Text, int]
}

// New makes the view.
func New(h *kit.Host) *View {
	return &View{host: h, outline: newOutline(h), members: newMembers(h)}
}

// Sync implements kit.Screen.
func (v *View) Sync() {
	h := v.host
	if h.State.Tree.Len() > 0 {
		v.counts.Need(h, pipeline.Counts)
		v.audits.Need(h, pipeline.Audits)
	}
	v.displaced.Need(h, countDisplaced, h.State.Text)
	v.outline.sync(v.counts.Value, v.counts.State.Tree)
	v.members.sync(v.outline.selected())
	if v.outline.selected() == concept.Root {
		v.focus = treePane
	}
}

// Actions implements kit.Screen.
func (v *View) Actions() []kit.Action {
	in := func(pane kit.Focus) func() bool { return func() bool { return v.focus == pane } }
	return slices.Concat(
		[]kit.Action{{
			Key: keys.Changed, Hint: "changed paragraphs",
			Help:        "Settle the decisions on changed or removed paragraphs",
			Unavailable: kit.Unless(func() bool { return v.displaced.Value > 0 }, "no decided paragraph has changed"),
			Do:          func() { v.host.Push(NewDisplaced(v.host)) },
		}},
		kit.When(in(treePane), "that works in the tree: press tab",
			v.outline.actions(func() { v.focus = memberPane })...),
		kit.When(in(memberPane), "that works on the list beside the tree: press tab",
			v.members.actions(func() { v.focus = treePane })...),
		[]kit.Action{{Key: keys.DraftTree, Hint: "draft a tree", Help: "Draft a tree over the clusters", Do: func() {
			v.host.Push(NewDraft(v.host))
		}}},
		kit.When(func() bool { return v.outline.selected() != concept.Root }, "there is no concept here",
			v.focus.Actions(panes)...),
		kit.MoveActions(func() kit.Mover {
			if v.focus == treePane {
				return &v.outline.table
			}
			return &v.members.table
		}),
	)
}

// Listing implements kit.Lister.
func (v *View) Listing() func() exchange.Table {
	if v.focus == treePane {
		return v.outline.table.Listing()
	}
	return v.members.table.Listing()
}

// Selection implements kit.Copier.
func (v *View) Selection() string {
	if v.focus == treePane {
		return v.outline.table.Selection()
	}
	return v.members.selection()
}

// Draw implements kit.Screen.
func (v *View) Draw(c kit.Canvas) {
	tree := v.host.State.Tree
	if tree.Len() == 0 {
		c.Pane("Concepts", "", true).Notice("No concepts yet",
			"Press c and type what you are looking for, such as “Change of control”: a name is enough to start. "+
				"Or press I to import a codebook, 4 to name the clusters, or T to draft a whole tree from them.")
		return
	}
	if n := v.displaced.Value; n > 0 {
		var banner kit.Canvas
		banner, c = c.SplitY(1)
		banner.Print(1, 0, kit.Plain, say.Count(n, v.host.State.Corpus.Noun())+
			" that you decided on changed or went. Press X to settle them.")
		banner.Overlay(kit.Found)
	}
	left, right := c.SplitX(min(c.W/2, 74))
	title := say.Count(tree.Len(), "concept")
	if v.counts.Has {
		named := v.counts.Value.Total(concept.Root).Paragraphs()
		title += " · " + say.Percent(float64(named)/float64(max(1, len(v.host.State.Part().Paragraphs)))) +
			" of the text"
	}
	v.outline.draw(v.focus.Pane(left, treePane, title, v.outline.table.Note()), v.focus == treePane)

	id := v.outline.selected()
	if id == concept.Root {
		right.Pane("", "", false)
		return
	}
	var about []kit.Text
	for _, block := range v.figures(id) { // never cut, or an estimate could lose its interval
		about = append(about, block.Wrap(right.W-4, right.H)...)
	}
	tallest := min(max(right.H/3, len(about)), right.H/2)
	for _, block := range v.about(tree.Concept(id)) {
		about = append(about, block.Wrap(right.W-4, 2+right.H/40)...)
	}
	top, right := right.SplitY(min(max(len(about), 3+right.H/20), tallest) + 2)
	top = top.Pane(tree.Concept(id).Name, "", false).Inset(1, 0)
	for y, line := range about {
		top.PrintText(0, y, line)
	}
	list, reading := right.SplitY(right.H - max(5, right.H*2/5))
	title = say.Sentence(v.host.State.Corpus.Noun() + "s")
	v.members.draw(v.focus.Pane(list, memberPane, title, v.members.table.Note()), v.focus == memberPane)
	v.members.drawReading(reading)
}

// figures gives a concept's counts, and what its audit says.
func (v *View) figures(id concept.ID) (blocks []kit.Text) {
	if v.counts.Has && v.counts.State.Tree.Has(id) {
		blocks = v.standing(v.counts.Value.Total(id))
	}
	for _, report := range v.audits.Value {
		label := kit.Styled(kit.Muted, "audit  ")
		if report.Concept == id && report.Stale {
			blocks = append(blocks, label.Add(kit.Warn, "stale: the labels have changed since"))
		} else if report.Concept == id {
			blocks = append(blocks, label.Add(kit.Plain, report.String()))
		}
	}
	return blocks
}

func (v *View) about(c concept.Concept) []kit.Text {
	var blocks []kit.Text
	line := func(label string, style kit.Style, text string) {
		if text != "" {
			blocks = append(blocks, kit.Styled(kit.Muted, label).Add(style, text))
		}
	}
	line("", kit.Italic, c.Description)
	line("typical  ", coding.Hue(c.ID), strings.Join(v.members.phrases(), " · "))
	line("also  ", kit.Plain, strings.Join(c.AltNames, " · "))
	for _, rule := range c.Rules {
		line("rule  ", kit.Plain, rule.String())
	}
	return blocks
}

// standing says how many documents have a concept, and on whose word.
func (v *View) standing(tally suggest.Tally) []kit.Text {
	if !tally.Estimated() {
		return []kit.Text{kit.Styled(kit.Muted, "Ranked by its name alone. Press r to review the likeliest.")}
	}
	byRow, label := v.host.State.Corpus.Noun() == "row", "documents  "
	if byRow {
		label = "rows  "
	}
	documents := kit.Styled(kit.Muted, label).
		Add(kit.Good, say.Number(tally.ConfirmedDocuments)+" confirmed").Add(kit.Muted, ", ").
		Add(kit.Warn, say.Number(tally.SuggestedDocuments)+" suggested").
		Add(kit.Muted, ", "+say.Number(tally.PossibleDocuments)+" more may have it; ").
		Add(kit.Bold, "about "+say.Number(int(math.Round(tally.ExpectedDocuments)))+" in all")
	provenance := v.members.query.Value.provenance
	if !v.members.query.Fresh() {
		provenance = ""
	}
	if byRow && provenance == "" {
		return []kit.Text{documents}
	}
	if byRow {
		return []kit.Text{documents, kit.Styled(kit.Muted, "confirmed  "+provenance)}
	}
	paragraphs := kit.Styled(kit.Muted, "paragraphs  ").Add(kit.Good, say.Number(tally.Confirmed)+" confirmed")
	if provenance != "" {
		paragraphs = paragraphs.Add(kit.Muted, " ("+provenance+")")
	}
	return []kit.Text{documents, paragraphs.Add(kit.Muted, ", ").Add(kit.Warn,
		say.Number(tally.Suggested)+" suggested")}
}
