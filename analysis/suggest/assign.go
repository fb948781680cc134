package suggest

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/work"
)

// The least chance of a label on two bases. Resemblance raises it from there.
const (
	clusterChance = Even
	repeatChance  = 0.95
)

// claim is a reason to put a paragraph in a class.
type claim struct {
	class  int32
	chance float32
	basis  Basis
	// implied is set if a narrower class is firm, which says as much and more.
	implied bool
}

func (c claim) status() Status {
	switch {
	case c.basis == Decision:
		return Confirmed
	case c.chance >= Even && !c.implied:
		return Suggested
	}
	return Unsure
}

func firmerClaim(a, b claim) int {
	if a.status() != b.status() {
		return cmp.Compare(b.status(), a.status())
	}
	if a.chance != b.chance {
		return number(a.chance < b.chance) - number(a.chance > b.chance)
	}
	return int(a.class - b.class)
}

func (m *Model) labelOf(c claim) Label {
	return Label{Concept: m.classes[c.class].id, Confidence: c.chance, Status: c.status(), Basis: c.basis}
}

func (m *Model) labelsOf(labels []Label, claims []claim) []Label {
	for _, c := range claims {
		labels = append(labels, m.labelOf(c))
	}
	return labels
}

// firm returns the claims that are confirmed or suggested, or else the best one.
func firm(claims []claim) []claim {
	n := min(1, len(claims))
	for n < len(claims) && claims[n].status() > Unsure {
		n++
	}
	return claims[:n]
}

// Label labels every paragraph of the corpus.
func (m *Model) Label(ctx context.Context) (*Labels, error) {
	if err := m.scan(work.Stage(ctx, 0, 0.7)); err != nil {
		return nil, err
	}
	x, guesses := m.Index(), m.guessesByText()
	decisions := map[int32][]decision{}
	for _, c := range m.classes {
		for _, d := range c.decisions {
			decisions[d.paragraph] = append(decisions[d.paragraph], d)
		}
	}
	n := len(x.Corpus.Paragraphs)
	l := &Labels{Model: m, claims: make([][]claim, n), firm: make([][]Label, n), blind: map[int32][]claim{}}
	for p, own := range decisions {
		guessed := guesses.of(x.Place(int(p)))
		l.claims[p] = m.decide(slices.Clone(guessed), own)
		if slices.ContainsFunc(own, func(d decision) bool { return d.audited }) {
			own = slices.DeleteFunc(slices.Clone(own), func(d decision) bool { return d.audited })
			l.blind[p] = m.decide(slices.Clone(guessed), own)
		}
	}
	err := work.Each(work.Stage(ctx, 0.7, 0.8), len(x.Distinct), textsPerBatch, func(_, lo, hi int) {
		labels := make([]Label, 0, hi-lo)
		for text := lo; text < hi; text++ {
			claims := m.settle(guesses.of(text))
			for _, p := range x.Copies(int(x.Distinct[text])) {
				if _, decided := decisions[p]; !decided {
					l.claims[p] = claims
				}
				start := len(labels)
				labels = m.labelsOf(labels, firm(l.claims[p]))
				l.firm[p] = labels[start:len(labels):len(labels)]
			}
		}
	})
	if err != nil {
		return nil, err
	}
	l.members = make([][]int32, len(m.classes))
	for p, claims := range l.claims {
		for _, c := range claims {
			l.members[c.class] = append(l.members[c.class], int32(p))
		}
	}
	l.counts = l.count(nil)
	return l, ctx.Err()
}

