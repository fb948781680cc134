package structure

import (
	"cmp"
	"context"
	"math"
	"slices"

	"upwrite/analysis/work"
)

const (
	slack      = 2  // parts of other steps that may come between two steps of a run
	longestRun = 24 // steps
	runSeeds   = 10 * most
)

// spot is a part of a document.
type spot struct{ doc, part int32 }

type runSearch struct {
	Options
	aligner
	documents []Sequence
	taken     [][]bool // by document and part
	spots     [][]spot // by step
	parts     int
	follows   map[[2]Step]int // how often one step comes straight after another
	// surprise is the evidence that a link needs: about what the luckiest of all links has by chance.
	surprise float64
}

// findRuns grows each pair of steps that follow each other more often than chance allows into the
// longest order that its occurrences share. A part belongs to one run at most, so a run's pieces
// are not found again.
func findRuns(ctx context.Context, documents []Sequence, options Options) ([]Structure, error) {
	s := newRunSearch(documents, options)
	var runs []Structure
	seeds := s.seeds()
	for i := 0; i < len(seeds) && len(runs) < most && ctx.Err() == nil; i++ {
		work.Report(ctx, float64(i)/float64(len(seeds)))
		if steps := s.grow(seeds[i]); steps != nil {
			if run, ok := s.claim(s.rotate(steps)); ok {
				runs = append(runs, run)
			}
		}
	}
	sortByDocuments(runs)
	return runs, ctx.Err()
}

func newRunSearch(documents []Sequence, options Options) *runSearch {
	s := &runSearch{
		Options:   options,
		documents: documents,
		taken:     make([][]bool, len(documents)),
		follows:   map[[2]Step]int{},
	}
	for doc, sequence := range documents {
		s.taken[doc] = make([]bool, len(sequence))
		s.parts += len(sequence)
		for i, part := range sequence {
			s.spots = grown(s.spots, part.Step)
			s.spots[part.Step] = append(s.spots[part.Step], spot{int32(doc), int32(i)})
			if i > 0 && sequence.joined(i) && sequence[i-1].Step != part.Step {
				s.follows[[2]Step{sequence[i-1].Step, part.Step}]++
			}
		}
	}
	s.surprise = max(2, math.Log(float64(1+len(s.follows)))-1)
	return s
}

// joined reports whether a part is near enough to the one before it to continue a run.
func (s Sequence) joined(i int) bool { return s[i].First-s[i-1].Last <= reach }

// evidence is the log-likelihood ratio for so many hits in so many trials not being chance.
func evidence(hits, trials int, chance float64) float64 {
	rate := float64(hits) / float64(trials)
	if rate <= chance {
		return 0
	}
	ratio := float64(hits) * math.Log(rate/chance)
	if hits < trials {
		ratio += float64(trials-hits) * math.Log((1-rate)/(1-chance))
	}
	return ratio
}

// chance is how likely a step is to be the neighbour of another, were order random.
func (s *runSearch) chance(step, beside Step) float64 {
	return float64(len(s.spots[step])) / float64(s.parts-len(s.spots[beside]))
}

// linked is the evidence for a link that was seen so many times. One that is barely commoner than
// chance has none, however long the text.
func (s *runSearch) linked(pair [2]Step, count int) float64 {
	trials, chance := len(s.spots[pair[0]]), s.chance(pair[1], pair[0])
	if count < s.Least || float64(count) < min(2*chance, (1+chance)/2)*float64(trials) {
		return 0
	}
	return evidence(count, trials, chance)
}

func (s *runSearch) seeds() [][2]Step {
	var seeds [][2]Step
	strength := map[[2]Step]float64{}
	for pair, count := range s.follows {
		if e := s.linked(pair, count); e >= s.surprise {
			seeds, strength[pair] = append(seeds, pair), e
		}
	}
	slices.SortFunc(seeds, func(a, b [2]Step) int {
		return cmp.Or(cmp.Compare(strength[b], strength[a]), slices.Compare(a[:], b[:]))
	})
	return seeds[:min(len(seeds), runSeeds)]
}

// beside visits the free parts within a run's reach of a spot, nearest first, in a direction of 1 or -1.
func (s *runSearch) beside(at spot, direction int, visit func(step Step, distance int) (more bool)) {
	sequence := s.documents[at.doc]
	for distance := 1; distance <= slack+1; distance++ {
		i := int(at.part) + direction*distance
		if i < 0 || i >= len(sequence) || s.taken[at.doc][i] || !sequence.joined(max(i, i-direction)) ||
			!visit(sequence[i].Step, distance) {
			return
		}
	}
}

