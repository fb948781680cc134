package documentview

import (
	"errors"
	"fmt"
	"slices"

	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/store/exchange"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/scoping"
	"upwrite/ui/screen/concordance"
	"upwrite/ui/workspace"
)

// groups is the page that counts concepts, or clusters, by a column, a date or another concept.
type groups struct {
	host    *kit.Host
	grid    *grid[knowledge.Row]
	counted kit.QueryFor[pipeline.Comparison, crosstab]
	asked   error // the ambiguity that the expert was last asked about
}

// compared is what the expert chose.
var compared = workspace.Setting[pipeline.Comparison]{Name: "documents.compared"}

var errNoGroups = errors.New("nothing to group by")

func newGroups(k *known) *groups {
	key := func(r knowledge.Row) string { return fmt.Sprint(r.Number, r.Path) }
	return &groups{host: k.host, grid: newGrid(key, func(r knowledge.Row) string { return r.Path })}
}

func (p *groups) title() string { return "By column" }

// comparison is the expert's choice, with clusters while there are no concepts.
func (p *groups) comparison() pipeline.Comparison {
	asked := compared.Of(p.host.State)
	asked.Clusters = asked.Clusters || p.host.State.Tree.Len() == 0
	return asked
}

func (p *groups) Sync() {
	if !p.host.State.Loading {
		p.counted.Need(p.host, crossTabulate, p.comparison())
	}
	if err := p.counted.Err; errors.As(err, new(*group.AmbiguousError)) && !errors.Is(err, p.asked) {
		p.asked = err
		scoping.Settle(p.host, err, func() {})
	}
	p.grid.setColumns(p.counted.Value.columns)
	p.grid.Sync(p.host, p.counted.Value.rows)
}

// crossTabulate takes the most useful column until the expert has chosen one that is there.
func crossTabulate(r *pipeline.Run, asked pipeline.Comparison) (crosstab, error) {
	_, missing := group.Find(r.Corpus(), asked.Column)
	if missing != nil && !r.Tree().Has(asked.Concept) {
		columns, err := pipeline.Choices(r)
		if err != nil {
			return crosstab{}, err
		}
		// A value for each document, such as its name, makes no groups.
		columns = slices.DeleteFunc(slices.Clone(columns), func(c pipeline.Choice) bool {
			return c.Periods == nil && c.Values[0].Count == 1
		})
		if len(columns) == 0 {
			return crosstab{}, errNoGroups
		}
		best := slices.MinFunc(columns, scoping.ByUse)
		asked.Grouping = pipeline.Grouping{Column: best.Name}
		if best.Periods != nil {
			asked.Period = best.Periods[0]
		}
	}
	t, err := pipeline.Crosstab(r, asked)
	if err != nil {
		return crosstab{}, err
	}
	return newCrosstab(t), nil
}

// cell is the cursor's row and group; the group is -1 on the columns before them.
func (p *groups) cell() (row knowledge.Row, g int, ok bool) {
	row, ok = p.grid.Selected()
	t := p.counted.Value
	if !ok || !p.counted.Has || row.Number >= len(t.Rows) {
		return row, -1, false
	}
	return row, max(-1, p.grid.at-(len(t.columns)-len(t.Groups))), true
}

func (p *groups) Actions() []kit.Action {
	h := p.host
	choose := func(change func(*pipeline.Comparison)) {
		asked := compared.Of(h.State)
		change(&asked)
		compared.Set(h.Workspace, asked)
	}
	return slices.Concat(p.grid.columnActions(), []kit.Action{
		{
			Key: keys.GoTo, Hint: "group by", Help: "Group by another column, a date or a concept",
			Do: func() {
				scoping.AskGrouping(h, "Group by", func(by pipeline.Grouping) {
					choose(func(c *pipeline.Comparison) { c.Grouping = by })
				})
			},
		},
		{
			Key: keys.NextPane, Hint: "concepts or clusters",
			Help:        "Count the clusters in each group, or the concepts again",
			Unavailable: kit.Unless(func() bool { return h.State.Tree.Len() > 0 }, "there are no concepts yet"),
			Do:          func() { choose(func(c *pipeline.Comparison) { c.Clusters = !c.Clusters }) },
		},
		{
			Key: keys.Open, Hint: "evidence", Help: "Show the text behind the figure", Do: p.showEvidence,
			Unavailable: kit.Unless(func() bool { _, _, ok := p.cell(); return ok }, "there is no row here"),
		},
	}, p.grid.rowActions())
}

func (p *groups) showEvidence() {
	row, g, _ := p.cell()
	t, title := p.counted.Value, row.Name
	if g >= 0 {
		title += " · " + scoping.Label(t.Groups[g].Value)
	}
	p.host.Push(concordance.Of(p.host, title, func(r *pipeline.Run) (hits []query.Hit, err error) {
		for _, id := range t.Evidence(row, g) {
			if index, ok := r.Corpus().Index(id); ok && r.Scope().Has(index) {
				hits = append(hits, query.Hit{Paragraph: int32(index)})
			}
		}
		return hits, nil
	}))
}

// Offer is the group under the cursor.
func (p *groups) Offer() (scoping.Offer, bool) {
	_, g, _ := p.cell()
	if g < 0 {
		return scoping.Offer{}, false
	}
	return scoping.GroupOffer(p.host, p.counted.Value.Partition, p.counted.Value.Groups[g]), true
}

func (p *groups) Listing() func() exchange.Table {
	if !p.counted.Has {
		return nil
	}
	t, rows := p.counted.Value.Crosstab, p.grid.Rows()
	return func() exchange.Table { return listing.Crosstab(t, rows) }
}

// Selection is the cell under the cursor in words.
func (p *groups) Selection() string {
	row, g, ok := p.cell()
	if !ok {
		return ""
	}
	return p.counted.Value.estimate(row, g) + ". " + p.counted.Value.progress(row, g)
}

func (p *groups) Draw(c kit.Canvas) {
	const title = "By column"
	switch {
	case errors.Is(p.counted.Err, errNoGroups):
		c.Pane(title, "", true).Notice("Nothing to compare",
			"Clusters and concepts are counted here by folder, by a table's other columns, such as a region or a date, "+
				"or by another concept. Press A to add documents, or o to choose.")
		return
	case errors.As(p.counted.Err, new(*group.AmbiguousError)):
		c.Pane(title, "", true).Notice("Which comes first?",
			say.Sentence(p.counted.Err.Error())+". Press o to say which.")
		return
	case !p.counted.Has:
		p.counted.Waiting(c.Pane(title, "", true), "comparing groups")
		return
	}
	const sentences = 2
	t, height := p.counted.Value, sentences+2
	if t.hasTrend() {
		height = max(9, c.H*2/5)
	}
	table, foot := c.SplitY(c.H - height)
	p.grid.draw(table.Pane(t.Title()+" · estimated share of "+t.Unit()+"s", p.grid.Note(), true))
	row, g, ok := p.cell()
	if !ok {
		foot.Pane("", "", false)
		return
	}
	heading, note := row.Path, "~ small group or few examples · ▲▼ unlike the whole"
	if t.hasTrend() {
		heading = kit.Fit(heading, foot.W/2) + " · " + t.trend(row)
	}
	if t.Undated > 0 {
		note = say.Count(t.Undated, "unreadable date") + " · " + note
	}
	foot = foot.Pane(heading, note, false).Inset(1, 0)
	chart, words := foot.SplitY(foot.H - sentences)
	t.drawChart(chart, row, g)
	words.Print(0, 0, kit.Plain, t.estimate(row, g))
	words.Print(0, 1, kit.Muted, t.progress(row, g))
}
