package concept

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"reflect"
	"slices"

	"upwrite/analysis/corpus"
)

// Edit is the difference between two Trees: one step of undo.
type Edit struct {
	Concepts   []Change[Concept]   `json:"concepts,omitempty"`
	Structures []Change[Structure] `json:"structures,omitempty"`
	Notes      []Change[Note]      `json:"notes,omitempty"`
	Verdicts   []VerdictChange     `json:"verdicts,omitempty"`
	Marks      []MarkChange        `json:"marks,omitempty"`
}

// Change is a record before and after an edit; nil where it does not exist.
type Change[T any] struct {
	ID     ID `json:"id"`
	Before *T `json:"before,omitempty"`
	After  *T `json:"after,omitempty"`
}

// VerdictChange is the paragraphs in which a span, mostly the whole, went from one ruling to another with a concept.
type VerdictChange struct {
	Concept    ID          `json:"concept"`
	Span       corpus.Span `json:"span,omitzero"`
	Before     Ruling      `json:"before,omitzero"`
	After      Ruling      `json:"after,omitzero"`
	Paragraphs []corpus.ID `json:"paragraphs"`
}

// MarkChange is a mark before and after an edit.
type MarkChange struct {
	Kind   MarkKind `json:"kind"`
	Text   string   `json:"text"`
	Before Verdict  `json:"before"`
	After  Verdict  `json:"after"`
}

// Empty reports whether the edit changes nothing.
func (e Edit) Empty() bool {
	return len(e.Concepts)+len(e.Structures)+len(e.Notes)+len(e.Verdicts)+len(e.Marks) == 0
}

// Inverse returns the edit that undoes this one.
func (e Edit) Inverse() Edit {
	inverse := Edit{Concepts: reversed(e.Concepts), Structures: reversed(e.Structures), Notes: reversed(e.Notes)}
	for _, change := range e.Verdicts {
		change.Before, change.After = change.After, change.Before
		inverse.Verdicts = append(inverse.Verdicts, change)
	}
	for _, change := range e.Marks {
		change.Before, change.After = change.After, change.Before
		inverse.Marks = append(inverse.Marks, change)
	}
	return inverse
}

func reversed[T any](changes []Change[T]) []Change[T] {
	var inverse []Change[T]
	for _, change := range changes {
		inverse = append(inverse, Change[T]{change.ID, change.After, change.Before})
	}
	return inverse
}

// Apply returns the tree after an edit that starts from this one.
func (t *Tree) Apply(edit Edit) *Tree {
	e := t.Edit()
	apply(e.concepts, edit.Concepts)
	apply(e.structures, edit.Structures)
	if len(edit.Notes) > 0 {
		apply(e.changeNotes(), edit.Notes)
	}
	e.reindex()
	for _, change := range edit.Verdicts {
		for _, paragraph := range change.Paragraphs {
			e.setRuling(change.Concept, Passage{paragraph, change.Span}, change.After)
		}
	}
	for _, change := range edit.Marks {
		e.SetMark(change.Kind, change.Text, change.After)
	}
	return e.Tree
}

func apply[T any](records map[ID]T, changes []Change[T]) {
	for _, change := range changes {
		if change.After == nil {
			delete(records, change.ID)
		} else {
			records[change.ID] = *change.After
		}
	}
}

// Done returns the edited tree and the edit that leads to it. The editor is then spent.
func (e *Editor) Done() (*Tree, Edit) {
	edit := Edit{
		Concepts:   differences(e.base.concepts, e.concepts),
		Structures: differences(e.base.structures, e.structures),
	}
	if e.ownNotes {
		edit.Notes = differences(e.base.notes, e.notes)
	}
	for _, id := range slices.Sorted(maps.Keys(e.ownRulings)) {
		edit.Verdicts = append(edit.Verdicts, verdictChanges(id, e.base.rulings[id], e.rulings[id])...)
	}
	for _, key := range changedKeys(e.base.marks, e.marks) {
		edit.Marks = append(edit.Marks, MarkChange{key.kind, key.text, e.base.marks[key], e.marks[key]})
	}
	slices.SortFunc(edit.Marks, func(a, b MarkChange) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text))
	})
	return e.Tree, edit
}

