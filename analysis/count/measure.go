package count

import (
	"cmp"
	"math"
)

// Measure is a measure of association, as defined in Evert, "Corpora and collocations" (2008).
type Measure string

// The measures.
const (
	LogLikelihood     Measure = "log-likelihood" // Dunning's G²: how sure it is that the pair is no accident
	LogDice           Measure = "logdice"        // Rychlý's: how much the two keep to each other, at most 14
	MutualInformation Measure = "mi"             // log₂ of observed over expected, which favours rare words
	TScore            Measure = "t-score"        // favours common words
)

// Measures lists the measures, the default first.
func Measures() []Measure { return []Measure{LogLikelihood, LogDice, MutualInformation, TScore} }

// Title is the measure's name in the literature.
func (m Measure) Title() string {
	return cmp.Or(map[Measure]string{LogDice: "logDice", MutualInformation: "mutual information"}[m], string(m))
}

// contingency is a word's uses inside and outside some part of a text, and the words of each.
type contingency struct{ inside, outside, insideWords, outsideWords float64 }

func (c contingency) expected() float64 {
	return (c.inside + c.outside) * c.insideWords / (c.insideWords + c.outsideWords)
}

func (c contingency) logLikelihood() float64 {
	xLogX := func(x float64) float64 { return x * math.Log(max(x, 1)) }
	uses, words := c.inside+c.outside, c.insideWords+c.outsideWords
	cells := xLogX(c.inside) + xLogX(c.outside) + xLogX(c.insideWords-c.inside) + xLogX(c.outsideWords-c.outside)
	margins := xLogX(uses) + xLogX(words-uses) + xLogX(c.insideWords) + xLogX(c.outsideWords)
	return max(0, 2*(cells-margins+xLogX(words)))
}

// logRatio is Hardie's effect size: log₂ of the ratio of the two rates, with half a use for none.
func (c contingency) logRatio() float64 {
	return math.Log2(max(c.inside, 0.5) / c.insideWords / (max(c.outside, 0.5) / c.outsideWords))
}

// of scores a word whose inside is the windows around a query's hits.
func (m Measure) of(c contingency, hits int) float64 {
	switch m {
	case LogDice:
		return 14 + math.Log2(2*min(c.inside, float64(hits))/(float64(hits)+c.inside+c.outside))
	case MutualInformation:
		return math.Log2(c.inside / c.expected())
	case TScore:
		return (c.inside - c.expected()) / math.Sqrt(c.inside)
	}
	return c.logLikelihood()
}
