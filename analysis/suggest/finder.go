package suggest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"upwrite/analysis/work"
)

// The finder's settings, which TestQuality measures. A cost is what an example's error weighs.
const (
	yesCost         = 1.0
	noCost          = 1.0
	nameCost        = 1.0
	descriptionCost = 0.5
	backgroundCost  = 0.6 // of each of a thousand passages drawn from the corpus
	firstBackground = 0.1 // the share of that cost in the first round, when many of them may be instances
	// A drawn passage is taken for an instance, and left out, if it is among the top few or scores half as well as one.
	suspectShare, suspectLift = 0.02, 0.5
	focus                     = 5.0  // how sharply a confirmed paragraph's cost goes to its best passages
	secondPassage             = 0.1  // what a paragraph's second best passage adds
	ownShare                  = 0.9  // of an example's pull on its own score, that leaving it out would remove
	biasPace                  = 0.1  // of the intercept, beside a term of weight one
	commonShare               = 0.04 // of suspects, beyond which they are looked for again
	mostRounds                = 4
	passes                    = 3 // over the instances in a round
)

// weighted is a term with a number.
type weighted struct {
	term   term
	weight float32
}

// finder is one concept, learnt by itself: a linear scorer of passages, and a curve from scores to chances.
// A passage's lift is how far it scores above the corpus's median one.
type finder struct {
	lesson
	weights []weighted
	offset  float32 // added to a score to give the lift
	curve   curve
	least   float32   // the lift under which a paragraph is not listed
	heldOut []float32 // by example: its lift, had it not been one
	// pulls is how far each drawn passage pulled its own score down. Scoring gives that back.
	pulls []pull

	byTerm func() map[term]float32 // the weights
	hits   []hit                   // set once the corpus is scored, under the learner's lock
	scored bool
}

type pull struct {
	text, passage int32
	size          float32
}

// hit is a text, or a paragraph, and its chance of being in a concept.
type hit struct {
	at     int32
	chance float32
}

// instance is a passage that is learnt from.
type instance struct {
	terms            []term
	scale, sign      float32
	cost, dual, self float32 // self is its product with itself
}

// trainer fits finders, as support vector machines with squared hinge loss, by coordinate descent in the
// dual (Hsieh and others, 2008). An instance's dual variable says what it did to its own score, which
// gives held-out scores without fitting again (Jaakkola and Haussler, 1999).
type trainer struct {
	*library
	scores, paces []float32 // by term: its weight so far, and how fast that moves; all zero between fits
	used          []term
	bias          float32
	instances     []instance
	order         []int
	random        *rand.Rand
}

func (b *library) newTrainer() *trainer {
	return &trainer{library: b, scores: make([]float32, b.size), paces: make([]float32, b.size)}
}

func (t *trainer) fit(l lesson) *finder {
	t.instances, t.used, t.random = t.instances[:0], t.used[:0], rand.New(rand.NewPCG(1, 2))
	bags := t.addExamples(l.examples)
	t.addNames(l)
	taught := len(t.instances)
	f := &finder{lesson: l, pulls: t.addBackground(l)}
	background := t.instances[taught:]
	cost := backgroundCost * 1000 / float32(l.effort.background)
	t.setPaces()
	for i := range background {
		background[i].cost = cost * firstBackground
	}
	t.descend()
	// A common concept is well represented among the drawn passages, and those left in hide the rest.
	// So they weigh little for as long as each round uncovers more.
	for round, suspects, growing := 1, 0, true; growing; round++ {
		scores := t.heldOutScores(background)
		limit := t.suspectScore(scores, l.examples, bags)
		before := max(suspects, int(commonShare*float32(len(background))))
		suspects = 0
		for _, score := range scores {
			suspects += number(score > limit)
		}
		growing = round < mostRounds && suspects > before+before/20
		for i, score := range scores {
			background[i].cost = cost * float32(number(score <= limit))
			if growing {
				background[i].cost *= firstBackground
			}
		}
		t.choosePassages(l.examples, bags)
		t.descend()
	}
	t.prune(l.effort.postings)

	scores := t.heldOutScores(background)
	slices.Sort(scores)
	median := quantile(scores, 0.5)
	f.offset = t.bias - median
	for i := range background {
		f.pulls[i].size = t.pull(&background[i])
	}
	for i := range l.examples {
		f.heldOut = append(f.heldOut, t.lift(t.instances[bags[i]:bags[i+1]], median))
	}
	f.curve = calibrate(l.examples, f.heldOut, t.namedLift(t.instances[bags[len(bags)-1]:taught]), t.ofRows())
	f.curve.allowForUnseen(scores, median)
	// The likeliest few are listed however faint, so that review always has something to ask.
	const listed, noLift = 0.01, 0.01
	f.least = min(f.curve.liftAt(l.effort.faint), max(noLift, quantile(scores, 1-listed)-median))
	t.handOver(f)
	return f
}

