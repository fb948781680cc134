package documentview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

const noColumns = "only documents that were read from a table have columns"

// ScopeAction chooses the value of a column that filters every view.
func ScopeAction(h *kit.Host) kit.Action {
	return kit.Action{
		Key: keys.Scope, Help: "Filter every view by a column of the source, or stop doing so",
		Unavailable: kit.Unless(func() bool { return !h.State.Loading }, "the text is still being read"),
		Do: func() {
			whole := h.State.Corpus
			kit.Run(h, func(context.Context) ([]knowledge.Column, error) { return knowledge.Columns(whole), nil },
				func(columns []knowledge.Column, _ error) { chooseColumn(h, columns) })
		},
	}
}

func chooseColumn(h *kit.Host, columns []knowledge.Column) {
	var choices []kit.Choice
	if h.State.Scope != nil {
		choices = append(choices, kit.Choice{Label: "All documents", Detail: "stop filtering", Choose: func() { setScope(h, corpus.Field{}) }})
	}
	if choices = append(choices, columnChoices(columns, func(column knowledge.Column) { chooseValue(h, column) })...); len(choices) == 0 {
		h.Say(noColumns)
		return
	}
	h.Pick(&kit.Picker{Title: "Filter every view by", Choices: choices})
}

// byFewestGroups puts first the columns that sort documents into a few groups, and last those with one value.
func byFewestGroups(a, b knowledge.Column) int {
	return cmp.Or(min(len(b.Values), 2)-min(len(a.Values), 2), len(a.Values)-len(b.Values))
}

func columnChoices(columns []knowledge.Column, choose func(knowledge.Column)) []kit.Choice {
	var choices []kit.Choice
	for _, column := range slices.SortedStableFunc(slices.Values(columns), byFewestGroups) {
		var commonest []string
		for _, value := range column.Values[:min(len(column.Values), 3)] {
			commonest = append(commonest, valueLabel(value.Text))
		}
		choices = append(choices, kit.Choice{
			Label: column.Name, Detail: say.Count(len(column.Values), "value") + ": " + kit.Fit(strings.Join(commonest, ", "), 40), Choose: func() { choose(column) },
		})
	}
	return choices
}

func chooseValue(h *kit.Host, column knowledge.Column) {
	const mostOffered = 3000
	choice := func(value, detail string) kit.Choice {
		return kit.Choice{Label: valueLabel(value), Detail: detail, Choose: func() { setScope(h, corpus.Field{Name: column.Name, Value: value}) }}
	}
	picker := &kit.Picker{Title: "Only the documents whose " + column.Name + " is"}
	for _, value := range column.Values[:min(len(column.Values), mostOffered)] {
		picker.Choices = append(picker.Choices, choice(value.Text, say.Count(value.Documents, "document")))
	}
	if len(column.Values) > mostOffered {
		picker.Other = func(typed string) kit.Choice { return choice(typed, "exactly as typed") }
	}
	h.Pick(picker)
}

func valueLabel(value string) string { return cmp.Or(value, "(none)") }

func setScope(h *kit.Host, field corpus.Field) {
	kit.Run(h, func(context.Context) (struct{}, error) {
		h.Workspace.SetScope(field)
		return struct{}{}, nil
	}, func(struct{}, error) {
		shown := say.Count(len(h.State.Part().Documents), "document")
		if h.State.Scope == nil {
			h.Say("every view shows all " + shown)
		} else {
			h.Say("every view shows " + shown + "; F changes that")
		}
	})
}
