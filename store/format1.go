package store

import (
	"errors"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/store/source"
)

// A file of format 1 is read as it is, so that looking at a colleague's project or a read-only one changes
// nothing. The first write migrates it, in the same transaction.

// migrate turns a file of format 1 into one of format 2. The model is left behind, and fitted again.
func migrate(tx transaction) error {
	if err := new(known).check(tx, ""); err != nil {
		return err
	}
	before, err := format1Revisions(tx)
	if err != nil {
		return err
	}
	text, err := loadFormat1Text(tx)
	if err != nil {
		return err
	}
	tree, steps, err := loadFormat1Work(tx)
	if err != nil {
		return err
	}
	_, err = tx.tx.Exec(
		fmt.Sprintf(`ALTER TABLE project RENAME TO old_project; ALTER TABLE settings RENAME TO old_settings;
		DROP TABLE documents; DROP TABLE retired; DROP TABLE sources; DROP TABLE decisions; DROP TABLE concepts;
		DROP TABLE structures; DROP TABLE marks; DROP TABLE history; DROP TABLE model;
		%s
		INSERT INTO project (unit) SELECT unit FROM old_project; INSERT INTO settings SELECT * FROM old_settings;
		DROP TABLE old_project; DROP TABLE old_settings; PRAGMA user_version = %d`, schema, formatVersion),
	)
	if err != nil {
		return err
	}
	if err := saveSnapshot(tx, Snapshot{text, tree}); err != nil {
		return err
	}
	for _, step := range steps {
		if _, err := insertStep(tx, step.change, step.undone); err != nil {
			return err
		}
	}
	// Nothing has changed, so whoever has read the old file need not read the new one.
	if err := tx.exec(`REPLACE INTO revisions VALUES (?), (?)`, before.text, before.tree); err != nil {
		return err
	}
	return tx.exec(`UPDATE project SET text_revision = ?, tree_revision = ?`, before.text, before.tree)
}

// format1Revisions stands in for random revisions, with its counts and what it last did.
func format1Revisions(tx transaction) (revisions, error) {
	var text, tree string
	err := tx.row(`SELECT
		concat_ws(' ', text_revision, next_paragraph, (SELECT group_concat(hex(digest)) FROM sources)),
		concat_ws(' ', tree_revision, (SELECT time || summary FROM history ORDER BY step DESC LIMIT 1))
		FROM project`).Scan(&text, &tree)
	return revisions{recordChecksum(text), recordChecksum(tree)}, err
}

func loadFormat1Text(tx transaction) (*Text, error) {
	text := &Text{}
	var (
		s        Source
		modified int64
		digest   []byte
		options  string
		r        Retired
	)
	err := tx.row(`SELECT next_paragraph FROM project`).Scan(&text.nextID)
	if err != nil {
		return nil, err
	}
	err = tx.each(`SELECT path, name, size, modified, digest, options, note, problem FROM sources ORDER BY id`,
		[]any{&s.Path, &s.Name, &s.Size, &modified, &digest, &options, &s.Note, &s.Problem}, func() (err error) {
			s.id, s.Modified = int64(len(text.Sources)), time.Unix(0, modified)
			copy(s.Digest[:], digest)
			s.Options, err = fromJSON[source.Options](options)
			if s.Options.TextColumn == "" {
				// Format 1 kept a column that it had chosen only in the note. Any other note leaves it empty.
				_, _ = fmt.Sscanf(s.Note, "text from column %q", &s.Options.TextColumn)
			}
			text.Sources = append(text.Sources, s)
			return err
		})
	if err != nil {
		return nil, err
	}
	err = tx.each(`SELECT id, source, document, near, since, text FROM retired ORDER BY id`,
		[]any{&r.ID, &r.Source, &r.Document, &r.Near, &r.Since, &r.Text}, func() error {
			if r.Source < 0 || r.Source >= len(text.Sources) {
				return damage("a changed paragraph has no source")
			}
			r.Key = corpus.Field{Value: text.Sources[r.Source].keyOf(r.Document)}
			text.Retired = append(text.Retired, r)
			return nil
		})
	if err != nil {
		return nil, err
	}
	drafts, err := loadFormat1Documents(tx, text)
	if err != nil {
		return nil, err
	}
	text.setDocuments(drafts)
	return text, nil
}

// loadFormat1Documents returns the documents of each of text's sources.
func loadFormat1Documents(tx transaction, text *Text) ([][]corpus.Draft, error) {
	drafts := make([][]corpus.Draft, len(text.Sources))
	var (
		of              int
		name, ids, body string
		fields          *string
		sum             uint32
	)
	err := tx.each(`SELECT source, name, fields, ids, checksum, text FROM documents ORDER BY source, position`,
		[]any{&of, &name, &fields, &ids, &sum, &body}, func() (err error) {
			if of < 0 || of >= len(drafts) || sum != crc32.ChecksumIEEE([]byte(ids+body)) {
				return damage(fmt.Sprintf("the text of %q is not as it was saved", name))
			}
			draft := corpus.Draft{Name: name}
			if body != "" {
				draft.Texts = strings.Split(body, "\n")
			}
			draft.IDs, err = parseIDs(ids, len(draft.Texts), text.nextID)
			if err != nil {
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

// parseIDs reads ranges, such as "0-4 9-9 5-7", that must hold count IDs, all below limit.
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

func loadFormat1Tree(tx transaction) (*concept.Tree, error) {
	tree, _, err := loadFormat1Work(tx)
	return tree, err
}

// loadFormat1Work returns the tree and its history, with the provenance that the history shows.
func loadFormat1Work(tx transaction) (*concept.Tree, []format1Step, error) {
	steps, rulings, err := loadFormat1History(tx)
	if err != nil {
		return nil, nil, err
	}
	var (
		contents concept.Contents
		d        concept.Decision
		verdict  concept.Verdict
		sum      int64 // which format 1 did not keep
	)
	err = errors.Join(
		tx.row(`SELECT last_id FROM project`).Scan(&contents.LastID),
		loadRecords(tx, "concepts", &contents.Concepts, &sum),
		loadRecords(tx, "structures", &contents.Structures, &sum),
		loadMarks(tx, &contents.Marks, &sum),
		tx.each(`SELECT concept, paragraph, verdict FROM decisions`, []any{&d.Concept, &d.Paragraph, &verdict},
			func() error {
				d.Ruling = rulings.behind(decided{d.Concept, d.Paragraph}, verdict)
				contents.Decisions = append(contents.Decisions, d)
				return nil
			}),
	)
	if err != nil {
		return nil, nil, err
	}
	for i := range contents.Concepts {
		escapeRules(&contents.Concepts[i])
	}
	tree, err := newTree(contents)
	return tree, steps, err
}

// escapeRules turns a concept's rules, which were plain phrases in format 1, into queries for the same text.
func escapeRules(c *concept.Concept) {
	if c == nil {
		return
	}
	for _, rule := range c.Rules {
		for _, phrases := range [][]string{rule.With, rule.Without} {
			for i, phrase := range phrases {
				phrases[i] = query.Escape(phrase)
			}
		}
	}
}
