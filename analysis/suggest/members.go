package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Members lists the paragraphs of a concept and those below it that have at least some status,
// each once with its firmest label there: the confirmed in reading order, then the rest, surest first.
func (l *Labels) Members(top concept.ID, least Status) []Member {
	first, end := l.span(top)
	var members []Member
	for k := first; k < end; k++ {
		for _, p := range l.members[k] {
			for _, label := range l.Of(int(p)) {
				if other := l.numbers[label.Concept]; first <= other && other < end {
					if other == k && label.Status >= least {
						members = append(members, Member{p, label})
					}
					break
				}
			}
		}
	}
	slices.SortFunc(members, func(a, b Member) int {
		return cmp.Or(firmer(a.Label, b.Label), cmp.Compare(a.Paragraph, b.Paragraph))
	})
	return members
}

func firmer(a, b Label) int {
	return cmp.Or(cmp.Compare(b.Status, a.Status), cmp.Compare(b.Confidence, a.Confidence))
}

// Tally counts a concept's paragraphs and their documents. Each is counted once: as confirmed if it
// can be, and else as suggested.
type Tally struct {
	Confirmed, Suggested                   int
	ConfirmedDocuments, SuggestedDocuments int
}

// Paragraphs is the number that are confirmed or suggested.
func (t Tally) Paragraphs() int { return t.Confirmed + t.Suggested }

// Documents is the number that hold a confirmed or suggested paragraph.
func (t Tally) Documents() int { return t.ConfirmedDocuments + t.SuggestedDocuments }

// Counts is the tallies of all concepts.
type Counts struct {
	numbers    map[concept.ID]int32
	own, total []counter // by class plus one, so that Root is first
}

// Own is the tally of a concept alone.
func (c *Counts) Own(id concept.ID) Tally { return c.tally(c.own, id) }

// Total is the tally of a concept with those below it. That of Root is all that is named.
func (c *Counts) Total(id concept.ID) Tally { return c.tally(c.total, id) }

func (c *Counts) tally(counters []counter, id concept.ID) Tally {
	if k, ok := c.numbers[id]; ok {
		return counters[k+1].Tally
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
	c := &Counts{numbers: l.numbers, own: make([]counter, len(l.classes)+1), total: make([]counter, len(l.classes)+1)}
	for p, paragraph := range l.Corpus().Paragraphs {
		for _, label := range l.Of(p) {
			if label.Status == Unsure || !scope.Has(p) {
				break
			}
			k := l.numbers[label.Concept]
			c.own[k+1].add(p, paragraph.Doc, label.Status)
			for ; k >= 0; k = l.classes[k].parent {
				c.total[k+1].add(p, paragraph.Doc, label.Status)
			}
			c.total[0].add(p, paragraph.Doc, label.Status)
		}
	}
	return c
}

// counter makes a tally from labels that come in reading order, the firmest of a paragraph first.
type counter struct {
	Tally
	paragraph         int   // the last one counted, plus one
	doc, confirmedDoc int32 // likewise
}

func (c *counter) add(paragraph int, doc int32, status Status) {
	if c.paragraph == paragraph+1 {
		return
	}
	c.paragraph = paragraph + 1
	if c.doc != doc+1 {
		c.doc = doc + 1
		c.SuggestedDocuments++
	}
	if status == Suggested {
		c.Suggested++
		return
	}
	c.Confirmed++
	if c.confirmedDoc != doc+1 {
		c.confirmedDoc = doc + 1
		c.SuggestedDocuments--
		c.ConfirmedDocuments++
	}
}
