package suggest

import (
	"math"

	"upwrite/analysis/vector"
)

// Confident is the least confidence at which a guess is suggested.
const Confident = 0.8

// subject is a paragraph, of the corpus or new, that is being judged.
type subject struct {
	row        int32 // -1 for a new text
	x, smooth  []float32
	contest    *contest
	belief     belief
	neighbours []vector.Link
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
		guesses = append(guesses, guess{share.class, m.confidence(s, share.class)})
	}
	return guesses
}

// evidence is the measures that bear on whether a guess is right.
type evidence [14]float32

// calibration turns evidence into log odds. It is a logistic regression, fitted on labelled
// collections of long and short texts with from one to all of their kinds taught, by one example
// or many, before and after review.
var calibration = evidence{1.33, 4.85, 1.55, 0.47, -0.74, 0.09, -2.68, -6.41, 6.56, -4.50, 0.64, -0.14, 0.34, 0.34}

func (m *model) confidence(s subject, k int32) float32 {
	const surest = 0.99
	if vector.Dot(s.x, s.x) == 0 {
		return 0
	}
	e := m.evidence(s, k)
	return min(surest, logistic(vector.Dot(e[:], calibration[:])))
}

func (m *model) evidence(s subject, k int32) evidence {
	c := &m.classes[k]
	var belief, against float32
	for _, other := range s.belief {
		if other.class == k {
			belief += other.part
		} else if other.part > 0 && m.rivals(k, other.class) {
			against += other.part
		}
	}
	var (
		own   entry
		rival float32
	)
	for _, e := range s.contest.list() {
		if e.class == k {
			own = e
		} else if e.score() > rival && m.rivals(k, e.class) {
			rival = e.score()
		}
	}
	var density, rejected float32
	for _, link := range s.neighbours {
		density += link.Similarity / vector.Degree
	}
	if c.counter.Rows() > 0 {
		_, example := closest(c.examples, s.x)
		_, counter := closest(c.counter, s.x)
		rejected = max(0, counter-example+0.1)
	}
	centre := vector.Dot(s.smooth, c.centre)
	const most = 50 // examples and concepts in the calibration
	return evidence{
		1,
		own.vector - c.typical, // how nearly it scores as the confirmed do
		own.score() - rival,
		m.coverage * ln((belief+0.02)/(against+0.02)), // a win means little while most kinds are unnamed
		belief,
		own.term,
		centre,
		density, // where paragraphs lie close together, nearness is cheap
		density * centre,
		rejected, // how much nearer it is to what was rejected than to what was confirmed
		c.cohesion,
		ln(float32(min(len(c.confirmed), most))),
		m.coverage,
		ln(float32(min(len(m.taught), most))),
	}
}

func ln(x float32) float32 { return float32(math.Log(float64(x))) }
