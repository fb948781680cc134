// Package structure finds how documents are built, and what is expected of a new one.
//
// A document is translated to its sequence of steps, which are concepts or, before there are any,
// clusters. Sequences that align well form a set, and a large set's consensus is a skeleton.
// Shorter orders that recur inside documents more often than chance allows are runs. A new text is
// placed along the closest of these.
// See Collier (1994), section 2.
package structure

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/work"
)

// Step numbers a concept or a cluster, from 0.
type Step int32

// Part is a stretch of a document that stays on one step.
type Part struct {
	Step        Step
	First, Last int32 // paragraph indexes
}

func (p Part) size() int32 { return p.Last - p.First + 1 }

// Sequence is a document's parts in reading order.
type Sequence []Part

// reach is how far apart two paragraphs may be and still follow one another.
const reach = 12

// With extends the sequence by a paragraph, which joins the last part if it continues it.
func (s Sequence) With(step Step, paragraph int32) Sequence {
	return s.withPart(Part{Step: step, First: paragraph, Last: paragraph})
}

func (s Sequence) withPart(part Part) Sequence {
	// A paragraph in several concepts leaves several parts open.
	for i := len(s) - 1; i >= 0 && s[i].Last >= s[len(s)-1].First && part.First-s[i].Last <= reach; i-- {
		if s[i].Step == part.Step {
			s[i].Last = max(s[i].Last, part.Last)
			return s
		}
	}
	return append(s, part)
}

// sequenceOf gives each step a paragraph of its own.
func sequenceOf(steps ...Step) Sequence {
	var sequence Sequence
	for i, step := range steps {
		sequence = sequence.With(step, int32(i))
	}
	return sequence
}

// Flow is an order of steps, with the share of its documents in which each is present.
type Flow struct {
	Steps    []Step
	Presence []float64
}

// Member is a document, or for a run a place in one, that follows a structure.
type Member struct {
	Doc int32
	Alignment
}

// Structure is a flow and the text that follows it.
type Structure struct {
	Flow
	Run       bool     // a stretch inside documents, where a skeleton is the whole of each
	Members   []Member // closest first
	Documents int
}

// Options are the expert's dials.
type Options struct {
	Least          int     // documents of a skeleton, or occurrences of a run
	Correspondence float64 // from 0 to 1, of a member to its structure
}

// Defaults suits a corpus of so many documents.
func Defaults(documents int) Options {
	return Options{Least: min(max(3, documents/100), 20), Correspondence: 0.6}
}

// most is the number of skeletons, and of runs, after which the search ends.
const most = 200

// Find returns the skeletons and then the runs of some documents, each kind with most documents first.
func Find(ctx context.Context, documents []Sequence, options Options) ([]Structure, error) {
	options.Least = max(options.Least, 2)
	skeletons, err := findSkeletons(work.Stage(ctx, 0, 0.7), documents, options)
	if err != nil {
		return nil, err
	}
	runs, err := findRuns(work.Stage(ctx, 0.7, 1), documents, options)
	if err != nil {
		return nil, err
	}
	skeletonOf := map[int32]int{}
	for i, skeleton := range skeletons {
		for _, member := range skeleton.Members {
			skeletonOf[member.Doc] = i
		}
	}
	runs = slices.DeleteFunc(runs, func(run Structure) bool { return restates(run, skeletonOf) })
	return append(skeletons, runs...), nil
}

// restates reports whether a run is only a piece of one skeleton, and so says nothing new.
func restates(run Structure, skeletonOf map[int32]int) bool {
	documents, largest := map[int]int{}, 0
	seen := map[int32]bool{}
	for _, member := range run.Members {
		if skeleton, ok := skeletonOf[member.Doc]; ok && !seen[member.Doc] {
			seen[member.Doc] = true
			documents[skeleton]++
			largest = max(largest, documents[skeleton])
		}
	}
	return 5*largest >= 4*len(run.Members)
}

// gather finds the text that follows an order of steps that the expert has kept or edited.
func gather(documents []Sequence, steps []Step, run bool, options Options) Structure {
	var a aligner
	a.use(plain(steps))
	var members []Member
	for doc, sequence := range documents {
		if run {
			for _, alignment := range a.occurrences(sequence, options.Correspondence) {
				members = append(members, Member{Doc: int32(doc), Alignment: alignment})
			}
		} else if outline := a.outline(sequence); a.score(outline) >= options.Correspondence {
			members = append(members, Member{Doc: int32(doc), Alignment: a.align(outline)})
		}
	}
	return assemble(steps, run, members)
}

// plain is the flow in which every step is expected.
func plain(steps []Step) Flow {
	return Flow{Steps: steps, Presence: slices.Repeat([]float64{1}, len(steps))}
}

// assemble counts what a structure's members have in common. They come in document order.
func assemble(steps []Step, run bool, members []Member) Structure {
	s := Structure{Flow: Flow{Steps: steps, Presence: make([]float64, len(steps))}, Run: run, Members: members}
	for i, member := range members {
		if i == 0 || members[i-1].Doc != member.Doc {
			s.Documents++
		}
		for j, place := range member.Places {
			if place.Fit != Missing {
				s.Presence[j]++
			}
		}
	}
	for j := range s.Presence {
		s.Presence[j] /= float64(max(len(members), 1))
	}
	slices.SortStableFunc(members, func(a, b Member) int { return cmp.Compare(b.Correspondence, a.Correspondence) })
	return s
}

func sortByDocuments(structures []Structure) {
	slices.SortStableFunc(structures, func(a, b Structure) int {
		return cmp.Or(b.Documents-a.Documents, len(b.Members)-len(a.Members), len(b.Steps)-len(a.Steps))
	})
}

// grown returns a table by step that has room for one more.
func grown[T any](table []T, step Step) []T {
	if missing := int(step) + 1 - len(table); missing > 0 {
		table = append(table, make([]T, missing)...)
	}
	return table
}
