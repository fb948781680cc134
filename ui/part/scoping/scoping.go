// Package scoping holds the dialogs that narrow every view to a part of the corpus, and that choose
// what documents are grouped by.
package scoping

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// Offer is a part of the corpus that a screen has in hand, such as its marked rows.
type Offer struct {
	Label     string
	Narrowing pipeline.Narrowing
}

// Offerer is a screen that may have something to narrow to.
type Offerer interface {
	Offer() (Offer, bool)
}

// Action narrows every view.
func Action(h *kit.Host) kit.Action {
	return kit.Action{
		Key: keys.Scope, Help: "Narrow every view to some documents: by column, date, name, concept or marks",
		Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		Do:          func() { Ask(h) },
	}
}

// Ask has the expert choose a scope.
func Ask(h *kit.Host) {
	var offers []Offer
	if screen, ok := h.Top().(Offerer); ok {
		if offer, ok := screen.Offer(); ok {
			offers = append(offers, offer)
		}
	}
	withColumns(h, func(columns []pipeline.Choice) { chooser{host: h, columns: columns}.start(offers) })
}

// compute runs a node once in the background, in the state of the moment.
func compute[V any](h *kit.Host, node func(*pipeline.Run) (V, error), done func(V, error)) {
	state := h.State.State
	kit.Run(h, func(ctx context.Context) (V, error) { return node(h.Workspace.Run(ctx, state)) }, done)
}

func withColumns(h *kit.Host, do func([]pipeline.Choice)) {
	compute(h, pipeline.Choices, func(columns []pipeline.Choice, err error) {
		if err != nil {
			h.Fail(err)
			return
		}
		do(slices.SortedStableFunc(slices.Values(columns), ByUse))
	})
}

// ByUse puts first the columns that sort documents into a few groups, and last those with one value.
func ByUse(a, b pipeline.Choice) int {
	const likeDates, useless = 12, 1 << 30 // dates make about a dozen groups
	groups := func(c pipeline.Choice) int {
		switch {
		case len(c.Values) < 2:
			return useless
		case c.Periods != nil:
			return min(len(c.Values), likeDates)
		}
		return len(c.Values)
	}
	return groups(a) - groups(b)
}

// chooser is the dialogs that lead to a scope.
type chooser struct {
	host    *kit.Host
	columns []pipeline.Choice
	within  *corpus.Scope
}

func (c chooser) start(offers []Offer) {
	h, now := c.host, c.host.State.Scope
	picker := &kit.Picker{Title: "Narrow every view to (or type part of a name, or column=value)",
		Other: c.typedCondition}
	add := func(label, detail string, choose func()) {
		picker.Choices = append(picker.Choices, kit.Choice{Label: label, Detail: detail, Choose: choose})
	}
	for _, offer := range offers {
		add(offer.Label, "", func() { Narrow(h, now, offer.Narrowing) })
	}
	if c.within != nil {
		picker.Title = "Narrow " + say.Quoted(now.Name) + " further to"
	} else if now != nil {
		add("All documents", "stop narrowing", func() { Narrow(h, nil, everything) })
		add("A part of these…", now.Name, chooser{h, c.columns, now}.again)
		add("All the others", "not "+now.Name, func() { Narrow(h, now, rest) })
	}
	for _, column := range c.columns {
		add(titleOf(column), describe(column), func() { c.chooseValue(column) })
	}
	if h.State.Tree.Len() > 0 {
		add("Documents with a concept…", "", func() { c.chooseConcept("Only the documents with", true) })
		if h.State.Corpus.Noun() == "paragraph" {
			add("Paragraphs in a concept…", "", func() { c.chooseConcept("Only the paragraphs in", false) })
		}
	}
	add("Documents that mention…", "a query", c.askQuery)
	h.Pick(picker)
}

func (c chooser) again() { c.start(nil) }

func everything(*pipeline.Run, *corpus.Scope) (*corpus.Scope, error) { return nil, nil }

func rest(r *pipeline.Run, of *corpus.Scope) (*corpus.Scope, error) {
	others := of.Rest(r.Corpus())
	if len(others.Part.Documents) == 0 {
		return nil, errors.New("there are no others")
	}
	return others, nil
}

func titleOf(column pipeline.Choice) string {
	if column.BuiltIn && column.Name == group.Doc {
		return "document name"
	}
	return column.Name
}

