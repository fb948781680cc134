package curate

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
)

// SlotRef names a slot of a concept.
type SlotRef struct {
	Concept concept.ID
	Name    string
}

func (r SlotRef) String() string { return say.Quoted(corpus.Clean(r.Name)) }

// change edits a slot's record. With create, one that does not exist is made, to be learnt from examples.
func (r SlotRef) change(e *concept.Editor, create bool, edit func(*concept.Slot)) error {
	if !e.Has(r.Concept) {
		return concept.ErrGone
	}
	at := e.Concept(r.Concept).FindSlot(r.Name)
	if at < 0 && !create {
		return fmt.Errorf("%s has no value called %v", say.Quoted(e.Path(r.Concept)), r)
	}
	if err := checkSlotName(r.Name); at < 0 && err != nil {
		return err
	}
	return e.Update(r.Concept, func(c *concept.Concept) {
		if at < 0 {
			at, c.Slots = len(c.Slots), append(c.Slots, concept.Slot{Name: corpus.Clean(r.Name)})
		}
		edit(&c.Slots[at])
	})
}

func checkSlotName(name string) error {
	switch length := utf8.RuneCountInString(corpus.Clean(name)); {
	case length == 0:
		return errors.New("the value needs a name, such as place or notice period")
	case length > concept.MaxNameLength:
		return fmt.Errorf("a value's name may have at most %d characters", concept.MaxNameLength)
	}
	return nil
}

// ValuePattern checks a query that is to find values. Without a _, a row of dots is taken for one.
func ValuePattern(typed string) (string, error) {
	pattern := corpus.Clean(typed)
	if !query.IsExpression(pattern) {
		pattern = strings.NewReplacer("___", "_", "__", "_").Replace(pattern)
		if !strings.Contains(pattern, "_") {
			pattern = strings.NewReplacer("...", "_", "…", "_").Replace(pattern)
		}
	}
	q, err := query.Parse(pattern, nil)
	switch {
	case err != nil:
		return "", err
	case !q.HasValue() && !query.IsExpression(pattern):
		return "", errors.New("give the words around the value, with one _ in its place, as in: within _ days")
	}
	return pattern, nil
}

// NameSlot gives a name to a place in a concept's template, or to a pattern. A slot that has the name already is
// found in this way from now on, and keeps its corrections. With no name, the slot that is found so is deleted.
func NameSlot(id concept.ID, slot concept.Slot) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if !e.Has(id) {
			return "", concept.ErrGone
		}
		slots := e.Concept(id).Slots
		same := slices.IndexFunc(slots, func(s concept.Slot) bool { return !s.Learnt() && source(s) == source(slot) })
		switch {
		case same >= 0 && corpus.Clean(slot.Name) == "":
			return DeleteSlot(SlotRef{id, slots[same].Name})(e)
		case same >= 0:
			return RenameSlot(SlotRef{id, slots[same].Name}, slot.Name)(e)
		}
		ref := SlotRef{id, slot.Name}
		summary := fmt.Sprintf("named a value of %s %v", say.Quoted(e.Path(id)), ref)
		if slot.Learnt() {
			summary = fmt.Sprintf("had %v learnt from its examples", ref)
		}
		return summary, ref.change(e, true, func(s *concept.Slot) { s.Key, s.Pattern = slot.Key, slot.Pattern })
	}
}

// source is how a slot is found, alike for a pattern that is saved as a key.
func source(s concept.Slot) string { return s.Pattern + strings.Replace(s.Key, "…", "_", 1) }

// RenameSlot gives a slot another name.
func RenameSlot(ref SlotRef, name string) concept.Plan {
	name = corpus.Clean(name)
	return func(e *concept.Editor) (string, error) {
		if err := checkSlotName(name); err != nil {
			return "", err
		}
		c := e.Concept(ref.Concept)
		if twin := c.FindSlot(name); twin >= 0 && twin != c.FindSlot(ref.Name) {
			return "", fmt.Errorf("%s has a value called %s already", say.Quoted(e.Path(c.ID)), say.Quoted(name))
		}
		summary := fmt.Sprintf("renamed the value %v to %s", ref, say.Quoted(name))
		return summary, ref.change(e, false, func(s *concept.Slot) { s.Name = name })
	}
}

// DeleteSlot takes a slot away with its examples and corrections.
func DeleteSlot(ref SlotRef) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if err := ref.change(e, false, func(*concept.Slot) {}); err != nil {
			return "", err
		}
		summary := fmt.Sprintf("deleted the value %v of %s", ref, say.Quoted(e.Path(ref.Concept)))
		return summary, e.Update(ref.Concept, func(c *concept.Concept) {
			at := c.FindSlot(ref.Name)
			c.Slots = slices.Delete(c.Slots, at, at+1)
		})
	}
}

// SetPer says whether each document or each paragraph has one value of a slot.
func SetPer(ref SlotRef, per concept.Per) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		if per != concept.PerDocument && per != concept.PerParagraph {
			return "", fmt.Errorf("a value is read once per document or per paragraph, not per %s",
				say.Quoted(string(per)))
		}
		return fmt.Sprintf("had %v read once per %s", ref, per),
			ref.change(e, false, func(s *concept.Slot) { s.Per = per })
	}
}

// unitedSlots adds another project's slots to a concept's, and lists the answers that differ.
func (g grafter) unitedSlots(ours concept.Concept, theirs []concept.Slot) []concept.Slot {
	for _, slot := range theirs {
		at := slices.IndexFunc(ours.Slots, slot.SameAs)
		if at < 0 {
			continue
		}
		own := ours.Slots[at]
		if !strings.EqualFold(own.Name, slot.Name) {
			g.outcome.Note(Disagreement, g.Path(ours.ID), "the file names its slot %q %q; yours is kept", own.Name,
				slot.Name)
		}
		for _, answer := range slot.Answers {
			given := own.AnswersOn(answer.Paragraph)
			if len(given) > 0 && !slices.ContainsFunc(given, func(a concept.Answer) bool {
				return sameAnswer(a, answer)
			}) {
				about := fmt.Sprintf("id %d", answer.Paragraph)
				g.outcome.Note(Disagreement, about, "they give another value for %q; yours is kept", own.Name)
			}
		}
	}
	return append(ours.Slots, theirs...)
}
