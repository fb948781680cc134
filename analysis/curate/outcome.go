package curate

import (
	"fmt"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
)

// NoteKind sorts the notes of an import.
type NoteKind string

// The kinds of note.
const (
	Disagreement NoteKind = "disagreement" // the file says one thing and the project another
	Changed      NoteKind = "changed"      // taken in, but not as the file has it
	LeftOut      NoteKind = "left out"     // the project cannot hold it
)

// Note is something about an import that the expert should know.
type Note struct {
	Kind  NoteKind
	About string // a concept, a paragraph or a line
	Text  string
}

// Outcome is what an import did to a tree.
type Outcome struct {
	Created   int // concepts
	Matched   int // concepts that were there already
	Confirmed int
	Rejected  int
	Annotated int // the expert's notes that came in
	Valued    int // values of slots
	Notes     []Note
}

// Note adds a note.
func (o *Outcome) Note(kind NoteKind, about, format string, args ...any) {
	o.Notes = append(o.Notes, Note{kind, about, fmt.Sprintf(format, args...)})
}

// String says what came in, such as "3 new concepts, 40 confirmed, 2 disagreements".
func (o Outcome) String() string {
	disagreements := 0
	for _, note := range o.Notes {
		if note.Kind == Disagreement {
			disagreements++
		}
	}
	var parts []string
	add := func(n int, text string) {
		if n > 0 {
			parts = append(parts, text)
		}
	}
	add(o.Created, say.Count(o.Created, "new concept"))
	add(o.Matched, say.Count(o.Matched, "concept")+" already here")
	add(o.Confirmed, say.Number(o.Confirmed)+" confirmed")
	add(o.Rejected, say.Number(o.Rejected)+" rejected")
	add(o.Annotated, say.Count(o.Annotated, "note"))
	add(o.Valued, say.Count(o.Valued, "value"))
	add(disagreements, say.Count(disagreements, "disagreement"))
	if parts == nil {
		return "nothing new"
	}
	return strings.Join(parts, ", ")
}

// Count counts a verdict that came in.
func (o *Outcome) Count(verdict concept.Verdict) {
	switch verdict {
	case concept.Confirmed:
		o.Confirmed++
	case concept.Rejected:
		o.Rejected++
	default:
	}
}
