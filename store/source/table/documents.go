package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/store/source/prose"
)

// Documents makes a document of each row, named after its file and its number among the rows, or
// of the rows that agree in docColumn. The note says which column was chosen, if none was named, and what was left out.
func (t Table) Documents(file, textColumn, docColumn string, unit corpus.Unit) (documents []corpus.Draft, note string, err error) {
	group := -1
	if docColumn != "" {
		if group = t.Column(docColumn); group < 0 {
			return nil, "", fmt.Errorf("has no column %q: give --doc-column one of %s", docColumn, quoted(t.Columns))
		}
	}
	text, err := t.textColumn(textColumn, group)
	if err != nil {
		return nil, "", err
	}
	var (
		rowsOf [][][]string
		byName = map[string]int{}
		next   corpus.ID
		empty  int
	)
	for number, row := range t.Rows {
		texts := cellTexts(Cell(row, text), unit)
		if len(texts) == 0 {
			empty++
			continue
		}
		name := corpus.Clean(Cell(row, group))
		doc, known := byName[name]
		if !known {
			doc = len(documents)
			if name == "" {
				name = file + ":" + strconv.Itoa(number+1)
			} else {
				byName[name] = doc
			}
			documents, rowsOf = append(documents, corpus.Draft{Name: name}), append(rowsOf, nil)
		}
		rowsOf[doc] = append(rowsOf[doc], row)
		documents[doc].Texts = append(documents[doc].Texts, texts...)
		for range texts {
			documents[doc].IDs = append(documents[doc].IDs, next)
			next++
		}
	}
	if len(documents) == 0 {
		return nil, "", fmt.Errorf("column %q is empty", t.Columns[text])
	}
	for doc, rows := range rowsOf {
		documents[doc].Fields = t.fields(rows, text, group)
	}
	if note = t.Note; textColumn == "" {
		note = joinNotes(fmt.Sprintf("text from column %q", t.Columns[text]), note)
	}
	if empty > 0 {
		note = joinNotes(note, fmt.Sprintf("%d of %d rows have no text", empty, len(t.Rows)))
	}
	return documents, note, nil
}

// cellTexts keeps a cell whole, unless it has blank lines or is as long as a document.
func cellTexts(cell string, unit corpus.Unit) []string {
	const longestParagraph = 2000
	cell = strings.ReplaceAll(strings.ReplaceAll(cell, "\r\n", "\n"), "\r", "\n")
	if strings.Contains(cell, "\n\n") || len(cell) > longestParagraph && strings.Contains(cell, "\n") {
		return prose.Split(cell, unit)
	}
	return prose.Finish([]string{cell}, unit)
}

// fields keeps the other columns of a document's rows. Where the rows differ, it lists their values.
func (t Table) fields(rows [][]string, text, group int) []corpus.Field {
	var fields []corpus.Field
	for column, name := range t.Columns {
		if column == text || column == group {
			continue
		}
		value := corpus.Clean(Cell(rows[0], column))
		if len(rows) > 1 {
			value = distinctValues(rows, column)
		}
		if value != "" {
			fields = append(fields, corpus.Field{Name: name, Value: value})
		}
	}
	return fields
}

func distinctValues(rows [][]string, column int) string {
	var values []string
	seen := map[string]bool{"": true}
	for _, row := range rows {
		if value := corpus.Clean(Cell(row, column)); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	return strings.Join(values, "; ")
}

func joinNotes(notes ...string) string {
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}
