package structure

import (
	"cmp"
	"slices"
)

// Fit says how a document holds a step of a flow.
type Fit uint8

// The fits.
const (
	Missing Fit = iota
	InOrder
	Moved
)

func (f Fit) String() string { return [...]string{"missing", "in order", "moved"}[f] }

// Place is where a document holds a step of a flow.
type Place struct {
	Fit       Fit
	Added     bool  // a step that the flow lacks follows this one
	Paragraph int32 // the first of the part, unless it is missing
}

// Alignment lays a sequence along a flow.
type Alignment struct {
	// Correspondence is the share of the steps of both that they have in common. A moved step
	// counts half, a repeated one once, and a step of the flow by its presence.
	Correspondence float64
	Places         []Place // one for each step of the flow
	Added          int     // distinct steps that the flow lacks
}

// Start is the earliest paragraph that holds a step, or -1.
func (a Alignment) Start() int32 {
	start := int32(-1)
	for _, place := range a.Places {
		if place.Fit != Missing && (start < 0 || place.Paragraph < start) {
			start = place.Paragraph
		}
	}
	return start
}

// Align lays a whole document along a flow.
func Align(flow Flow, document Sequence) Alignment {
	var a aligner
	a.use(flow)
	return a.align(a.outline(document))
}

// outline is a document as skeletons see it.
type outline struct {
	parts Sequence
	steps []Step // each once, in the order of their largest parts
}

// repeats is how many parts of one step an outline keeps. With all of them a long document would
// hold its steps in every order, and cost its whole length at each comparison.
const repeats = 3

// aligner aligns many sequences to one flow, reusing its memory. The zero value is ready.
type aligner struct {
	flow   Flow
	weight float64 // of the whole flow
	last   []int32 // by step: 1 + its last position in the flow
	before []int32 // by position: 1 + the previous position of the same step
	count  []int32 // by step; all zero between calls

	chains []chain // by position: the heaviest chain that ends there or earlier
	links  []link
	held   []int32 // by position: the part that holds it, or -1
	fits   []Fit
}

type chain struct {
	weight float64
	end    int32 // 1 + an index into links
}

type link struct{ part, position, previous int32 }

func (a *aligner) use(flow Flow) {
	for _, step := range a.flow.Steps {
		a.last[step] = 0
	}
	a.flow, a.weight, a.before = flow, 0, a.before[:0]
	for j, step := range flow.Steps {
		a.last = grown(a.last, step)
		a.before = append(a.before, a.last[step])
		a.last[step] = int32(j + 1)
		a.weight += flow.Presence[j]
	}
	n := len(flow.Steps)
	a.chains = slices.Grow(a.chains[:0], n+1)[:n+1]
	a.held = slices.Grow(a.held[:0], n)[:n]
	a.fits = slices.Grow(a.fits[:0], n)[:n]
}

// position is the last place of a step in the flow, or -1.
func (a *aligner) position(step Step) int32 {
	if int(step) >= len(a.last) {
		return -1
	}
	return a.last[step] - 1
}

func (a *aligner) outline(sequence Sequence) outline {
	order := make([]int32, len(sequence))
	for i := range order {
		order[i] = int32(i)
	}
	slices.SortFunc(order, func(i, j int32) int {
		return cmp.Or(cmp.Compare(sequence[j].size(), sequence[i].size()), cmp.Compare(i, j))
	})
	rank := make([]int32, len(sequence))
	for _, i := range order {
		step := sequence[i].Step
		a.count = grown(a.count, step)
		rank[i] = a.count[step]
		a.count[step]++
	}
	var o outline
	for i, part := range sequence {
		a.count[part.Step] = 0
		if rank[i] < repeats {
			o.parts = append(o.parts, part)
		}
		if rank[i] == 0 {
			o.steps = append(o.steps, part.Step)
		}
	}
	return o
}

// score finds the heaviest common subsequence of an outline and the flow, visiting only the pairs
// that match. It leaves the alignment in held and fits, and returns the correspondence.
func (a *aligner) score(o outline) float64 {
	clear(a.chains)
	clear(a.fits)
	a.links = a.links[:0]
	for i, part := range o.parts {
		for j := a.position(part.Step); j >= 0; j = a.before[j] - 1 {
			if a.fits[j] == Missing || part.size() > o.parts[a.held[j]].size() {
				a.fits[j], a.held[j] = Moved, int32(i)
			}
			// Of equally good alignments, the one through the larger parts wins.
			weight := a.chains[j].weight + 1 + a.flow.Presence[j] - 1e-6/float64(part.size())
			if weight <= a.chains[j+1].weight {
				continue
			}
			a.links = append(a.links, link{part: int32(i), position: j, previous: a.chains[j].end})
			for k := int(j) + 1; k < len(a.chains) && a.chains[k].weight < weight; k++ {
				a.chains[k] = chain{weight: weight, end: int32(len(a.links))}
			}
		}
	}
	for end := a.chains[len(a.chains)-1].end; end > 0; end = a.links[end-1].previous {
		l := a.links[end-1]
		a.fits[l.position], a.held[l.position] = InOrder, l.part
	}
	shared, size := 0.0, float64(len(o.steps))
	for j, fit := range a.fits {
		if fit == Missing {
			continue
		}
		credit := 1 + a.flow.Presence[j]
		if fit == Moved {
			credit /= 2
		}
		shared += credit
		if a.before[j] > 0 {
			size++ // a step that the flow has twice stands for two of the document's
		}
	}
	if shared == 0 {
		return 0
	}
	return min(1, shared/(a.weight+size))
}

func (a *aligner) align(o outline) Alignment {
	alignment := Alignment{Correspondence: a.score(o), Places: make([]Place, len(a.fits))}
	for j, fit := range a.fits {
		if fit != Missing {
			next := int(a.held[j]) + 1
			added := next < len(o.parts) && a.position(o.parts[next].Step) < 0
			alignment.Places[j] = Place{Fit: fit, Added: added, Paragraph: o.parts[a.held[j]].First}
		}
	}
	for _, step := range o.steps {
		if a.position(step) < 0 {
			alignment.Added++
		}
	}
	return alignment
}
