package concept

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/corpus"
)

// MaxNoteLength is some ten pages, in characters, and fits in a spreadsheet's cell.
const MaxNoteLength = 32_000

// ErrNoteGone is the failure of an edit to a note that no longer exists.
var ErrNoteGone = errors.New("that note no longer exists")

// Note is the expert's remark on a passage, a paragraph or a document.
type Note struct {
	ID ID `json:"id"`
	Passage
	// OnDocument means that the note is about the whole document that holds the paragraph.
	OnDocument bool   `json:"on_document,omitempty"`
	Text       string `json:"text"`
	Signature         // of its last change
}

// About is "document", "paragraph" or "passage".
func (n Note) About() string {
	switch {
	case n.OnDocument:
		return "document"
	case n.Whole():
		return "paragraph"
	}
	return "passage"
}

// Note finds a note.
func (t *Tree) Note(id ID) (Note, bool) {
	n, ok := t.notes[id]
	return n, ok
}

// Notes lists every note by passage, and on one passage the oldest first.
func (t *Tree) Notes() []Note { return slices.SortedFunc(maps.Values(t.notes), compareNotes) }

// NotesOn lists, as Notes does, those that hang on a paragraph. Its cost grows with the number of notes.
func (t *Tree) NotesOn(paragraph corpus.ID) []Note {
	var notes []Note
	for _, n := range t.notes {
		if n.Paragraph == paragraph {
			notes = append(notes, n)
		}
	}
	slices.SortFunc(notes, compareNotes)
	return notes
}

func compareNotes(a, b Note) int { return cmp.Or(a.Compare(b.Passage), cmp.Compare(a.ID, b.ID)) }

// SaveNote replaces the note with the same ID, or adds one that has no ID. The editor signs a note
// that has no signature.
func (e *Editor) SaveNote(n Note) (ID, error) {
	n.Text = strings.TrimSpace(strings.ToValidUTF8(n.Text, string(utf8.RuneError)))
	old, exists := e.notes[n.ID]
	switch {
	case n.ID != 0 && !exists:
		return 0, ErrNoteGone
	case n.Text == "":
		return 0, errors.New("a note needs some text")
	case utf8.RuneCountInString(n.Text) > MaxNoteLength:
		return 0, fmt.Errorf("a note may have at most %d characters", MaxNoteLength)
	case !n.valid():
		return 0, fmt.Errorf("the note on paragraph %d makes no sense", n.Paragraph)
	case n.Signature == Signature{}, exists && n.Text != old.Text:
		n.Signature = e.signature
	}
	if !exists {
		e.lastID++
		n.ID = e.lastID
	}
	e.changeNotes()[n.ID] = n
	return n.ID, nil
}

// MoveNote hangs a note on another passage, with its signature as it is.
func (e *Editor) MoveNote(id ID, to Passage) {
	if n, ok := e.notes[id]; ok {
		n.Passage = to
		e.changeNotes()[id] = n
	}
}

// DeleteNote takes a note away.
func (e *Editor) DeleteNote(id ID) { delete(e.changeNotes(), id) }

// changeNotes copies the notes when they are first changed, which most edits never do.
func (e *Editor) changeNotes() map[ID]Note {
	if !e.ownNotes {
		e.ownNotes, e.notes = true, copied(e.notes)
	}
	return e.notes
}
