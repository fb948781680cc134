package structure

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/concept"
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
	Presence float64 // in the documents of the closest structure if it fits, and else in those of the corpus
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

// usual is the presence from which a step is expected.
const usual = 0.5

// place finds a document's closest structure, and what it lacks.
func (b *Base) place(m *Match) {
	if m.Structure = b.closest(m.sequence()); m.Structure != nil {
		e := m.Structure
		if m.align(); m.settle() {
			m.align()
		}
		m.Fits = m.Correspondence >= b.Options.Correspondence
		for j, place := range m.Places {
			expected := Expected{e.Steps[j], e.Presence[j]}
			switch {
			case place.Fit == Moved:
				m.Moved = append(m.Moved, expected)
				m.Paragraphs[place.Paragraph].Moved = true
			case place.Fit == Missing && m.Fits && e.expectation().Presence[j] >= usual:
				m.Missing = append(m.Missing, expected)
			}
		}
	}
	if m.Fits {
		return
	}
	// With no structure to go by, a document is expected to have what most documents have.
	held := make([]bool, len(b.steps))
	hold := func(step Step) {
		for ; step != None; step = b.steps[step].parent {
			held[step] = true
		}
	}
	for _, r := range m.Paragraphs {
		for _, step := range r.steps {
			hold(step)
		}
		for _, g := range r.inside {
			hold(g.step)
		}
	}
	for step, share := range b.share {
		if share >= usual && !held[step] {
			m.Missing = append(m.Missing, Expected{Step(step), share})
		}
	}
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

// expectation is the flow that new documents are held to. All that the expert has kept is expected.
func (e *Entry) expectation() Flow {
	if e.Saved.Standing == concept.Kept {
		return plain(e.Steps)
	}
	return e.Flow
}

// closest picks the structure that a sequence most likely follows. Of two that are about as close,
// the kept or the larger is likelier, and a run is picked only where it is nearly the whole text.
func (b *Base) closest(sequence Sequence) *Entry {
	var (
		a       aligner
		best    *Entry
		highest float64
	)
	atLevel := a.outline(b.lens.read(sequence))
	for i := range b.Entries {
		e, o := &b.Entries[i], atLevel
		if e.Saved.Standing == concept.Kept {
			o = a.outline(e.lens.read(sequence))
		} else if e.Saved.ID != 0 {
			continue
		}
		a.use(e.expectation())
		correspondence := a.score(o)
		if correspondence < b.Options.Correspondence/2 || e.Run && correspondence < b.Options.Correspondence {
			continue
		}
		likelihood := correspondence + 0.02*math.Log(float64(1+e.Documents))
		if e.Saved.Standing == concept.Kept {
			likelihood += 0.1
		}
		if e.Run {
			likelihood -= 0.2
		}
		if likelihood > highest {
			best, highest = e, likelihood
		}
	}
	return best
}

// The least confidence at which a doubtful paragraph fills a gap in the likely structure, where it
// stands in that gap and where it does not.
const (
	settlesInPlace   = 0.15
	settlesElsewhere = 0.4
)

// settle gives each missing step to the paragraph that has it inside, or else to the doubtful
// paragraph likeliest to be it, and reports whether there was any.
func (m *Match) settle() bool {
	e, settled := m.Structure, false
	for j, place := range m.Places {
		if place.Fit != Missing {
			continue
		}
		if i, g := m.buried(e.Steps[j]); i >= 0 {
			r := &m.Paragraphs[i]
			if r.Step == None {
				r.settle(g)
			} else {
				r.steps, r.guesses = append(slices.Clip(r.steps), g.step), nil
			}
			settled = true
			continue
		}
		after, before := m.gap(j)
		best, surest, lead := -1, guess{}, float32(0)
		for i, reading := range m.Paragraphs {
			need := float32(settlesElsewhere)
			if after < i && i < before {
				need = settlesInPlace
			}
			for _, g := range reading.guesses {
				if e.lens[g.step] == e.Steps[j] && g.confidence-need > lead && !m.holds(i) {
					best, surest, lead = i, g, g.confidence-need
				}
			}
		}
		if best >= 0 {
			m.Paragraphs[best].settle(surest)
			settled = true
		}
	}
	return settled
}

// buried finds the paragraph that most surely has a step inside it, or -1.
func (m *Match) buried(step Step) (paragraph int, surest guess) {
	paragraph = -1
	for i, r := range m.Paragraphs {
		for _, g := range r.inside {
			if m.Structure.lens[g.step] == step && g.confidence > surest.confidence {
				paragraph, surest = i, g
			}
		}
	}
	return paragraph, surest
}

// gap returns the paragraphs between which a missing step would be in order.
func (m *Match) gap(step int) (after, before int) {
	after, before = -1, len(m.Paragraphs)
	for j, place := range m.Places {
		if place.Fit == InOrder && j < step {
			after = int(place.Paragraph)
		} else if place.Fit == InOrder {
			return after, int(place.Paragraph)
		}
	}
	return after, before
}

// holds reports whether a paragraph already stands for a step of the structure.
func (m *Match) holds(paragraph int) bool {
	return slices.ContainsFunc(m.Places, func(p Place) bool { return p.Fit != Missing && int(p.Paragraph) == paragraph })
}
