package suggest

import (
	"math"
	"sync"
)

// What is believed of a concept before its answers. A lift is measured in a unit that grows with the
// lift of the confirmed paragraphs. They were set by TestQuality.
const (
	unitBase, unitGrowth = 0.17, 0.55
	usualLift            = 0.22 // of a confirmed paragraph
	evenSpread           = 0.16 // of the lift at which odds are even, around one unit
	usualSlope           = 10.0 // log odds for each unit
	slopeSpread          = 0.3  // of its logarithm
	// Some instances are worded unlike any that has been seen. A second, flatter curve keeps a chance for them.
	tailShare, tailSlope = 0.03, 0.5
	// Questions are chosen for being hard, so a paragraph that nobody asked about is likelier than one that was.
	unaskedGain = 1.17
	// Confirmed paragraphs that were picked out, with few noes beside them, are the plainest ones, and the finder
	// has met none of their near misses. The unit grows by up to this share.
	pickedCaution = 0.75
)

const (
	surest = 0.99
	// untried is the greatest chance while nothing is confirmed: a name alone suggests nothing.
	untried = 0.49

	curveSteps   = 64
	stepsPerUnit = 20
)

// curve gives the chance at each lift.
type curve struct {
	step    float32
	chances [curveSteps + 1]float32 // ascending
}

func (c *curve) chance(lift float32) float32 {
	at := max(0, lift/c.step)
	if at >= curveSteps {
		return c.chances[curveSteps]
	}
	i := int(at)
	return c.chances[i] + (at-float32(i))*(c.chances[i+1]-c.chances[i])
}

// liftAt is a lift below which every chance is less than the one given.
func (c *curve) liftAt(chance float32) float32 {
	i := 0
	for i < curveSteps && c.chances[i+1] < chance {
		i++
	}
	return float32(i) * c.step
}

// allowForUnseen spreads over a sample of the corpus some further instances, in proportion to those found in it.
// A common concept has many that say it in no learnt way, so that even a low score does not rule it out.
func (c *curve) allowForUnseen(scores []float32, median float32) {
	const (
		unseenShare = 0.2
		steepness   = 3.0  // log odds for each unit
		rare        = 0.01 // a share of the corpus that a sample cannot measure; the tail covers it
	)
	shape := func(lift float32) float32 { return exp(steepness * min(1, lift/c.step/stepsPerUnit)) }
	var found, shapes float32
	for _, score := range scores {
		found += c.chance(score - median)
		shapes += shape(max(0, score-median))
	}
	unseen := unseenShare * max(0, found-rare*float32(len(scores))) / (shapes + tiny)
	for step, chance := range c.chances {
		const most = 0.25
		c.chances[step] += (surest - chance) * min(most, unseen*shape(float32(step)*c.step))
	}
}

// volunteered is the shares of answers that may have been offered by the expert and not asked for, with
// their log priors. Those are all yes whatever their score, so they say nothing of the curve.
var volunteered = [...]struct{ share, logPrior float64 }{{0.01, 0}, {0.15, -1}, {0.4, -3}}

// hypothesis is one curve that a concept might have.
type hypothesis struct {
	logPrior float64
	chances  [curveSteps + 1]float32
	// The log likelihoods of each answer at each step, by share volunteered.
	yes, no [len(volunteered)][curveSteps + 1]float32
}

var hypotheses = sync.OnceValue(func() (all []hypothesis) {
	const evens, evenStep, slopes, slopeStep = 16, 0.05, 2, 1.0
	for i := -evens; i <= evens+evens/2; i++ {
		for j := -slopes; j <= slopes; j++ {
			even := 1 + float64(i)*evenStep
			slope := usualSlope * math.Exp(float64(j)*slopeStep*slopeSpread)
			offEven, offSlope := (even-1)/evenSpread, float64(j)*slopeStep
			h := hypothesis{logPrior: -(offEven*offEven + offSlope*offSlope) / 2}
			for step := range h.chances {
				at := func(lift float64) float32 {
					odds := float32(slope * (lift - even))
					// The tail fades out at no lift, where most of a corpus lies.
					tail := logistic(odds*tailSlope) * float32(min(1, lift))
					return surest * ((1-tailShare)*logistic(odds) + tailShare*tail)
				}
				lift := float64(step) / stepsPerUnit
				chance := at(lift)
				h.chances[step] = at(lift * unaskedGain)
				for v, offered := range volunteered {
					yes := float32(offered.share) + float32(1-offered.share)*chance
					h.yes[v][step], h.no[v][step] = ln(yes), ln(1-yes)
				}
			}
			all = append(all, h)
		}
	}
	return all
})

// calibrate averages the possible curves, each by how well it foretells the expert's answers from their
// held-out lifts. With few answers many curves remain, and the average is duly flat. Named is the lift of
// a usual passage that holds the name, which is the unit until something is confirmed.
func calibrate(examples []example, lifts []float32, named float32, ofRows bool) curve {
	var sum, confirmed, yeses, noes float32 = usualLift, 1, 0, 0
	for i, e := range examples {
		if e.yes {
			sum += lifts[i] * sourceWeights[e.source]
			confirmed += sourceWeights[e.source]
		}
		switch {
		case e.source != answered:
		case e.yes:
			yeses++
		default:
			noes++
		}
	}
	c := curve{step: (unitBase + unitGrowth*sum/confirmed) / stepsPerUnit}
	const yesesPerNo, freeYeses, manyPicked = 3, 2, 8
	picked := max(0, confirmed-1-yesesPerNo*noes-freeYeses)
	c.step *= 1 + pickedCaution*picked/(picked+manyPicked)
	if confirmed == 1 && named > 0 {
		c.step = named / stepsPerUnit
	}
	// The first yeses among rows are the shortest and plainest, and would put a usual row with the name out of reach.
	if byName := named / stepsPerUnit; ofRows && byName > 0 && byName < c.step {
		const nameWorth = 5 // answers, after the first
		c.step += (byName - c.step) * nameWorth / (nameWorth + noes + max(0, confirmed-2))
	}

	// Many yeses with no noes were picked out, not asked about, and would only drag the curve up.
	yesWeight := min(1, (yesesPerNo*noes+freeYeses)/max(yeses, 1))
	type answers struct{ yes, no float32 }
	var counts [curveSteps + 1]answers
	for i, e := range examples {
		at := &counts[min(curveSteps, int(lifts[i]/c.step+0.5))]
		switch {
		case e.source != answered:
		case e.yes:
			at.yes += yesWeight
		default:
			at.no++
		}
	}
	var steps []int
	for step, at := range counts {
		if at != (answers{}) {
			steps = append(steps, step)
		}
	}

	all := hypotheses()
	beliefs := make([]float32, len(all)*len(volunteered))
	for i := range all {
		for v, offered := range volunteered {
			belief := float32(all[i].logPrior + offered.logPrior)
			for _, step := range steps {
				belief += counts[step].yes*all[i].yes[v][step] + counts[step].no*all[i].no[v][step]
			}
			beliefs[i*len(volunteered)+v] = belief
		}
	}
	softmax(beliefs, 1)
	for i := range all {
		var belief float32
		for v := range volunteered {
			belief += beliefs[i*len(volunteered)+v]
		}
		for step := 0; belief > 0 && step <= curveSteps; step++ {
			c.chances[step] += belief * all[i].chances[step]
		}
	}
	return c
}
