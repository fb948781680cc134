package workspace

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"
	"time"

	"upwrite/store"
	"upwrite/store/source"
)

// Question is some skipped files that one choice of the expert's would let in: tables that have
// the same columns, or files in an encoding that is not declared.
type Question struct {
	Files    []source.File
	Columns  *source.ColumnError   // of the first file, or nil
	Encoding *source.EncodingError // likewise

	sources []string
	asked   source.Options
	first   bool // the files belong with the project's first text, so nothing in them is novel
}

// Questions lists what the skipped files raise. Unless all is set, it leaves out the files that
// had been skipped for the same reason before.
func (a Added) Questions(all bool) []Question {
	var questions []Question
	byTopic := map[string]int{}
	for _, file := range a.Files {
		q := Question{sources: a.sources, asked: a.asked, first: a.FirstID == 0}
		q.Columns, _ = errors.AsType[*source.ColumnError](file.Err)
		q.Encoding, _ = errors.AsType[*source.EncodingError](file.Err)
		if q.Columns == nil && q.Encoding == nil || !all && a.problems[file.Path] == file.Err.Error() {
			continue
		}
		var names []string
		if q.Columns != nil {
			for _, column := range q.Columns.Columns {
				names = append(names, strings.ToLower(column.Name))
			}
		}
		slices.Sort(names)
		topic := strings.Join(names, "\n")
		if _, ok := byTopic[topic]; !ok {
			byTopic[topic], questions = len(questions), append(questions, q)
		}
		questions[byTopic[topic]].Files = append(questions[byTopic[topic]].Files, file)
	}
	return questions
}

// ColumnQuestion asks afresh which columns of a table in the project are text.
func ColumnQuestion(table store.Source) (Question, error) {
	columns, err := table.Options.Columns(table.Path)
	file := source.File{Path: table.Path, Name: table.Name}
	return Question{Files: []source.File{file}, Columns: columns, sources: []string{table.Path}}, err
}

// Split parts the first file from the others, which may be in other encodings.
func (q Question) Split() (first Question, rest []Question) {
	first = q
	first.Files = q.Files[:1]
	rest = Added{Files: q.Files[1:], sources: q.sources, asked: q.asked}.Questions(true)
	for i := range rest {
		rest[i].first = q.first
	}
	return first, rest
}

// Answer reads a question's files again, with the names of their columns of text, or that of their encoding.
func (w *Workspace) Answer(ctx context.Context, q Question, names ...string) (Added, error) {
	asked := q.asked
	if q.Columns != nil {
		asked = asked.WithTextColumns(names...)
	} else {
		asked.Encoding = names[0]
	}
	if stdin, ok := w.request.Stdin.(io.Seeker); ok && slices.Contains(q.sources, source.Stdin) {
		if _, err := stdin.Seek(0, io.SeekStart); err != nil {
			return Added{}, err
		}
	}
	// A member of an archive has the archive's size and time, but not its path.
	type stamp struct{ size, modified int64 }
	stamps, paths := map[stamp]bool{}, map[string]bool{}
	for _, file := range q.Files {
		stamps[stamp{file.Size, file.Modified.UnixNano()}], paths[file.Path] = true, true
	}
	only := selection{
		opens: func(path string, size int64, modified time.Time) bool {
			return paths[path] || stamps[stamp{size, modified.UnixNano()}]
		},
		keeps: func(file source.File) bool { return paths[file.Path] },
	}
	if !q.first {
		return w.grow(ctx, q.sources, asked, only)
	}
	added, err := w.add(ctx, q.sources, asked, only)
	if added.FirstID > 0 && added.Paragraphs > 0 {
		w.Refit() // any model so far was fitted to a part of the first text
	}
	return added, err
}
