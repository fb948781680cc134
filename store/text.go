package store

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
	"upwrite/store/source"
)

// Text is the corpus with the files that it came from. It is immutable.
type Text struct {
	Corpus  *corpus.Corpus
	Sources []Source  // in the order first read
	Retired []Retired // in order of ID

	nextID corpus.ID
}

// NoText is the Text of a project to which nothing has been added.
func NoText() *Text { return &Text{Corpus: corpus.New(nil)} }

// Source is a file that was read or skipped.
type Source struct {
	Path     string
	Name     string
	Size     int64
	Modified time.Time
	Digest   [32]byte // of the bytes that its documents came from
	Options  source.Options
	Note     string
	// Problem is why its last reading failed. Documents from an earlier reading stay.
	Problem string
	// Its documents in the corpus are those from Start up to End.
	Start, End int
}

// Retired is a paragraph that left the corpus when its source changed. Decisions on it remain.
type Retired struct {
	ID       corpus.ID
	Source   int // index into Text.Sources
	Document string
	Text     string
	Near     corpus.ID // the paragraph that then stood in its place, or NoID
	Since    corpus.ID // paragraphs from this ID on were read after it left
}

// Opening returns the first document's first paragraphs at once, for the screen to show while Load runs.
func (p *Project) Opening(ctx context.Context) ([]corpus.Draft, error) {
	const mostCharacters = 1 << 16
	p.mu.Lock()
	defer p.mu.Unlock()
	var drafts []corpus.Draft
	err := p.transact(ctx, reading, func(tx transaction) error {
		var name, text string
		return tx.each(`SELECT name, substr(text, 1, ?) FROM documents WHERE text != '' ORDER BY source, position LIMIT 1`,
			[]any{&name, &text}, func() error {
				drafts = append(drafts, corpus.Draft{Name: name, Texts: strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })})
				return nil
			}, mostCharacters)
	})
	return drafts, err
}

func loadText(tx transaction) (*Text, error) {
	text := &Text{}
	var (
		s        Source
		modified int64
		digest   []byte
		options  string
		retired  Retired
	)
	err := errors.Join(
		tx.row(`SELECT next_paragraph FROM project`).Scan(&text.nextID),
		tx.each(`SELECT path, name, size, modified, digest, options, note, problem FROM sources ORDER BY id`,
			[]any{&s.Path, &s.Name, &s.Size, &modified, &digest, &options, &s.Note, &s.Problem}, func() (err error) {
				s.Modified = time.Unix(0, modified)
				copy(s.Digest[:], digest)
				s.Options, err = fromJSON[source.Options](options)
				text.Sources = append(text.Sources, s)
				return err
			}),
		tx.each(`SELECT id, source, document, near, since, text FROM retired ORDER BY id`,
			[]any{&retired.ID, &retired.Source, &retired.Document, &retired.Near, &retired.Since, &retired.Text},
			func() error { text.Retired = append(text.Retired, retired); return nil }),
	)
	if err != nil {
		return nil, err
	}
	drafts, err := loadDocuments(tx, text)
	if err != nil {
		return nil, err
	}
	text.setDocuments(drafts)
	return text, nil
}

// loadDocuments returns the documents of each of text's sources.
func loadDocuments(tx transaction, text *Text) ([][]corpus.Draft, error) {
	drafts := make([][]corpus.Draft, len(text.Sources))
	var (
		of              int
		name, ids, body string
		fields          *string
		sum             uint32
	)
	err := tx.each(`SELECT source, name, fields, ids, checksum, text FROM documents ORDER BY source, position`,
		[]any{&of, &name, &fields, &ids, &sum, &body}, func() (err error) {
			if of < 0 || of >= len(drafts) || sum != checksum(ids, body) {
				return damage(fmt.Sprintf("the text of %q is not as it was saved", name))
			}
			work.Report(tx.ctx, float64(of)/float64(len(drafts)))
			draft := corpus.Draft{Name: name, Source: text.Sources[of].Path}
			if body != "" {
				draft.Texts = strings.Split(body, "\n")
			}
			if draft.IDs, err = parseIDs(ids, len(draft.Texts), text.nextID); err != nil {
				return err
			}
			if fields != nil {
				draft.Fields, err = fromJSON[[]corpus.Field](*fields)
			}
			drafts[of] = append(drafts[of], draft)
			return err
		})
	return drafts, err
}

// setDocuments builds the corpus from the documents of each source.
func (t *Text) setDocuments(bySource [][]corpus.Draft) {
	var drafts []corpus.Draft
	for i, documents := range bySource {
		t.Sources[i].Start, t.Sources[i].End = len(drafts), len(drafts)+len(documents)
		drafts = append(drafts, documents...)
	}
	t.Corpus = corpus.New(drafts)
}

// saveSource writes a source's row and, if they were read anew, its documents.
func saveSource(tx transaction, text *Text, of int, reread bool) error {
	s := text.Sources[of]
	err := tx.exec(`REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		of, s.Path, s.Name, s.Size, s.Modified.UnixNano(), s.Digest[:], asJSON(s.Options), s.Note, s.Problem)
	if err != nil || !reread {
		return err
	}
	if err := tx.exec(`DELETE FROM documents WHERE source = ?`, of); err != nil {
		return err
	}
	for doc := s.Start; doc < s.End; doc++ {
		draft := text.Corpus.Draft(doc)
		var fields *string
		if len(draft.Fields) > 0 {
			fields = new(asJSON(draft.Fields))
		}
		// A row for each document, not each paragraph, loads ten times faster. Clean text has no line ends.
		ids, body := formatIDs(draft.IDs), strings.Join(draft.Texts, "\n")
		err := tx.exec(`INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?)`, of, doc-s.Start, draft.Name, fields, ids, checksum(ids, body), body)
		if err != nil {
			return err
		}
	}
	return nil
}

// checksum guards what SQLite's own check does not look at.
func checksum(ids, body string) uint32 {
	return crc32.Update(crc32.ChecksumIEEE([]byte(ids)), crc32.IEEETable, []byte(body))
}

// formatIDs writes IDs as ranges: "0-4 9-9 5-7".
func formatIDs(ids []corpus.ID) string {
	var ranges []string
	for start, i := 0, 1; i <= len(ids); i++ {
		if i == len(ids) || ids[i] != ids[i-1]+1 {
			ranges = append(ranges, fmt.Sprintf("%d-%d", ids[start], ids[i-1]))
			start = i
		}
	}
	return strings.Join(ranges, " ")
}

// parseIDs reads ranges that must hold count IDs, all below limit.
func parseIDs(ranges string, count int, limit corpus.ID) ([]corpus.ID, error) {
	const wrong = damage("a document's paragraph numbers do not fit its text")
	ids := make([]corpus.ID, 0, count)
	for field := range strings.FieldsSeq(ranges) {
		from, to, _ := strings.Cut(field, "-")
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || last >= int(limit) || last < first || last-first >= count-len(ids) {
			return nil, wrong
		}
		for id := first; id <= last; id++ {
			ids = append(ids, corpus.ID(id))
		}
	}
	if len(ids) != count {
		return nil, wrong
	}
	return ids, nil
}
