package audit

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"upwrite/analysis/concept"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
)

// Estimate is a figure with its 95% interval.
type Estimate struct{ Value, Low, High float64 }

// Percent writes a share: "86% (71–95%)".
func (e Estimate) Percent() string {
	return fmt.Sprintf("%.0f%% (%.0f–%.0f%%)", 100*e.Value, math.Floor(100*e.Low), math.Ceil(100*e.High))
}

// Number writes a count: "120 (98–167)".
func (e Estimate) Number() string {
	return fmt.Sprintf("%s (%s–%s)", say.Number(int(math.Round(e.Value))), say.Number(int(e.Low)),
		say.Number(int(math.Ceil(e.High))))
}

// Report is what an audit says of a concept and those below it, in paragraphs and as the labels stand.
type Report struct {
	Concept         concept.ID
	Drawn, Answered int
	Found           int // confirmed or suggested
	// Ready is whether every stratum has an answer. Until then there are no estimates.
	Ready bool
	// Count is how many are truly in the concept, Precision the share of the found that are, and Recall the
	// share of them that is found. With nothing found there is no precision, and its interval is 0 to 1.
	Count, Precision, Recall Estimate
	// Stale is whether the labels or the text have changed much since the draw.
	Stale bool
	// Unlikely is the size of the last stratum, if its answers were all no. RecallAbove then leaves it out.
	Unlikely    int
	RecallAbove Estimate
}

// widest is the interval of a share beyond which a sample is called too small.
const widest = 0.4

// Small reports whether the sample is too small to say much.
func (r Report) Small() bool {
	return !r.Ready || r.Recall.High-r.Recall.Low > widest || r.Found > 0 && r.Precision.High-r.Precision.Low > widest
}

// Caveat says in a sentence or two why not to lean on the figures, or is "".
func (r Report) Caveat() string {
	switch {
	case r.Stale:
		return "The labels have changed since the sample was drawn. Draw a new one."
	case r.Answered < r.Drawn:
		return fmt.Sprintf("Only %d of the sample's %d are answered.", r.Answered, r.Drawn)
	case r.Small() && r.Ready && r.Unlikely > 0 && r.RecallAbove.Low-r.Recall.Low > widest/4:
		return fmt.Sprintf("The sample is too small to rule out misses among the %s least likely, though all drawn "+
			"from them were noes. If they hold none, recall is %s.", say.Number(r.Unlikely), r.RecallAbove.Percent())
	case r.Small():
		return "The sample is too small for narrow intervals. Draw more."
	}
	return ""
}

// String gives the figures in a line.
func (r Report) String() string {
	if !r.Ready {
		return fmt.Sprintf("%d of %d answered", r.Answered, r.Drawn)
	}
	line := "recall " + r.Recall.Percent() + ", count " + r.Count.Number()
	if r.Found > 0 {
		line = "precision " + r.Precision.Percent() + ", " + line
	}
	return line
}

// All reports on every concept that has an audit, in outline order.
func All(labels *suggest.Labels) []Report {
	var reports []Report
	for c := range labels.Tree().Walk(concept.Root) {
		if c.Audit != nil {
			reports = append(reports, Measure(labels, c.ID))
		}
	}
	return reports
}

// cell is the unanswered paragraphs that one stratum's answers speak for, among the found or among the rest.
type cell struct {
	found, last bool
	size        float64
	yes, no     float64
}

