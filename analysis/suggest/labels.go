package suggest

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Status says how firmly a paragraph is in a concept.
type Status uint8

// The statuses, weakest first.
const (
	Unsure Status = iota
	Suggested
	Confirmed
)

func (s Status) String() string { return [...]string{"unsure", "suggested", "confirmed"}[s] }

// Basis is where a label comes from.
type Basis uint8

// The bases.
const (
	Resemblance Basis = iota // to the confirmed paragraphs
	Cluster                  // it came with a named cluster
	Rule                     // a phrase rule catches it
	Repeat                   // of a confirmed paragraph, exactly or nearly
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

// Labels is every paragraph's concepts under one tree. It is immutable, as is all that it returns.
type Labels struct {
	*model
	starts  []int32 // by paragraph, into labels
	labels  []Label
	members [][]int32 // by class: the paragraphs with a label of it, ascending
	counts  *Counts
}

// Tree is the state of the expert's work that the labels come from.
func (l *Labels) Tree() *concept.Tree { return l.tree }

// Corpus is the text that is labelled.
func (l *Labels) Corpus() *corpus.Corpus { return l.space.Index.Corpus }

// Of returns the labels of the paragraph at an index: the confirmed, then the suggested, surest
// first. One with neither has its best guess alone, as unsure, if any concept has been taught.
func (l *Labels) Of(paragraph int) []Label {
	return l.labels[l.starts[paragraph]:l.starts[paragraph+1]:l.starts[paragraph+1]]
}

// Best returns a paragraph's firmest label.
func (l *Labels) Best(paragraph int) (Label, bool) {
	if labels := l.Of(paragraph); len(labels) > 0 {
		return labels[0], true
	}
	return Label{}, false
}

// In returns a paragraph's label of a concept itself.
func (l *Labels) In(paragraph int, id concept.ID) (Label, bool) {
	for _, label := range l.Of(paragraph) {
		if label.Concept == id {
			return label, true
		}
	}
	return Label{}, false
}

// Member is a paragraph, by index, with one of its labels.
type Member struct {
	Paragraph int32
	Label
}

// span returns the classes of a concept and those below it. Root has them all.
func (m *model) span(top concept.ID) (first, end int32) {
	switch k, ok := m.numbers[top]; {
	case !ok:
		return 0, 0
	case k < 0:
		return 0, int32(len(m.classes))
	default:
		return k, m.classes[k].end
	}
}
