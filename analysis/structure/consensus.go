package structure

import (
	"cmp"
	"slices"
)

const (
	longestFlow = 400 // steps
	voters      = 128 // documents whose order is polled
)

// consensus returns the steps that half of some documents hold, in the order that most of them keep.
func consensus(outlines []outline, members []int32) Flow {
	holders := map[Step]int{}
	for _, doc := range members {
		for _, step := range outlines[doc].steps {
			holders[step]++
		}
	}
	var steps []Step
	for step, count := range holders {
		if count >= 2 && 2*count >= len(members) {
			steps = append(steps, step)
		}
	}
	slices.SortFunc(steps, func(a, b Step) int { return cmp.Or(holders[b]-holders[a], cmp.Compare(a, b)) })
	steps = steps[:min(len(steps), longestFlow)]

	ballots := poll(outlines, members, steps)
	slices.SortStableFunc(ballots, func(a, b ballot) int { return cmp.Compare(a.mean, b.mean) })
	// Dropped and added parts shift the means, so neighbours then settle their order by vote.
	for i := 1; i < len(ballots); i++ {
		for j := i; j > 0 && ballots[j].precedes(ballots[j-1]); j-- {
			ballots[j], ballots[j-1] = ballots[j-1], ballots[j]
		}
	}
	flow := Flow{Steps: steps, Presence: make([]float64, len(steps))}
	for j, b := range ballots {
		flow.Steps[j], flow.Presence[j] = b.step, float64(holders[b.step])/float64(len(members))
	}
	return flow
}

// ballot is where each polled document puts a step.
type ballot struct {
	step   Step
	places []float32 // between 0 and 1; 0 where the step is absent
	mean   float32
}

func poll(outlines []outline, members []int32, steps []Step) []ballot {
	polled := min(len(members), voters)
	ballots, index := make([]ballot, len(steps)), make(map[Step]int, len(steps))
	for j, step := range steps {
		ballots[j], index[step] = ballot{step: step, places: make([]float32, polled)}, j
	}
	votes := make([]float32, len(steps))
	for voter := range polled {
		order := outlines[members[voter*len(members)/polled]].steps
		for i, step := range order {
			if j, ok := index[step]; ok {
				place := (float32(i) + 0.5) / float32(len(order))
				ballots[j].places[voter] = place
				votes[j]++
				ballots[j].mean += (place - ballots[j].mean) / votes[j]
			}
		}
	}
	return ballots
}

func (b ballot) precedes(other ballot) bool {
	lead := 0
	for voter, place := range b.places {
		if place > 0 && other.places[voter] > 0 {
			lead += cmp.Compare(other.places[voter], place)
		}
	}
	return lead > 0
}
