package structure

import (
	"context"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// Match is a new document read in terms of a Base.
type Match struct {
	Doc string
	// Structure is the closest one, or nil if none is even near. Alignment lays the document along it.
	Structure *Entry
	Alignment
	Fits       bool       // well enough to be one of the structure's members
	Missing    []Expected // in the order that they are expected
	Moved      []Expected
	Paragraphs []Reading
}

// Expected is a step that a document lacks or has out of order.
type Expected struct {
	Step     Step
	Presence float64 // in the documents of the closest structure if it is a step there, and else in the corpus's
	// Paragraph, counting from 0 in the document, is where a moved step is, and for a missing one
	// the doubtful paragraph that might be it, or -1.
	Paragraph int32
}

// Count is the number of paragraphs with a status.
func (m Match) Count(status Status) int {
	count := 0
	for _, reading := range m.Paragraphs {
		if reading.Status == status {
			count++
		}
	}
	return count
}

// Match reads new documents. The labels are those of the base's corpus.
func (b *Base) Match(ctx context.Context, labels *suggest.Labels, documents []corpus.Draft) ([]Match, error) {
	var texts []string
	for _, document := range documents {
		texts = append(texts, document.Texts...)
	}
	readings, err := b.read(work.Stage(ctx, 0, 0.9), labels, texts)
	if err != nil {
		return nil, err
	}
	matches := make([]Match, len(documents))
	for i, document := range documents {
		n := len(document.Texts)
		matches[i], readings = Match{Doc: document.Name, Paragraphs: readings[:n:n]}, readings[n:]
	}
	err = work.Each(work.Stage(ctx, 0.9, 1), len(matches), 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			b.place(&matches[i])
		}
	})
	return matches, err
}

func (m *Match) sequence() Sequence {
	var sequence Sequence
	for i, reading := range m.Paragraphs {
		for _, step := range reading.steps {
			sequence = sequence.With(step, int32(i))
		}
	}
	return sequence
}

// place finds a document's closest structure, and what it lacks.
func (b *Base) place(m *Match) {
	if m.Structure = b.closest(m.sequence()); m.Structure != nil {
		if m.align(); m.settle() {
			m.align()
		}
		m.Fits = m.Correspondence >= b.Options.Correspondence
		for j, place := range m.Places {
			if place.Fit == Moved {
				m.Moved = append(m.Moved, Expected{m.Structure.Steps[j], m.Structure.Presence[j], place.Paragraph})
				m.Paragraphs[place.Paragraph].Moved = true
			}
		}
	}
	b.findMissing(m)
}

// align lays the document along its structure. The concepts of one paragraph are in no order, so
// they take the structure's.
func (m *Match) align() {
	var a aligner
	e := m.Structure
	a.use(e.expectation())
	for i, r := range m.Paragraphs {
		if len(r.steps) > 1 {
			m.Paragraphs[i].steps = slices.SortedStableFunc(slices.Values(r.steps), func(x, y Step) int {
				return int(a.position(e.lens[x]) - a.position(e.lens[y]))
			})
		}
	}
	m.Alignment = a.align(a.outline(e.lens.read(m.sequence())))
}
