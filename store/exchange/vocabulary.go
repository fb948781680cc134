package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// The limits of a file that is imported.
const (
	MaxImportBytes = 256 << 20
	MaxConcepts    = 50_000
)

// ErrTooLarge refuses a file past MaxImportBytes.
var ErrTooLarge = errors.New("it is larger than the limit of 256 MB")

var errTooManyConcepts = errors.New("it holds more than the limit of 50,000 concepts")

// readText returns a file's text without its byte order mark.
func readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxImportBytes+1))
	if len(text) > MaxImportBytes {
		return nil, ErrTooLarge
	}
	return text, err
}

// Vocabulary is a tree of concepts read from a file.
type Vocabulary struct {
	// Concepts has parents before their children. IDs and Parents are the file's own, and GUIDs may be empty.
	Concepts []concept.Concept
	Notes    []Note // on what the file says that a tree cannot hold
}

// add appends a concept and returns the ID that its children know it by.
func (v *Vocabulary) add(c concept.Concept) concept.ID {
	c.ID = concept.ID(len(v.Concepts) + 1)
	v.Concepts = append(v.Concepts, c)
	return c.ID
}

func (v *Vocabulary) leaveOut(about, text string) {
	v.Notes = append(v.Notes, Note{LeftOut, about, text})
}

// Import adds the vocabulary to a tree. A concept that is there already, by its identifier or else
// by its path, keeps its name, place and description, and gains only what it lacks.
func (v Vocabulary) Import(e *concept.Editor) (Outcome, error) {
	outcome := Outcome{Notes: append([]Note(nil), v.Notes...)}
	_, err := graft(e, v.Concepts, &outcome)
	return outcome, err
}

// guidOf returns a concept's identifier as a GUID. One from a SKOS vocabulary is an IRI, kept so
// that it goes out again as it came in.
func guidOf(c concept.Concept) string {
	if guid, err := uuid.Parse(c.GUID); err == nil {
		return guid.String()
	}
	return derivedGUID(c.GUID)
}

// derivedGUID names something that has no identifier of its own, the same way each time.
func derivedGUID(parts ...string) string {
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

// graft returns our ID for each of theirs.
func graft(e *concept.Editor, theirs []concept.Concept, outcome *Outcome) (map[concept.ID]concept.ID, error) {
	g := grafter{e, outcome, map[concept.ID]concept.ID{}, map[concept.ID]bool{}, map[string]concept.ID{}, map[string]int{}}
	for c := range e.Walk(concept.Root) {
		g.guids[guidOf(c)] = c.ID
	}
	// Identifiers go first, so that a path cannot take a concept that an identifier will ask for.
	for _, c := range theirs {
		if id, ok := g.guids[guidOf(c)]; ok && c.GUID != "" && !g.claimed[id] {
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
		if id, err = g.create(parent, theirs); err != nil {
			return err
		}
	}
	g.ours[theirs.ID], g.claimed[id] = id, true
	return g.Update(id, func(c *concept.Concept) {
		if _, taken := g.guids[guidOf(theirs)]; !known && !taken && theirs.GUID != "" {
			c.GUID, g.guids[guidOf(theirs)] = theirs.GUID, id
		}
		c.Description = cmp.Or(c.Description, theirs.Description)
		c.AltNames = append(c.AltNames, theirs.AltNames...)
		c.Rules, c.Slots = append(c.Rules, theirs.Rules...), append(c.Slots, theirs.Slots...)
	})
}

func (g grafter) create(parent concept.ID, theirs concept.Concept) (concept.ID, error) {
	const roomForNumber = 10
	name, change := theirs.Name, ""
	switch {
	case name == "":
		name, change = "Unnamed", "it has no name in the file"
	case utf8.RuneCountInString(name) > concept.MaxNameLength-roomForNumber:
		name, change = shorten(name, concept.MaxNameLength-roomForNumber), "its name was too long"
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
		g.outcome.note(Changed, g.Path(id), "%s", change)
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
		g.outcome.note(Disagreement, g.Path(ours.ID), format+"; yours is kept", args...)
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
	for _, slot := range theirs.Slots {
		for _, own := range ours.Slots {
			if own.Key == slot.Key && own.Name != slot.Name {
				differ("the file names its slot %q %q", own.Name, slot.Name)
			}
		}
	}
}
