package structure

import (
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/work"
)

// Placing lays a new document along the structure closest to it.
type Placing struct {
	Structure *Entry // nil if none is even near
	Alignment
	Fits bool // well enough to be one of the structure's members
}

// Place finds the closest structure to a new document, given as the steps of each of its paragraphs.
func (b *Base) Place(paragraphs [][]Step) Placing {
	e := b.closest(sequenceFrom(paragraphs))
	if e == nil {
		return Placing{}
	}
	var a aligner
	a.use(e.expectation())
	// The concepts of one paragraph are in no order, so they take the structure's.
	paragraphs = slices.Clone(paragraphs)
	for i, steps := range paragraphs {
		paragraphs[i] = slices.SortedStableFunc(slices.Values(steps), func(x, y Step) int {
			return int(a.position(e.lens[x]) - a.position(e.lens[y]))
		})
	}
	alignment := a.align(a.outline(e.lens.read(sequenceFrom(paragraphs))))
	return Placing{e, alignment, alignment.Correspondence >= b.Options.Correspondence && e.isShownBy(alignment)}
}

// isShownBy reports whether a document has enough of a structure to be held to the rest. One step is no order:
// with two concepts, every document with the common one would be missing the rare one.
func (e *Entry) isShownBy(a Alignment) bool {
	held := 0
	for _, place := range a.Places {
		if place.Fit != Missing {
			held++
		}
	}
	return held > 1 || e.Saved.Standing == concept.Kept
}

func sequenceFrom(paragraphs [][]Step) Sequence {
	var sequence Sequence
	for i, steps := range paragraphs {
		for _, step := range steps {
			sequence = sequence.With(step, int32(i))
		}
	}
	return sequence
}

// OutOfOrder lists the steps that the document has in another place than the structure that it fits,
// of those that have a settled place there.
func (p Placing) OutOfOrder() []Step {
	var steps []Step
	for j, place := range p.Places {
		if p.Fits && place.Fit == Moved && p.Structure.isSettled(j) {
			steps = append(steps, p.Structure.Steps[j])
		}
	}
	return steps
}

// isSettled reports whether the expert has kept a step's place, or nine documents in ten keep to it.
func (e *Entry) isSettled(step int) bool {
	const mostRead = 200
	var fits [Moved + 1]int
	for _, member := range work.Evenly(e.Members, mostRead) {
		fits[member.Places[step].Fit]++
	}
	return e.Saved.Standing == concept.Kept || fits[InOrder] >= 9*fits[Moved]
}

// usual is the presence from which a step is expected.
const usual = 0.5

// Expectation says whether a document should have a step.
type Expectation struct {
	Step     Step
	Expected bool
	Share    float64 // of the documents of its structure that have it, if it is a step there, and else of all
}

// Expectations covers every concept at the base's level, and each step of the placing's structure. A
// step is expected if the expert has kept it in that structure, or if half such documents have it.
// A passage, which is little more than a run, is not expected to hold a whole document's steps.
func (b *Base) Expectations(p Placing, isPassage bool) []Expectation {
	var (
		kind         Entry
		expectations []Expectation
	)
	if p.Fits {
		kind = *p.Structure
		for j, presence := range kind.expectation().Presence {
			if !slices.Contains(kind.Steps[:j], kind.Steps[j]) {
				expectations = append(expectations, Expectation{kind.Steps[j], presence >= usual, kind.Presence[j]})
			}
		}
	}
	closed := kind.Saved.Standing == concept.Kept || kind.Run && (isPassage || b.InScope() < b.Options.Least)
	if kind.Run {
		kind.Members = nil
	}
	for step, share := range b.share {
		// A parent is listed only if it holds text itself, or is read for its children.
		isLeaf := step+1 == len(b.steps) || b.steps[step+1].parent != Step(step)
		listed := share > 0 || isLeaf && b.lens[step] == Step(step)
		if listed && !slices.Contains(kind.Steps, Step(step)) {
			expected := !closed && share >= usual && b.usualIn(kind.Members, Step(step))
			expectations = append(expectations, Expectation{Step(step), expected, share})
		}
	}
	return expectations
}

// usualIn reports whether a step is usual in documents of one kind. The corpus counts as a fifth of
// its documents, so that a small kind, which may only be documents where little was recognised, does not excuse a gap.
func (b *Base) usualIn(members []Member, step Step) bool {
	const leastWeight, mostRead = 10, 100 // documents
	corpusWeight, read := float64(max(leastWeight, b.InScope()/5)), members[:min(len(members), mostRead)]
	holders := corpusWeight * b.share[step]
	for _, member := range read {
		if slices.ContainsFunc(b.Documents[member.Doc], func(part Part) bool { return b.lens[part.Step] == step }) {
			holders += float64(len(members)) / float64(len(read))
		}
	}
	return holders >= usual*(corpusWeight+float64(len(members)))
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
