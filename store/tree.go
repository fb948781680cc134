package store

import (
	"errors"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

func loadTree(tx transaction) (*concept.Tree, error) {
	var (
		contents  concept.Contents
		sum, want int64
	)
	err := errors.Join(
		tx.row(`SELECT last_id, tree_checksum FROM project`).Scan(&contents.LastID, &want),
		loadRecords(tx, "concepts", &contents.Concepts, &sum),
		loadRecords(tx, "structures", &contents.Structures, &sum),
		loadRecords(tx, "notes", &contents.Notes, &sum),
		loadDecisions(tx, &contents.Decisions, &sum),
		loadMarks(tx, &contents.Marks, &sum),
	)
	if err != nil {
		return nil, err
	}
	if sum != want {
		return nil, damage("its concepts, decisions or notes are not as they were saved")
	}
	return newTree(contents)
}

func newTree(contents concept.Contents) (*concept.Tree, error) {
	tree, err := concept.NewTree(contents)
	if err != nil {
		return nil, damage(err.Error())
	}
	return tree, nil
}

func recordChecksum(encoded string) int64 { return checksumOf([]string{encoded}) }

func markChecksum(kind concept.MarkKind, text string, verdict concept.Verdict) int64 {
	if verdict == concept.Undecided {
		return 0
	}
	return checksumOf([]string{string(kind), text}, int64(verdict))
}

// decisionsChecksum is that of a ruling on one span of several paragraphs.
func decisionsChecksum(id concept.ID, span corpus.Span, r concept.Ruling, paragraphs ...corpus.ID) (sum int64) {
	if r.Verdict == concept.Undecided {
		return 0
	}
	shared := checksumOf([]string{r.How.String(), r.Who},
		int64(id), int64(span.Start), int64(span.End), int64(r.Verdict), r.When)
	for _, paragraph := range paragraphs {
		sum += int64(mixed(uint64(shared)<<32|uint64(uint32(paragraph))) >> 32)
	}
	return sum
}

func loadRecords[T any](tx transaction, table string, records *[]T, sum *int64) error {
	var encoded string
	return tx.each(`SELECT record FROM `+table, []any{&encoded}, func() error {
		record, err := fromJSON[T](encoded)
		*records = append(*records, record)
		*sum += recordChecksum(encoded)
		return err
	})
}

func loadMarks(tx transaction, marks *[]concept.Mark, sum *int64) error {
	var m concept.Mark
	return tx.each(`SELECT kind, text, verdict FROM marks`, []any{&m.Kind, &m.Text, &m.Verdict}, func() error {
		*marks = append(*marks, m)
		*sum += markChecksum(m.Kind, m.Text, m.Verdict)
		return nil
	})
}

// loadDecisions fetches those that were made together as one row, since fetching a value costs more than sorting it.
func loadDecisions(tx transaction, decisions *[]concept.Decision, sum *int64) error {
	var (
		d           concept.Decision
		how, listed string
	)
	return tx.each(`SELECT concept, start, stop, verdict, how, who, time, json_group_array(paragraph)
		FROM decisions GROUP BY concept, time, start, stop, verdict, how, who`,
		[]any{&d.Concept, &d.Span.Start, &d.Span.End, &d.Verdict, &how, &d.Who, &d.When, &listed}, func() error {
			paragraphs, err := fromJSON[[]corpus.ID](listed)
			d.How, _ = concept.ParseHow(how) // a bad one fails the checksum
			*sum += decisionsChecksum(d.Concept, d.Span, d.Ruling, paragraphs...)
			for _, d.Paragraph = range paragraphs {
				*decisions = append(*decisions, d)
			}
			return err
		})
}

// saveEdit writes what an edit changes, and starts a new revision of the tree.
func saveEdit(tx transaction, edit concept.Edit, lastID concept.ID) error {
	var shift int64 // of the checksum
	if err := saveRecords(tx, "concepts", edit.Concepts, &shift); err != nil {
		return err
	}
	if err := saveRecords(tx, "structures", edit.Structures, &shift); err != nil {
		return err
	}
	if err := saveRecords(tx, "notes", edit.Notes, &shift); err != nil {
		return err
	}
	for _, c := range edit.Verdicts {
		shift += decisionsChecksum(c.Concept, c.Span, c.After, c.Paragraphs...)
		shift -= decisionsChecksum(c.Concept, c.Span, c.Before, c.Paragraphs...)
		if err := saveVerdicts(tx, c); err != nil {
			return err
		}
	}
	for _, c := range edit.Marks {
		shift += markChecksum(c.Kind, c.Text, c.After) - markChecksum(c.Kind, c.Text, c.Before)
		if err := saveMark(tx, c); err != nil {
			return err
		}
	}
	if err := tx.exec(`UPDATE project SET last_id = ?, tree_checksum = tree_checksum + ?`, lastID, shift); err != nil {
		return err
	}
	return newRevision(tx, "tree_revision")
}

func saveRecords[T any](tx transaction, table string, changes []concept.Change[T], shift *int64) error {
	for _, change := range changes {
		// The old record is summed as it was saved, which a later release may spell otherwise.
		var old string
		err := tx.each(`DELETE FROM `+table+` WHERE id = ? RETURNING record`, []any{&old},
			func() error { *shift -= recordChecksum(old); return nil }, change.ID)
		if err == nil && change.After != nil {
			encoded := asJSON(change.After)
			*shift += recordChecksum(encoded)
			err = tx.exec(`INSERT INTO `+table+` VALUES (?, ?)`, change.ID, encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func saveVerdicts(tx transaction, c concept.VerdictChange) error {
	paragraphs := asJSON(c.Paragraphs)
	if c.After.Verdict == concept.Undecided {
		return tx.exec(`DELETE FROM decisions
			WHERE concept = ? AND paragraph IN (SELECT value FROM json_each(?)) AND start = ? AND stop = ?`,
			c.Concept, paragraphs, c.Span.Start, c.Span.End)
	}
	return tx.exec(`REPLACE INTO decisions SELECT ?, value, ?, ?, ?, ?, ?, ? FROM json_each(?)`,
		c.Concept, c.Span.Start, c.Span.End, c.After.Verdict, c.After.How.String(), c.After.Who, c.After.When,
		paragraphs)
}

func saveMark(tx transaction, change concept.MarkChange) error {
	if change.After == concept.Undecided {
		return tx.exec(`DELETE FROM marks WHERE kind = ? AND text = ?`, change.Kind, change.Text)
	}
	return tx.exec(`REPLACE INTO marks VALUES (?, ?, ?)`, change.Kind, change.Text, change.After)
}
