package documentview

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
	"upwrite/ui/part/quote"
	"upwrite/ui/part/valuing"
)

func refOf(slot *knowledge.Slot) curate.SlotRef {
	return curate.SlotRef{Concept: slot.Concept, Name: slot.Name}
}

// needsName is the Unavailable of an edit that is saved with the selected slot.
func (p *values) needsName() string {
	if row, ok := p.slots.Selected(); ok && row.Name == "" {
		return "give it a name first: press e on the list of names"
	}
	return p.slots.NeedsRow()
}

func (p *values) slotActions() []kit.Action {
	edit := func(plan func(*slotRow) concept.Plan) func() {
		return func() {
			row, _ := p.slots.Selected()
			p.host.Edit(plan(row))
		}
	}
	return slices.Concat([]kit.Action{
		{Key: keys.Rename, Hint: "name", Help: "Name it, which makes it a column", Unavailable: p.slots.NeedsRow,
			Do: p.rename},
		{Key: keys.Delete, Help: "Delete the name and its examples", Unavailable: p.needsName,
			Do: edit(func(row *slotRow) concept.Plan {
				return curate.DeleteSlot(refOf(row.Slot))
			})},
		{Help: "Read one value per document, or one per paragraph", Unavailable: p.needsName,
			Do: edit(func(row *slotRow) concept.Plan {
				if row.PerParagraph {
					return curate.SetPer(refOf(row.Slot), concept.PerDocument)
				}
				return curate.SetPer(refOf(row.Slot), concept.PerParagraph)
			})},
		{Help: "Learn the value from its examples, not from a pattern", Unavailable: p.needsName,
			Do: edit(func(row *slotRow) concept.Plan {
				return curate.NameSlot(row.Concept, concept.Slot{Name: row.Name})
			})},
	}, p.slots.FilterActions(), quote.Unhinted(p.slots.SortActions()...))
}

func (p *values) askName(title, offer string, submit func(name string) error) {
	p.host.Ask(&kit.Prompt{
		Title: title, Text: offer, Submit: submit,
		Advice: func(string) string {
			return "Such as place or notice period. It becomes a column of the table and of exports."
		},
	})
}

func (p *values) save(id concept.ID, name string, plan concept.Plan) error {
	return p.host.TryEdit(plan, func() { p.wanted = slotKey(id, corpus.Clean(name)) })
}

func (p *values) rename() {
	row, _ := p.slots.Selected()
	p.askName("Name the value "+say.Quoted(row.Label()), row.Name, func(name string) error {
		if row.Name != "" {
			return p.save(row.Concept, name, curate.RenameSlot(refOf(row.Slot), name))
		}
		return p.save(row.Concept, name, curate.NameSlot(row.Concept, concept.Slot{Key: row.Key, Name: name}))
	})
}

func (p *values) newSlotActions() []kit.Action {
	ready := kit.Unless(func() bool { return p.host.State.Tree.Len() > 0 }, "there are no concepts yet")
	ofConcept := func(then func(concept.ID)) func() {
		return func() {
			p.host.Pick(&kit.Picker{Title: "A new value in", Choices: coding.Choices(p.host.State.Tree, then)})
		}
	}
	return []kit.Action{
		{Key: keys.Value, Hint: "new value", Help: "Teach a new value by an example", Unavailable: ready,
			Do: ofConcept(p.teach)},
		{Help: "Find a new value by the words around it, as in: within _ days", Unavailable: ready,
			Do: ofConcept(p.define)},
	}
}

// teach asks for a name, and then for a first example in one of the concept's firmest paragraphs.
func (p *values) teach(id concept.ID) {
	h := p.host
	p.askName("Name the new value", "", func(name string) error {
		ref, state := curate.SlotRef{Concept: id, Name: corpus.Clean(name)}, h.State.State
		if _, err := curate.GiveValues(ref)(state.Tree.Edit()); err != nil {
			return err
		}
		kit.Run(h, func(ctx context.Context) ([]int, error) {
			return firmest(h.Workspace.Run(ctx, state), id)
		}, func(paragraphs []int, err error) {
			if err != nil || state.Corpus != h.State.Corpus {
				h.Fail(err)
				return
			}
			save := func(_ corpus.Paragraph, a concept.Answer) {
				h.Edit(curate.GiveValues(ref, a), func() { p.wanted, p.focus = slotKey(id, ref.Name), slotPane })
			}
			valuing.Select(h, valuing.Question{Name: ref.Name, Paragraphs: paragraphs, Answered: save})
		})
		return nil
	})
}

func firmest(r *pipeline.Run, id concept.ID) (paragraphs []int, err error) {
	const offered = 50
	labels, err := pipeline.Labels(r)
	if err != nil {
		return nil, err
	}
	for _, m := range labels.Members(id, suggest.Suggested) {
		if len(paragraphs) < offered && r.Scope().Has(int(m.Paragraph)) {
			paragraphs = append(paragraphs, int(m.Paragraph))
		}
	}
	if paragraphs == nil {
		return nil, errors.New("the concept has no paragraphs yet: select an example in the Text view, and press V there")
	}
	return paragraphs, nil
}

