package coding

import (
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// NoteActions write a note on a span of the paragraph at an index, or on its document. Written may be nil.
func NoteActions(
	h *kit.Host,
	unavailable func() string,
	chosen func() (int, corpus.Span),
	written func(),
) []kit.Action {
	return []kit.Action{
		{Key: keys.Note, Help: "Write or change a note on the selection", Unavailable: unavailable, Do: func() {
			index, span := chosen()
			AskNote(h, curate.NoteOn(h.State.Corpus, index, span), written)
		}},
		{Help: "Write or change a note on the whole document", Unavailable: unavailable, Do: func() {
			index, _ := chosen()
			AskNote(h, curate.NoteOnDocument(h.State.Corpus, index), written)
		}},
	}
}

// AskNote asks for a note's text. For a blank note it opens the last one on the same subject, if there is one.
func AskNote(h *kit.Host, note concept.Note, written func()) {
	blank := note.ID == 0
	for _, other := range h.State.Tree.NotesOn(note.Paragraph) {
		if blank && other.Passage == note.Passage && other.OnDocument == note.OnDocument {
			note = other
		}
	}
	text := h.State.Corpus
	h.Ask(&kit.Prompt{
		Title: "Note on " + curate.Subject(text, note), Text: note.Text, Continued: true,
		Advice: func(string) string {
			if note.ID != 0 {
				return "Clear the line with ctrl+u to delete the note."
			}
			return "To see and search all notes, press : and choose “Show the notes”."
		},
		Submit: func(typed string) error {
			if note.ID == 0 && strings.TrimSpace(typed) == "" || corpus.Clean(typed) == corpus.Clean(note.Text) {
				return nil
			}
			err := h.TryEdit(curate.WriteNote(text, note, typed))
			if err == nil && written != nil {
				written()
			}
			return err
		},
	})
}
