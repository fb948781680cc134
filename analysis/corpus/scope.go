package corpus

// Scope is the part of a corpus whose documents have a value in a field. A nil Scope is all of it.
type Scope struct {
	Field Field
	// Part holds the documents in scope alone, for analyses whose results are strings.
	// Its indexes are its own; its IDs are those of the whole.
	Part *Corpus

	whole    *Corpus
	included []bool // by document of the whole
}

// Where returns the scope of the documents that have a field's value.
func (c *Corpus) Where(field Field) *Scope {
	scope := &Scope{Field: field, whole: c, included: make([]bool, len(c.Documents))}
	var drafts []Draft
	for doc, document := range c.Documents {
		if document.Field(field.Name) == field.Value {
			scope.included[doc] = true
			drafts = append(drafts, c.Draft(doc))
		}
	}
	scope.Part = New(drafts)
	return scope
}

// HasDocument reports whether a document of the whole corpus is in scope.
func (s *Scope) HasDocument(doc int) bool { return s == nil || s.included[doc] }

// Has reports whether the paragraph at an index of the whole corpus is in scope.
func (s *Scope) Has(index int) bool { return s == nil || s.included[s.whole.Paragraphs[index].Doc] }
