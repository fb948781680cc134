package suggest

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Reading is the labels of a text that need not be in the corpus.
type Reading struct {
	Labels  []Label // as Labels.Of gives them
	Guesses []Label // as Labels.Guesses does

	claims []claim
}

// ReadText labels a clean text, in time that grows only with its length. It is safe for concurrent use.
func (m *Model) ReadText(content string) Reading {
	return m.ReadWords(content, m.Index().Split(nil, content), nil)
}

// ReadWords is ReadText for a text that is cut as the index cuts, with the ids of its words: negative if unknown.
func (m *Model) ReadWords(content string, spans []corpus.Span, ids []int32) Reading {
	if m.library == nil {
		return Reading{}
	}
	t := m.library.textOf(m.library.wordsAt(content, spans, ids), true)
	chances := make([]float32, len(m.classes))
	for i, top := range m.panel().scorer().score(t, nil) {
		c := &m.classes[m.learnt[i]]
		if lift := top.lift(); lift >= c.finder.least {
			chances[m.learnt[i]] = (1 - c.sortedShare()) * c.finder.curve.chance(lift)
		}
	}
	for _, f := range m.facets {
		sorted, scratch := make([]float32, len(f.classes)), make([]float32, len(f.classes))
		share := f.share * belonging(f.sorter.sort(sorted, scratch, t.terms), t)
		for place, k := range f.classes {
			chances[k] += share * min(sorted[place], surest)
		}
	}
	var claims []claim
	for _, k := range m.learnt {
		c := &m.classes[k]
		guess := claim{class: k, chance: c.believed(chances[k])}
		if slices.ContainsFunc(c.rules, func(r rule) bool { return r.catches(content) }) {
			guess.join(claim{chance: c.precision, basis: Rule})
		}
		if guess.chance >= c.finder.effort.faint {
			claims = append(claims, guess)
		}
	}
	claims = m.settle(claims)
	guesses := m.labelsOf(nil, claims)
	return Reading{Labels: slices.Clip(guesses[:len(firm(claims))]), Guesses: guesses, claims: claims}
}

// belonging is the chance that a new text is of a facet at all. A sorter takes that for granted, as it may
// in the corpus; but a text that fits no class as well as they usually do, or is full of strange words, is foreign.
func belonging(fit float32, t text) float32 {
	const poorFit, fairFit, fewStrange, manyStrange = 0.1, 0.35, 0.1, 0.3
	strange := 0
	for _, id := range t.terms {
		if id == unknownTerm {
			strange++
		}
	}
	const allowance = 10 // terms, since one name is much of a short line
	return ramp(fit, poorFit, fairFit) * (1 - ramp(float32(strange)/float32(len(t.terms)+allowance), fewStrange,
		manyStrange))
}

// Reading returns the labels of a paragraph of the corpus, with the expert's word on it, as a Reading.
func (l *Labels) Reading(paragraph int) Reading {
	return Reading{Labels: l.Of(paragraph), Guesses: l.Guesses(paragraph), claims: l.claims[paragraph]}
}

// Judge says whether a new document, read paragraph by paragraph, has a concept or one below it.
// The rule is that of Labels.Document.
func (m *Model) Judge(readings []Reading, top concept.ID) Finding {
	var e evidence
	for i, r := range readings {
		if label := m.branch(r.claims, top); label.Confidence > 0 {
			e.add(int32(i), label.Confidence, label.Status)
		}
	}
	f := e.finding(top)
	if f.Presence == Lacks && m.Unknown(top) {
		f.Presence = MayHave
	}
	return f
}
