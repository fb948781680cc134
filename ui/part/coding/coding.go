// Package coding is the keys and dialogs by which any view puts evidence in a concept.
package coding

import (
	"errors"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/quote"
)

// Subject is what a view has selected.
type Subject struct {
	// Unavailable says why nothing can be coded now, or returns "".
	Unavailable func() string
	Evidence    func() curate.Evidence
	// Coded, if set, is called once the expert has chosen the concept: to clear marks, say.
	Coded func()
}

// Actions are c, for a new concept from the subject, and a, to add it to one.
func Actions(h *kit.Host, subject Subject) []kit.Action {
	return kit.When(func() bool { return !h.State.Loading }, "the text is still being read",
		kit.Action{
			Key: keys.Code, Hint: "new concept", Help: "Make a new concept from the selection",
			Unavailable: subject.Unavailable,
			Do:          func() { askName(h, subject.Evidence(), subject.Coded) },
		},
		kit.Action{
			Key: keys.AddTo, Hint: "add to concept", Help: "Add the selection to a concept",
			Unavailable: subject.Unavailable,
			Do:          func() { Add(h, subject.Evidence(), subject.Coded) },
		})
}

// ParagraphActions are Actions for a selection that is one paragraph, given by its index, and m for more like it.
func ParagraphActions(h *kit.Host, selected func() (index int, ok bool)) []kit.Action {
	unavailable := kit.Unless(
		func() bool { _, ok := selected(); return ok && !h.State.Loading },
		"no paragraph is selected",
	)
	index := func() int { i, _ := selected(); return i }
	return append(
		Actions(
			h,
			Subject{
				Unavailable: unavailable,
				Evidence:    func() curate.Evidence { return curate.ParagraphEvidence(h.State.Corpus, index()) },
			},
		),
		quote.SimilarAction(h, unavailable, index),
	)
}

func askName(h *kit.Host, evidence curate.Evidence, coded func()) {
	h.Ask(&kit.Prompt{
		Title: "New concept from " + evidence.What, Text: concept.JoinPath([]string{evidence.Name}),
		Advice: func(typed string) string {
			advice := Advice(h.State.Tree, concept.Root, typed)
			if _, missing := curate.Place(h.State.Tree, concept.Root, typed); len(missing) == 0 {
				advice += " Enter adds to it."
			}
			return advice
		},
		Submit: func(typed string) error {
			if slices.Contains(concept.SplitPath(typed), "") {
				return errors.New("a concept needs a name")
			}
			code(h, curate.NewConcept(concept.Root, typed, evidence), coded)
			return nil
		},
	})
}

// Advice says where a typed name will put a concept.
func Advice(tree *concept.Tree, under concept.ID, typed string) string {
	switch found, missing := curate.Place(tree, under, typed); {
	case len(missing) == 0:
		return "There is already a concept " + say.Quoted(tree.Path(found)) + "."
	case len(missing) > 1:
		return "It goes inside " + say.Quoted(concept.JoinPath(missing[:len(missing)-1])) +
			`, which is made too. For a slash in a name, type \/.`
	case found != concept.Root:
		return "It goes inside " + say.Quoted(tree.Path(found)) + "."
	case tree.Len() > 0:
		return "Start with a concept's name and a slash to put it inside that one."
	}
	return "Any name will do: you can rename, nest and undo later."
}

// Add asks which concept to put evidence in. Coded may be nil.
func Add(h *kit.Host, evidence curate.Evidence, coded func()) {
	if h.State.Tree.Len() == 0 {
		askName(h, evidence, coded)
		return
	}
	Pick(h, "Add "+evidence.What+" to", evidence, func(plan concept.Plan) { code(h, plan, coded) })
}

// Pick asks for a concept, old or new, and hands over the plan that puts evidence in it.
func Pick(h *kit.Host, title string, evidence curate.Evidence, chosen func(concept.Plan)) {
	h.Pick(&kit.Picker{
		Title:   title,
		Choices: Choices(h.State.Tree, func(id concept.ID) { chosen(curate.AddTo(id, evidence)) }),
		Other: func(typed string) kit.Choice {
			return kit.Choice{
				Label:  typed,
				Detail: "new concept",
				Choose: func() { chosen(curate.NewConcept(concept.Root, typed, evidence)) },
			}
		},
	})
}

func code(h *kit.Host, plan concept.Plan, coded func()) {
	h.Edit(plan)
	if coded != nil {
		coded()
	}
}

// Choices lists the concepts for a picker, by their paths and in outline order.
func Choices(tree *concept.Tree, choose func(concept.ID)) []kit.Choice {
	choices := make([]kit.Choice, 0, tree.Len())
	var paths []string
	for c, depth := range tree.Walk(concept.Root) {
		path := concept.JoinPath([]string{c.Name})
		if depth > 0 {
			path = paths[depth-1] + "/" + path
		}
		paths = append(paths[:depth], path)
		choices = append(choices, kit.Choice{Label: path, Choose: func() { choose(c.ID) }})
	}
	return choices
}

// Hue is a concept's colour, the same in every view.
func Hue(id concept.ID) kit.Style { return kit.Hue(int(id)) }
