package suggest

import (
	"math"
	"slices"

	"upwrite/analysis/vector"
)

// Confident is the least confidence at which a guess is suggested.
const Confident = 0.75

// subject is a paragraph, of the corpus or new, that is being judged.
type subject struct {
	row       int32 // -1 for a new text
	x, smooth []float32
	contest   *contest
	belief    belief
}

// guess is a class for a paragraph, with the chance that it is right.
type guess struct {
	class      int32
	confidence float32
}

// guesses appends the winner of a paragraph's belief, and then the classes that are no rivals to it.
func (m *model) guesses(guesses []guess, s subject) []guess {
	start := len(guesses)
	for _, share := range s.belief {
		if share.part == 0 {
			break
		}
		if m.barred(s.row, share.class) || len(guesses) > start && m.rivals(guesses[start].class, share.class) {
			continue
		}
		guesses = append(guesses, guess{share.class, m.evidence(s, share.class).confidence()})
	}
	return guesses
}

// evidence is the measures that bear on whether a guess is right.
type evidence [12]float32

// calibration turns evidence into log odds. It is a logistic regression, fitted on public labelled
// collections of long and short texts, with from one to all of their kinds taught, by one example
// or many, before and after review.
var calibration = evidence{-4.31, -0.40, 1.54, 1.41, 1.01, -1.90, 2.45, 0.27, -2.12, -0.43, 0.27, 4.34}

func (e evidence) confidence() float32 {
	const surest = 0.99
	return min(surest, logistic(vector.Dot(e[:], calibration[:])))
}

func (m *model) evidence(s subject, k int32) evidence {
	c := &m.classes[k]
	var own, against float32
	for _, other := range s.belief {
		switch {
		case other.class == k:
			own += other.part
		case other.part > 0 && m.rivals(k, other.class):
			against += other.part
		}
	}
	var mine entry
	if i := slices.IndexFunc(s.contest.list(), func(e entry) bool { return e.class == k }); i >= 0 {
		mine = s.contest.entries[i]
	}
	var rival float32
	for _, e := range s.contest.list() {
		if e.score() > rival && m.rivals(k, e.class) {
			rival = e.score()
		}
	}
	_, example := closest(c.examples, s.x)
	_, counter := closest(c.counter, s.x)
	centre := vector.Dot(s.smooth, c.centre)
	lead := float32(math.Log(float64((own + 0.02) / (against + 0.02))))
	return evidence{
		1,
		lead,
		mine.score() - rival,
		centre,
		example,
		max(0, counter-example+0.1),
		m.coverage,
		m.coverage * lead,
		c.cohesion,
		float32(math.Log(float64(min(len(c.confirmed), 50)))),
		mine.term,
		mine.vector,
	}
}
