package curate

import (
	"cmp"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Annotation is a note with what it is about.
type Annotation struct {
	Note concept.Note
	Quote
}

// Annotations lists the notes in scope in reading order, those on a document before those in it.
func Annotations(c *corpus.Corpus, scope *corpus.Scope, tree *concept.Tree) []Annotation {
	var annotations []Annotation
	for _, note := range tree.Notes() {
		passage := note.Passage
		if index, present := c.Index(note.Paragraph); present && note.OnDocument {
			passage = concept.Passage{Paragraph: c.Paragraphs[c.DocumentOf(index).Start].ID}
		}
		if quote, inScope := quoteOf(c, scope, passage); inScope {
			annotations = append(annotations, Annotation{note, quote})
		}
	}
	rank := func(a Annotation) int {
		if a.Note.OnDocument {
			return 2 * a.Index
		}
		return 2*a.Index + 1
	}
	slices.SortStableFunc(annotations, func(a, b Annotation) int { return cmp.Compare(rank(a), rank(b)) })
	return annotations
}

// NoteOn is a blank note on a span of the paragraph at an index; an empty span is all of it.
func NoteOn(c *corpus.Corpus, index int, span corpus.Span) concept.Note {
	return concept.Note{Passage: concept.PassageOf(c.Paragraphs[index], span)}
}

// NoteOnDocument is a blank note on the document that holds the paragraph at an index.
func NoteOnDocument(c *corpus.Corpus, index int) concept.Note {
	return concept.Note{Passage: concept.Passage{Paragraph: c.Paragraphs[c.DocumentOf(index).Start].ID},
		OnDocument: true}
}

// Subject says what a note is about: `the passage “…” (id 12)`.
func Subject(c *corpus.Corpus, note concept.Note) string {
	index, present := c.Index(note.Paragraph)
	switch {
	case !present:
		return "a paragraph that has changed or gone"
	case note.OnDocument:
		return "the document " + say.Quoted(c.DocumentOf(index).Name)
	}
	return describePassage(c.Paragraphs[index], note.Passage)
}

// WriteNote gives a note its text: a new note if it has no ID. No text deletes one that has.
func WriteNote(c *corpus.Corpus, note concept.Note, text string) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		subject := Subject(c, note)
		if note.ID == 0 {
			note.Text = text
			_, err := e.SaveNote(note)
			return "wrote a note on " + subject, err
		}
		current, exists := e.Note(note.ID) // it may have followed its text since
		switch {
		case !exists:
			return "", concept.ErrNoteGone
		case strings.TrimSpace(text) == "":
			e.DeleteNote(note.ID)
			return "deleted the note on " + subject, nil
		}
		current.Text = text
		_, err := e.SaveNote(current)
		return "changed the note on " + subject, err
	}
}
