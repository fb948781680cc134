package corpus

import (
	"slices"
	"strings"
)

// ParagraphFields returns the fields that the paragraph at an index has of its own, such as its
// speaker or its question. The caller must not change them.
func (c *Corpus) ParagraphFields(index int) []Field {
	if c.fields == nil {
		return nil
	}
	return c.fields[index]
}

// ParagraphFieldNames lists the fields that any paragraph has of its own, in the order met.
func (c *Corpus) ParagraphFieldNames() []string { return c.fieldNames }

// Field returns a field's value for the paragraph at an index: its own, or else its document's, or "".
// The letter case of the name does not matter.
func (c *Corpus) Field(index int, name string) string {
	if value := valueOf(c.ParagraphFields(index), name); value != "" {
		return value
	}
	return valueOf(c.Documents[c.Paragraphs[index].Doc].Fields, name)
}

// Fields returns every field that applies to the paragraph at an index: its own, then its document's.
// The caller must not change them.
func (c *Corpus) Fields(index int) []Field {
	own, shared := c.ParagraphFields(index), c.DocumentOf(index).Fields
	if len(own) == 0 {
		return shared
	}
	fields := slices.Clip(own)
	for _, field := range shared {
		if valueOf(own, field.Name) == "" {
			fields = append(fields, field)
		}
	}
	return fields
}

// FieldsOf returns the fields that a draft's text has of its own.
func (d Draft) FieldsOf(text int) []Field {
	if d.ParagraphFields == nil {
		return nil
	}
	return d.ParagraphFields[text]
}

// keepFields takes the fields of the paragraphs from start on, in a corpus that will have total paragraphs.
func (c *Corpus) keepFields(start, total int, byText [][]Field) {
	for i, fields := range byText {
		if len(fields) == 0 {
			continue
		}
		if c.fields == nil {
			c.fields = make([][]Field, total)
		}
		c.fields[start+i] = fields
		for _, field := range fields {
			known := func(name string) bool { return strings.EqualFold(name, field.Name) }
			if !slices.ContainsFunc(c.fieldNames, known) {
				c.fieldNames = append(c.fieldNames, field.Name)
			}
		}
	}
}

// fieldsIn returns the fields of a document's paragraphs, or nil if none has any.
func (c *Corpus) fieldsIn(d Document) [][]Field {
	if c.fields == nil {
		return nil
	}
	byText := c.fields[d.Start:d.End:d.End]
	if !slices.ContainsFunc(byText, func(fields []Field) bool { return len(fields) > 0 }) {
		return nil
	}
	return byText
}

func valueOf(fields []Field, name string) string {
	for _, field := range fields {
		if strings.EqualFold(field.Name, name) {
			return field.Value
		}
	}
	return ""
}
