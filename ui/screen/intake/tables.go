package intake

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/say"
	"upwrite/store"
	"upwrite/store/source"
	"upwrite/ui/kit"
	"upwrite/ui/workspace"
)

func isTable(s store.Source) bool {
	return s.Options.TextColumn != "" && s.End > s.Start && s.Path != source.Stdin
}

func needsTable(h *kit.Host) func() string {
	return kit.Unless(func() bool { return slices.ContainsFunc(h.State.Text.Sources, isTable) },
		"the project has no table")
}

// pickTable asks which table is meant, if there are several.
func pickTable(h *kit.Host, then func(*kit.Host, store.Source)) {
	const mostOffered = 2000
	picker := &kit.Picker{Title: "Which table?"}
	for _, s := range h.State.Text.Sources {
		if isTable(s) && len(picker.Choices) < mostOffered {
			choice := kit.Choice{
				Label: s.Name, Detail: strings.Join(s.Options.TextColumns(), ", "), Choose: func() { then(h, s) },
			}
			picker.Choices = append(picker.Choices, choice)
		}
	}
	if len(picker.Choices) == 1 {
		picker.Choices[0].Choose()
		return
	}
	h.Pick(picker)
}

// chooseText offers a table's columns, with those marked that are text now.
func chooseText(h *kit.Host, table store.Source) {
	kit.Run(h, func(context.Context) (workspace.Question, error) {
		return workspace.ColumnQuestion(table)
	}, func(q workspace.Question, err error) {
		if err != nil {
			h.Fail(fmt.Errorf("cannot read %s again: %w", table.Name, err))
			return
		}
		c := newChooser(h, q, nil, func() {})
		c.title = "Which columns are text?"
		c.cause = "Space marks the columns of " + table.Name + " to read. One that holds decisions stays."
		for i, o := range c.options {
			c.options[i].marked = slices.Contains(table.Options.TextColumns(), o.name)
		}
		h.Push(c)
	})
}

// chooseGrouping offers the columns that a table's first rows have.
func chooseGrouping(h *kit.Host, table store.Source) {
	const sample = 200 // paragraphs
	c := h.State.Text.Corpus
	picker := &kit.Picker{Title: "Rows that agree in which column are one document?"}
	start, end := c.Documents[table.Start].Start, c.Documents[table.End-1].End
	for index := start; index < min(end, start+sample); index++ {
		for _, field := range c.Fields(index) {
			if slices.ContainsFunc(picker.Choices, func(choice kit.Choice) bool { return choice.Label == field.Name }) {
				continue
			}
			picker.Choices = append(picker.Choices, kit.Choice{
				Label: field.Name, Detail: say.Shorten(field.Value, 30),
				Choose: func() { addWith(h, []string{table.Path}, source.Options{DocColumn: field.Name}) },
			})
		}
	}
	if picker.Choices == nil {
		h.Say(table.Name + " has no other column")
		return
	}
	h.Pick(picker)
}
