package workspace

import (
	"context"
	"errors"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/pipeline"
	"upwrite/store/source"
)

// Matched is some new documents read in terms of the project.
type Matched struct {
	pipeline.Matched
	// Read has the files that were read or skipped. None of them was added.
	Read Added
}

// Match reads sources, as the project's were read unless asked otherwise, and compares them with
// the whole project. It changes nothing.
func (w *Workspace) Match(r *pipeline.Run, paths []string, asked source.Options) (matched Matched, err error) {
	state := w.State()
	if state.Loading {
		return matched, errors.New("the text is still being read")
	}
	reader, err := w.reader(state, asked)
	if err != nil {
		return matched, err
	}
	var documents []corpus.Draft
	err = w.Job(r, "reading", func(ctx context.Context) error {
		return reader.Read(ctx, paths, func(file source.File) error {
			matched.Read.Files, documents = append(matched.Read.Files, file), append(documents, file.Documents...)
			return nil
		})
	})
	if err != nil {
		return matched, err
	}
	if !slices.ContainsFunc(matched.Read.Files, hasText) {
		return matched, ErrNoText
	}
	matched.Matched, err = pipeline.Match(r, documents)
	return matched, err
}