// FromNothing returns the edit that leads from an empty tree to this one.
func (t *Tree) FromNothing() Edit {
	e := Editor{Tree: t, base: new(Tree), ownRulings: map[ID]bool{}, ownNotes: true}
	for id := range t.rulings {
		e.ownRulings[id] = true
	}
	_, edit := e.Done()
	return edit
}

// verdictChanges groups a concept's changed rulings, in order of their first paragraphs.
func verdictChanges(id ID, before, after map[corpus.ID]rulings) []VerdictChange {
	type shift struct {
		span          corpus.Span
		before, after Ruling
	}
	moved := map[shift][]corpus.ID{}
	compare := func(paragraph corpus.ID, old, now rulings) {
		if old.whole != now.whole {
			s := shift{before: old.whole, after: now.whole}
			moved[s] = append(moved[s], paragraph)
		}
		for _, p := range old.passages {
			if s := (shift{p.span, p.Ruling, now.at(p.span)}); s.before != s.after {
				moved[s] = append(moved[s], paragraph)
			}
		}
		for _, p := range now.passages {
			if s := (shift{p.span, old.at(p.span), p.Ruling}); s.before.Verdict == Undecided {
				moved[s] = append(moved[s], paragraph)
			}
		}
	}
	for paragraph, old := range before {
		compare(paragraph, old, after[paragraph])
	}
	for paragraph, now := range after {
		if before[paragraph].empty() {
			compare(paragraph, rulings{}, now)
		}
	}
	var changes []VerdictChange
	for s, paragraphs := range moved {
		slices.Sort(paragraphs)
		changes = append(changes, VerdictChange{id, s.span, s.before, s.after, paragraphs})
	}
	slices.SortFunc(changes, func(a, b VerdictChange) int {
		return Passage{a.Paragraphs[0], a.Span}.Compare(Passage{b.Paragraphs[0], b.Span})
	})
	return changes
}

// changedKeys relies on Undecided never being stored.
func changedKeys[K comparable](before, after map[K]Verdict) []K {
	var keys []K
	for key, verdict := range before {
		if after[key] != verdict {
			keys = append(keys, key)
		}
	}
	for key := range after {
		if before[key] == Undecided {
			keys = append(keys, key)
		}
	}
	return keys
}

func differences[T any](before, after map[ID]T) []Change[T] {
	var changes []Change[T]
	for id, old := range before {
		switch current, ok := after[id]; {
		case !ok:
			changes = append(changes, Change[T]{ID: id, Before: &old})
		case !sameRecord(old, current):
			changes = append(changes, Change[T]{ID: id, Before: &old, After: &current})
		}
	}
	for id, current := range after {
		if _, ok := before[id]; !ok {
			changes = append(changes, Change[T]{ID: id, After: &current})
		}
	}
	slices.SortFunc(changes, func(a, b Change[T]) int { return cmp.Compare(a.ID, b.ID) })
	return changes
}

// StartsFrom reports whether everything that the edit changes stands in t as the edit found it.
func (e Edit) StartsFrom(t *Tree) bool {
	for _, change := range e.Verdicts {
		for _, paragraph := range change.Paragraphs {
			if t.Ruling(change.Concept, Passage{paragraph, change.Span}) != change.Before {
				return false
			}
		}
	}
	for _, change := range e.Marks {
		if t.Mark(change.Kind, change.Text) != change.Before {
			return false
		}
	}
	return startsFrom(t.concepts, e.Concepts) && startsFrom(t.structures, e.Structures) && startsFrom(t.notes, e.Notes)
}

func startsFrom[T any](records map[ID]T, changes []Change[T]) bool {
	return !slices.ContainsFunc(changes, func(change Change[T]) bool {
		record, ok := records[change.ID]
		return ok != (change.Before != nil) || ok && !sameRecord(record, *change.Before)
	})
}

// sameRecord compares records as they are saved, where an empty list and none are the same.
func sameRecord[T any](a, b T) bool {
	if reflect.DeepEqual(a, b) {
		return true
	}
	savedA, errA := json.Marshal(a)
	savedB, errB := json.Marshal(b)
	return errA == nil && errB == nil && bytes.Equal(savedA, savedB)
}