func (p *values) define(id concept.ID) {
	p.host.Ask(&kit.Prompt{
		Title: "The words around the value",
		Advice: func(string) string {
			return "Put _ in its place, as in “within _ days”, or give a /regular (expression)/."
		},
		Submit: func(typed string) error {
			pattern, err := curate.ValuePattern(typed)
			if err == nil {
				p.askName("Name the value "+say.Quoted(pattern), "", func(name string) error {
					return p.save(id, name, curate.NameSlot(id, concept.Slot{Pattern: pattern, Name: name}))
				})
			}
			return err
		},
	})
}

// chosenValues lists the marked values, or else the one under the cursor.
func (p *values) chosenValues() (chosen []*knowledge.Value) {
	for _, row := range p.counts.Chosen() {
		if row.Value != nil {
			chosen = append(chosen, row.Value)
		}
	}
	return chosen
}

func (p *values) valueActions() []kit.Action {
	needsValue := func() string {
		return cmp.Or(p.needsName(), kit.Unless(func() bool {
			return p.chosenValues() != nil
		}, "this row is no value")())
	}
	needsMerged := func() string {
		merged := slices.ContainsFunc(p.chosenValues(), func(v *knowledge.Value) bool { return v.Merged })
		return cmp.Or(needsValue(), kit.Unless(func() bool { return merged }, "you have not merged this value")())
	}
	return slices.Concat([]kit.Action{
		{Key: keys.Rename, Hint: "merge", Help: "Merge the marked values under one name", Unavailable: needsValue,
			Do: p.merge},
		{Key: keys.Split, Help: "Part the spellings that you merged", Unavailable: needsMerged, Do: func() {
			row, _ := p.slots.Selected()
			var spellings []concept.Digest
			for _, v := range p.chosenValues() {
				spellings = append(spellings, v.Spellings...)
			}
			p.host.Edit(curate.PartValues(refOf(row.Slot), spellings...), p.counts.Unmark)
		}},
	}, p.counts.FilterActions(), p.counts.MarkActions(), p.counts.SortActions())
}

func (p *values) merge() {
	row, _ := p.slots.Selected()
	chosen := p.chosenValues()
	title := "Count " + say.Count(len(chosen), "value") + " as"
	if len(chosen) == 1 {
		title = "Count " + say.Excerpt(chosen[0].Text) + " as"
	}
	p.host.Ask(&kit.Prompt{
		Title: title, Text: chosen[0].Text,
		Advice: func(typed string) string {
			if other, found := row.Find(typed); found && !slices.Contains(chosen, other) {
				return "Merges with " + say.Excerpt(other.Text) + ". The text stays as it is written."
			}
			return "Type another value to merge with it, or a new name. The text stays as it is written."
		},
		Submit: func(typed string) error {
			return p.host.TryEdit(curate.MergeValues(row.Slot, typed, chosen...), p.counts.Unmark)
		},
	})
}

func (p *values) placeActions() []kit.Action {
	needsPlace := func() string { return cmp.Or(p.places.NeedsRow(), p.needsName()) }
	answer := func(plan func(listing.Place) concept.Plan) func() {
		return func() {
			place, _ := p.places.Selected()
			p.answer(plan(place))
		}
	}
	return slices.Concat([]kit.Action{
		{Key: keys.Yes, Hint: "right", Help: "Say that the value is right", Unavailable: needsPlace,
			Do: answer(func(at listing.Place) concept.Plan {
				return curate.GiveValues(refOf(at.Slot), at.AsAnswers(int(at.Paragraph))...)
			})},
		{Key: keys.Value, Hint: "correct", Help: "Correct the value", Unavailable: needsPlace, Do: func() {
			place, _ := p.places.Selected()
			correct(p.host, place.Slot, place.Filling, p.answer)
		}},
		{Key: keys.No, Hint: "none here", Help: "Say that there is no value here", Unavailable: needsPlace,
			Do: answer(func(at listing.Place) concept.Plan {
				return curate.GiveValues(refOf(at.Slot),
					concept.Answer{Passage: concept.Passage{Paragraph: at.Origin().ID}, None: true})
			})},
		{Key: keys.Undecide, Help: "Take back your answer", Unavailable: needsPlace, Do: func() {
			place, _ := p.places.Selected()
			p.holdOrder()
			p.host.Edit(curate.WithdrawValues(refOf(place.Slot), place.Origin().ID))
		}},
	}, p.places.FilterActions())
}

// answer saves what the expert says of the place under the cursor, and goes on to the next.
func (p *values) answer(plan concept.Plan) {
	p.holdOrder()
	p.host.Edit(plan)
	p.places.Move(1)
}

// correct lets the expert select another value: in a filling's paragraph or, where a document has but one, in any of
// its paragraphs of the concept.
func correct(h *kit.Host, slot *knowledge.Slot, f knowledge.Filling, save func(concept.Plan)) {
	paragraphs := slot.Alternatives(int(f.Paragraph))
	shown := h.State.Corpus.Paragraphs[f.Paragraph].ID
	valuing.Select(h, valuing.Question{
		Name: slot.Name, Paragraphs: paragraphs, First: slices.Index(paragraphs, int(f.Paragraph)), Span: f.Span,
		Candidates: slot.Candidates,
		Answered:   func(_ corpus.Paragraph, a concept.Answer) { save(curate.CorrectValue(refOf(slot), shown, a)) },
	})
}
