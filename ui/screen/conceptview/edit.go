package conceptview

import (
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/part/coding"
	"upwrite/ui/screen/recordview"
	"upwrite/ui/screen/review"
)

// actions are the keys of the tree. Enter leads to the selected concept's paragraphs.
func (o *outline) actions(enter func()) []kit.Action {
	h, members := o.host, o.host.State.Corpus.Noun()+"s"
	hasRow := func() bool { return o.selected() != concept.Root }
	reshape := func(plan func([]concept.ID) concept.Plan) func() {
		return func() { o.editAt(o.selected(), plan(o.chosen())) }
	}
	reorder := func(step int) func() {
		return reshape(func(ids []concept.ID) concept.Plan { return curate.Reorder(ids, step) })
	}
	create := kit.Action{Key: keys.Code, Hint: "new", Help: "Make a new concept beside this one", Do: func() {
		o.create(h.State.Tree.Concept(o.selected()).Parent)
	}}
	return slices.Concat([]kit.Action{create}, kit.When(hasRow, "there is no concept here: press c to make one",
		kit.Action{Key: keys.Review, Hint: "review", Help: "Review the suggestions for this concept", Do: func() {
			h.Push(review.New(h, o.selected()))
		}},
		kit.Action{Help: "Review the suggestions for all concepts", Do: func() { h.Push(review.New(h, concept.Root)) }},
		kit.Action{Help: "Audit the concept: measure it by a blind sample", Do: func() {
			review.StartAudit(h, o.selected())
		}},
		kit.Action{Help: "Score the guesses against a column of labels", Do: func() { review.AskColumn(h) }},
		kit.Action{Help: "Measure agreement with a colleague's project", Do: func() { review.AskColleague(h) }},
		kit.Action{Help: "Check what is confirmed but unread", Do: func() {
			h.Push(recordview.NewDecisions(h, o.selected(), true))
		}},
		kit.Action{Key: keys.Rename, Hint: "rename", Help: "Rename the concept", Do: o.rename},
		kit.Action{Key: keys.Move, Hint: "move", Help: "Move into another concept, or a new one", Do: o.move},
		kit.Action{Key: keys.Unnest, Hint: "nest", Help: "Unnest: move out of the parent", Do: reshape(curate.Unnest)},
		kit.Action{Key: keys.Nest, Hint: "nest", Help: "Nest: move into the concept above", Do: reshape(curate.Nest)},
		kit.Action{Key: keys.Delete, Hint: "delete", Help: "Delete, with all that is inside", Do: func() {
			h.Edit(curate.Delete(o.chosen()))
		}},
		kit.Action{Key: keys.Open, Hint: members, Help: "Go to the concept's " + members, Do: enter},
		kit.Action{Help: "Merge into another concept", Do: o.merge},
		kit.Action{Key: keys.Earlier, Hint: "reorder", Help: "Move up among its siblings", Do: reorder(-1)},
		kit.Action{Key: keys.Later, Hint: "reorder", Help: "Move down among its siblings", Do: reorder(1)},
		kit.Action{Help: "Make a new concept inside this one", Do: func() { o.create(o.selected()) }},
		kit.Action{Help: "Describe the concept", Do: o.describe},
		kit.Action{Help: "Set the concept's alternative names", Do: o.nameOtherwise},
		kit.Action{Key: keys.Rule, Hint: "phrase rule", Help: "Add, change or remove a phrase rule", Do: o.chooseRule},
		kit.Action{Key: keys.Left, Help: "Fold, or go to the parent", Do: o.fold},
		kit.Action{Key: keys.Right, Help: "Unfold", Do: func() { o.unfold(o.chosen()...) }},
		kit.Action{Key: keys.Fold, Help: "Fold or unfold everything", Do: o.foldOrUnfoldAll},
	), o.table.MarkActions(), o.table.FilterActions())
}

// editAt saves a plan and leaves the cursor on a concept, wherever that then is.
func (o *outline) editAt(id concept.ID, plan concept.Plan) {
	o.host.Edit(plan, func() { o.reveal(id) })
}

