package suggest

import (
	"math/rand/v2"

	"upwrite/analysis/vector"
)

// leadingTerms are those of the first sixteen words or so.
const leadingTerms = 32

// stage is a linear scorer of whole paragraphs for the classes of a facet.
type stage struct {
	rows    []int32   // by term: its row of weights, or 0, which is unused
	sizes   []float32 // by row: the term's value in a text, before scaling
	weights vector.Matrix
	// lead is how much more a text's first terms count: a clause states its subject before its provisos.
	lead, pivot float32

	usualTop  float32 // the mean of the best score
	sharpness float32
	biases    []float32
}

// values visits the rows of a text's terms with their values, and returns what scales those.
func (s *stage) values(terms []term, visit func(row int, value float32)) (square float32) {
	for i, id := range terms {
		if row := s.rows[id]; row > 0 {
			value := s.sizes[row] * (1 + s.lead*min(1, leadingTerms/float32(i+1)))
			square += value * value
			visit(int(row), value)
		}
	}
	return square
}

// score sets the scores of a text, and returns its scale and its product with itself.
func (s *stage) score(scores []float32, terms []term, pivot float32) (scale, self float32) {
	clear(scores)
	square := s.values(terms, func(row int, value float32) { vector.Add(scores, value, s.weights.Row(row)) })
	scale = 1 / sqrt(square+pivot+tiny)
	for k := range scores {
		scores[k] *= scale
	}
	return scale, square * scale * scale
}

// believe turns scores into shares.
func (s *stage) believe(scores []float32) {
	for k := range scores {
		scores[k] = scores[k]*s.sharpness + s.biases[k]
	}
	softmax(scores, 1)
}

// pupil is a text that a sorter learns from.
type pupil struct {
	terms        []term
	text         int32 // or -1 for a name, or a span of a text
	name         bool
	classes      []int // confirmed
	barred       []int // rejected
	cost, weight float32
	attested     bool // confirmed by an answer
}

func (s *stage) pivotFor(p *pupil) float32 {
	if p.name {
		return 0
	}
	return s.pivot
}

// fit regresses the pupils' targets by coordinate descent in the dual. A class that is not a target is only
// pushed down, never up to zero. It returns the dual variables.
func (s *stage) fit(pupils []pupil, targets vector.Matrix, passes int) (duals vector.Matrix) {
	const pivotShare, absent = 0.1, 0.02
	s.pivot = 0
	var order []int
	for i := range pupils {
		s.pivot += pivotShare * s.values(pupils[i].terms, func(int, float32) {}) / float32(len(pupils))
		if pupils[i].cost > 1e-3 {
			order = append(order, i)
		}
	}
	duals = vector.NewMatrix(len(pupils), targets.Dims)
	steps, random := make([]float32, targets.Dims), rand.New(rand.NewPCG(1, 2))
	for range passes {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, i := range order {
			p, dual := &pupils[i], duals.Row(i)
			scale, self := s.score(steps, p.terms, s.pivotFor(p))
			for k, target := range targets.Row(i) {
				cost := p.costFor(k)
				step := (target - steps[k] - dual[k]/cost) / (self + 1/cost)
				if target < absent {
					step = min(step, -dual[k])
				}
				dual[k] += step
				steps[k] = step * scale
			}
			s.values(p.terms, func(row int, value float32) { vector.Add(s.weights.Row(row), value, steps) })
		}
	}
	return duals
}

func (p *pupil) costFor(class int) float32 {
	for _, barred := range p.barred {
		if barred == class {
			return max(p.cost, answerCost)
		}
	}
	return p.cost
}
