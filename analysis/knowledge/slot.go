package knowledge

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// Slot is a place that varies in what a concept usually says.
type Slot struct {
	Concept   concept.ID
	Key       string   // under which its name is saved
	Name      string   // the expert's, or ""
	Context   string   // the words around it: "laws of … without regard"
	Values    []*Value // in most documents first
	Documents int      // that fill it

	byText     map[string]*Value
	byDocument map[int][]*Value
}

// Value is what fills a slot. Letter case makes no difference.
type Value struct {
	Text       string
	Paragraphs []int // the first that has it in each document, by index
}

// Label is the slot's name or, until it has one, its context.
func (s *Slot) Label() string { return cmp.Or(s.Name, s.Context) }

// In lists the slot's values in a document.
func (s *Slot) In(d *Document) []string {
	var texts []string
	for _, value := range s.byDocument[d.Index] {
		texts = append(texts, value.Text)
	}
	return texts
}

// add records a paragraph's value. Paragraphs come in reading order.
func (s *Slot) add(c *corpus.Corpus, paragraph int, text string) {
	key, doc := word.Fold(text), c.Paragraphs[paragraph].Doc
	value := s.byText[key]
	if value == nil {
		value = new(Value)
		s.byText[key], s.Values = value, append(s.Values, value)
	}
	value.Text = max(value.Text, text) // lower case sorts last, so a shouted spelling gives way
	if n := len(value.Paragraphs); n == 0 || c.Paragraphs[value.Paragraphs[n-1]].Doc != doc {
		value.Paragraphs = append(value.Paragraphs, paragraph)
		s.byDocument[int(doc)] = append(s.byDocument[int(doc)], value)
	}
}

func (s *Slot) finish() {
	s.Documents, s.byText = len(s.byDocument), nil
	slices.SortStableFunc(s.Values, func(a, b *Value) int { return len(b.Paragraphs) - len(a.Paragraphs) })
}
