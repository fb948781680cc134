package knowledge

import (
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/value"
)

// WithoutConcept stands in a list of values for the documents of Tally.Without.
const WithoutConcept = "concept not found"

// Count is where a slot has one value.
type Count struct {
	Value     *Value    // nil for "not found"
	Fillings  []Filling // in reading order
	Documents []int32   // by index
	Given     int       // fillings that are the expert's
}

// Text is the value, or value.NotFound.
func (c Count) Text() string { return Filling{Value: c.Value}.Text() }

// Tally is a slot's values in some documents.
type Tally struct {
	Counts []Count // in the order of value.Compare, and then always "not found"
	// Without lists the documents in which the slot's concept was not found, so that every document is accounted for.
	Without []int32
	// Found is the documents with a value or, if each paragraph has its own, the paragraphs.
	Found int

	perParagraph bool
}

// Tally counts the values in a scope; nil is the whole corpus. A document is under "not found" only if none of its
// paragraphs has a value, but its paragraphs are there whatever the others have.
func (s *Slot) Tally(scope *corpus.Scope) Tally {
	places := make(map[*Value]int, len(s.Values)+1)
	counts := make([]Count, len(s.Values)+1)
	for i, v := range s.Values {
		places[v], counts[i].Value = i, v
	}
	places[nil] = len(s.Values)
	t := Tally{perParagraph: s.PerParagraph}
	rest := s.Fillings
	for doc, d := range s.corpus.Documents {
		held, valued := false, false
		for ; len(rest) > 0 && int(rest[0].Paragraph) < d.End; rest = rest[1:] {
			if f := rest[0]; scope.Has(int(f.Paragraph)) {
				counts[places[f.Value]].add(f, int32(doc))
				if f.Value != nil && (!valued || s.PerParagraph && f.Nth == 0) {
					t.Found++
				}
				held, valued = true, valued || f.Value != nil
			}
		}
		switch none := &counts[len(s.Values)]; {
		case held && !valued:
			none.Documents = append(none.Documents, int32(doc))
		case !held && scope.HasDocument(doc):
			t.Without = append(t.Without, int32(doc))
		}
	}
	t.Counts = slices.DeleteFunc(counts, func(c Count) bool { return c.Value != nil && c.Fillings == nil })
	return t
}

func (c *Count) add(f Filling, doc int32) {
	c.Fillings = append(c.Fillings, f)
	if f.Given {
		c.Given++
	}
	if n := len(c.Documents); f.Value != nil && (n == 0 || c.Documents[n-1] != doc) {
		c.Documents = append(c.Documents, doc)
	}
}

// Size measures a count as Found does.
func (t Tally) Size(c Count) int {
	if t.perParagraph {
		return len(c.Fillings)
	}
	return len(c.Documents)
}

// NotFound is the count of where no value was found.
func (t Tally) NotFound() Count { return t.Counts[len(t.Counts)-1] }

// Numeric reports whether most of the values are numbers, sums, periods or dates.
func (t Tally) Numeric() bool {
	balance := 0
	for _, c := range t.Counts[:len(t.Counts)-1] {
		if c.Value.Kind == value.Text {
			balance -= len(c.Fillings)
		} else {
			balance += len(c.Fillings)
		}
	}
	return balance > 0
}

// ForReading orders the counts as a reader expects: numbers by size, and names with the commonest first.
// "Not found" stays last.
func (t Tally) ForReading() []Count {
	if t.Numeric() {
		return t.Counts
	}
	counts := slices.Clone(t.Counts)
	slices.SortStableFunc(counts[:len(counts)-1], func(a, b Count) int { return len(b.Fillings) - len(a.Fillings) })
	return counts
}
