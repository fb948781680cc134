package listing

import (
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/store"
)

// moment is a field of times: exact and in UTC for a script, and on the expert's clock on screen.
func moment[T any](name string, of func(T) time.Time) Field[T] {
	spelt := func(row T, zone *time.Location, layout string) string {
		if of(row).IsZero() {
			return ""
		}
		return of(row).In(zone).Format(layout)
	}
	return Field[T]{
		Name: name,
		Cell: func(row T) any { return spelt(row, time.UTC, time.RFC3339) },
		Text: func(row T) string { return spelt(row, time.Local, "2006-01-02 15:04") },
	}
}

// quoted is the fields that place a passage exactly, in the form that importing reads.
var quoted = Fields[curate.Quote]{
	Count("start", func(q curate.Quote) int { start, _ := q.Characters(); return start }),
	Count("end", func(q curate.Quote) int { _, end := q.Characters(); return end }),
	Text("passage", curate.Quote.Words),
}

// Decisions lists the expert's decisions, each with who made it, when and how.
var Decisions = append(Fields[curate.Entry]{
	Count("id", func(e curate.Entry) int { return int(e.Paragraph) }),
	Text("doc", func(e curate.Entry) string { return e.Document }),
	Text("concept", func(e curate.Entry) string { return e.Path }),
	Text("status", func(e curate.Entry) string { return e.Verdict.String() }),
	Text("how", func(e curate.Entry) string { return e.How.String() }),
	Text("who", func(e curate.Entry) string { return e.Who }),
	moment("when", curate.Entry.Time),
}, Via(quoted, func(e curate.Entry) curate.Quote { return e.Quote })...)

// DecisionRows is the rows of Decisions for a concept and those below it, or all for concept.Root.
func DecisionRows(r *pipeline.Run, top concept.ID) ([]curate.Entry, error) {
	return curate.Entries(r.Corpus(), r.Scope(), r.Tree(), top), nil
}

// Notes lists the expert's notes. One on a document has no passage.
var Notes = append(Fields[curate.Annotation]{
	Count("number", func(a curate.Annotation) int { return int(a.Note.ID) }),
	Count("id", func(a curate.Annotation) int { return int(a.Note.Paragraph) }),
	Text("doc", func(a curate.Annotation) string { return a.Document }),
	Text("on", func(a curate.Annotation) string { return a.Note.About() }),
	Text("note", func(a curate.Annotation) string { return a.Note.Text }),
	Text("who", func(a curate.Annotation) string { return a.Note.Who }),
	moment("when", func(a curate.Annotation) time.Time { return a.Note.Time() }),
}, Via(quoted, func(a curate.Annotation) curate.Quote {
	if a.Note.OnDocument {
		return curate.Quote{}
	}
	return a.Quote
})...)

// NoteRows is the rows of Notes.
func NoteRows(r *pipeline.Run) ([]curate.Annotation, error) {
	return curate.Annotations(r.Corpus(), r.Scope(), r.Tree()), nil
}

// History lists the steps of the history.
var History = Fields[store.Step]{
	Count("step", func(s store.Step) int { return s.Number }),
	moment("time", func(s store.Step) time.Time { return s.Time }),
	Value("undone", func(s store.Step) any { return s.Undone }),
	Text("edit", func(s store.Step) string { return s.Summary }),
	Text("who", func(s store.Step) string { return s.Who }),
}
