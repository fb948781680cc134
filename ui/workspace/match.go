package workspace

import (
	"context"
	"errors"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/store/source"
)

// ReadNew reads sources, as the project's were read unless asked otherwise, and adds none of them.
// Read has the files that were read or skipped.
func (w *Workspace) ReadNew(
	ctx context.Context, paths []string, asked source.Options,
) (drafts []corpus.Draft, read Added, err error) {
	state := w.State()
	if state.Loading {
		return nil, read, errors.New("the text is still being read")
	}
	reader, err := w.Reader(state, asked)
	if err != nil {
		return nil, read, err
	}
	err = w.Job(ctx, "reading", func(ctx context.Context) error {
		return reader.Read(ctx, paths, func(file source.File) error {
			read.Files, drafts = append(read.Files, file), append(drafts, file.Documents...)
			return nil
		})
	})
	if err == nil && !slices.ContainsFunc(read.Files, hasText) {
		err = ErrNoText
	}
	return drafts, read, err
}
