package suggest

import (
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// school is a sorter while it is fitted.
type school struct {
	*library
	pupils []pupil
	texts  int // the first so many pupils are whole texts
	rows   []int32
	terms  []term // by row
	priors []float32
	each   float32 // confirmed paragraphs for each class
}

func newSchool(b *library, lessons []*lesson) *school {
	s := &school{library: b, priors: make([]float32, len(lessons))}
	total := 1
	for _, t := range b.texts {
		total += len(t.terms)
	}
	places := map[int32]int{}
	enrol := func(text int32) *pupil {
		if _, known := places[text]; !known {
			places[text] = len(s.pupils)
			s.pupils = append(s.pupils, pupil{terms: b.texts[text].terms, text: text})
		}
		return &s.pupils[places[text]]
	}
	for _, text := range work.Spaced(len(b.texts), min(mostPupils, 1+len(b.texts)*mostPupilTerms/total)) {
		enrol(int32(text))
	}
	var others []pupil
	var confirmed float32
	for k, l := range lessons {
		s.priors[k] = priorExamples
		several := l.count(true, caught) > 1
		for _, e := range l.examples {
			p := enrol(e.text)
			if e.span.End > 0 {
				others = append(others, pupil{terms: b.exampleText(e).terms, text: -1})
				p = &others[len(others)-1]
			}
			if !e.yes {
				p.barred = append(p.barred, k)
				continue
			}
			p.classes, p.weight = append(p.classes, k), max(p.weight, sourceWeights[e.source])
			// A class's only example cannot be foretold from the others, and says nothing of the guesses.
			p.attested = p.attested || e.source == answered && several
			s.priors[k] += sourceWeights[e.source]
			confirmed += sourceWeights[e.source]
		}
		for _, name := range l.names {
			others = append(others, pupil{terms: b.nameTerms(name), text: -1, name: true, classes: []int{k},
				weight: sorterName})
		}
		others = append(others, pupil{terms: b.nameTerms(l.description), text: -1, name: true, classes: []int{k},
			weight: 1})
	}
	s.texts, s.pupils = len(s.pupils), append(s.pupils, others...)
	normalise(s.priors)
	s.each = confirmed/float32(len(lessons)) + 0.1
	s.numberRows()
	return s
}

// numberRows gives a row of weights to each term that recurs among the pupils, or to the commonest of them.
func (s *school) numberRows() {
	counts := make([]int32, s.size)
	for _, p := range s.pupils {
		for _, id := range p.terms {
			counts[id]++
		}
	}
	for least := int32(2); s.terms == nil || len(s.terms)*len(s.priors) > mostWeights; least++ {
		s.rows, s.terms = make([]int32, s.size), []term{noTerm}
		for id, count := range counts {
			if count >= least {
				s.rows[id], s.terms = int32(len(s.terms)), append(s.terms, term(id))
			}
		}
	}
}

// setTargets puts the expert's word in place of the beliefs, and sets what each pupil costs.
func (s *school) setTargets(beliefs vector.Matrix, guessing bool) {
	for i := range s.pupils {
		p, belief := &s.pupils[i], beliefs.Row(i)
		for _, k := range p.barred {
			belief[k] = 0
		}
		switch {
		case p.classes != nil:
			clear(belief)
			for _, k := range p.classes {
				belief[k] = 1
			}
			p.cost = answerCost * p.weight
		case guessing:
			normalise(belief)
			sure := slices.Max(belief)
			p.cost = guessCost * sure * sure
		}
		if p.barred != nil {
			const slightCost = 0.01
			p.cost = max(p.cost, slightCost)
		}
	}
}

func (s *school) newStage(sizes []float32) *stage {
	return &stage{rows: s.rows, sizes: sizes, weights: vector.NewMatrix(len(s.terms), len(s.priors))}
}

// rarity is the size of a row's term by its weight in the library, softened to a power.
func (s *school) rarity(row int, power float32) float32 {
	id := s.terms[row]
	if id >= s.firstPair {
		return sorterPair * pow(s.weights[id], power)
	}
	return pow(s.weights[id], power)
}

// firstStage learns from the expert's word alone.
func (s *school) firstStage(beliefs vector.Matrix) *stage {
	const passes = 6
	sizes := make([]float32, len(s.terms))
	for row := 1; row < len(sizes); row++ {
		sizes[row] = s.rarity(row, firstRarity)
	}
	first := s.newStage(sizes)
	s.hold(first, beliefs, first.fit(s.pupils, beliefs, passes), firstSharp)
	return first
}

// hold sets every pupil's belief from its held-out scores, and the stage's biases so that no class swells.
func (s *school) hold(st *stage, beliefs, duals vector.Matrix, sharpness float32) {
	const steps, pace, sampled = 3, 0.7, 3000
	for i := range s.pupils {
		_, self := st.score(beliefs.Row(i), s.pupils[i].terms, st.pivotFor(&s.pupils[i]))
		vector.Add(beliefs.Row(i), -self, duals.Row(i))
		if i < s.texts {
			st.usualTop += max(0, slices.Max(beliefs.Row(i))) / float32(s.texts)
		}
	}
	st.sharpness, st.biases = sharpness/max(st.usualTop, 1e-3), make([]float32, beliefs.Dims)
	belief, shares := make([]float32, beliefs.Dims), make([]float32, beliefs.Dims)
	balance := s.each / (s.each + 1) // how firmly the classes' shares are held to the priors
	for range steps {
		clear(shares)
		for _, i := range work.Spaced(s.texts, sampled) {
			copy(belief, beliefs.Row(i))
			st.believe(belief)
			vector.Add(shares, 1, belief)
		}
		normalise(shares)
		for k, share := range shares {
			st.biases[k] += pace * (balance*ln(s.priors[k]/(share+1e-5)) - (1-balance)*st.biases[k])
		}
	}
	for i := range s.pupils {
		st.believe(beliefs.Row(i))
	}
}

// telling sizes each term by how far the classes of its texts diverge from those of all texts.
func (s *school) telling(beliefs vector.Matrix) []float32 {
	counts, all := vector.NewMatrix(len(s.terms), beliefs.Dims), make([]float32, beliefs.Dims)
	for i, p := range s.pupils {
		weight := float32(1)
		if p.classes != nil {
			weight = max(1, answerTells*min(p.weight, 1))
		}
		vector.Add(all, weight, beliefs.Row(i))
		for _, id := range p.terms {
			vector.Add(counts.Row(int(s.rows[id])), weight, beliefs.Row(i))
		}
	}
	normalise(all)
	sizes := make([]float32, len(s.terms))
	for row := 1; row < len(sizes); row++ {
		var total float32 = tellingPrior
		for _, count := range counts.Row(row) {
			total += count
		}
		// A class that hardly has the term adds the same as one that lacks it, which spares a logarithm.
		const hardly = 0.02
		var divergence, rest float32 = 0, 1
		for k, count := range counts.Row(row) {
			if count > hardly {
				share := (count + tellingPrior*all[k]) / total
				divergence += share * ln(share/(all[k]+tiny))
				rest -= share
			}
		}
		divergence += rest * ln(tellingPrior/total)
		sizes[row] = pow(max(0, divergence)+tellingFloor, tellingPower) * s.rarity(row, tellingRarity)
	}
	return sizes
}

// lead measures how much more the opening terms of the texts tell than the rest. A clause states its subject
// first, and a report of an accident ends with the injury.
func (s *school) lead(sizes []float32) float32 {
	var sums, counts [2]float32
	for _, p := range s.pupils[:s.texts] {
		for i, id := range p.terms {
			if row := s.rows[id]; row > 0 && len(p.terms) > 3*leadingTerms/2 {
				late := number(i >= leadingTerms)
				sums[late] += sizes[row] * sizes[row]
				counts[late]++
			}
		}
	}
	if counts[1] == 0 {
		return 0
	}
	return min(max(leadGain*(sums[0]/counts[0]*counts[1]/sums[1]-evenLead), leastLead), mostLead)
}

// mix draws a belief towards the first stage's, by a geometric mean.
func mix(belief, first []float32) {
	const floor, sharpness = 0.003, 1.2
	logOf := func(share float32) float32 {
		if share < floor/30 {
			return logFloor
		}
		return ln(share + floor)
	}
	for k := range belief {
		belief[k] = (1-firstShare)*logOf(belief[k]) + firstShare*logOf(first[k])
	}
	softmax(belief, sharpness)
}

const logFloor = -5.809 // ln 0.003

// logLikelihood is how well beliefs, raised to a power, foretell the answers.
func (s *school) logLikelihood(beliefs vector.Matrix, power float32) (sum float32) {
	const least = 1e-3 // an answer may be a slip
	chances := make([]float32, len(s.priors))
	for i, p := range s.pupils[:s.texts] {
		if !p.attested && p.barred == nil {
			continue
		}
		copy(chances, beliefs.Row(i))
		raise(chances, power)
		if p.attested {
			sum += ln(chances[p.classes[0]] + least)
			continue
		}
		for _, k := range p.barred {
			sum += ln(1 - chances[k] + least)
		}
	}
	return sum
}

func raise(belief []float32, power float32) {
	// Most shares are the same least one.
	var last, raised float32
	for k, share := range belief {
		if share != last {
			last, raised = share, pow(share, power)
		}
		belief[k] = raised
	}
	normalise(belief)
}

// power finds the power of the beliefs that foretells the answers best.
func (s *school) power(beliefs vector.Matrix) float32 {
	const step, steps, spread = 0.1, 8, 0.3
	var best, bestFit float32
	for i := -steps; i <= steps; i++ {
		power, off := usualPower*exp(float32(i)*step), float32(i)*step/spread
		if fit := s.logLikelihood(beliefs, power) - off*off/2; best == 0 || fit > bestFit {
			best, bestFit = power, fit
		}
	}
	return best
}
