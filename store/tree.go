package store

import (
	"errors"

	"upwrite/analysis/concept"
)

func loadTree(tx transaction) (*concept.Tree, error) {
	var (
		contents concept.Contents
		decision concept.Decision
		mark     concept.Mark
	)
	err := errors.Join(
		tx.row(`SELECT last_id FROM project`).Scan(&contents.LastID),
		loadRecords(tx, "concepts", &contents.Concepts),
		loadRecords(tx, "structures", &contents.Structures),
		tx.each(`SELECT concept, paragraph, verdict FROM decisions`, []any{&decision.Concept, &decision.Paragraph, &decision.Verdict},
			func() error {
				decision.How = concept.Read
				contents.Decisions = append(contents.Decisions, decision)
				return nil
			}),
		tx.each(`SELECT kind, text, verdict FROM marks`, []any{&mark.Kind, &mark.Text, &mark.Verdict},
			func() error { contents.Marks = append(contents.Marks, mark); return nil }),
	)
	if err != nil {
		return nil, err
	}
	tree, err := concept.NewTree(contents)
	if err != nil {
		return nil, damage(err.Error())
	}
	return tree, nil
}

func loadRecords[T any](tx transaction, table string, records *[]T) error {
	var encoded string
	return tx.each(`SELECT record FROM `+table, []any{&encoded}, func() error {
		record, err := fromJSON[T](encoded)
		*records = append(*records, record)
		return err
	})
}

func saveEdit(tx transaction, edit concept.Edit, lastID concept.ID) error {
	if err := saveRecords(tx, "concepts", edit.Concepts); err != nil {
		return err
	}
	if err := saveRecords(tx, "structures", edit.Structures); err != nil {
		return err
	}
	for _, change := range edit.Verdicts {
		if err := saveVerdicts(tx, change); err != nil {
			return err
		}
	}
	for _, change := range edit.Marks {
		if err := saveMark(tx, change); err != nil {
			return err
		}
	}
	return tx.exec(`UPDATE project SET tree_revision = tree_revision + 1, last_id = ?`, lastID)
}

func saveRecords[T any](tx transaction, table string, changes []concept.Change[T]) (err error) {
	for _, change := range changes {
		if change.After == nil {
			err = tx.exec(`DELETE FROM `+table+` WHERE id = ?`, change.ID)
		} else {
			err = tx.exec(`REPLACE INTO `+table+` VALUES (?, ?)`, change.ID, asJSON(change.After))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func saveVerdicts(tx transaction, change concept.VerdictChange) error {
	paragraphs := asJSON(change.Paragraphs)
	if change.After.Verdict == concept.Undecided {
		return tx.exec(`DELETE FROM decisions WHERE concept = ? AND paragraph IN (SELECT value FROM json_each(?))`, change.Concept, paragraphs)
	}
	return tx.exec(`REPLACE INTO decisions SELECT ?, value, ? FROM json_each(?)`, change.Concept, change.After.Verdict, paragraphs)
}

func saveMark(tx transaction, change concept.MarkChange) error {
	if change.After == concept.Undecided {
		return tx.exec(`DELETE FROM marks WHERE kind = ? AND text = ?`, change.Kind, change.Text)
	}
	return tx.exec(`REPLACE INTO marks VALUES (?, ?, ?)`, change.Kind, change.Text, change.After)
}
