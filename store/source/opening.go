package source

import (
	"bytes"
	"context"
	"io"
	"os"

	"upwrite/analysis/corpus"
)

// Opening returns the first paragraphs of the first source at once, however large it is, to show
// while Read is at work. It returns nothing unless the first file is on disk, and is plain text,
// a text table or a small document. The paragraphs may differ a little from those that Read finds in the whole file.
func (r Reader) Opening(ctx context.Context, paths []string) []corpus.Draft {
	const enough = 256 << 10
	walk := newWalker()
	walk.most = 1
	if len(paths) == 0 || paths[0] == Stdin || walk.source(ctx, paths[0]) != nil || len(walk.files) == 0 {
		return nil
	}
	file := walk.files[0]
	kind, err := formatByName(file.Name)
	// A pipe has no size, and can be read only once.
	if err != nil || file.Size == 0 || !kind.isText() && file.Size >= enough {
		return nil
	}
	opened, err := os.Open(file.Path)
	if err != nil {
		return nil
	}
	defer func() { _ = opened.Close() }()
	head, _ := io.ReadAll(io.LimitReader(opened, enough)) // Read reports any failure
	if len(head) == enough {
		if end := bytes.LastIndexAny(head, "\r\n"); end > enough/2 || end > 0 && kind != plainFormat {
			head = head[:end]
		} else {
			head = bytes.TrimRight(head, "\ufffd")
		}
	}
	kind, _ = formatOf(file.Name, head, r.Options)
	if kind == pdfFormat {
		return nil // its reader is slow to start
	}
	run := reading{Reader: r}
	return run.interpret(ctx, file, file.Name, head, &nesting{depth: maxNesting})[0].Documents
}