// addExamples returns where each example's instances start, and where the last end.
func (t *trainer) addExamples(examples []example) (bags []int) {
	for _, e := range examples {
		bags = append(bags, len(t.instances))
		text := t.exampleText(e)
		cost := sourceWeights[e.source] * noCost
		if e.yes {
			cost = sourceWeights[e.source] * yesCost / float32(len(text.passages))
		}
		for _, p := range text.passages {
			t.instances = append(t.instances, instance{terms: text.of(p), scale: p.scale, sign: e.sign(), cost: cost})
		}
	}
	return append(bags, len(t.instances))
}

// addNames takes each name, and the description, as a confirmed passage.
func (t *trainer) addNames(l lesson) {
	add := func(name string, cost float32) {
		if terms := t.nameTerms(name); len(terms) > 0 {
			t.instances = append(t.instances,
				instance{terms: terms, scale: 1 / sqrt(t.square(terms)), sign: 1, cost: cost})
		}
	}
	for _, name := range l.names {
		add(name, nameCost)
	}
	add(l.description, descriptionCost)
}

// addBackground takes passages from all over the corpus as doubtful rejections.
func (t *trainer) addBackground(l lesson) (drawn []pull) {
	decided := make(map[int32]bool, len(l.examples))
	for _, e := range l.examples {
		decided[e.text] = true
	}
	for _, p := range t.sample(l.effort.background) {
		if !decided[p.text] {
			text := t.texts[p.text]
			passage := text.passages[p.passage]
			t.instances = append(t.instances, instance{terms: text.of(passage), scale: passage.scale, sign: -1})
			drawn = append(drawn, p)
		}
	}
	return drawn
}

// setPaces lets each term of the instances move by its weight.
func (t *trainer) setPaces() {
	for _, x := range t.instances {
		for _, id := range x.terms {
			if t.paces[id] == 0 {
				t.paces[id] = t.weights[id]*t.weights[id] + tiny
				t.used = append(t.used, id)
			}
		}
	}
}

// descend rebuilds the weights from the dual variables and then improves both.
func (t *trainer) descend() {
	t.bias, t.order = -1, t.order[:0]
	for _, id := range t.used {
		t.scores[id] = 0
	}
	for i := range t.instances {
		x := &t.instances[i]
		dual := x.dual
		x.dual, x.self = 0, 0
		if x.cost == 0 {
			continue
		}
		for _, id := range x.terms {
			x.self += t.paces[id] * x.scale * x.scale
		}
		t.move(x, dual)
		t.order = append(t.order, i)
	}
	for range passes {
		t.random.Shuffle(len(t.order), func(i, j int) { t.order[i], t.order[j] = t.order[j], t.order[i] })
		for _, i := range t.order {
			x := &t.instances[i]
			slack := 1 - x.sign*t.score(x) - x.dual/x.cost
			t.move(x, max(0, x.dual+slack/(x.self+biasPace+1/x.cost)))
		}
	}
}

func (t *trainer) move(x *instance, dual float32) {
	step := (dual - x.dual) * x.sign
	if step == 0 {
		return
	}
	x.dual = dual
	t.bias += step * biasPace
	step *= x.scale
	for _, id := range x.terms {
		t.scores[id] += step * t.paces[id]
	}
}

func (t *trainer) score(x *instance) float32 {
	var sum float32
	for _, id := range x.terms {
		sum += t.scores[id]
	}
	return sum*x.scale + t.bias
}

func (t *trainer) pull(x *instance) float32 { return ownShare * x.dual * x.sign * x.self }

func (t *trainer) heldOutScores(instances []instance) []float32 {
	scores := make([]float32, len(instances))
	for i := range instances {
		scores[i] = t.score(&instances[i]) - t.pull(&instances[i])
	}
	return scores
}

// lift is the held-out lift of a paragraph's passages.
func (t *trainer) lift(bag []instance, median float32) float32 {
	var top topTwo
	for _, score := range t.heldOutScores(bag) {
		top.offer(score - median)
	}
	return top.lift()
}

