package source

import (
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path"
	"strings"

	"upwrite/analysis/corpus"
)

var errNoText = errors.New("holds no text")

func (r *reading) open(_ context.Context, file File) []File {
	if file.Err != nil {
		return []File{file}
	}
	var data []byte
	var err error
	if file.Path == Stdin {
		data, err = io.ReadAll(io.LimitReader(r.Stdin, MaxBytes+1))
	} else {
		data, err = os.ReadFile(file.Path)
	}
	if r.bytes.Add(int64(len(data))) > MaxBytes {
		r.stop(ErrTooMuch)
	}
	if err == nil {
		file.Digest = sha256.Sum256(data)
		err = r.parse(&file, data)
	}
	file.Err = withoutPath(err)
	return []File{file}
}

func (r *reading) parse(file *File, data []byte) error {
	text, err := decode(data, r.Options.Encoding)
	if err != nil {
		return err
	}
	if ext := strings.ToLower(path.Ext(file.Name)); ext == ".jsonl" || ext == ".ndjson" {
		return readJSONLines(file, text, r.Options)
	}
	texts := plainParagraphs(text, r.Options.Unit)
	if len(texts) == 0 {
		return errNoText
	}
	file.Documents = []corpus.Draft{{Name: file.Name, Source: file.Path, Texts: texts}}
	return nil
}
