package curate

import (
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// GUIDOf returns a concept's identifier as a GUID. One from a SKOS vocabulary is an IRI, kept so
// that it goes out again as it came in.
func GUIDOf(c concept.Concept) string {
	if guid, err := uuid.Parse(c.GUID); err == nil {
		return guid.String()
	}
	return DerivedGUID(c.GUID)
}

// DerivedGUID names something that has no identifier of its own, the same way each time.
func DerivedGUID(parts ...string) string {
	return uuid.NewSHA1(uuid.NameSpaceURL, []byte(strings.Join(parts, "\x00"))).String()
}

// grafter brings the concepts of another tree into the editor's.
type grafter struct {
	*concept.Editor
	outcome *Outcome
	ours    map[concept.ID]concept.ID // by their ID
	claimed map[concept.ID]bool       // our concepts that stand for one of theirs
	guids   map[string]concept.ID
	numbers map[string]int // the last number put after each name
}

// Graft brings the concepts of another tree into the editor's, and returns our ID for each of theirs.
func Graft(e *concept.Editor, theirs []concept.Concept, outcome *Outcome) (map[concept.ID]concept.ID, error) {
	g := grafter{e, outcome, map[concept.ID]concept.ID{}, map[concept.ID]bool{}, map[string]concept.ID{},
		map[string]int{}}
	for c := range e.Walk(concept.Root) {
		g.guids[GUIDOf(c)] = c.ID
	}
	// Identifiers go first, so that a path cannot take a concept that an identifier will ask for.
	for _, c := range theirs {
		if id, ok := g.guids[GUIDOf(c)]; ok && c.GUID != "" && !g.claimed[id] {
			g.ours[c.ID], g.claimed[id] = id, true
		}
	}
	for _, c := range theirs {
		if err := g.take(c); err != nil {
			return nil, err
		}
	}
	return g.ours, nil
}

func (g grafter) take(theirs concept.Concept) error {
	theirs.Name = corpus.Clean(strings.ToValidUTF8(theirs.Name, "\uFFFD"))
	parent := g.ours[theirs.Parent]
	id, known := g.ours[theirs.ID]
	if !known {
		id, known = g.Child(parent, theirs.Name)
		known = known && !g.claimed[id]
	}
	if known {
		g.outcome.Matched++
		g.compare(g.Concept(id), theirs, parent)
	} else {
		var err error
		id, err = g.create(parent, theirs)
		if err != nil {
			return err
		}
	}
	g.ours[theirs.ID], g.claimed[id] = id, true
	return g.Update(id, func(c *concept.Concept) {
		if _, taken := g.guids[GUIDOf(theirs)]; !known && !taken && theirs.GUID != "" {
			c.GUID, g.guids[GUIDOf(theirs)] = theirs.GUID, id
		}
		c.Description = cmp.Or(c.Description, theirs.Description)
		c.AltNames = append(c.AltNames, theirs.AltNames...)
		c.Rules, c.Slots = append(c.Rules, theirs.Rules...), g.unitedSlots(*c, theirs.Slots)
	})
}

func (g grafter) create(parent concept.ID, theirs concept.Concept) (concept.ID, error) {
	const roomForNumber = 10
	name, change := theirs.Name, ""
	switch {
	case name == "":
		name, change = "Unnamed", "it has no name in the file"
	case utf8.RuneCountInString(name) > concept.MaxNameLength-roomForNumber:
		name, change = say.Shorten(name, concept.MaxNameLength-roomForNumber), "its name was too long"
	}
	if len(g.Lineage(parent)) == concept.MaxDepth {
		parent, change = g.Concept(parent).Parent, "it is nested too deep in the file, and stands beside its parent"
	}
	// Counting on from the last number keeps thousands of namesakes from trying every one before.
	for plain, key := name, fmt.Sprint(parent, "/", name); g.hasChild(parent, name); {
		g.numbers[key] = max(2, g.numbers[key]+1)
		name = fmt.Sprintf("%s %d", plain, g.numbers[key])
		change = cmp.Or(change, "another concept beside it has the same name, so it got a number")
	}
	id, err := g.Create(parent, name)
	if err != nil {
		return id, err
	}
	g.outcome.Created++
	if change != "" {
		g.outcome.Note(Changed, g.Path(id), "%s", change)
	}
	return id, nil
}

func (g grafter) hasChild(parent concept.ID, name string) bool {
	_, ok := g.Child(parent, name)
	return ok
}

// compare lists where two versions of a concept differ.
func (g grafter) compare(ours, theirs concept.Concept, theirParent concept.ID) {
	differ := func(format string, args ...any) {
		g.outcome.Note(Disagreement, g.Path(ours.ID), format+"; yours is kept", args...)
	}
	if ours.Name != theirs.Name {
		differ("the file names it %q", theirs.Name)
	}
	switch theirParent {
	case ours.Parent:
	case concept.Root:
		differ("the file has it at the top of the tree")
	default:
		differ("the file has it under %q", g.Path(theirParent))
	}
	if a, b := corpus.Clean(ours.Description), corpus.Clean(theirs.Description); a != "" && b != "" && a != b {
		differ("the file describes it as %q", b)
	}
}
