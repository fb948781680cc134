package concept

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"unicode/utf8"

	"github.com/google/uuid"

	"upwrite/analysis/corpus"
)

// The limits of a tree.
const (
	MaxDepth      = 64
	MaxNameLength = 1000 // characters
)

// ErrGone is the failure of an edit to a concept that no longer exists.
var ErrGone = errors.New("that concept no longer exists")

// Plan is one undoable step. It makes its changes through the editor and says in words what it
// did, such as `renamed "Law" to "Governing law"`. If it fails, none of its changes count.
type Plan func(*Editor) (summary string, err error)

// Editor changes a private copy of a Tree, which can be read as it goes.
// A method that fails has changed nothing, unless it says otherwise.
type Editor struct {
	*Tree
	base        *Tree
	signature   Signature
	ownRulings  map[ID]bool // concepts whose rulings are no longer shared with base
	ownChildren map[ID]bool // and those whose lists of children are not
	ownNotes    bool
}

// Edit starts an edit. Its cost grows with the number of concepts, not of decisions.
func (t *Tree) Edit() *Editor {
	return &Editor{base: t, ownRulings: map[ID]bool{}, ownChildren: map[ID]bool{}, Tree: &Tree{
		concepts: copied(t.concepts), rulings: copied(t.rulings), notes: t.notes, structures: copied(t.structures),
		marks: copied(t.marks), lastID: t.lastID, children: copied(t.children), named: copied(t.named),
	}}
}

// Sign sets who makes the decisions and notes that follow, and when. The store signs each plan's editor.
func (e *Editor) Sign(signature Signature) { e.signature = signature }

// Signature is what Sign has set.
func (e *Editor) Signature() Signature { return e.signature }

func copied[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	return maps.Clone(m)
}

// Create adds a concept as its parent's last child.
func (e *Editor) Create(parent ID, name string) (ID, error) {
	c := Concept{ID: e.lastID + 1, Parent: parent, Name: corpus.Clean(name), Rank: e.nextRank(parent)}
	if err := e.checkPlace(c); err != nil {
		return Root, err
	}
	e.lastID++
	// Derived, not random, so that the same commands export the same file.
	c.GUID = uuid.NewSHA1(uuid.NameSpaceOID,
		fmt.Appendf(nil, "upwrite %d %s/%s", c.ID, e.Path(parent), c.Name)).String()
	e.put(c)
	return c.ID, nil
}

// Ensure returns the concept at a path, and creates whatever of the path is missing.
// If it fails, it may have created the first part.
func (e *Editor) Ensure(path string) (ID, error) {
	id := Root
	for _, name := range SplitPath(path) {
		child, ok := e.Child(id, name)
		if !ok {
			var err error
			child, err = e.Create(id, name)
			if err != nil {
				return Root, err
			}
		}
		id = child
	}
	return id, nil
}

// FreeName returns name, with a number after it if the parent has a child of that name.
func (t *Tree) FreeName(parent ID, name string) string {
	free := name
	for n := 2; ; n++ {
		if _, taken := t.Child(parent, free); !taken {
			return free
		}
		free = fmt.Sprintf("%s %d", name, n)
	}
}

// Update changes a concept's name, description, alternative names, rules, slots or GUID.
func (e *Editor) Update(id ID, change func(*Concept)) error {
	if !e.Has(id) {
		return ErrGone
	}
	old := e.concepts[id]
	c := old
	c.AltNames, c.Rules, c.Slots = slices.Clone(c.AltNames), slices.Clone(c.Rules), slices.Clone(c.Slots)
	change(&c)
	c.ID, c.Parent, c.Rank, c.Name = old.ID, old.Parent, old.Rank, corpus.Clean(c.Name)
	c.AltNames = distinct(c.AltNames, corpus.Clean, "", c.Name)
	for i, name := range c.AltNames {
		c.AltNames[i] = corpus.Clean(name)
	}
	c.Rules = distinct(c.Rules, Rule.String)
	c.Slots = unitedSlots(c.Slots)
	if err := e.checkPlace(c); err != nil {
		return err
	}
	e.put(c)
	return nil
}

