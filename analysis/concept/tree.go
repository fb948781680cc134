package concept

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"upwrite/analysis/corpus"
)

// Tree is one state of the expert's work. The zero Tree is empty.
//
// Decisions and notes name paragraphs by ID, and may name some that have since left the corpus.
type Tree struct {
	concepts   map[ID]Concept
	rulings    map[ID]map[corpus.ID]rulings
	notes      map[ID]Note
	structures map[ID]Structure
	marks      map[markKey]Verdict
	lastID     ID

	children map[ID][]ID // by rank
	named    map[place]ID
}

type place struct {
	parent ID
	name   string
}

// Contents is a Tree as plain lists, in no order.
type Contents struct {
	Concepts   []Concept
	Decisions  []Decision
	Notes      []Note
	Structures []Structure
	Marks      []Mark
	LastID     ID // the highest ID ever given out
}

// NewTree builds a tree from saved contents, and refuses contents that are not a tree.
func NewTree(contents Contents) (*Tree, error) {
	e := new(Tree).Edit()
	e.lastID = contents.LastID
	for _, c := range contents.Concepts {
		e.concepts[c.ID] = c
	}
	e.reindex()
	reached := 0
	if _, rooted := e.concepts[Root]; !rooted {
		reached = len(e.Below(Root))
	}
	if reached != len(contents.Concepts) {
		return nil, fmt.Errorf("%d concepts are cut off from the tree", len(contents.Concepts)-reached)
	}
	for _, d := range contents.Decisions {
		if !e.Has(d.Concept) || !d.valid() {
			return nil, fmt.Errorf("the decision on paragraph %d makes no sense", d.Paragraph)
		}
		e.setRuling(d.Concept, d.Passage, d.Ruling)
	}
	for _, n := range contents.Notes {
		e.changeNotes()[n.ID] = n
	}
	for _, s := range contents.Structures {
		e.structures[s.ID] = s
	}
	for _, m := range contents.Marks {
		e.SetMark(m.Kind, m.Text, m.Verdict)
	}
	return e.Tree, nil
}

// Len is the number of concepts.
func (t *Tree) Len() int { return len(t.concepts) }

// LastID is the highest ID ever given out.
func (t *Tree) LastID() ID { return t.lastID }

// Has reports whether a concept exists.
func (t *Tree) Has(id ID) bool { return t.concepts[id].ID != Root }

// Concept returns a concept, or the zero Concept if there is none.
func (t *Tree) Concept(id ID) Concept { return t.concepts[id] }

// Children returns the concepts directly under a parent, in the expert's order. The slice is shared.
func (t *Tree) Children(parent ID) []ID { return t.children[parent] }

// Child finds the concept with a name under a parent.
func (t *Tree) Child(parent ID, name string) (ID, bool) {
	id, ok := t.named[place{parent, corpus.Clean(name)}]
	return id, ok
}

// Walk visits the concepts below top in outline order, each with its depth: 0 for top's children.
func (t *Tree) Walk(top ID) iter.Seq2[Concept, int] {
	return func(yield func(Concept, int) bool) { t.walk(top, 0, yield) }
}

func (t *Tree) walk(parent ID, depth int, yield func(Concept, int) bool) bool {
	for _, id := range t.children[parent] {
		if !yield(t.concepts[id], depth) || !t.walk(id, depth+1, yield) {
			return false
		}
	}
	return true
}

// Below lists the concepts below top in outline order.
func (t *Tree) Below(top ID) []ID {
	var ids []ID
	for c := range t.Walk(top) {
		ids = append(ids, c.ID)
	}
	return ids
}

// Lineage lists a concept's ancestors from the top of the tree, and then the concept.
func (t *Tree) Lineage(id ID) []ID {
	var ids []ID
	for ; t.Has(id); id = t.concepts[id].Parent {
		ids = append(ids, id)
	}
	slices.Reverse(ids)
	return ids
}

// Within reports whether a concept is top or below it.
func (t *Tree) Within(id, top ID) bool {
	for id != top && id != Root {
		id = t.concepts[id].Parent
	}
	return id == top
}

// Path returns a concept's path, such as General/Notices.
func (t *Tree) Path(id ID) string {
	var names []string
	for _, id := range t.Lineage(id) {
		names = append(names, t.concepts[id].Name)
	}
	return JoinPath(names)
}

// Find returns the concept at a path.
func (t *Tree) Find(path string) (ID, error) {
	id, ok := Root, false
	for _, name := range SplitPath(path) {
		id, ok = t.Child(id, name)
		if !ok {
			return Root, fmt.Errorf("there is no concept %q", path)
		}
	}
	return id, nil
}

// Structure finds a saved structure.
func (t *Tree) Structure(id ID) (Structure, bool) {
	s, ok := t.structures[id]
	return s, ok
}

// Structures lists the saved structures, oldest first.
func (t *Tree) Structures() []Structure {
	return slices.SortedFunc(maps.Values(t.structures), func(a, b Structure) int { return cmp.Compare(a.ID, b.ID) })
}

func (t *Tree) reindex() {
	t.children, t.named = map[ID][]ID{}, make(map[place]ID, len(t.concepts))
	for id, c := range t.concepts {
		t.children[c.Parent] = append(t.children[c.Parent], id)
		t.named[place{c.Parent, c.Name}] = id
	}
	for _, ids := range t.children {
		slices.SortFunc(ids, t.byRank)
	}
}

func (t *Tree) byRank(a, b ID) int {
	return cmp.Or(cmp.Compare(t.concepts[a].Rank, t.concepts[b].Rank), cmp.Compare(a, b))
}
