// Package source turns files, folders and standard input into documents and paragraphs.
//
// Each format has one reader. A reader of prose yields blocks of text, which become one document.
// A reader of tables yields rows, which become a document each. An archive yields more files.
package source

import (
	"cmp"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
	"upwrite/store/source/charset"
	"upwrite/store/source/omit"
	"upwrite/store/source/qda"
	"upwrite/store/source/table"
)

// Stdin is the path that stands for standard input.
const Stdin = "-"

const stdinName = "stdin"

// Edition counts the releases whose readers make other text of the same files. A project reads its
// files again when it has gone up.
const Edition = 1

// Options say how to read. A project saves them, so that later additions are read alike.
type Options struct {
	Unit corpus.Unit `json:"unit,omitempty"`
	// TextColumn has a name on each line, which keeps Options comparable. See TextColumns.
	TextColumn string `json:"textColumn,omitempty"`
	DocColumn  string `json:"docColumn,omitempty"`
	// Encoding is for files that are not UTF-8 and do not declare what they are.
	Encoding string `json:"encoding,omitempty"`
	// Speakers says whether "Name:" at the start of a turn becomes a column or stays in the text.
	Speakers Speakers `json:"speakers,omitempty"`
}

// Validate says what is wrong with the options, if anything.
func (o Options) Validate() (err error) {
	if o.Unit != "" {
		_, err = corpus.ParseUnit(string(o.Unit))
	}
	if o.Encoding != "" && err == nil {
		_, err = charset.Lookup(o.Encoding)
	}
	return cmp.Or(err, o.Speakers.validate())
}

// The reasons for skipping a file that other Options can put right.
type (
	// EncodingError says that a file is not UTF-8, and shows it in other encodings.
	EncodingError = charset.Error
	// ColumnError says that a table's column of text is not clear, and shows the candidates.
	ColumnError = table.ColumnError
)

// File is the outcome of reading one file or one member of an archive.
type File struct {
	Path     string    // absolute; a member extends its archive's path; Stdin for standard input
	Name     string    // relative to the source given, with forward slashes
	Size     int64     // of the file on disk
	Modified time.Time // of the file on disk
	Digest   [32]byte  // SHA-256 of its bytes
	// Documents have clean texts. Their IDs are nil, or count from 0 within this file in the order read.
	Documents []corpus.Draft
	Options   Options // that it was read with
	Note      string  // what the reader decided, such as which column holds the text
	// LeftOut counts and names what the file holds that its Documents do not.
	LeftOut omit.List
	// Work is the codes, codings and notes that came with the text, or nil.
	Work *qda.Work
	// Err says why the file was skipped, without naming it.
	Err error

	pipe string // where to read it, if it has Stdin for a Path but is not standard input
}

// Reader reads sources.
type Reader struct {
	Options Options
	// Usual, if set, fills in what Options leave open for a file. Its columns apply if the file has them.
	Usual func(File) Options
	// Kept, if set, names the columns of a table that stay text whichever others Options name.
	Kept  func(File) []string
	Stdin io.Reader
	// Unchanged, if set, picks out files on disk that need not be read. They are not delivered.
	Unchanged func(path string, size int64, modified time.Time) bool
}

// Read reads files, folders and Stdin in parallel, and reports progress. It calls deliver for one
// file at a time, as soon as it can: sources in the order given, a folder's files in sorted order.
//
// It fails for a missing path, bad options, or more than MaxBytes of text. A file that cannot be
// read is delivered with its Err set, and the rest go on.
func (r Reader) Read(ctx context.Context, paths []string, deliver func(File) error) error {
	if err := r.Options.Validate(); err != nil {
		return err
	}
	files, err := r.list(ctx, paths)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	run := &reading{Reader: r, stop: stop}
	queue := inOrder{waiting: make([][]File, len(files)), deliver: func(file File) {
		if ctx.Err() == nil {
			if err := deliver(file); err != nil {
				stop(err)
			}
		}
	}}
	// Among many files, progress within one would only make the bar jump.
	within := ctx
	if len(files) > 1 {
		within = work.WithProgress(ctx, func(float64) {})
	}
	if work.Each(ctx, len(files), 1, func(_, i, _ int) { queue.put(i, run.open(within, files[i])) }) != nil {
		return context.Cause(ctx)
	}
	return nil
}

// reading is the state that the files of one call of Read share.
type reading struct {
	Reader
	stop  context.CancelCauseFunc
	bytes atomic.Int64 // of text so far
}

// inOrder delivers results by their number, whichever is ready first. The worker that completes
// the next in line does the delivering, while the others go on reading.
type inOrder struct {
	deliver func(File)

	mu      sync.Mutex
	waiting [][]File // nil until read
	next    int
	busy    bool
}

func (q *inOrder) put(i int, files []File) {
	q.mu.Lock()
	q.waiting[i] = files
	for !q.busy && q.next < len(q.waiting) && q.waiting[q.next] != nil {
		ready := q.waiting[q.next]
		q.waiting[q.next], q.busy = nil, true
		q.mu.Unlock()
		for _, file := range ready {
			q.deliver(file)
		}
		q.mu.Lock()
		q.next, q.busy = q.next+1, false
	}
	q.mu.Unlock()
}
