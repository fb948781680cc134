package source

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
	"upwrite/store/source/citation"
	"upwrite/store/source/table"
)

// TextColumns lists the columns of text.
func (o Options) TextColumns() []string {
	return strings.FieldsFunc(o.TextColumn, func(r rune) bool { return r == '\n' })
}

// WithTextColumns returns the options with other columns of text.
func (o Options) WithTextColumns(names ...string) Options {
	clean := make([]string, len(names))
	for i, name := range names {
		clean[i] = corpus.Clean(name)
	}
	o.TextColumn = strings.Join(clean, "\n")
	return o
}

func (o Options) namesText(column string) bool {
	column = corpus.Clean(column)
	return slices.ContainsFunc(o.TextColumns(), func(name string) bool { return strings.EqualFold(name, column) })
}

func (r *reading) keptColumns(file File) []string {
	if r.Kept == nil || r.Options.TextColumn == "" {
		return nil
	}
	return r.Kept(file)
}

// readTable makes documents of a file's rows, and records the columns that it read as text.
func (f *File) readTable(kind format, data []byte, usual Options, kept []string) error {
	o := &f.Options
	expected := *o
	expected.TextColumn, expected.DocColumn = cmp.Or(o.TextColumn, usual.TextColumn),
		cmp.Or(o.DocColumn, usual.DocColumn)
	// Measured: the text, its cells and its documents come to four times a file of short rows.
	const timesItsSize = 4
	if err := work.Afford("reading it", timesItsSize*len(data)); err != nil {
		return err
	}
	t, err := expected.table(kind, data)
	if err != nil {
		return err
	}
	if o.DocColumn == "" && t.Column(usual.DocColumn) >= 0 {
		o.DocColumn = usual.DocColumn
	}
	text, stayed := textColumns(t, o.TextColumns(), usual.TextColumns(), kept)
	read, err := t.Documents(f.Name, table.Choice{Text: text, Doc: o.DocColumn, Unit: o.Unit})
	if err != nil {
		return err
	}
	*o = o.WithTextColumns(read.Text...)
	f.Documents, f.Note, f.LeftOut = read.Documents, read.Note, read.LeftOut
	for _, name := range stayed {
		f.addNote(fmt.Sprintf("column %q stays text, since it holds decisions", name))
	}
	return nil
}

// textColumns settles which columns are text, and says which of them were kept without being asked for.
// Those read before come first, so that of two equal answers in a row the old one keeps its id.
func textColumns(t table.Table, asked, usual, kept []string) (text, stayed []string) {
	among := func(names []string, name string) bool {
		return slices.ContainsFunc(names, func(each string) bool { return t.Column(each) == t.Column(name) })
	}
	for _, name := range usual {
		switch {
		case t.Column(name) < 0:
		case len(asked) == 0 || among(asked, name):
			text = append(text, name)
		case among(kept, name):
			text, stayed = append(text, name), append(stayed, name)
		}
	}
	return append(text, asked...), stayed
}

func (f *File) addNote(note string) {
	if f.Note != "" && note != "" {
		f.Note += "; "
	}
	f.Note += note
}

// table reads rows. The columns that the options name help to find the header.
func (o Options) table(kind format, data []byte) (table.Table, error) {
	known := o.TextColumns()
	if o.DocColumn != "" {
		known = append(known, o.DocColumn)
	}
	switch kind {
	case xlsxFormat:
		return table.ReadXLSX(data, known...)
	case citationFormat:
		return decoded(data, o.Encoding, citation.Read)
	case jsonFormat:
		return decoded(data, o.Encoding, func(text string) (table.Table, error) {
			return table.ReadJSON(text, o.TextColumns()...)
		})
	}
	return decoded(data, o.Encoding, func(text string) (table.Table, error) { return table.ReadCSV(text, known...) })
}

// Table reads the bytes of a CSV, TSV, XLSX or JSON Lines file as rows, not documents. The row that
// holds TextColumn is the header.
func (o Options) Table(name string, data []byte) (table.Table, error) {
	kind, err := formatOf(name, data, o)
	if err != nil {
		return table.Table{}, err
	}
	return o.table(kind, data)
}

// Columns describes the columns that could be the text of the table at a path.
func (o Options) Columns(path string) (*ColumnError, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, withoutPath(err)
	}
	t, err := o.Table(path, data)
	if err != nil {
		return nil, err
	}
	if choices := t.Choices(); len(choices.Columns) > 0 {
		return choices, nil
	}
	return nil, errNoText
}

// ColumnOf returns the names that the column of a paragraph may go by, given the paragraph's own fields.
func (o Options) ColumnOf(fields []corpus.Field) []string {
	columns := o.TextColumns()
	if len(columns) > 1 && len(fields) > 0 {
		return []string{fields[0].Value} // a table puts the question first
	}
	return columns
}
