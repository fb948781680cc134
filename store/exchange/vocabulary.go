package exchange

import (
	"errors"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
)

// The limits of a file that is imported.
const (
	MaxImportBytes = 256 << 20
	MaxConcepts    = curate.MaxConcepts
)

// ErrTooLarge refuses a file past MaxImportBytes.
var ErrTooLarge = errors.New("it is larger than the limit of 256 MB")

var errTooManyConcepts = curate.ErrTooManyConcepts

// readText returns a file's text without its byte order mark.
func readText(r io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)),
		MaxImportBytes+1))
	if len(text) > MaxImportBytes {
		return nil, ErrTooLarge
	}
	return text, err
}

// Vocabulary is a tree of concepts read from a file.
type Vocabulary struct {
	// Concepts has parents before their children. IDs and Parents are the file's own, and GUIDs may be empty.
	Concepts []concept.Concept
	Notes    []curate.Note // on what the file says that a tree cannot hold
}

// add appends a concept and returns the ID that its children know it by.
func (v *Vocabulary) add(c concept.Concept) concept.ID {
	c.ID = concept.ID(len(v.Concepts) + 1)
	v.Concepts = append(v.Concepts, c)
	return c.ID
}

func (v *Vocabulary) leaveOut(about, text string) {
	v.Notes = append(v.Notes, curate.Note{Kind: curate.LeftOut, About: about, Text: text})
}

// Import adds the vocabulary to a tree. A concept that is there already, by its identifier or else
// by its path, keeps its name, place and description, and gains only what it lacks.
func (v Vocabulary) Import(e *concept.Editor) (curate.Outcome, error) {
	outcome := curate.Outcome{Notes: append([]curate.Note(nil), v.Notes...)}
	_, err := curate.Graft(e, v.Concepts, &outcome)
	return outcome, err
}

// OutcomeTable lists the notes of an import.
func OutcomeTable(o curate.Outcome) Table {
	table := Table{Title: "Import notes", Columns: []string{"kind", "about", "note"}}
	for _, note := range o.Notes {
		table.Rows = append(table.Rows, []any{string(note.Kind), note.About, note.Text})
	}
	return table
}
