package suggest

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/work"
)

// The least confidence of a label on each basis. Resemblance raises it from there.
const (
	clusterConfidence = 0.5
	ruleConfidence    = Confident
	repeatConfidence  = 0.95
)

// claim is a reason to put a paragraph in a class.
type claim struct {
	guess
	basis Basis
}

func (m *model) label(ctx context.Context) (*Labels, error) {
	guesses := make([][]guess, m.space.Rows())
	err := work.Each(ctx, len(m.beliefs), rowsPerBatch, func(_, lo, hi int) {
		x, all := make([]float32, m.space.Dims()), make([]guess, 0, hi-lo)
		for row := lo; row < hi; row++ {
			start := len(all)
			all = m.guesses(all, m.subject(row, x))
			guesses[row] = all[start:]
		}
	})
	if err != nil {
		return nil, err
	}
	caught, err := m.catches(ctx)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(m.decisions, func(a, b decision) int { return cmp.Compare(a.paragraph, b.paragraph) })

	x, decisions := m.space.Index, m.decisions
	l := &Labels{model: m, starts: make([]int32, 1, len(x.Corpus.Paragraphs)+1), members: make([][]int32, len(m.classes))}
	var claims []claim
	for p := range x.Corpus.Paragraphs {
		n := 0
		for n < len(decisions) && int(decisions[n].paragraph) == p {
			n++
		}
		row := int32(m.space.Row(p))
		claims = m.claims(claims[:0], row, guesses[row], caught[int32(x.First(p))], decisions[:n])
		for _, c := range claims {
			l.labels = append(l.labels, m.labelOf(c))
			l.members[c.class] = append(l.members[c.class], int32(p))
		}
		l.starts, decisions = append(l.starts, int32(len(l.labels))), decisions[n:]
	}
	l.counts = l.count(nil)
	return l, nil
}

func (m *model) subject(row int, x []float32) subject {
	return subject{int32(row), m.features(x, row), m.space.Smooth(row), &m.contests[row], m.beliefs[row], m.space.Neighbours(row)}
}

func (c claim) status() Status {
	switch {
	case c.basis == Decision:
		return Confirmed
	case c.basis == Resemblance && c.confidence < Confident:
		return Unsure
	}
	return Suggested
}

func (m *model) labelOf(c claim) Label {
	return Label{Concept: m.classes[c.class].id, Confidence: c.confidence, Status: c.status(), Basis: c.basis}
}

// claims fills an empty list with a paragraph's labels, in the order of Labels.Of.
func (m *model) claims(claims []claim, row int32, guesses []guess, caught []int32, decisions []decision) []claim {
	add := func(k int32, basis Basis, least float32) {
		c := claim{guess{k, least}, basis}
		if i := slices.IndexFunc(guesses, func(g guess) bool { return g.class == k }); i >= 0 {
			c.confidence = max(least, guesses[i].confidence)
		}
		needless := slices.ContainsFunc(claims, func(other claim) bool { return m.within(other.class, k) })
		rejected := slices.ContainsFunc(decisions, func(d decision) bool { return d.verdict == concept.Rejected && m.within(k, d.class) })
		if !needless && !rejected {
			claims = append(claims, c)
		}
	}
	for _, d := range decisions {
		if d.verdict == concept.Confirmed {
			claims = append(claims, claim{guess{d.class, 1}, Decision})
		}
	}
	confirmed := len(claims)
	// Where the expert has decided a repeat otherwise, the row's other classes are not pressed on it.
	if classes := m.confirmed[row]; confirmed == 0 {
		for _, k := range classes[:min(len(classes), mostShared)] {
			if !m.barred(row, k) {
				add(k, Repeat, repeatConfidence)
			}
		}
	}
	for _, k := range caught {
		add(k, Rule, ruleConfidence)
	}
	for _, d := range decisions {
		if d.verdict == concept.Nominated {
			add(d.class, Cluster, clusterConfidence)
		}
	}
	for _, g := range guesses {
		if g.confidence >= Confident && !slices.ContainsFunc(claims, func(c claim) bool {
			return c.basis != Rule && m.rivals(c.class, g.class)
		}) {
			add(g.class, Resemblance, 0)
		}
	}
	if len(claims) == 0 && len(guesses) > 0 {
		add(guesses[0].class, Resemblance, 0)
	}
	if len(claims)-confirmed > 1 {
		claims = append(claims[:confirmed], m.specific(claims[confirmed:])...)
	}
	return claims
}

// specific drops the suggestions that a narrower one implies, and puts the surest first.
func (m *model) specific(claims []claim) []claim {
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Compare(a.class, b.class) })
	kept := claims[:0]
	for i, c := range claims {
		if i+1 == len(claims) || !m.within(claims[i+1].class, c.class) {
			kept = append(kept, c)
		}
	}
	slices.SortStableFunc(kept, func(a, b claim) int { return cmp.Compare(b.confidence, a.confidence) })
	return kept
}