// grow extends a pair at both ends, or returns nil if earlier runs have taken its occurrences.
func (s *runSearch) grow(pair [2]Step) []Step {
	var starts, ends []spot
	for _, at := range s.spots[pair[0]] {
		if !s.taken[at.doc][at.part] {
			s.beside(at, 1, func(step Step, _ int) bool {
				if step == pair[1] {
					starts, ends = append(starts, at), append(ends, spot{at.doc, at.part + 1})
				}
				return false
			})
		}
	}
	if s.linked(pair, len(starts)) < s.surprise {
		return nil
	}
	steps := s.extend(pair[:], ends, 1)
	slices.Reverse(steps)
	steps = s.extend(steps, starts, -1)
	slices.Reverse(steps)
	return steps
}

// extend appends the step that most often comes next beyond the ends of a run's occurrences, while
// half of them have it. An occurrence that lacks the step stays, and may have the one after.
func (s *runSearch) extend(steps []Step, ends []spot, direction int) []Step {
	type tally struct {
		count     int
		closeness float64
	}
	for len(steps) < longestRun {
		tallies := map[Step]tally{}
		var seen []Step
		for _, end := range ends {
			seen = seen[:0]
			s.beside(end, direction, func(step Step, distance int) bool {
				if !slices.Contains(steps, step) && !slices.Contains(seen, step) {
					seen = append(seen, step)
					tallies[step] = tally{tallies[step].count + 1, tallies[step].closeness + 1/float64(distance)}
				}
				return true
			})
		}
		next := Step(-1)
		for step, t := range tallies {
			chance := 1 - math.Pow(1-s.chance(step, steps[len(steps)-1]), slack+1)
			likely := t.count >= s.Least && 2*t.count >= len(ends) && evidence(t.count, len(ends), chance) >= 2
			// Among few steps everything is near everything, and only coming straight after is telling.
			pair := [2]Step{steps[len(steps)-1], step}
			if direction < 0 {
				pair = [2]Step{step, pair[0]}
			}
			likely = likely || 2*t.count >= len(ends) && s.linked(pair, s.follows[pair]) >= s.surprise
			if likely &&
				(next < 0 || cmp.Or(cmp.Compare(t.closeness, tallies[next].closeness), cmp.Compare(next, step)) > 0) {
				next = step
			}
		}
		if next < 0 {
			break
		}
		steps = append(steps, next)
		for i, end := range ends {
			s.beside(end, direction, func(step Step, distance int) bool {
				if step == next {
					ends[i].part += int32(direction * distance)
				}
				return step != next
			})
		}
	}
	return steps
}

// rotate starts a run that repeats back to back after its weakest link, wherever it was entered.
func (s *runSearch) rotate(steps []Step) []Step {
	into := func(j int) int { return s.follows[[2]Step{steps[(j+len(steps)-1)%len(steps)], steps[j]}] }
	if 2*into(0) < into(1) {
		return steps
	}
	start := 0
	for j := range steps {
		if into(j) < into(start) {
			start = j
		}
	}
	return slices.Concat(steps[start:], steps[:start])
}

// located is an occurrence of a run and the parts that it would take.
type located struct {
	Member
	parts Sequence
	taken []bool
}

// claim takes the free occurrences of a run, if there are enough. Growing can skip a step or swap
// two, so the run first becomes the consensus of its occurrences.
func (s *runSearch) claim(steps []Step) (Structure, bool) {
	found := s.locate(steps)
	outlines, all := make([]outline, len(found)), make([]int32, len(found))
	for i, l := range found {
		outlines[i], all[i] = s.outline(l.parts), int32(i)
	}
	if agreed := consensus(outlines, all).Steps; len(agreed) >= 2 && !slices.Equal(agreed, steps) {
		steps, found = agreed, s.locate(agreed)
	}
	if len(found) < s.Least {
		return Structure{}, false
	}
	members := make([]Member, len(found))
	for i, l := range found {
		members[i] = l.Member
		for part := range l.taken {
			l.taken[part] = true
		}
	}
	return assemble(steps, true, members), true
}

func (s *runSearch) locate(steps []Step) []located {
	s.use(plain(steps))
	var starts []spot
	for _, step := range steps {
		starts = append(starts, s.spots[step]...)
	}
	slices.SortFunc(
		starts,
		func(a, b spot) int { return cmp.Or(cmp.Compare(a.doc, b.doc), cmp.Compare(a.part, b.part)) },
	)
	var found []located
	next := spot{doc: -1}
	for _, at := range starts {
		taken := s.taken[at.doc][at.part:]
		if taken[0] || at.doc == next.doc && at.part < next.part {
			continue
		}
		rest := s.documents[at.doc][at.part:]
		rest = rest[:min(len(rest), len(steps)*(slack+1))]
		if i := slices.Index(taken[:len(rest)], true); i >= 0 {
			rest = rest[:i]
		}
		if alignment, parts := s.occurrence(rest, s.Correspondence); parts > 0 {
			found = append(found, located{Member{at.doc, alignment}, rest[:parts], taken[:parts]})
			next = spot{at.doc, at.part + int32(parts)}
		}
	}
	return found
}
