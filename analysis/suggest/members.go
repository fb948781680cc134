package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// Members lists the paragraphs of a concept and those below it that have at least some status,
// each once with its firmest label there: the confirmed in reading order, then the rest, surest first.
func (l *Labels) Members(top concept.ID, least Status) []Member {
	var members []Member
	l.eachMember(top, func(paragraph int32, c claim) {
		if c.status() >= least {
			members = append(members, Member{paragraph, l.labelOf(c)})
		}
	})
	slices.SortFunc(members, firmerMember)
	return members
}

// Candidates lists the n likeliest paragraphs in scope that are unsure for a concept and those below it.
func (l *Labels) Candidates(top concept.ID, scope *corpus.Scope, n int) []Member {
	best := work.NewBest(n, firmerMember)
	l.eachMember(top, func(paragraph int32, c claim) {
		if c.status() == Unsure && scope.Has(int(paragraph)) {
			best.Offer(Member{paragraph, l.labelOf(c)})
		}
	})
	return best.Sorted()
}

func (l *Labels) eachMember(top concept.ID, visit func(paragraph int32, firmest claim)) {
	first, end := l.span(top)
	for k := first; k < end; k++ {
		for _, p := range l.members[k] {
			at := slices.IndexFunc(l.claims[p], func(c claim) bool { return first <= c.class && c.class < end })
			if c := l.claims[p][at]; c.class == k {
				visit(p, c)
			}
		}
	}
}

func firmerMember(a, b Member) int {
	return cmp.Or(
		cmp.Compare(b.Status, a.Status), cmp.Compare(b.Confidence, a.Confidence), cmp.Compare(a.Paragraph, b.Paragraph),
	)
}

// Tally counts a concept's paragraphs and their documents. Each is counted once: as confirmed if it
// can be, and else as suggested.
type Tally struct {
	Confirmed, Suggested                   int
	ConfirmedDocuments, SuggestedDocuments int
	// PossibleDocuments is the number that may have it by their chances. See also Model.Unknown.
	PossibleDocuments int
	// Expected and ExpectedDocuments estimate how many are in it, found or not.
	Expected, ExpectedDocuments float64
}

// Paragraphs is the number that are confirmed or suggested.
func (t Tally) Paragraphs() int { return t.Confirmed + t.Suggested }

// Documents is the number that hold a confirmed or suggested paragraph.
func (t Tally) Documents() int { return t.ConfirmedDocuments + t.SuggestedDocuments }

// Estimated reports whether anything is found. Until then, the expected counts rest on a name alone.
func (t Tally) Estimated() bool { return t.Paragraphs() > 0 }

// Counts is the tallies of all concepts.
type Counts struct {
	numbers    map[concept.ID]int32
	own, total []Tally // by class plus one, so that Root is first
}

// Own is the tally of a concept alone.
func (c *Counts) Own(id concept.ID) Tally { return c.tally(c.own, id) }

// Total is the tally of a concept with those below it. That of Root is all that is named.
func (c *Counts) Total(id concept.ID) Tally { return c.tally(c.total, id) }

func (c *Counts) tally(tallies []Tally, id concept.ID) Tally {
	if k, ok := c.numbers[id]; ok {
		return tallies[k+1]
	}
	return Tally{}
}

// Counts returns the tallies within a scope. Those of the whole corpus, the nil scope, are ready.
func (l *Labels) Counts(scope *corpus.Scope) *Counts {
	if scope == nil {
		return l.counts
	}
	return l.count(scope)
}

func (l *Labels) count(scope *corpus.Scope) *Counts {
	own, total := newCounter(len(l.classes)+1), newCounter(len(l.classes)+1)
	var chances []branchChance
	for _, d := range l.Corpus().Documents {
		for p := d.Start; p < d.End; p++ {
			if !scope.Has(p) {
				continue
			}
			for _, c := range l.claims[p] {
				own.add(c.class+1, c.chance, c.status())
			}
			chances = l.branches(chances[:0], l.claims[p])
			for _, b := range chances {
				total.add(b.class+1, b.value(), b.status)
			}
		}
		own.endDocument()
		total.endDocument()
	}
	return &Counts{numbers: l.numbers, own: own.tallies, total: total.tallies}
}

// counter makes tallies from paragraphs that come a document at a time.
type counter struct {
	tallies  []Tally
	evidence []evidence // of the document in hand
	met      []int32
}

func newCounter(n int) *counter {
	return &counter{tallies: make([]Tally, n), evidence: make([]evidence, n)}
}

func (c *counter) add(at int32, chance float32, status Status) {
	t := &c.tallies[at]
	t.Expected += float64(chance)
	switch status {
	case Confirmed:
		t.Confirmed++
	case Suggested:
		t.Suggested++
	case Unsure:
	}
	if !c.evidence[at].met {
		c.met = append(c.met, at)
	}
	c.evidence[at].add(0, chance, status)
}

func (c *counter) endDocument() {
	for _, at := range c.met {
		t, e := &c.tallies[at], &c.evidence[at]
		t.ExpectedDocuments += float64(e.chance())
		switch {
		case e.status == Confirmed:
			t.ConfirmedDocuments++
		case e.status == Suggested:
			t.SuggestedDocuments++
		case e.presence() == MayHave:
			t.PossibleDocuments++
		}
		*e = evidence{}
	}
	c.met = c.met[:0]
}
