package conceptview

import (
	"slices"
	"strconv"

	"upwrite/analysis/concept"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/workspace"
)

// folded is the concepts whose children are hidden.
var folded = workspace.Setting[[]concept.ID]{Name: "concepts.folded"}

// outline is the tree as a list of rows.
type outline struct {
	host  *kit.Host
	table kit.Table[node]
	rows  []node
	from  outlineKey
	folds int // counts changes to folded
}

type outlineKey struct {
	tree      *concept.Tree
	counts    *suggest.Counts
	folds     int
	searching bool
}

type node struct {
	listing.Concept
	depth   int
	folded  bool
	counted bool
}

func newOutline(h *kit.Host) *outline {
	fields := listing.Via(listing.Concepts, func(n node) listing.Concept { return n.Concept })
	count := func(title, field string, width, from int, style kit.Style) kit.Column[node] {
		text := fields.Named(field).Text
		return kit.Column[node]{Title: title, Field: field, Width: width, From: from, Draw: func(c kit.Canvas, n node) {
			if n.counted {
				c.PrintRight(0, style, text(n))
			}
		}}
	}
	return &outline{host: h, table: kit.Table[node]{
		Place: "concepts", Fields: fields,
		Key: func(n node) string { return keyOf(n.ID) },
		Match: func(n node, filter string) bool {
			return slices.ContainsFunc(append([]string{n.Tree.Path(n.ID), n.Description}, n.AltNames...),
				func(text string) bool { return kit.Matches(text, filter) })
		},
		Columns: []kit.Column[node]{
			{Title: "Concept", Field: "path", Draw: drawName},
			count("Confirmed", "confirmed", 0, 0, kit.Good),
			count("Suggested", "suggested", 0, 0, kit.Warn),
			count("Docs", "documents", 6, 54, kit.Muted),
			count("Expected", "expected", 8, 62, kit.Muted),
		},
	}}
}

func keyOf(id concept.ID) string { return strconv.Itoa(int(id)) }

func drawName(c kit.Canvas, n node) {
	mark, style := '•', kit.Bold
	switch {
	case n.folded:
		mark = '▸'
	case len(n.Tree.Children(n.ID)) > 0:
		mark = '▾'
	default:
		style = kit.Plain
	}
	x := c.Put(min(2*n.depth, c.W/2), 0, coding.Hue(n.ID), mark)
	c.Print(x+1, 0, style, n.Name)
}

// sync lists the tree with the counts made for another, which may be a few edits older.
func (o *outline) sync(counts *suggest.Counts, counted *concept.Tree) {
	state := o.host.State
	if key := (outlineKey{state.Tree, counts, o.folds, o.table.Filter() != ""}); key != o.from {
		o.from, o.rows = key, nil
		shut := map[concept.ID]bool{}
		for _, id := range folded.Of(state) {
			shut[id] = !key.searching && len(state.Tree.Children(id)) > 0
		}
		hiddenBelow := concept.MaxDepth
		for c, depth := range state.Tree.Walk(concept.Root) {
			if depth > hiddenBelow {
				continue
			}
			row := node{Concept: listing.Concept{Concept: c, Tree: state.Tree}, depth: depth, folded: shut[c.ID],
				counted: counts != nil && counted.Has(c.ID)}
			hiddenBelow = concept.MaxDepth
			if row.folded {
				hiddenBelow = depth
			}
			if row.counted {
				row.Tally = counts.Total(c.ID)
			}
			o.rows = append(o.rows, row)
		}
	}
	o.table.Sync(o.host, o.rows)
}

// draw heads the two counts with their marks where there is no room for their titles.
func (o *outline) draw(c kit.Canvas, focused bool) {
	confirmed, suggested := kit.Styled(kit.Good, " ✓ yes"), kit.Styled(kit.Warn, "? likely")
	if c.W >= 50 {
		confirmed, suggested = kit.Styled(kit.Good, "Confirmed"), kit.Styled(kit.Warn, "Suggested")
	}
	// A copy, since the table may be arranging rows by these columns in the background.
	o.table.Columns = slices.Clone(o.table.Columns)
	o.table.Columns[1].Width, o.table.Columns[2].Width = confirmed.Width(), suggested.Width()
	o.table.Draw(c, focused)
	if c.W < 50 {
		heading := slices.Concat(confirmed.Add(kit.Plain, " "), suggested)
		c.PrintText(c.W-1-heading.Width(), 0, heading)
	}
}

// selected is Root where there is no concept under the cursor.
func (o *outline) selected() concept.ID {
	row, _ := o.table.Selected()
	return row.ID
}

func (o *outline) chosen() []concept.ID {
	var ids []concept.ID
	for _, row := range o.table.Chosen() {
		ids = append(ids, row.ID)
	}
	return ids
}

func (o *outline) setFolded(ids []concept.ID) {
	folded.Set(o.host.Workspace, ids)
	o.folds++
}

func (o *outline) unfold(ids ...concept.ID) {
	o.setFolded(slices.DeleteFunc(slices.Clone(folded.Of(o.host.State)), func(id concept.ID) bool {
		return slices.Contains(ids, id)
	}))
}

// reveal puts the cursor on a concept, unfolding what hides it.
func (o *outline) reveal(id concept.ID) {
	tree := o.host.State.Tree
	o.unfold(tree.Lineage(tree.Concept(id).Parent)...)
	o.table.Select(keyOf(id))
}

// fold folds the chosen concepts or, where there is nothing to fold, goes to the parent.
func (o *outline) fold() {
	row, _ := o.table.Selected()
	if chosen := o.chosen(); len(chosen) > 1 || !row.folded && len(row.Tree.Children(row.ID)) > 0 {
		o.setFolded(slices.Concat(folded.Of(o.host.State), chosen))
	} else if row.Parent != concept.Root {
		o.table.Select(keyOf(row.Parent))
	}
}

func (o *outline) foldOrUnfoldAll() {
	if slices.ContainsFunc(o.rows, func(n node) bool { return n.folded }) {
		o.setFolded(nil)
		return
	}
	tree := o.host.State.Tree
	o.table.Select(keyOf(tree.Lineage(o.selected())[0]))
	o.setFolded(tree.Children(concept.Root))
}
