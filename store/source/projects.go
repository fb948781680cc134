package source

import (
	"context"
	"fmt"
	"os"

	"upwrite/store/source/prose"
	"upwrite/store/source/qda"
)

// ReadQDA reads a REFI-QDA project, which may have codes and no text.
func (o Options) ReadQDA(ctx context.Context, path string) (qda.Project, error) {
	data, err := loadQDA(path)
	if err != nil {
		return qda.Project{}, err
	}
	return o.qdaProject(ctx, data)
}

func loadQDA(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return qda.Load(file, info.Size())
}

func (o Options) qdaProject(ctx context.Context, data []byte) (qda.Project, error) {
	inner := File{Options: o}
	project, err := qda.Read(data, qda.Options{
		Unit: o.Unit, Speakers: o.Speakers != SpeakersAsText,
		Document: func(name string, data []byte) ([]string, error) {
			kind, _ := formatByName(name) // any other kind has no text
			if kind != pdfFormat && kind != docxFormat {
				return nil, nil
			}
			paragraphs, err := inner.paragraphs(ctx, kind, data)
			return prose.Finish(paragraphs, o.Unit), err
		},
	})
	project.LeftOut.Merge(inner.LeftOut)
	return project, err
}

func (f *File) readQDA(ctx context.Context, data []byte) error {
	project, err := f.Options.qdaProject(ctx, data)
	switch {
	case err != nil:
		return err
	case len(project.Documents) == 0 && len(project.LeftOut) > 0:
		return fmt.Errorf("%w: it has %s; import takes its codes", errNoText, project.LeftOut[0].Counted())
	case len(project.Documents) == 0:
		return fmt.Errorf("%w; import takes its codes", errNoText)
	}
	f.Documents, f.Work, f.Note, f.LeftOut = project.Documents, project.Work, project.Note, project.LeftOut
	return nil
}
