package source

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"upwrite/store/source/charset"
	"upwrite/store/source/unpack"
)

var (
	errEmpty  = errors.New("is empty")
	errNoText = errors.New("holds no text")
)

// open reads a listed file. An archive gives several; anything gives at least one.
func (r *reading) open(ctx context.Context, file File) []File {
	if file.Err != nil {
		return []File{file}
	}
	var data []byte
	var err error
	named, _ := formatByName(file.Name) // listing has refused the kinds that are not read
	switch {
	case file.pipe != "":
		data, err = readPipe(file.pipe)
	case file.Path == Stdin:
		data, err = io.ReadAll(io.LimitReader(r.Stdin, MaxBytes+1))
	case named == qdaFormat:
		data, err = loadQDA(file.Path)
	default:
		data, err = r.readWithinLimit(file)
	}
	if len(data) > MaxBytes {
		r.stop(ErrTooMuch)
		err = ErrTooMuch
	}
	if err != nil {
		return skip(file, withoutPath(err))
	}
	return r.interpret(ctx, file, file.Name, data, &nesting{allowance: unpack.Allowance(len(data))})
}

func readPipe(path string) ([]byte, error) {
	pipe, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer pipe.Close() //nolint:errcheck // only read
	return io.ReadAll(io.LimitReader(pipe, MaxBytes+1))
}

func skip(file File, cause error) []File {
	file.Err = cause
	return []File{file}
}

// interpret reads a file's bytes in the format that a name implies.
func (r *reading) interpret(ctx context.Context, file File, name string, data []byte, within *nesting) (files []File) {
	// A parser that trips over a damaged file must not take the other files with it.
	defer func() {
		if cause := recover(); cause != nil {
			files = skip(file, fmt.Errorf("is damaged (%v)", cause))
		}
	}()
	file.Digest = sha256.Sum256(data)
	var usual Options
	if r.Usual != nil {
		usual = r.Usual(file)
	}
	file.Options = r.Options
	file.Options.Encoding = cmp.Or(r.Options.Encoding, usual.Encoding)
	file.Options.Speakers = cmp.Or(r.Options.Speakers, usual.Speakers)
	kind, err := formatOf(name, data, r.Options)
	switch {
	case err != nil:
	case len(data) == 0:
		err = errEmpty
	case kind == zipFormat || kind == gzipFormat || kind == tarFormat:
		return r.archive(ctx, file, name, kind, data, within)
	case kind.checkSize(int64(len(data))) != nil:
		err = kind.checkSize(int64(len(data)))
	case (kind == docxFormat || kind == xlsxFormat) && bytes.HasPrefix(data, []byte(compoundFile)):
		err = errors.New("is protected by a password, or in an older format than its name says")
	case kind.isTable():
		err = file.readTable(kind, data, usual, r.keptColumns(file))
	case kind == captionFormat:
		err = file.readCaptions(data)
	case kind == qdaFormat:
		err = file.readQDA(ctx, data)
	case kind == mailFormat:
		err = file.readMail(data)
	default:
		err = file.readProse(ctx, kind, data)
	}
	if err != nil {
		file.Documents = nil
		return skip(file, err)
	}
	size := 0
	for doc := range file.Documents {
		file.Documents[doc].Source = file.Path
		// A table's cells stay in the file's text, which their fields keep in memory anyway.
		if !kind.isTable() {
			pack(file.Documents[doc].Texts)
		}
		for _, text := range file.Documents[doc].Texts {
			size += len(text)
		}
	}
	if r.bytes.Add(int64(size)) > MaxBytes {
		r.stop(ErrTooMuch)
	}
	return []File{file}
}

// pack moves texts into one string. Until then some are copies and others
// point into the whole file's text, which they would keep in memory as well.
func pack(texts []string) {
	packed := strings.Join(texts, "")
	rest := packed
	for i, text := range texts {
		texts[i], rest = rest[:len(text)], rest[len(text):]
	}
}

func decoded[T any](data []byte, encoding string, parse func(text string) (T, error)) (T, error) {
	text, err := charset.Decode(data, encoding)
	if err != nil {
		var none T
		return none, err
	}
	return parse(text)
}
