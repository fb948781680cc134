package corpus

// Scope is a part of a corpus: some documents, or some paragraphs of them, such as one speaker's.
// A nil Scope is all of it.
type Scope struct {
	Name string // as the expert reads it: "region=north"
	// Part holds what is in scope alone, for analyses whose results are strings.
	// Its indexes are its own; its IDs are those of the whole.
	Part *Corpus

	whole                 *Corpus
	selector              Selector
	documents, paragraphs []bool // by index in the whole
}

// Selector says which paragraphs of a corpus belong to a scope, by index. It is asked again when
// the corpus has changed.
type Selector func(c *Corpus) (has func(index int) bool)

// Select returns the scope of the paragraphs that a selector takes.
func (c *Corpus) Select(name string, selector Selector) *Scope {
	scope := &Scope{Name: name, whole: c, selector: selector}
	scope.documents, scope.paragraphs = make([]bool, len(c.Documents)), make([]bool, len(c.Paragraphs))
	has := selector(c)
	var drafts []Draft
	for doc, d := range c.Documents {
		draft := Draft{Name: d.Name, Source: d.Source, Fields: d.Fields}
		for index := d.Start; index < d.End; index++ {
			if !has(index) {
				continue
			}
			scope.paragraphs[index] = true
			draft.Texts = append(draft.Texts, c.Paragraphs[index].Text)
			draft.IDs = append(draft.IDs, c.Paragraphs[index].ID)
			if c.fields != nil {
				draft.ParagraphFields = append(draft.ParagraphFields, c.fields[index])
			}
		}
		if draft.Texts != nil {
			scope.documents[doc] = true
			drafts = append(drafts, draft)
		}
	}
	scope.Part = New(drafts)
	return scope
}

// Paragraphs selects a fixed set, which is known by its IDs and so outlasts changes to the corpus.
func Paragraphs(ids []ID) Selector {
	return func(c *Corpus) func(int) bool {
		chosen := make([]bool, len(c.Paragraphs))
		for _, id := range ids {
			if index, ok := c.Index(id); ok {
				chosen[index] = true
			}
		}
		return func(index int) bool { return chosen[index] }
	}
}

// Documents selects the documents that hold any of some paragraphs, whole.
func Documents(ids []ID) Selector {
	return func(c *Corpus) func(int) bool {
		chosen := make([]bool, len(c.Documents))
		for _, id := range ids {
			if index, ok := c.Index(id); ok {
				chosen[c.Paragraphs[index].Doc] = true
			}
		}
		return func(index int) bool { return chosen[c.Paragraphs[index].Doc] }
	}
}

// Narrow returns the part of a scope of c that a selector takes too.
func (s *Scope) Narrow(c *Corpus, name string, selector Selector) *Scope {
	if s == nil {
		return c.Select(name, selector)
	}
	outer := s.selector
	return c.Select(s.Name+", "+name, func(c *Corpus) func(int) bool {
		first, second := outer(c), selector(c)
		return func(index int) bool { return first(index) && second(index) }
	})
}

// Rest returns all of c that is not in the scope.
func (s *Scope) Rest(c *Corpus) *Scope {
	return c.Select("not "+s.Name, func(c *Corpus) func(int) bool {
		has := s.selector(c)
		return func(index int) bool { return !has(index) }
	})
}

// In returns the same scope in a corpus that has changed.
func (s *Scope) In(c *Corpus) *Scope {
	if s == nil || s.whole == c {
		return s
	}
	return c.Select(s.Name, s.selector)
}

// HasDocument reports whether any paragraph of a document of the whole corpus is in scope.
func (s *Scope) HasDocument(doc int) bool { return s == nil || s.documents[doc] }

// Has reports whether the paragraph at an index of the whole corpus is in scope.
func (s *Scope) Has(index int) bool { return s == nil || s.paragraphs[index] }
