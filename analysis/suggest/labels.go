package suggest

import (
	"upwrite/analysis/concept"
)

// Status says how firmly a paragraph is in a concept.
type Status uint8

// The statuses, weakest first. What is suggested is likelier than not.
const (
	Unsure Status = iota
	Suggested
	Confirmed
)

func (s Status) String() string { return [...]string{"unsure", "suggested", "confirmed"}[s] }

// Even is the least chance at which a guess is suggested.
const Even = 0.5

// Basis is where a label comes from.
type Basis uint8

// The bases.
const (
	Resemblance Basis = iota // to the concept's names and confirmed paragraphs
	Cluster                  // it came with a named cluster
	Rule                     // a rule catches it
	Repeat                   // of a confirmed paragraph
	Decision                 // of the expert
)

func (b Basis) String() string {
	return [...]string{"resemblance", "cluster", "rule", "repeat", "decision"}[b]
}

// Label puts a paragraph in a concept.
type Label struct {
	Concept    concept.ID
	Confidence float32 // the chance that it is right; 1 only when confirmed
	Status     Status
	Basis      Basis
}

// Member is a paragraph, by index, with one of its labels.
type Member struct {
	Paragraph int32
	Label
}

// Labels is every paragraph's concepts under one tree. It is immutable, as is all that it returns.
type Labels struct {
	*Model
	claims  [][]claim         // by paragraph, firmest first
	firm    [][]Label         // by paragraph: what Of returns
	members [][]int32         // by class: the paragraphs with a claim on it, ascending
	blind   map[int32][]claim // by paragraph that an audit's answer is about: its claims without that
	counts  *Counts
}

// Of returns the labels of the paragraph at an index: the confirmed, then the suggested, surest
// first. One with neither has its best guess alone, as unsure, if any concept has a chance.
func (l *Labels) Of(paragraph int) []Label { return l.firm[paragraph] }

// Guesses returns those labels and then every other concept that has a chance, likeliest first.
func (l *Labels) Guesses(paragraph int) []Label { return l.labelsOf(nil, l.claims[paragraph]) }

// Best returns a paragraph's firmest label.
func (l *Labels) Best(paragraph int) (Label, bool) {
	if labels := l.Of(paragraph); len(labels) > 0 {
		return labels[0], true
	}
	return Label{}, false
}

// In returns a paragraph's label of a concept itself, if it has any chance of that.
func (l *Labels) In(paragraph int, id concept.ID) (Label, bool) {
	for _, c := range l.claims[paragraph] {
		if l.classes[c.class].id == id {
			return l.labelOf(c), true
		}
	}
	return Label{}, false
}

// Chance is the chance that a paragraph is in a concept or one below it.
func (l *Labels) Chance(paragraph int, top concept.ID) float32 {
	return l.branch(l.claims[paragraph], top).Confidence
}

// Under returns a paragraph's firmest label among a concept and those below it, with the chance that it is
// in any of them. It is the zero Label if there is no chance.
func (l *Labels) Under(paragraph int, top concept.ID) Label {
	return l.branch(l.claims[paragraph], top)
}

// Blind is Under as it would be without the answers to audits.
func (l *Labels) Blind(paragraph int, top concept.ID) Label {
	if claims, audited := l.blind[int32(paragraph)]; audited {
		return l.branch(claims, top)
	}
	return l.Under(paragraph, top)
}

func (m *Model) branch(claims []claim, top concept.ID) (label Label) {
	first, end := m.span(top)
	var chance union
	for _, c := range claims {
		if first <= c.class && c.class < end {
			if label == (Label{}) {
				label = m.labelOf(c)
			}
			chance.add(c.chance, m.classes[c.class].facet != nil)
		}
	}
	label.Confidence = chance.value()
	return label
}

// union is the chance of any of several concepts. Those of a facet exclude each other; others are independent.
type union struct {
	sorted, free float32
	certain      bool
}

func (u *union) add(chance float32, sorted bool) {
	u.certain = u.certain || chance == 1
	if sorted {
		u.sorted += chance
	} else {
		u.free += chance * (1 - u.free)
	}
}

func (u *union) value() float32 {
	if u.certain {
		return 1
	}
	return min(surest, u.free+u.sorted*(1-u.free))
}