// namedLift is the most that one of some names adds to a passage of the usual length.
func (t *trainer) namedLift(names []instance) (lift float32) {
	for _, name := range names {
		var sum float32
		for _, id := range name.terms {
			sum += t.scores[id]
		}
		lift = max(lift, sum/sqrt(t.pivot+t.pivot/lengthPivot))
	}
	return lift
}

// topTwo is the lifts of a paragraph's best passages, or zero.
type topTwo struct{ first, second float32 }

func (t *topTwo) offer(lift float32) {
	if lift > t.first {
		t.first, t.second = lift, t.first
	} else if lift > t.second {
		t.second = lift
	}
}

func (t topTwo) lift() float32 { return t.first + secondPassage*t.second }

// choosePassages gives each confirmed paragraph's cost to those of its passages that the other examples bear out.
func (t *trainer) choosePassages(examples []example, bags []int) {
	const negligible = 0.05
	for i, e := range examples {
		bag := t.instances[bags[i]:bags[i+1]]
		if !e.yes || len(bag) < 2 {
			continue
		}
		shares := t.heldOutScores(bag)
		softmax(shares, focus)
		least := min(negligible, slices.Max(shares))
		for j, share := range shares {
			bag[j].cost = 0
			if share >= least {
				bag[j].cost = sourceWeights[e.source] * yesCost * share
			}
		}
	}
}

// suspectScore is that above which a drawn passage looks like an instance of the concept.
func (t *trainer) suspectScore(scores []float32, examples []example, bags []int) float32 {
	const usualLift, usualWeight = 0.3, 0.5 // the prior for a confirmed paragraph's lift
	sorted := slices.Sorted(slices.Values(scores))
	median := quantile(sorted, 0.5)
	var lifts, confirmed float32 = usualLift * usualWeight, usualWeight
	for i, e := range examples {
		if e.yes {
			lifts += t.lift(t.instances[bags[i]:bags[i+1]], median)
			confirmed++
		}
	}
	return min(quantile(sorted, 1-suspectShare), median+suspectLift*lifts/confirmed)
}

// prune drops the lightest terms until scoring the corpus will meet no more than so many.
func (t *trainer) prune(postings int) {
	total := 0
	for _, id := range t.used {
		total += int(t.holders[id])
	}
	if total <= postings {
		return
	}
	// A sample of the weights says how large the few hundred heaviest are, which spares sorting them all.
	const mostTerms, sampled = 300, 128
	size := func(weight float32) float32 { return max(weight, -weight) }
	var sizes []float32
	for _, id := range work.Evenly(t.used, sampled) {
		sizes = append(sizes, size(t.scores[id]))
	}
	slices.Sort(sizes)
	least := quantile(sizes, max(0, 1-mostTerms/float32(len(t.used))))
	var heavy, kept []weighted
	for _, id := range t.used {
		if weight := t.scores[id]; weight != 0 && size(weight) >= least {
			heavy = append(heavy, weighted{id, weight})
		}
	}
	slices.SortFunc(heavy, func(a, b weighted) int { return cmp.Compare(size(b.weight), size(a.weight)) })
	for _, w := range heavy {
		if holders := int(t.holders[w.term]); holders <= postings {
			postings -= holders
			kept = append(kept, w)
		}
	}
	for _, id := range t.used {
		t.scores[id] = 0
	}
	for _, w := range kept {
		t.scores[w.term] = w.weight
	}
	for i := range t.instances {
		x := &t.instances[i]
		x.self = 0
		for _, id := range x.terms {
			if t.scores[id] != 0 {
				x.self += t.paces[id] * x.scale * x.scale
			}
		}
	}
}

// handOver moves the weights to a finder.
func (t *trainer) handOver(f *finder) {
	for _, id := range t.used {
		if t.scores[id] != 0 {
			f.weights = append(f.weights, weighted{id, t.scores[id]})
		}
		t.scores[id], t.paces[id] = 0, 0
	}
	f.byTerm = sync.OnceValue(func() map[term]float32 {
		byTerm := make(map[term]float32, len(f.weights))
		for _, w := range f.weights {
			byTerm[w.term] = w.weight
		}
		return byTerm
	})
}

// weight is what a term says for the concept.
func (f *finder) weight(id term) float32 { return f.byTerm()[id] }
