package source

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"upwrite/analysis/corpus"
)

// ColumnError is the reason for skipping a table in which the column of text is not clear.
type ColumnError struct {
	Columns []Column // those that could be the text, likeliest first
}

// Column is a column of a table, with some of its values.
type Column struct {
	Name    string
	Samples []string
}

func (e *ColumnError) Error() string { return "name the column of text with --text-column" }

func readJSONLines(file *File, text string, o Options) error {
	docs, id := map[string]int{}, corpus.ID(0)
	for line := range strings.Lines(text) {
		var row map[string]any
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			return err
		}
		cell, _ := row[cmp.Or(o.TextColumn, "text")].(string)
		if cell = corpus.Clean(cell); cell == "" {
			continue
		}
		name := fmt.Sprintf("%s:%d", file.Name, id+1)
		if o.DocColumn != "" {
			name = fmt.Sprint(row[o.DocColumn])
		}
		if _, ok := docs[name]; !ok {
			docs[name] = len(file.Documents)
			file.Documents = append(file.Documents, corpus.Draft{Name: name, Source: file.Path})
		}
		draft := &file.Documents[docs[name]]
		draft.Texts, draft.IDs = append(draft.Texts, cell), append(draft.IDs, id)
		id++
	}
	return nil
}
