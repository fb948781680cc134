package concept

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
)

// Last is the position after all of a parent's children.
const Last = -1

// Move puts a concept, with all below it, at a position among a parent's other children.
func (e *Editor) Move(id, parent ID, position int) error {
	if !e.Has(id) {
		return ErrGone
	}
	c := e.concepts[id]
	c.Parent, c.Rank = parent, e.nextRank(parent)
	if err := e.checkPlace(c); err != nil {
		return err
	}
	e.put(c)
	siblings := e.children[parent]
	last := len(siblings) - 1
	if position == Last || position >= last {
		return nil
	}
	e.children[parent] = slices.Concat(siblings[:position], []ID{id}, siblings[position:last])
	for rank, sibling := range e.children[parent] {
		c := e.concepts[sibling]
		c.Rank = rank
		e.concepts[sibling] = c
	}
	return nil
}

// Delete removes a concept, all below it, their decisions, and their steps in structures.
func (e *Editor) Delete(id ID) error {
	if !e.Has(id) {
		return ErrGone
	}
	for _, gone := range append(e.Below(id), id) {
		e.ownRulings[gone], e.rulings[gone] = true, nil
		e.remove(gone)
	}
	e.rewriteSteps(func(steps []ID) []ID {
		return slices.DeleteFunc(steps, func(step ID) bool { return !e.Has(step) })
	})
	return nil
}

// Merge makes one concept the union of itself and another, which goes. A paragraph keeps the
// stronger of its two verdicts, children of the same name merge in turn, and the name that goes
// stays as an alternative. If it fails, it may have done a part.
func (e *Editor) Merge(from, into ID) error {
	if !e.Has(from) || !e.Has(into) {
		return ErrGone
	}
	gone := e.concepts[from]
	if e.Within(into, from) {
		return fmt.Errorf("%q cannot merge into itself or a concept inside it", gone.Name)
	}
	// Its name is free from here on, so a child of the same name can take its place.
	delete(e.named, place{gone.Parent, gone.Name})
	for _, child := range e.children[from] {
		if err := e.adopt(child, into); err != nil {
			return err
		}
	}
	for _, d := range e.DecisionsOf(from) {
		d.Concept = into
		e.unite(d)
	}
	e.rewriteSteps(func(steps []ID) []ID {
		if !slices.Contains(steps, from) {
			return steps
		}
		for i, step := range steps {
			if step == from {
				steps[i] = into
			}
		}
		return slices.CompactFunc(steps, func(a, b ID) bool { return a == into && b == into })
	})
	if err := e.Delete(from); err != nil {
		return err
	}
	return e.Update(into, func(c *Concept) {
		c.AltNames = slices.Concat(c.AltNames, []string{gone.Name}, gone.AltNames)
		c.Rules, c.Slots = append(c.Rules, gone.Rules...), append(c.Slots, gone.Slots...)
		c.Audit = nil // it measured another concept
		c.Preferred = slices.Concat(c.Preferred, gone.Preferred)
		if !strings.Contains(c.Description, gone.Description) {
			c.Description = strings.TrimSpace(c.Description + " " + gone.Description)
		}
	})
}

func (e *Editor) adopt(child, parent ID) error {
	if twin, ok := e.Child(parent, e.concepts[child].Name); ok {
		return e.Merge(child, twin)
	}
	return e.Move(child, parent, Last)
}

// Split moves some of a concept's paragraphs to a new concept just after it, where they are confirmed.
// Those that were confirmed keep their passages and provenance.
func (e *Editor) Split(id ID, name string, paragraphs []corpus.ID) (ID, error) {
	if !e.Has(id) {
		return Root, ErrGone
	}
	parent := e.concepts[id].Parent
	part, err := e.Create(parent, name)
	if err != nil {
		return Root, err
	}
	for _, paragraph := range paragraphs {
		moved := e.rulings[id][paragraph]
		verdict := moved.standing().Verdict
		if verdict != Rejected {
			e.setRulings(id, paragraph, rulings{})
		}
		if verdict != Confirmed {
			moved = rulings{whole: Ruling{Confirmed, Read, e.signature}}
		}
		if e.Verdict(part, paragraph) != Confirmed {
			e.setRulings(part, paragraph, moved)
		}
	}
	return part, e.Move(part, parent, slices.Index(e.children[parent], id)+1)
}

// rewriteSteps gives rewrite a copy of each structure's steps to change.
func (e *Editor) rewriteSteps(rewrite func([]ID) []ID) {
	for id, s := range e.structures {
		s.Steps = append([]ID(nil), rewrite(slices.Clone(s.Steps))...)
		e.structures[id] = s
	}
}
