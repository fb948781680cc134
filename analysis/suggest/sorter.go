package suggest

import (
	"context"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// The sorter's settings, which TestQuality measures.
const (
	answerCost                              = 2.0
	sorterName                              = 2.0 // a name's cost, beside an answer's
	guessCost                               = 0.6 // of an undecided text whose class is sure
	lessonsAfter                            = 3   // rounds of learning from its own guesses
	firstSharp                              = 7.0 // log odds for the usual best score
	laterSharp                              = 13.5
	firstShare                              = 0.25 // of every later belief comes from the first stage, which knows only the expert's word
	tellingPower                            = 0.3  // a term is sized by how well it tells the classes apart, to this power
	tellingPrior                            = 30.0 // texts that say it tells nothing
	tellingFloor                            = 0.01
	tellingRarity                           = 0.4
	firstRarity                             = 0.6
	evenLead, leadGain, leastLead, mostLead = 0.85, 30.0, -0.3, 2.0 // see school.lead
	sorterPair                              = 0.7
	answerTells                             = 3.0  // texts that an answer counts for in that
	priorExamples                           = 20.0 // of each class, added to its share of the confirmed
	usualPower                              = 0.6  // that calibrates a belief, before any answers
	powerDoubt                              = 0.65 // an answer shapes its neighbours, and so looks too easy by this times their share in it
	doubtHalved                             = 10.0 // at so many answers for each class

	// The sorter learns from a sample of the corpus, of no more than so many texts and terms.
	mostPupils, mostPupilTerms = 20_000, 1_600_000
	mostWeights                = 1 << 24
)

// sorter says which class of a facet a text is in. It learns from the expert's word, and then for some
// rounds from its own guesses too, each time weighing terms by how well they tell the classes apart.
type sorter struct {
	first, last *stage
	power       float32

	known   map[int32]int // by text: its row of beliefs, for those that it learnt from
	beliefs vector.Matrix // held out
	hits    [][]hit       // by class; set once the corpus is sorted, under the learner's lock
}

func (l *Learner) fitSorter(ctx context.Context, b *library, lessons []*lesson) (*sorter, error) {
	s := newSchool(b, lessons)
	beliefs := vector.NewMatrix(len(s.pupils), len(lessons))
	o := &sorter{known: make(map[int32]int, s.texts)}
	var firstBeliefs vector.Matrix
	for round := range 1 + lessonsAfter {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		work.Report(ctx, float64(round)/(2+lessonsAfter))
		s.setTargets(beliefs, round > 0)
		if round == 0 {
			o.first = s.firstStage(beliefs)
			firstBeliefs = vector.Matrix{Dims: beliefs.Dims, Data: slices.Clone(beliefs.Data)}
			continue
		}
		o.last = s.newStage(s.telling(beliefs))
		o.last.lead = s.lead(o.last.sizes)
		const passes = 2
		s.hold(o.last, beliefs, o.last.fit(s.pupils, beliefs, passes), laterSharp)
		for i := range s.pupils {
			mix(beliefs.Row(i), firstBeliefs.Row(i))
		}
	}
	var heard float32
	if s.texts == len(b.texts) {
		if l.graph == nil {
			g, err := newGraph(work.Stage(ctx, 0.8, 1), b)
			if err != nil {
				return nil, err
			}
			l.graph = g
		}
		heard = s.smooth(l.graph, beliefs)
	}
	o.beliefs, o.power = beliefs, s.power(beliefs)*(1-powerDoubt*heard/(1+s.each/doubtHalved))
	for i, p := range s.pupils[:s.texts] {
		o.known[p.text] = i
		// A held-out belief has done its work, and must not put a rival on a confirmed text's repeats.
		if p.weight >= sourceWeights[unread] {
			clear(beliefs.Row(i))
			for _, k := range p.classes {
				beliefs.Row(i)[k] = 1
			}
		}
	}
	return o, nil
}

// sort sets the chances of a text that was not learnt from, and returns its best score as a share of the usual.
func (o *sorter) sort(chances, scratch []float32, terms []term) (fit float32) {
	o.last.score(chances, terms, o.last.pivot)
	o.first.score(scratch, terms, o.first.pivot)
	fit = slices.Max(chances) / max(o.last.usualTop, tiny)
	o.last.believe(chances)
	o.first.believe(scratch)
	mix(chances, scratch)
	raise(chances, o.power)
	return fit
}

// scan gives the sorter its hits in the library.
func (o *sorter) scan(ctx context.Context, b *library) error {
	const faint = 0.01
	classes := o.beliefs.Dims
	batches := make([][][]hit, len(b.texts)/textsPerBatch+1)
	err := work.Each(ctx, len(b.texts), textsPerBatch, func(_, lo, hi int) {
		chances, scratch, hits := make([]float32, classes), make([]float32, classes), make([][]hit, classes)
		for text := int32(lo); text < int32(hi); text++ {
			if row, known := o.known[text]; known {
				copy(chances, o.beliefs.Row(row))
				raise(chances, o.power)
			} else {
				o.sort(chances, scratch, b.texts[text].terms)
			}
			// Shares that are all alike say nothing, however few the classes are.
			least := min(max(faint, 1.5*slices.Min(chances)), slight, slices.Max(chances))
			for k, chance := range chances {
				if chance >= least && len(b.texts[text].terms) > 0 {
					hits[k] = append(hits[k], hit{text, min(chance, surest)})
				}
			}
		}
		batches[lo/textsPerBatch] = hits
	})
	if err != nil {
		return err
	}
	o.hits = make([][]hit, classes)
	for _, batch := range batches {
		for k, hits := range batch {
			o.hits[k] = append(o.hits[k], hits...)
		}
	}
	return nil
}
