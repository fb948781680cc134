package structure

import (
	"slices"

	"upwrite/analysis/concept"
)

const (
	// settles is the least confidence at which a doubtful paragraph is taken for the step in whose place it stands.
	settles = 0.15
)

// settle gives each missing step to the paragraph that has it inside, or else to a doubtful
// paragraph that stands where it should, and reports whether there was any.
func (m *Match) settle() (settled bool) {
	e := m.Structure
	for j, place := range m.Places {
		if place.Fit != Missing {
			continue
		}
		isStep := func(step Step) bool { return e.lens[step] == e.Steps[j] }
		i, g := m.surest(0, len(m.Paragraphs), isStep, func(r *Reading) []guess { return r.inside })
		if i < 0 {
			from, to := m.gap(j)
			i, g = m.surest(from, to, isStep, doubts)
		}
		if g.confidence >= settles {
			m.Paragraphs[i].settle(g)
			settled = true
		}
	}
	return settled
}

func doubts(r *Reading) []guess { return r.guesses }

// surest finds, from one paragraph up to another, the surest guess of a wanted step, or -1.
func (m *Match) surest(from, to int, wanted func(Step) bool, guesses func(*Reading) []guess) (paragraph int, best guess) {
	paragraph = -1
	for i := from; i < to; i++ {
		for _, g := range guesses(&m.Paragraphs[i]) {
			if g.confidence > best.confidence && wanted(g.step) {
				paragraph, best = i, g
			}
		}
	}
	return paragraph, best
}

// gap returns the paragraphs among which a missing step would be in order.
func (m *Match) gap(step int) (from, to int) {
	for j, place := range m.Places {
		if place.Fit == InOrder && j < step {
			from = int(place.Paragraph) + 1
		} else if place.Fit == InOrder {
			return from, int(place.Paragraph)
		}
	}
	return from, len(m.Paragraphs)
}

// findMissing lists the usual steps of the structure that a document fits, and those of the whole
// corpus, that it lacks.
func (b *Base) findMissing(m *Match) {
	lack := func(l lens, step Step, presence float64) {
		i, g := m.surest(0, len(m.Paragraphs), func(s Step) bool { return l[s] == step }, doubts)
		if g.confidence < belongs {
			i = -1
		}
		m.Missing = append(m.Missing, Expected{step, presence, int32(i)})
	}
	var kind Entry
	if m.Fits {
		kind = *m.Structure
		expected := kind.expectation().Presence
		for j, place := range m.Places {
			if place.Fit == Missing && expected[j] >= usual {
				lack(kind.lens, kind.Steps[j], kind.Presence[j])
			}
		}
	}
	// A passage is not expected to be a whole document, but one that is mostly something else is no mere run.
	passage := kind.Run && (b.InScope() < b.Options.Least || 2*m.Count(Novel) < len(m.Paragraphs))
	if kind.Saved.Standing == concept.Kept || passage {
		return
	}
	if kind.Run {
		kind.Members = nil
	}
	held := map[Step]bool{}
	for _, r := range m.Paragraphs {
		for _, step := range r.steps {
			held[b.lens[step]] = true
		}
		for _, g := range r.inside {
			held[b.lens[g.step]] = true
		}
	}
	for step, share := range b.share {
		if share >= usual && !held[Step(step)] && !slices.Contains(kind.Steps, Step(step)) && b.usualIn(kind.Members, Step(step)) {
			lack(b.lens, Step(step), share)
		}
	}
}
