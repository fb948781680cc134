package suggest

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/analysis/work"
)

// Advice says whether to go on with a review.
type Advice uint8

// The advice.
const (
	Untried Advice = iota // nothing is confirmed, so the counts mean little
	GoOn
	Turning // there has been a run of noes, and the questions are of other kinds
	Settled // few documents are still in doubt
	Dry     // the questions have stopped finding anything
)

// Ended reports whether more answers are unlikely to help.
func (a Advice) Ended() bool { return a >= Settled }

// Progress is how far the review of a concept has come, in documents.
type Progress struct {
	Found     int // confirmed or suggested
	Confirmed int
	Expected  float64 // found or not
	Answers   int
	Advice    Advice
	Unknown   bool // nothing bears it out yet, so Expected means nothing
}

// Sentence gives the advice in words.
func (a Advice) Sentence() string {
	return [...]string{
		Untried: "Going by the name alone. A few answers will sharpen it.",
		GoOn:    "More answers will help.",
		Turning: "Several noes in a row, so now trying other wordings.",
		Settled: "Little is in doubt: more answers are unlikely to help.",
		Dry:     "The questions have stopped finding any: more answers are unlikely to help.",
	}[a]
}

// String is as in "17 confirmed, 51 suggested; about 120 in all".
func (p Progress) String() string {
	if p.Unknown {
		return "None found yet"
	}
	return say.Number(p.Confirmed) + " confirmed, " + say.Number(p.Found-p.Confirmed) + " suggested; about " +
		say.Number(int(math.Round(p.Expected))) + " in all"
}

// Progress sums up the review of a concept and those below it, within a scope.
func (l *Labels) Progress(top concept.ID, scope *corpus.Scope) Progress {
	tally := l.Counts(scope).Total(top)
	p := Progress{
		Found: tally.Documents(), Confirmed: tally.ConfirmedDocuments,
		Expected: tally.ExpectedDocuments, Unknown: !tally.Estimated(),
	}
	first, end := l.span(top)
	advice := map[Advice]bool{}
	for k := first; k < end; k++ {
		if l.classes[k].finder != nil {
			advice[l.advise(k, scope, &p)] = true
		}
	}
	// A branch goes on while any of its concepts does.
	for _, a := range [...]Advice{GoOn, Turning, Untried, Dry, Settled} {
		if advice[a] {
			p.Advice = a
			break
		}
	}
	return p
}

// advise adds one class's answers to a progress, and says whether to go on with it.
func (l *Labels) advise(k int32, scope *corpus.Scope, p *Progress) Advice {
	const (
		nearEven = 0.5 // doubt
		// Review is settled when no more than a few, and this share of what is found, are in doubt.
		fewDoubts, doubtShare     = 2, 0.05
		fewestAnswers, fewestNoes = 30, 10 // on which that can be believed, since only they show where the concept ends
	)
	c := &l.classes[k]
	candidates := l.candidates(k, scope)
	doubtful, found := 0, 0
	for _, candidate := range candidates {
		if candidate.leads && doubt(candidate.chance) >= nearEven {
			doubtful++
		}
		if candidate.leads && candidate.chance >= Even {
			found++
		}
	}
	answers := c.finder.count(true, answered) + c.finder.count(false, answered)
	p.Answers += answers
	found += c.finder.count(true, unread)
	bounded := answers >= fewestAnswers && c.finder.count(false, answered) >= fewestNoes && l.foretold(k)
	switch noes := l.noes(k); {
	case noes >= dryRun:
		return Dry
	case !c.tried && len(candidates) > 0 && noes >= turningRun:
		return Turning
	case !c.tried:
		return Untried
	case len(candidates) == 0, bounded && float32(doubtful) <= fewDoubts+doubtShare*float32(found):
		return Settled
	case noes >= turningRun:
		return Turning
	}
	return GoOn
}

// noes is how many rejections the expert has given a class since the last confirmation.
func (l *Labels) noes(k int32) (run int) {
	var lastYes int64
	for _, d := range l.classes[k].decisions {
		if d.Verdict == concept.Confirmed && !d.audited {
			lastYes = max(lastYes, d.When)
		}
	}
	for _, d := range l.classes[k].decisions {
		if d.Verdict == concept.Rejected && !d.audited && !d.How.Unread() && d.When > lastYes {
			run++
		}
	}
	return run
}

// foretold reports whether a class's latest answers held no yes that the other answers would have missed.
func (l *Labels) foretold(k int32) bool {
	const latest = 6
	c := &l.classes[k]
	answers := slices.DeleteFunc(slices.Clone(c.decisions), func(d decision) bool {
		return d.audited || d.How.Unread()
	})
	missed := map[int32]bool{}
	for i, e := range c.finder.examples {
		missed[e.text] = missed[e.text] || e.yes && c.finder.curve.chance(c.finder.heldOut[i]) < Even
	}
	answers = work.Top(answers, latest, func(a, b decision) int { return cmp.Compare(b.When, a.When) })
	return !slices.ContainsFunc(answers, func(d decision) bool {
		return missed[int32(l.Index().Place(int(d.paragraph)))]
	})
}
