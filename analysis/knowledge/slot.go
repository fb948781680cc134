package knowledge

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/value"
)

// Slot is a fact in a concept's paragraphs, with its values in the whole corpus. It is immutable.
type Slot struct {
	Concept      concept.ID
	concept.Slot        // as saved; of one that the expert has not named, the Key alone
	Context      string // the words around it, "laws of … without regard"; "" for one that is learnt
	// PerParagraph is set where each paragraph has a value of its own, as a log's lines do, and not each document.
	PerParagraph bool
	Values       []*Value  // in the order of value.Compare
	Fillings     []Filling // in reading order

	*extraction
	byKey map[string]*Value
}

// Value is one value of a slot, in all its spellings.
type Value struct {
	value.Value
	Spellings []concept.Digest // that of the one shown first
	Written   []string         // some of the ways in which it is written, commonest first
	Merged    bool             // by the expert
}

// Filling is a value where it stands, or a paragraph of the concept in which none was found.
type Filling struct {
	Paragraph int32
	Span      corpus.Span // empty if the value is typed, or not found
	Value     *Value      // nil if not found
	// Given is set if the expert said so. Any other filling is a guess.
	Given bool
	Nth   uint16 // among those of its paragraph
	// Confidence ranks the guesses of a learnt slot by doubt, and is not calibrated. Where the value is given it is 1.
	Confidence float32
}

// Text is the value, or value.NotFound.
func (f Filling) Text() string {
	if f.Value == nil {
		return value.NotFound
	}
	return f.Value.Text
}

// Status is "given", "suggested" or "unsure", or "" where nothing was found and nobody has looked.
func (f Filling) Status() string {
	switch {
	case f.Given:
		return "given"
	case f.Value == nil:
		return ""
	case f.Unsure():
		return "unsure"
	}
	return "suggested"
}

// Unsure reports whether a value is the best of poor candidates, and wants checking.
func (f Filling) Unsure() bool {
	const likely = 0.5
	return f.Value != nil && f.Confidence < likely
}

// InReadingOrder orders fillings.
func InReadingOrder(a, b Filling) int {
	return cmp.Or(int(a.Paragraph-b.Paragraph), int(a.Nth)-int(b.Nth))
}

// ByDoubt puts first what most wants checking: the unsure, then where nothing was found, then the suggested, and
// last what the expert gave.
func ByDoubt(a, b Filling) int {
	rank := func(f Filling) float32 {
		switch {
		case f.Given:
			return 2
		case f.Unsure():
			return f.Confidence - 1
		}
		return f.Confidence
	}
	return cmp.Compare(rank(a), rank(b))
}

// CompareValues is value.Compare, with nil last.
func CompareValues(a, b *Value) int {
	switch {
	case a != nil && b != nil:
		return value.Compare(a.Value, b.Value)
	case a != nil:
		return -1
	case b != nil:
		return 1
	}
	return 0
}

// Label is the slot's name or, until it has one, its context.
func (s *Slot) Label() string { return cmp.Or(s.Name, s.Context) }

// Noun is what has one value: a document, a row or a paragraph.
func (s *Slot) Noun() string {
	if noun := s.corpus.Noun(); noun != "paragraph" || s.PerParagraph {
		return noun
	}
	return "document"
}

// Source says in plain words how the slot's values are found.
func (s *Slot) Source() string {
	switch {
	case s.Learnt():
		return "learnt from " + say.Count(s.examples, "example")
	case s.seeds != nil && s.examples > 0:
		return "learnt from the usual wording and " + say.Count(s.examples, "example")
	case s.seeds != nil:
		return "learnt from the usual wording"
	}
	return "found by " + say.Quoted(s.Context)
}

// FillingsOn lists those in a paragraph.
func (s *Slot) FillingsOn(paragraph int) []Filling { return s.between(paragraph, paragraph+1) }

func (s *Slot) between(start, end int) []Filling {
	place := func(paragraph int) int {
		at, _ := slices.BinarySearchFunc(s.Fillings, paragraph, func(f Filling, p int) int {
			return int(f.Paragraph) - p
		})
		return at
	}
	return s.Fillings[place(start):place(end):place(end)]
}

// Cell is what one document has of a slot.
type Cell struct {
	Held    bool     // it has the concept
	Values  []*Value // each once, in reading order
	Weakest Filling  // of those with a value, if any has
}

// Cell sums up the paragraphs of a document that are in a scope.
func (s *Slot) Cell(d *Document, scope *corpus.Scope) Cell {
	const listed = 8 // values that are searched in a list, before a map is worth making
	var c Cell
	var seen map[*Value]bool
	for _, f := range s.between(d.Start, d.End) {
		if !scope.Has(int(f.Paragraph)) {
			continue
		}
		if !c.Held || f.Value != nil && (c.Weakest.Value == nil || ByDoubt(f, c.Weakest) < 0) {
			c.Held, c.Weakest = true, f
		}
		if f.Value == nil || seen[f.Value] || slices.Contains(c.Values[:min(listed, len(c.Values))], f.Value) {
			continue
		}
		c.Values = append(c.Values, f.Value)
		if len(c.Values) == listed {
			seen = map[*Value]bool{}
		}
		if seen != nil {
			seen[f.Value] = true
		}
	}
	return c
}

// First is the filling that a document's Cell starts with. Its cost does not grow with the document.
func (s *Slot) First(d *Document, scope *corpus.Scope) (first Filling, held bool) {
	const searched = 1000
	fillings := s.between(d.Start, d.End)
	for _, f := range fillings[:min(searched, len(fillings))] {
		if scope.Has(int(f.Paragraph)) && (!held || first.Value == nil && f.Value != nil) {
			first, held = f, true
		}
	}
	return first, held
}

