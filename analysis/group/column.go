// Package group divides a corpus by its columns and dates, and compares the groups.
//
// A Condition picks a scope, a Key makes a Partition, and a Table counts anything, such as
// concepts or clusters, in each group of one.
package group

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// The columns that every document has, unless its table has one of the same name.
const (
	Doc    = "doc"    // its name
	File   = "file"   // the file that it was read from, below the folder that holds all the files
	Folder = "folder" // that file's folder
)

// Column is something that documents, or their paragraphs, have a value for.
type Column struct {
	Name        string
	ByParagraph bool    // it varies inside documents, as a speaker does, so paragraphs are counted
	BuiltIn     bool    // it is Doc, File or Folder
	Values      []Value // commonest first; "" stands for having none

	of []int32 // by document, or by paragraph: the place in Values
}

// Value is a value of a column, and the number of documents, or paragraphs, that have it.
type Value struct {
	Text  string
	Count int
}

// Names lists a corpus's own columns in the order read. Letter case makes no difference to a name.
func Names(c *corpus.Corpus) (names []string) {
	seen := map[string]bool{}
	meet := func(name string) {
		if !seen[name] && !slices.ContainsFunc(names, sameName(name)) {
			names = append(names, name)
		}
		seen[name] = true
	}
	for _, document := range c.Documents {
		for _, field := range document.Fields {
			meet(field.Name)
		}
	}
	for _, name := range c.ParagraphFieldNames() {
		meet(name)
	}
	return names
}

func sameName(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// Columns lists a corpus's own columns, and then the built-in ones that tell its documents apart.
func Columns(c *corpus.Corpus) (columns []*Column) {
	names := Names(c)
	for _, name := range names {
		columns = append(columns, read(c, name, false))
	}
	for _, name := range []string{Folder, File, Doc} {
		if slices.ContainsFunc(names, sameName(name)) {
			continue
		}
		column := read(c, name, true)
		if len(column.Values) > 1 && (name != File || len(column.Values) < len(c.Documents)) {
			columns = append(columns, column)
		}
	}
	return columns
}

// Find reads a column by its name, or says which there are.
func Find(c *corpus.Corpus, name string) (*Column, error) {
	own := Names(c)
	all := append(slices.Clip(own), Doc, Folder, File)
	at := slices.IndexFunc(all, sameName(corpus.Clean(name)))
	if at < 0 {
		return nil, fmt.Errorf("there is no column %s, only %s", say.Quoted(name), strings.Join(all, ", "))
	}
	return read(c, all[at], at >= len(own)), nil
}

func read(c *corpus.Corpus, name string, builtIn bool) *Column {
	column := &Column{Name: name, BuiltIn: builtIn}
	column.ByParagraph = slices.ContainsFunc(c.ParagraphFieldNames(), sameName(name))
	valueOf := func(doc int) string { return c.Documents[doc].Field(name) }
	switch {
	case column.ByParagraph:
		valueOf = func(paragraph int) string { return c.Field(paragraph, name) }
	case builtIn:
		valueOf = builtInValues(c, name)
	}
	column.of = make([]int32, units(c, column.ByParagraph))
	places := map[string]int32{}
	var met []Value
	for unit := range column.of {
		text := valueOf(unit)
		at, ok := places[text]
		if !ok {
			at = int32(len(met))
			places[text], met = at, append(met, Value{Text: text})
		}
		column.of[unit] = at
		met[at].Count++
	}
	column.Values = slices.Clone(met)
	slices.SortStableFunc(column.Values, func(a, b Value) int { return b.Count - a.Count })
	sortedPlace := make([]int32, len(met))
	for at, value := range column.Values {
		sortedPlace[places[value.Text]] = int32(at)
	}
	for unit, at := range column.of {
		column.of[unit] = sortedPlace[at]
	}
	return column
}

// Unit names what has the column's values.
func (column *Column) Unit() string { return unit(column.ByParagraph) }

func unit(byParagraph bool) string {
	if byParagraph {
		return "paragraph"
	}
	return "document"
}

func units(c *corpus.Corpus, byParagraph bool) int {
	if byParagraph {
		return len(c.Paragraphs)
	}
	return len(c.Documents)
}

func builtInValues(c *corpus.Corpus, name string) func(doc int) string {
	if name == Doc {
		return func(doc int) string { return c.Documents[doc].Name }
	}
	fileOf := func(doc int) string { return filepath.ToSlash(cmp.Or(c.Documents[doc].Source, c.Documents[doc].Name)) }
	var shared string
	for doc := range c.Documents {
		file := fileOf(doc)
		if doc == 0 {
			shared, _ = path.Split(file)
		}
		for !strings.HasPrefix(file, shared) {
			shared, _ = path.Split(shared[:len(shared)-1])
		}
	}
	return func(doc int) string {
		below := fileOf(doc)[len(shared):]
		if name == Folder {
			return below[:max(0, strings.LastIndexByte(below, '/'))]
		}
		return below
	}
}

// valueAt returns the place in Values of a paragraph's value.
func (column *Column) valueAt(c *corpus.Corpus, paragraph int) int32 {
	if column.ByParagraph {
		return column.of[paragraph]
	}
	return column.of[c.Paragraphs[paragraph].Doc]
}

// Commonest quotes a few values, to remind the expert of what the column holds.
func (column *Column) Commonest(n int) string {
	var quoted []string
	for _, value := range column.Values[:min(len(column.Values), n)] {
		quoted = append(quoted, say.Excerpt(value.Text))
	}
	return strings.Join(quoted, ", ")
}