// Measure reports on a concept's audit.
func Measure(labels *suggest.Labels, id concept.ID) Report {
	// staleShare is how much of what is found, or of the whole, may change before an audit is stale.
	const staleShare = 0.1
	p, c, audit := newPopulation(labels, id), labels.Corpus(), labels.Tree().Concept(id).Audit
	r := Report{Concept: id, Ready: true}
	var now [standings]float64
	for _, s := range p.standings {
		now[s]++
	}
	open := map[bool]float64{true: now[suggested] + now[unread], false: now[unfound]}
	sure := now[accepted]

	var cells []cell
	var foundThen, allThen, moved float64
	for i, stratum := range audit {
		own := map[bool]*cell{true: {found: true}, false: {last: i == len(audit)-1}}
		answered := 0.0
		for _, paragraph := range stratum.Sample {
			index, present := c.Index(paragraph)
			if !present {
				continue
			}
			r.Drawn++
			found := p.standings[index] != unfound
			if found != stratum.Suggested {
				moved++
			}
			yes, given := p.answers[paragraph]
			switch {
			case !given:
				continue
			case yes:
				own[found].yes++
				sure++
			default:
				own[found].no++
			}
			answered++
			open[found]--
		}
		r.Answered += int(answered)
		r.Ready = r.Ready && answered > 0
		for _, each := range []*cell{own[true], own[false]} {
			if n := each.yes + each.no; n > 0 {
				each.size = (float64(stratum.Size) - answered) * n / answered
				cells = append(cells, *each)
			}
		}
		allThen += float64(stratum.Size)
		if stratum.Suggested {
			foundThen += float64(stratum.Size)
		}
	}
	foundNow := now[suggested] + now[unread]
	r.Found = int(sure + open[true])
	r.Stale = math.Abs(foundNow-foundThen) > staleShare*max(foundThen, float64(r.Found)) ||
		math.Abs(foundNow+now[unfound]-allThen) > staleShare*allThen || moved > staleShare*float64(r.Drawn)
	if r.Ready {
		r.estimate(fitted(cells, open), sure)
	}
	return r
}

// fitted scales the cells to the paragraphs that are open now, which changes nothing while the labels stand.
// Paragraphs that no answer speaks for get a cell with none.
func fitted(cells []cell, open map[bool]float64) []cell {
	for _, found := range []bool{true, false} {
		total := 0.0
		for _, c := range cells {
			if c.found == found {
				total += c.size
			}
		}
		if total == 0 {
			cells = append(cells, cell{found: found, size: open[found]})
			continue
		}
		for i := range cells {
			if cells[i].found == found {
				cells[i].size *= open[found] / total
			}
		}
	}
	return slices.DeleteFunc(cells, func(c cell) bool { return c.size < 0.5 })
}

// estimate takes each cell's share of yeses at face value for the figures. For the intervals it draws the share
// from Jeffreys's posterior, whose intervals keep their coverage with few answers and shares near 0 or 1
// (Brown, Cai and DasGupta, 2001), and then the cell's instances from that.
func (r *Report) estimate(cells []cell, sure float64) {
	const draws, tail = 4000, 0.025
	figures := func(instances func(cell) float64) [5]float64 {
		right, missed, missedLast := sure, 0.0, 0.0
		for _, c := range cells {
			switch n := instances(c); {
			case c.found:
				right += n
			case c.last:
				missedLast += n
			default:
				missed += n
			}
		}
		count := right + missed + missedLast
		above := right + missed
		return [5]float64{count, ratio(right, float64(r.Found)), ratio(right, count), ratio(right, above), above}
	}
	values := figures(func(c cell) float64 {
		if c.yes+c.no == 0 {
			return c.size / 2
		}
		return c.size * c.yes / (c.yes + c.no)
	})
	var drawn [len(values)][draws]float64
	source := rand.NewPCG(1, 2)
	for draw := range draws {
		for i, figure := range figures(func(c cell) float64 {
			share := distuv.Beta{Alpha: c.yes + 0.5, Beta: c.no + 0.5, Src: source}.Rand()
			whole := math.Round(c.size)
			return distuv.Binomial{N: whole, P: share, Src: source}.Rand() * c.size / whole
		}) {
			drawn[i][draw] = figure
		}
	}
	var countAbove Estimate
	for i, e := range []*Estimate{&r.Count, &r.Precision, &r.Recall, &r.RecallAbove, &countAbove} {
		slices.Sort(drawn[i][:])
		*e = Estimate{values[i], min(values[i], drawn[i][tail*draws]), max(values[i], drawn[i][(1-tail)*draws])}
	}
	if r.Found == 0 {
		r.Precision = Estimate{High: 1}
	}
	if at := slices.IndexFunc(cells, func(c cell) bool { return c.last && c.yes == 0 }); at >= 0 {
		r.Unlikely = int(cells[at].size)
		// With no yes, the lower limit of a share is 0 (ibid.). The prior's half a yes, scaled to so many
		// paragraphs, would otherwise claim misses for which there is no evidence.
		r.Count.Low, r.Recall.High = min(r.Count.Low, countAbove.Low), max(r.Recall.High, r.RecallAbove.High)
	}
}

// ratio is 1 where there is nothing to get wrong.
func ratio(part, whole float64) float64 {
	if whole == 0 {
		return 1
	}
	return min(1, part/whole)
}
