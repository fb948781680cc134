package scoping

import (
	"errors"
	"maps"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

// Settle reports whether there is an error. It shows it or, for ambiguous dates, asks the expert
// which way to read them and then tries again.
func Settle(h *kit.Host, err error, again func()) bool {
	ambiguous := new(group.AmbiguousError)
	if !errors.As(err, &ambiguous) {
		h.Fail(err)
		return err != nil
	}
	const layout = "2 January 2006"
	choice := func(order group.Order, reading string) kit.Choice {
		return kit.Choice{Label: reading + ", " + strings.ReplaceAll(string(order), "-", " "), Choose: func() {
			orders := map[string]group.Order{}
			maps.Copy(orders, pipeline.DateOrders.Of(h.State))
			orders[strings.ToLower(ambiguous.Column)] = order
			workspace.SetOption(h.Workspace, pipeline.DateOrders, orders)
			h.Refresh()
			again()
		}}
	}
	title := "In " + ambiguous.Column + ", " + say.Quoted(ambiguous.Example) + " is"
	h.Pick(&kit.Picker{Title: title, Choices: []kit.Choice{
		choice(group.DayFirst, ambiguous.DayFirst.Format(layout)),
		choice(group.MonthFirst, ambiguous.MonthFirst.Format(layout)),
	}})
	return true
}

// AskGrouping has the expert choose a column, a period of a column's dates, or a concept.
func AskGrouping(h *kit.Host, title string, chosen func(pipeline.Grouping)) {
	var choose func(pipeline.Grouping)
	choose = func(by pipeline.Grouping) {
		compute(h, func(r *pipeline.Run) (*group.Partition, error) { return pipeline.Groups(r, by) },
			func(_ *group.Partition, err error) {
				if !Settle(h, err, func() { choose(by) }) {
					chosen(by)
				}
			})
	}
	withColumns(h, func(columns []pipeline.Choice) {
		picker, tree := &kit.Picker{Title: title}, h.State.Tree
		add := func(label, detail string, by pipeline.Grouping) {
			picker.Choices = append(picker.Choices,
				kit.Choice{Label: label, Detail: detail, Choose: func() { choose(by) }})
		}
		for _, column := range columns {
			for _, period := range column.Periods {
				add(column.Name+" by "+string(period), "dates", pipeline.Grouping{Column: column.Name, Period: period})
			}
			add(titleOf(column), describe(column), pipeline.Grouping{Column: column.Name})
		}
		for _, id := range tree.Below(concept.Root) {
			detail := "with or without this concept"
			if children := len(tree.Children(id)); children > 0 {
				detail = "by its " + say.Count(children, "concept")
			}
			add(tree.Path(id), detail, pipeline.Grouping{Concept: id})
		}
		if len(pipeline.DateOrders.Of(h.State)) > 0 {
			picker.Choices = append(picker.Choices,
				kit.Choice{Label: "Ask again whether days come first", Choose: func() {
					workspace.SetOption(h.Workspace, pipeline.DateOrders, nil)
				}})
		}
		if picker.Choices == nil {
			h.Say("there is nothing to group by: no column, and no concept yet")
			return
		}
		h.Pick(picker)
	})
}

// GroupOffer offers one of the groups that were made of the host's corpus.
func GroupOffer(h *kit.Host, p *group.Partition, g group.Group) Offer {
	name, c := p.Name+"="+Label(g.Value), h.State.Corpus
	return Offer{name, func(r *pipeline.Run, within *corpus.Scope) (*corpus.Scope, error) {
		return pipeline.Selecting(name, p.Selector(c, g))(r, within)
	}}
}