// scan scores the corpus with each finder and sorter that has not yet.
func (m *Model) scan(ctx context.Context) error {
	m.learner.mutex.Lock()
	defer m.learner.mutex.Unlock()
	var fresh []*finder
	listed := map[*finder]bool{} // two concepts with one lesson may share a finder
	for _, k := range m.learnt {
		if c := &m.classes[k]; !c.finder.scored && c.sortedShare() < 1 && !listed[c.finder] {
			fresh, listed[c.finder] = append(fresh, c.finder), true
		}
	}
	if fresh != nil {
		arranged := m.panel
		if len(fresh) < len(m.learnt) {
			arranged = func() *panel { return newPanel(fresh, m.library.size) }
		}
		if err := arranged().scan(ctx, m.library); err != nil {
			return err
		}
	}
	for _, f := range m.facets {
		if f.sorter.hits != nil {
			continue
		}
		if err := f.sorter.scan(ctx, m.library); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *class) sortedShare() float32 {
	if c.facet == nil {
		return 0
	}
	return c.facet.share
}

// claimTable is claims grouped by text.
type claimTable struct {
	starts, ends []int32
	claims       []claim
}

func (t claimTable) of(text int) []claim { return t.claims[t.starts[text]:t.ends[text]:t.ends[text]] }

// guessesByText gathers all that is claimed of each text, whichever paragraph has it.
func (m *Model) guessesByText() claimTable {
	texts := len(m.Index().Distinct)
	t := claimTable{starts: make([]int32, texts+1)}
	for k := range m.classes {
		m.eachGuess(int32(k), func(text int32, _ claim) { t.starts[text+1]++ })
	}
	for text := range texts {
		t.starts[text+1] += t.starts[text]
	}
	t.ends, t.claims = slices.Clone(t.starts), make([]claim, t.starts[texts])
	for k := range m.classes {
		m.eachGuess(int32(k), func(text int32, c claim) {
			end := t.ends[text]
			held := end > t.starts[text] && t.claims[end-1].class == c.class
			switch {
			case c.chance == 0 && held:
				t.ends[text]--
			case c.chance == 0:
			case held:
				t.claims[end-1].join(c)
			default:
				t.claims[end] = c
				t.ends[text]++
			}
		})
	}
	return t
}

// join adds another claim on the same class. Those by resemblance are parts of one chance.
func (c *claim) join(other claim) {
	if other.basis == Resemblance {
		c.chance += other.chance
		return
	}
	c.chance, c.basis = max(c.chance, other.chance), other.basis
}

// eachGuess visits the claims on a class, weakest basis first. One with no chance takes back those before it.
func (m *Model) eachGuess(k int32, visit func(text int32, c claim)) {
	c := &m.classes[k]
	resemble := func(hits []hit, share float32) {
		for _, h := range hits {
			visit(h.at, claim{class: k, chance: share * c.believed(h.chance)})
		}
	}
	if share := c.sortedShare(); c.finder != nil && share < 1 {
		resemble(c.finder.hits, 1-share)
	}
	if c.facet != nil {
		resemble(c.facet.sorter.hits[c.place], c.facet.share)
	}
	for _, text := range c.caught {
		visit(text, claim{class: k, chance: c.precision, basis: Rule})
	}
	x := m.Index()
	repeats := func(decisions []decision, verdict concept.Verdict, chance float32) {
		for _, d := range decisions {
			counts := d.Verdict == verdict && !d.audited && (d.Whole() || verdict == concept.Confirmed)
			if counts && len(x.Copies(int(d.paragraph))) > 1 {
				visit(int32(x.Place(int(d.paragraph))), claim{class: k, chance: chance, basis: Repeat})
			}
		}
	}
	repeats(c.decisions, concept.Confirmed, repeatChance)
	for above := k; above >= 0; above = m.classes[above].parent {
		repeats(m.classes[above].decisions, concept.Rejected, 0)
	}
}

// decide applies the expert's word on one paragraph to what is guessed of its text.
func (m *Model) decide(claims []claim, decisions []decision) []claim {
	place := func(k int32) *claim {
		at := slices.IndexFunc(claims, func(c claim) bool { return c.class == k })
		if at < 0 {
			at, claims = len(claims), append(claims, claim{class: k})
		}
		return &claims[at]
	}
	for _, d := range decisions {
		if d.Verdict == concept.Nominated {
			place(d.class).join(claim{chance: clusterChance, basis: Cluster})
		}
	}
	for _, d := range decisions {
		if d.Verdict == concept.Rejected && d.Whole() {
			claims = slices.DeleteFunc(claims, func(c claim) bool { return m.within(c.class, d.class) })
		}
	}
	for _, d := range decisions {
		if d.Verdict != concept.Confirmed {
			continue
		}
		*place(d.class) = claim{class: d.class, chance: 1, basis: Decision}
		// Its rivals keep only the chance that the expert would give it a second concept of one facet.
		const second = 0.1
		facet := m.classes[d.class].facet
		for i, c := range claims {
			if facet != nil && !d.audited && d.Whole() && m.classes[c.class].facet == facet && c.basis == Resemblance {
				claims[i].chance *= 1 - facet.share*(1-second)
			}
		}
	}
	return m.settle(claims)
}

// settle marks the suggestions that a narrower label implies, and puts the firmest first.
func (m *Model) settle(claims []claim) []claim {
	for i, c := range claims {
		if c.chance >= Even && !m.isLeaf(c.class) {
			claims[i].implied = slices.ContainsFunc(claims, func(other claim) bool {
				return other.class != c.class && m.within(other.class, c.class) && other.chance >= Even
			})
		}
	}
	slices.SortFunc(claims, firmerClaim)
	return claims
}
