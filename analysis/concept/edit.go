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
	Verdicts   []VerdictChange     `json:"verdicts,omitempty"`
	Marks      []MarkChange        `json:"marks,omitempty"`
}

// Change is a record before and after an edit; nil where it does not exist.
type Change[T any] struct {
	ID     ID `json:"id"`
	Before *T `json:"before,omitempty"`
	After  *T `json:"after,omitempty"`
}

// VerdictChange is the paragraphs that went from one verdict to another with a concept.
type VerdictChange struct {
	Concept    ID          `json:"concept"`
	Before     Verdict     `json:"before"`
	After      Verdict     `json:"after"`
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
	return len(e.Concepts)+len(e.Structures)+len(e.Verdicts)+len(e.Marks) == 0
}

// Inverse returns the edit that undoes this one.
func (e Edit) Inverse() Edit {
	inverse := Edit{Concepts: reversed(e.Concepts), Structures: reversed(e.Structures)}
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
	e.reindex()
	for _, change := range edit.Verdicts {
		for _, paragraph := range change.Paragraphs {
			e.setVerdict(change.Concept, paragraph, change.After)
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
	for _, id := range slices.Sorted(maps.Keys(e.ownVerdicts)) {
		before, after := e.base.verdicts[id], e.verdicts[id]
		var moved [Confirmed + 1][Confirmed + 1][]corpus.ID
		for _, paragraph := range changedKeys(before, after) {
			group := &moved[before[paragraph]][after[paragraph]]
			*group = append(*group, paragraph)
		}
		for from := range moved {
			for to, paragraphs := range moved[from] {
				if paragraphs != nil {
					slices.Sort(paragraphs)
					edit.Verdicts = append(edit.Verdicts, VerdictChange{id, Verdict(from), Verdict(to), paragraphs})
				}
			}
		}
	}
	for _, key := range changedKeys(e.base.marks, e.marks) {
		edit.Marks = append(edit.Marks, MarkChange{key.kind, key.text, e.base.marks[key], e.marks[key]})
	}
	slices.SortFunc(edit.Marks, func(a, b MarkChange) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Text, b.Text))
	})
	return e.Tree, edit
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
		if slices.ContainsFunc(change.Paragraphs, func(p corpus.ID) bool { return t.Verdict(change.Concept, p) != change.Before }) {
			return false
		}
	}
	return startsFrom(t.concepts, e.Concepts) && startsFrom(t.structures, e.Structures) &&
		!slices.ContainsFunc(e.Marks, func(change MarkChange) bool { return t.Mark(change.Kind, change.Text) != change.Before })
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