func (o *outline) create(under concept.ID) {
	h := o.host
	h.Ask(&kit.Prompt{
		Title: "New concept",
		Advice: func(typed string) string {
			if typed == "" && under != concept.Root {
				return "A name goes inside " + say.Quoted(h.State.Tree.Path(under)) +
					". A path, such as Event/Fall, starts from the top."
			}
			return coding.Advice(h.State.Tree, pathStart(h.State.Tree, under, typed), typed)
		},
		Submit: func(typed string) error {
			start := pathStart(h.State.Tree, under, typed)
			return h.TryEdit(curate.NewConcept(start, typed, curate.Evidence{}), func() {
				id, _ := curate.Place(h.State.Tree, start, typed)
				o.reveal(id)
			})
		},
	})
}

// pathStart is where what was typed is read from. A bare name goes under the given concept. A path starts at the
// nearest level that has its first name, or else at the top, so that it means the same wherever the cursor is.
func pathStart(tree *concept.Tree, under concept.ID, typed string) concept.ID {
	names := concept.SplitPath(typed)
	for len(names) > 1 && under != concept.Root {
		if _, exists := tree.Child(under, names[0]); exists {
			break
		}
		under = tree.Concept(under).Parent
	}
	return under
}

func (o *outline) rename() {
	c := o.host.State.Tree.Concept(o.selected())
	o.host.Ask(&kit.Prompt{
		Title: "Rename " + say.Quoted(c.Name), Text: c.Name,
		Submit: func(name string) error { return o.host.TryEdit(curate.Rename(c.ID, name)) },
	})
}

func (o *outline) describe() {
	ids := o.chosen()
	o.host.Ask(&kit.Prompt{
		Title: "Describe " + curate.Listed(o.host.State.Tree, ids), Text: o.host.State.Tree.Concept(ids[0]).Description,
		Advice: func(string) string {
			return "What belongs here, in words that the text might use. Suggestions learn from it, and exports carry it."
		},
		Submit: func(text string) error { return o.host.TryEdit(curate.Describe(ids, text)) },
	})
}

func (o *outline) nameOtherwise() {
	c := o.host.State.Tree.Concept(o.selected())
	o.host.Ask(&kit.Prompt{
		Title: "Alternative names of " + say.Quoted(c.Name), Text: strings.Join(c.AltNames, " | "),
		Advice: func(string) string { return "Put | between names." },
		Submit: func(text string) error { return o.host.TryEdit(curate.SetAltNames(c.ID, strings.Split(text, "|"))) },
	})
}

// destinations lists the concepts that are not inside any of some others.
func destinations(tree *concept.Tree, outside []concept.ID, choose func(concept.ID)) []kit.Choice {
	var choices []kit.Choice
	ids := tree.Below(concept.Root)
	for i, choice := range coding.Choices(tree, choose) {
		if !slices.ContainsFunc(outside, func(top concept.ID) bool { return tree.Within(ids[i], top) }) {
			choices = append(choices, choice)
		}
	}
	return choices
}

func (o *outline) move() {
	tree, ids := o.host.State.Tree, o.chosen()
	save := func(plan concept.Plan) {
		o.table.Unmark()
		o.editAt(ids[0], plan)
	}
	top := kit.Choice{Label: "/", Detail: "the top of the tree", Choose: func() {
		save(curate.Move(ids, concept.Root, concept.Last))
	}}
	o.host.Pick(&kit.Picker{
		Title: "Move " + curate.Listed(tree, ids) + " into",
		Choices: append(destinations(tree, ids, func(parent concept.ID) {
			save(curate.Move(ids, parent, concept.Last))
		}), top),
		Other: func(typed string) kit.Choice {
			return kit.Choice{Label: typed, Detail: "new concept", Choose: func() { save(curate.Group(ids, typed)) }}
		},
	})
}

// merge offers the marked concepts first, since one of them usually gives the union its name.
func (o *outline) merge() {
	tree, ids := o.host.State.Tree, o.chosen()
	into := func(target concept.ID) {
		o.table.Unmark()
		o.editAt(target, curate.Merge(ids, target))
	}
	var choices []kit.Choice
	for i := 0; i < len(ids) && len(ids) > 1; i++ {
		choices = append(choices, kit.Choice{Label: tree.Path(ids[i]), Detail: "marked", Choose: func() {
			into(ids[i])
		}})
	}
	o.host.Pick(&kit.Picker{Title: "Merge " + curate.Listed(tree, ids) + " into",
		Choices: append(choices, destinations(tree, ids, into)...)})
}
