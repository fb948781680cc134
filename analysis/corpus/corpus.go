// Package corpus holds the text under study as documents and paragraphs.
//
// A paragraph has two numbers. Its index is its place in Corpus.Paragraphs; analyses use it, and
// it means nothing in another Corpus. Its ID is for life; decisions and output use it.
package corpus

import (
	"fmt"
	"strings"
)

// ID names a paragraph. IDs count from 0 in the order read and are never reused.
type ID int32

// NoID is the ID of no paragraph.
const NoID ID = -1

// Unit says what counts as a paragraph.
type Unit string

// The units. The zero Unit reads as ByParagraph.
const (
	ByParagraph Unit = "paragraph"
	ByLine      Unit = "line"
	BySentence  Unit = "sentence"
)

// ParseUnit reads a unit's name.
func ParseUnit(name string) (Unit, error) {
	switch unit := Unit(strings.ToLower(name)); unit {
	case ByParagraph, ByLine, BySentence:
		return unit, nil
	}
	return "", fmt.Errorf("unknown unit %q: use paragraph, line or sentence", name)
}

// Field is a column's value for a document, such as a row's date, or for one paragraph, such as its speaker.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Paragraph is the unit of analysis. Its text is clean (see Clean) and never empty.
type Paragraph struct {
	ID   ID
	Doc  int32 // index into Corpus.Documents
	Text string
}

// Document is a named run of paragraphs: the indexes from Start up to End.
type Document struct {
	Name       string
	Source     string // the file that it was read from
	Fields     []Field
	Start, End int
}

// Field returns the value of a field, whatever the letter case of its name, or "".
func (d Document) Field(name string) string { return valueOf(d.Fields, name) }

// Draft is a document on its way into a Corpus.
type Draft struct {
	Name   string
	Source string
	Fields []Field
	Texts  []string // clean and not empty
	// IDs has one entry for each text, or is nil to number the texts in order. Where rows of
	// several documents are interleaved, a reader numbers them from 0 within their file.
	IDs []ID
	// ParagraphFields has one entry for each text, or is nil if no text has fields of its own.
	// Texts may share an entry.
	ParagraphFields [][]Field
}

// Corpus is an immutable set of documents, with their paragraphs in reading order.
type Corpus struct {
	Documents  []Document
	Paragraphs []Paragraph
	Bytes      int // of all the paragraphs' text

	indexes []int32 // by ID; -1 for an ID that is not here

	fields     [][]Field // by paragraph index; nil if no paragraph has any
	fieldNames []string  // of those fields, in the order met
}

// New builds a corpus. A draft without IDs is numbered after the highest ID before it.
func New(drafts []Draft) *Corpus {
	total := 0
	for _, draft := range drafts {
		total += len(draft.Texts)
	}
	c := &Corpus{Documents: make([]Document, 0, len(drafts)), Paragraphs: make([]Paragraph, 0, total)}
	next := ID(0)
	for doc, draft := range drafts {
		start := len(c.Paragraphs)
		for i, text := range draft.Texts {
			id := next
			if draft.IDs != nil {
				id = draft.IDs[i]
			}
			next = max(next, id+1)
			c.Bytes += len(text)
			c.Paragraphs = append(c.Paragraphs, Paragraph{ID: id, Doc: int32(doc), Text: text})
		}
		c.keepFields(start, total, draft.ParagraphFields)
		c.Documents = append(c.Documents, Document{
			Name: draft.Name, Source: draft.Source, Fields: draft.Fields, Start: start, End: len(c.Paragraphs),
		})
	}
	c.indexes = make([]int32, next)
	for id := range c.indexes {
		c.indexes[id] = -1
	}
	for index, paragraph := range c.Paragraphs {
		c.indexes[paragraph.ID] = int32(index)
	}
	return c
}

// Index finds the paragraph with an ID.
func (c *Corpus) Index(id ID) (index int, ok bool) {
	if id < 0 || int(id) >= len(c.indexes) || c.indexes[id] < 0 {
		return 0, false
	}
	return int(c.indexes[id]), true
}

// DocumentOf returns the document that holds the paragraph at an index.
func (c *Corpus) DocumentOf(index int) Document { return c.Documents[c.Paragraphs[index].Doc] }

// Draft returns a document in the form that New takes, with its IDs.
func (c *Corpus) Draft(doc int) Draft {
	d := c.Documents[doc]
	draft := Draft{Name: d.Name, Source: d.Source, Fields: d.Fields, ParagraphFields: c.fieldsIn(d)}
	for _, paragraph := range c.Paragraphs[d.Start:d.End] {
		draft.Texts = append(draft.Texts, paragraph.Text)
		draft.IDs = append(draft.IDs, paragraph.ID)
	}
	return draft
}

// IDs returns the IDs of the paragraphs at some indexes.
func (c *Corpus) IDs(indexes []int32) []ID {
	ids := make([]ID, len(indexes))
	for i, index := range indexes {
		ids[i] = c.Paragraphs[index].ID
	}
	return ids
}

// ByID lists every paragraph's index, in order of ID.
func (c *Corpus) ByID() []int {
	indexes := make([]int, 0, len(c.Paragraphs))
	for _, index := range c.indexes {
		if index >= 0 {
			indexes = append(indexes, int(index))
		}
	}
	return indexes
}