// CompareCells orders cells by their first values, with "not found" after them and those without the concept last.
func CompareCells(a, b Cell) int {
	rank := func(c Cell) int {
		switch {
		case c.Values != nil:
			return 0
		case c.Held:
			return 1
		}
		return 2
	}
	if a.Values == nil || b.Values == nil {
		return rank(a) - rank(b)
	}
	return CompareValues(a.Values[0], b.Values[0])
}

// Texts lists the values.
func (c Cell) Texts() []string {
	var texts []string
	for _, v := range c.Values {
		texts = append(texts, v.Text)
	}
	return texts
}

// Text joins the first few values. It is value.NotFound if there is none, and "" without the concept.
func (c Cell) Text(most int) string {
	if c.Held && c.Values == nil {
		return value.NotFound
	}
	text := strings.Join(Cell{Values: c.Values[:min(most, len(c.Values))]}.Texts(), "; ")
	if len(c.Values) > most {
		text += "; and " + say.Number(len(c.Values)-most) + " more"
	}
	return text
}

// AsAnswers turns what was read in a paragraph into answers, for the expert to agree with.
func (s *Slot) AsAnswers(paragraph int) []concept.Answer {
	var answers []concept.Answer
	for _, f := range s.FillingsOn(paragraph) {
		a := concept.Answer{Passage: concept.Passage{Paragraph: s.corpus.Paragraphs[paragraph].ID, Span: f.Span}}
		a.None = f.Value == nil
		if a.Whole() && !a.None {
			a.Typed = f.Value.Text
		}
		answers = append(answers, a)
	}
	return answers
}

// Alternatives lists the paragraphs that are read together with one of the concept's, that one included.
func (s *Slot) Alternatives(paragraph int) []int {
	if s.PerParagraph {
		return []int{paragraph}
	}
	d := s.corpus.DocumentOf(paragraph)
	at, _ := slices.BinarySearchFunc(s.members, d.Start, func(m member, p int) int { return int(m.paragraph) - p })
	var paragraphs []int
	for ; at < len(s.members) && int(s.members[at].paragraph) < d.End; at++ {
		paragraphs = append(paragraphs, int(s.members[at].paragraph))
	}
	return paragraphs
}

// Candidates lists in order the stretches of a text that could be the value.
func (s *Slot) Candidates(text string) []corpus.Span {
	if s.reader == nil {
		return value.Likely(text)
	}
	return s.reader.Candidates(text)
}

// Find returns the value that a text spells, if the corpus has it.
func (s *Slot) Find(text string) (*Value, bool) {
	key := value.Parse(corpus.Clean(text)).Key
	if v, ok := s.byKey[key]; ok {
		return v, true
	}
	digest := concept.DigestOf(key)
	at := slices.IndexFunc(s.Values, func(v *Value) bool {
		return v.Merged && (v.Key == key || slices.Contains(v.Spellings, digest))
	})
	if at < 0 {
		return nil, false
	}
	return s.Values[at], true
}

// newSlot gives the spellings of an extraction their values.
func newSlot(id concept.ID, saved concept.Slot, x *extraction) *Slot {
	s := &Slot{Concept: id, Slot: saved, PerParagraph: x.perParagraph, extraction: x, byKey: map[string]*Value{}}
	s.Context = cmp.Or(saved.Pattern, strings.Replace(saved.Key, blank, gap, 1))
	merges := map[concept.Digest]int{}
	for i, merge := range saved.Merges {
		for _, digest := range merge.Spellings {
			merges[digest] = i
		}
	}
	byMerge := map[int]*Value{}
	values := make([]*Value, len(x.spellings))
	for _, i := range x.commonestFirst() {
		parsed := x.spellings[i].parsed
		v := s.byKey[parsed.Key]
		if v == nil {
			digest := concept.DigestOf(parsed.Key)
			v = &Value{Value: parsed, Spellings: []concept.Digest{digest}}
			if at, ok := merges[digest]; ok {
				v = mergedValue(byMerge, at, saved.Merges[at], v)
			}
			s.byKey[parsed.Key] = v
			if len(v.Written) == 0 {
				s.Values = append(s.Values, v)
			}
		} else if v.Key == parsed.Key && shouts(v.Text) && !shouts(parsed.Text) && !v.Merged {
			v.Value = parsed
		}
		const mostWritten = 8
		if len(v.Written) < mostWritten {
			v.Written = append(v.Written, x.spellings[i].text)
		}
		values[i] = v
	}
	slices.SortFunc(s.Values, CompareValues)
	s.Fillings = make([]Filling, len(x.finds))
	for i, find := range x.finds {
		s.Fillings[i] = find.Filling
		if i > 0 && s.Fillings[i-1].Paragraph == find.Paragraph {
			s.Fillings[i].Nth = s.Fillings[i-1].Nth + 1
		}
		if find.spelling >= 0 {
			s.Fillings[i].Value = values[find.spelling]
		}
	}
	return s
}

// mergedValue adds a spelling to the value that the expert has merged it into.
func mergedValue(byMerge map[int]*Value, at int, merge concept.Synonyms, spelling *Value) *Value {
	v := byMerge[at]
	if v == nil {
		v = &Value{Value: spelling.Value, Spellings: merge.Spellings, Merged: true}
		byMerge[at] = v
	}
	switch {
	case merge.Name != "":
		v.Value = value.Parse(merge.Name)
		v.Text = merge.Name
	case merge.Spellings[0] == spelling.Spellings[0]:
		v.Value = spelling.Value
	}
	return v
}

func shouts(text string) bool { return !strings.ContainsFunc(text, unicode.IsLower) }
