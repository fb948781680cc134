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
	"upwrite/store/source/table"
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
	switch {
	case file.pipe != "":
		data, err = readPipe(file.pipe)
	case file.Path == Stdin:
		data, err = io.ReadAll(io.LimitReader(r.Stdin, MaxBytes+1))
	case file.Size > MaxBytes:
		err = fmt.Errorf("is larger than %d MB, which is the limit", MaxBytes>>20)
	default:
		data, err = os.ReadFile(file.Path)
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
	kind, err := formatOf(name, data, r.Options)
	switch {
	case err != nil:
	case len(data) == 0:
		err = errEmpty
	case kind == zipFormat || kind == gzipFormat || kind == tarFormat:
		return r.archive(ctx, file, name, kind, data, within)
	case !kind.isText() && len(data) > maxParsed:
		err = fmt.Errorf("is larger than %d MB, which is the limit for its format", maxParsed>>20)
	case (kind == docxFormat || kind == xlsxFormat) && bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = errors.New("is protected by a password, or in an older format than its name says")
	case kind == csvFormat || kind == jsonFormat || kind == xlsxFormat:
		err = file.readTable(kind, data, usual)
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
		size += pack(file.Documents[doc].Texts)
	}
	if r.bytes.Add(int64(size)) > MaxBytes {
		r.stop(ErrTooMuch)
	}
	return []File{file}
}

// pack moves texts into one string and returns its size. Until then some are copies and others
// point into the whole file's text, which they would keep in memory as well.
func pack(texts []string) int {
	packed := strings.Join(texts, "")
	rest := packed
	for i, text := range texts {
		texts[i], rest = rest[:len(text)], rest[len(text):]
	}
	return len(packed)
}

func decoded[T any](data []byte, encoding string, parse func(text string) (T, error)) (T, error) {
	text, err := charset.Decode(data, encoding)
	if err != nil {
		var none T
		return none, err
	}
	return parse(text)
}

func (f *File) readTable(kind format, data []byte, usual Options) error {
	o := &f.Options
	t, err := o.table(kind, data, cmp.Or(o.TextColumn, o.DocColumn, usual.TextColumn, usual.DocColumn))
	if err != nil {
		return err
	}
	if o.TextColumn == "" && t.Column(usual.TextColumn) >= 0 {
		o.TextColumn = usual.TextColumn
	}
	if o.DocColumn == "" && t.Column(usual.DocColumn) >= 0 {
		o.DocColumn = usual.DocColumn
	}
	f.Documents, f.Note, err = t.Documents(f.Name, o.TextColumn, o.DocColumn, o.Unit)
	return err
}

// table reads rows. Known is the name of a column that the header is expected to have, or "".
func (o Options) table(kind format, data []byte, known string) (table.Table, error) {
	switch kind {
	case xlsxFormat:
		return table.ReadXLSX(data, known)
	case jsonFormat:
		return decoded(data, o.Encoding, table.ReadJSON)
	}
	return decoded(data, o.Encoding, func(text string) (table.Table, error) { return table.ReadCSV(text, known) })
}

// Table reads the bytes of a CSV, TSV, XLSX or JSON Lines file as rows, not documents. The row that
// holds TextColumn is the header.
func (o Options) Table(name string, data []byte) (table.Table, error) {
	kind, err := formatOf(name, data, o)
	if err != nil {
		return table.Table{}, err
	}
	return o.table(kind, data, o.TextColumn)
}