// distinct keeps the first item with each key, and none with an excluded key.
func distinct[T any](items []T, key func(T) string, excluded ...string) []T {
	seen := map[string]bool{}
	for _, k := range excluded {
		seen[k] = true
	}
	var kept []T
	for _, item := range items {
		if k := key(item); !seen[k] {
			seen[k], kept = true, append(kept, item)
		}
	}
	return kept
}

// SetMark gives a word, phrase or separator a verdict; Undecided takes its mark away.
func (e *Editor) SetMark(kind MarkKind, text string, verdict Verdict) {
	if verdict == Undecided {
		delete(e.marks, markKey{kind, text})
	} else {
		e.marks[markKey{kind, text}] = verdict
	}
}

// SaveStructure replaces the saved structure with the same ID, or adds one that has no ID.
func (e *Editor) SaveStructure(s Structure) (ID, error) {
	if slices.ContainsFunc(s.Steps, func(step ID) bool { return !e.Has(step) }) {
		return Root, ErrGone
	}
	if _, saved := e.structures[s.ID]; !saved {
		e.lastID++
		s.ID = e.lastID
	}
	s.Steps, s.Paragraphs = append([]ID(nil), s.Steps...), append([]corpus.ID(nil), s.Paragraphs...)
	e.structures[s.ID] = s
	return s.ID, nil
}

// DeleteStructure takes a structure out of the structure base.
func (e *Editor) DeleteStructure(id ID) { delete(e.structures, id) }

// checkPlace says why a concept cannot have its name and parent.
func (e *Editor) checkPlace(c Concept) error {
	height := 1
	for _, depth := range e.Walk(c.ID) {
		height = max(height, depth+2)
	}
	twin, taken := e.named[place{c.Parent, c.Name}]
	switch {
	case c.Parent != Root && !e.Has(c.Parent):
		return ErrGone
	case c.Name == "":
		return errors.New("a concept needs a name")
	case !utf8.ValidString(c.Name):
		return errors.New("a concept's name must be UTF-8 text")
	case utf8.RuneCountInString(c.Name) > MaxNameLength:
		return fmt.Errorf("a concept's name may have at most %d characters", MaxNameLength)
	case e.Within(c.Parent, c.ID):
		return fmt.Errorf("%q cannot go inside itself", c.Name)
	case taken && twin != c.ID:
		return fmt.Errorf("there is already a concept %q", e.Path(twin))
	case len(e.Lineage(c.Parent))+height > MaxDepth:
		return fmt.Errorf("concepts may nest at most %d deep", MaxDepth)
	}
	return nil
}

func (e *Editor) nextRank(parent ID) int {
	siblings := e.children[parent]
	if len(siblings) == 0 {
		return 0
	}
	return e.concepts[siblings[len(siblings)-1]].Rank + 1
}

// put stores a concept and keeps the indexes true. A list of children may be being read,
// so it only ever grows in place.
func (e *Editor) put(c Concept) {
	e.remove(c.ID)
	e.concepts[c.ID], e.named[place{c.Parent, c.Name}] = c, c.ID
	siblings := e.children[c.Parent]
	at, _ := slices.BinarySearchFunc(siblings, c.ID, e.byRank)
	if at == len(siblings) && e.ownChildren[c.Parent] {
		e.children[c.Parent] = append(siblings, c.ID) // so that a long import is not quadratic
		return
	}
	e.children[c.Parent], e.ownChildren[c.Parent] = slices.Concat(siblings[:at], []ID{c.ID}, siblings[at:]), true
}

func (e *Editor) remove(id ID) {
	c, ok := e.concepts[id]
	if !ok {
		return
	}
	siblings := e.children[c.Parent]
	at, _ := slices.BinarySearchFunc(siblings, id, e.byRank)
	e.children[c.Parent] = slices.Concat(siblings[:at], siblings[at+1:])
	if key := (place{c.Parent, c.Name}); e.named[key] == id {
		delete(e.named, key)
	}
	delete(e.concepts, id)
}
