package documentview

import (
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/workspace"
)

// groups is the page that counts concepts by a column of the sources.
type groups struct {
	*known
	grid    *grid[conceptRow]
	counted kit.QueryFor[grouping, crosstab]
}

// groupedBy is the column that the expert chose.
var groupedBy = workspace.Setting[string]{Name: "documents.by"}

type grouping struct {
	base   *knowledge.Base
	column string
}

type conceptRow struct {
	id         concept.ID
	name, path string
	depth      int
}

type crosstab struct {
	groups  []*knowledge.Group // one for each column after the first
	columns []column[conceptRow]
	rows    []conceptRow
}

func newGroups(k *known) *groups {
	path := func(r conceptRow) string { return r.path }
	return &groups{known: k, grid: newGrid(path, path)}
}

func (p *groups) title() string { return "By column" }

// column is the expert's choice or, until there is one, the column that makes the fewest groups.
func (p *groups) column() string {
	columns := p.columns.Value
	if chosen, err := knowledge.FindColumn(columns, groupedBy.Of(p.host.State)); err == nil || len(columns) == 0 {
		return chosen.Name
	}
	return slices.MinFunc(columns, byFewestGroups).Name
}

func (p *groups) Sync() {
	p.need()
	column := p.column()
	if p.base.Has && column != "" {
		p.counted.Need(p.host, crossTabulate, grouping{p.base.Value, column})
	} else {
		p.counted.Reset()
	}
	p.grid.setColumns(p.counted.Value.columns)
	p.grid.Sync(p.host, p.counted.Value.rows)
}

func crossTabulate(_ *pipeline.Run, by grouping) (crosstab, error) {
	base := by.base
	t := crosstab{groups: knowledge.CountBy(base.Documents, by.column)}
	for c, depth := range base.Tree.Walk(concept.Root) {
		t.rows = append(t.rows, conceptRow{c.ID, c.Name, base.Tree.Path(c.ID), depth})
	}
	t.columns = []column[conceptRow]{{title: "Concept", style: kit.Muted, draw: func(c kit.Canvas, r conceptRow) {
		c.Print(min(2*r.depth, c.W/2), 0, coding.Hue(r.id), r.name)
	}}}
	largest := knowledge.LargestShare(t.groups)
	for _, group := range t.groups {
		t.columns = append(t.columns, column[conceptRow]{
			key: "value " + group.Value, title: valueLabel(group.Value), width: 11, grows: true,
			note: kit.Styled(kit.Muted, say.Count(group.Documents, "doc")),
			draw: func(c kit.Canvas, r conceptRow) {
				figure, bar := c.SplitX(5)
				if share := group.Share(r.id); share > 0 {
					figure.PrintRight(0, kit.Plain, say.Percent(share)+" ")
					bar.Bar(coding.Hue(r.id), share/largest)
				} else {
					figure.PrintRight(0, kit.Faint, "· ")
				}
			},
		})
	}
	return t, nil
}

func (p *groups) group() (*knowledge.Group, bool) {
	if !p.counted.Has || p.grid.at == 0 {
		return nil, false
	}
	return p.counted.Value.groups[p.grid.at-1], true
}

func (p *groups) Actions() []kit.Action {
	h := p.host
	return slices.Concat(p.grid.columnActions(), []kit.Action{
		{
			Help:        "Count the concepts by another column",
			Unavailable: kit.Unless(func() bool { return len(p.columns.Value) > 0 }, noColumns),
			Do: func() {
				h.Pick(&kit.Picker{Title: "Count concepts by", Choices: columnChoices(p.columns.Value, func(c knowledge.Column) { groupedBy.Set(h.Workspace, c.Name) })})
			},
		},
		{
			Key: keys.Open, Hint: "filter every view", Help: "Filter every view by the value under the cursor",
			Unavailable: kit.Unless(func() bool { _, ok := p.group(); return ok }, "move right to a value first"),
			Do: func() {
				group, _ := p.group()
				setScope(h, corpus.Field{Name: p.counted.Arg.column, Value: group.Value})
			},
		},
	}, p.grid.rowActions())
}

func (p *groups) Listing() func() exchange.Table {
	if !p.counted.Has {
		return nil
	}
	key, counted, rows := p.counted.Arg, p.counted.Value.groups, p.grid.Rows()
	return func() exchange.Table {
		ids := make([]concept.ID, len(rows))
		for i, row := range rows {
			ids[i] = row.id
		}
		return listing.Groups(key.base.Tree, ids, key.column, counted)
	}
}

// Selection is the cell under the cursor in words.
func (p *groups) Selection() string {
	row, selected := p.grid.Selected()
	group, ok := p.group()
	if !selected || !ok {
		return row.path
	}
	holders := group.Holders(row.id)
	return strings.Join([]string{
		row.name + " is in", say.Number(holders.Documents()), "of the", say.Count(group.Documents, "document"), "with",
		p.counted.Arg.column, say.Quoted(valueLabel(group.Value)) + ":", say.Number(holders.Confirmed), "confirmed,", say.Number(holders.Suggested), "suggested",
	}, " ")
}

func (p *groups) Draw(c kit.Canvas) {
	const title = "Concepts by column"
	switch {
	case p.columns.Has && len(p.columns.Value) == 0:
		c.Pane(title, "", true).Notice("No columns", "A spreadsheet's other columns, such as a region or a year, stay with its documents, and concepts are counted by them here. Press A to add one.")
	case p.host.State.Tree.Len() == 0:
		c.Pane(title, "", true).Notice("No concepts yet", noConcepts)
	case !p.counted.Has:
		p.base.Waiting(c.Pane(title, "", true), "reading the documents")
	default:
		table, foot := c.SplitY(c.H - 3)
		p.grid.draw(table.Pane("Share of documents with each concept, by "+p.counted.Arg.column, p.grid.Note(), true))
		foot.Pane("", "", false).Print(1, 0, kit.Plain, p.Selection())
	}
}