func describe(column pipeline.Choice) string {
	return say.Count(len(column.Values), "value") + ": " + kit.Fit(column.Commonest(3), 40)
}

// typedCondition lets the expert type what --where takes, or a pattern of names.
func (c chooser) typedCondition(typed string) kit.Choice {
	if !strings.ContainsAny(typed, "=<>") {
		return c.condition("Documents named like "+say.Quoted(typed), group.Doc+"="+holding(typed), "")
	}
	return c.condition(typed, typed, "as typed")
}

// holding makes plain text a pattern that finds it anywhere.
func holding(typed string) string {
	if strings.ContainsAny(typed, "*?|/") {
		return typed
	}
	return "*" + typed + "*"
}

func (c chooser) condition(label, condition, detail string) kit.Choice {
	return kit.Choice{Label: label, Detail: detail, Choose: func() {
		Narrow(c.host, c.within, pipeline.Where(condition))
	}}
}

func (c chooser) chooseValue(column pipeline.Choice) {
	const mostOffered = 3000
	picker := &kit.Picker{Title: "Only where " + column.Name + " is", Other: func(typed string) kit.Choice {
		if strings.ContainsAny(typed[:1], "=<>!") {
			return c.condition(column.Name+typed, column.Name+typed, "as typed")
		}
		return c.condition(holding(typed), column.Name+"="+holding(typed), "every value like this")
	}}
	if column.Periods != nil {
		picker.Title += " (or type >=2024-03)"
		c.choosePeriod(column, picker)
		return
	}
	for _, value := range column.Values[:min(len(column.Values), mostOffered)] {
		detail := say.Count(value.Count, column.Unit())
		picker.Choices = append(picker.Choices, c.condition(Label(value.Text), column.Name+"="+value.Text, detail))
	}
	c.host.Pick(picker)
}

// choosePeriod offers a column's years and months.
func (c chooser) choosePeriod(column pipeline.Choice, picker *kit.Picker) {
	compute(c.host, func(r *pipeline.Run) (partitions []*group.Partition, err error) {
		for _, period := range []group.Period{group.Year, group.Month} {
			if slices.Contains(column.Periods, period) {
				p, err := pipeline.GroupsIn(r, c.within, pipeline.Grouping{Column: column.Name, Period: period})
				if err != nil {
					return nil, err
				}
				partitions = append(partitions, p)
			}
		}
		return partitions, nil
	}, func(partitions []*group.Partition, err error) {
		if Settle(c.host, err, func() { c.choosePeriod(column, picker) }) {
			return
		}
		for _, p := range partitions {
			for _, g := range p.Groups {
				condition := p.Name + ":" + string(p.Period) + "=" + g.Value
				picker.Choices = append(picker.Choices,
					c.condition(Label(g.Value), condition, say.Count(len(g.Members), p.Unit())))
			}
		}
		c.host.Pick(picker)
	})
}

func (c chooser) chooseConcept(title string, wholeDocuments bool) {
	picker, tree := &kit.Picker{Title: title}, c.host.State.Tree
	for _, id := range tree.Below(concept.Root) {
		picker.Choices = append(picker.Choices, kit.Choice{Label: tree.Path(id), Choose: func() {
			Narrow(c.host, c.within, pipeline.InConcept(id, wholeDocuments))
		}})
	}
	c.host.Pick(picker)
}

func (c chooser) askQuery() {
	c.host.Ask(kit.QueryPrompt("Only the documents that mention", "", func(typed string) {
		Narrow(c.host, c.within, pipeline.Mentioning(pipeline.Search{Text: typed}))
	}))
}

// Label names a group by its value.
func Label(value string) string { return cmp.Or(value, "(none)") }

// Narrow makes a part of a scope, or of the whole corpus, the scope of every view.
func Narrow(h *kit.Host, within *corpus.Scope, narrowing pipeline.Narrowing) {
	compute(h, func(r *pipeline.Run) (*corpus.Scope, error) {
		scope, err := narrowing(r, within.In(r.Corpus()))
		if err == nil {
			h.Workspace.SetScope(r.Corpus(), scope)
		}
		return scope, err
	}, func(scope *corpus.Scope, err error) {
		if Settle(h, err, func() { Narrow(h, within, narrowing) }) {
			return
		}
		shown := say.Count(len(h.State.Part().Documents), "document")
		if scope == nil {
			h.Say("every view shows all " + shown)
		} else {
			h.Say("every view shows " + shown + "; their keywords are in view 3")
		}
	})
}
