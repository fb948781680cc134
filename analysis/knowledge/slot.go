package knowledge

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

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

	interest   float64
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

func newSlot(id concept.ID, key string) *Slot {
	return &Slot{Concept: id, Key: key, Context: contextOf(key), byText: map[string]*Value{}, byDocument: map[int][]*Value{}}
}

// add records a paragraph's values. Paragraphs come in reading order.
func (s *Slot) add(c *corpus.Corpus, paragraph int, texts ...string) {
	doc := c.Paragraphs[paragraph].Doc
	for _, text := range texts {
		if text == "" {
			continue
		}
		key := word.Fold(text)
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
}

func (s *Slot) finish() {
	s.Documents, s.byText = len(s.byDocument), nil
	slices.SortStableFunc(s.Values, func(a, b *Value) int { return len(b.Paragraphs) - len(a.Paragraphs) })

	// A slot is a fact, and not a turn of phrase, as far as documents divide among values that
	// recur and are names or numbers. One that opens a paragraph is usually its number or heading.
	const turnOfPhrase, opening = 0.15, 0.05
	for _, value := range s.Values {
		n := float64(len(value.Paragraphs))
		worth := (n - 1) * (1 - n/float64(s.Documents))
		if first, _ := utf8.DecodeRuneInString(value.Text); unicode.IsLower(first) && !strings.ContainsFunc(value.Text, unicode.IsDigit) {
			worth *= turnOfPhrase
		}
		s.interest += worth
	}
	if strings.HasPrefix(s.Context, gap) {
		s.interest *= opening
	}
}

// LooksFactual reports whether enough of the slot's values are recurring names or numbers for a summary to show it unasked.
func (s *Slot) LooksFactual() bool { return s.interest > 0.25*float64(s.Documents) }

// ByInterest orders slots for reading: the named, and then those likeliest to hold a fact.
func ByInterest(a, b *Slot) int {
	return cmp.Or(min(len(b.Name), 1)-min(len(a.Name), 1), cmp.Compare(b.interest, a.interest))
}
