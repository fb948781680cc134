// Package valuing is how any view gives a value: the expert selects it, and says which value of which concept it is.
package valuing

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
)

// Action is V for a view that has a paragraph, by index, and perhaps a selection in it. Named, which may be nil, is
// called once the value has a name: to clear the selection, say.
func Action(h *kit.Host, selected func() (index int, span corpus.Span, ok bool), named func()) kit.Action {
	available := func() bool {
		_, _, ok := selected()
		return ok && !h.State.Loading
	}
	return kit.Action{
		Key: keys.Value, Help: "Name a value, such as a date or a sum, to have the others found",
		Unavailable: kit.Unless(available, "no paragraph is selected"),
		Do: func() {
			index, span, _ := selected()
			paragraph := h.State.Corpus.Paragraphs[index]
			name := func(paragraph corpus.Paragraph, answer concept.Answer) { askName(h, paragraph, answer, named) }
			if span.Start == span.End {
				Select(h, Question{Paragraphs: []int{index}, Answered: name})
				return
			}
			answer, err := curate.SelectedAnswer(paragraph, span)
			if err != nil {
				h.Fail(err)
				return
			}
			name(paragraph, answer)
		},
	}
}

// askName offers the slots that exist, those of the paragraph's own concepts first, or makes a new one.
func askName(h *kit.Host, paragraph corpus.Paragraph, answer concept.Answer, named func()) {
	tree := h.State.Tree
	give := func(plan concept.Plan) {
		h.Edit(plan, func() { h.Say("saved; the Documents view, 7, has the others on its page Values") })
		if named != nil {
			named()
		}
	}
	var own []concept.ID
	var near, far []kit.Choice
	for c := range tree.Walk(concept.Root) {
		inside := tree.Verdict(c.ID, paragraph.ID) == concept.Confirmed
		if inside {
			own = append(own, c.ID)
		}
		for _, slot := range c.Slots {
			plan := curate.GiveValues(curate.SlotRef{Concept: c.ID, Name: slot.Name}, answer)
			choice := kit.Choice{Label: slot.Name, Detail: tree.Path(c.ID), Choose: func() { give(plan) }}
			if inside {
				near = append(near, choice)
			} else {
				far = append(far, choice)
			}
		}
	}
	text := answer.Typed
	if text == "" {
		text = answer.Of(paragraph.Text)
	}
	h.Pick(&kit.Picker{
		Title:   "What is " + say.Excerpt(text) + "? Name it: place, price…",
		Choices: slices.Concat(near, far),
		Other: func(name string) kit.Choice {
			if len(own) == 1 {
				plan := curate.GiveValues(curate.SlotRef{Concept: own[0], Name: name}, answer)
				return kit.Choice{Label: name, Detail: "new, in " + tree.Path(own[0]), Choose: func() { give(plan) }}
			}
			return kit.Choice{Label: name, Detail: "new", Choose: func() { askConcept(h, name, answer, give) }}
		},
	})
}

func askConcept(h *kit.Host, name string, answer concept.Answer, give func(concept.Plan)) {
	h.Pick(&kit.Picker{
		Title: "Which concept's paragraphs have a " + say.Excerpt(name) + "?",
		Choices: coding.Choices(h.State.Tree, func(id concept.ID) {
			give(curate.GiveValues(curate.SlotRef{Concept: id, Name: name}, answer))
		}),
		Other: func(path string) kit.Choice {
			return kit.Choice{Label: path, Detail: "new concept", Choose: func() {
				give(func(e *concept.Editor) (string, error) {
					id, err := e.Ensure(path)
					if err != nil {
						return "", err
					}
					return curate.GiveValues(curate.SlotRef{Concept: id, Name: name}, answer)(e)
				})
			}}
		},
	})
}
