package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Presence says whether a document has a concept.
type Presence uint8

// The presences, weakest first.
const (
	Lacks   Presence = iota // its chance is slight
	MayHave                 // it has a real chance, or too little is known of the concept to say
	Has                     // something in it is confirmed or suggested
)

func (p Presence) String() string { return [...]string{"lacks", "may have", "has"}[p] }

const (
	// slight is the chance under which a document lacks a concept.
	slight = 0.05
	// furtherChance is how much a document's other paragraphs count beside its likeliest. A wrong guess
	// tends to be repeated in one document, so they are far from independent.
	furtherChance = 0.25
)

// Finding is where a document stands with a concept and those below it.
type Finding struct {
	Concept   concept.ID
	Presence  Presence
	Confirmed bool
	Chance    float32
	// Paragraph is the firmest evidence, or -1: an index of the corpus, or of the readings of a new document.
	Paragraph int32
}

// evidence adds up a document's paragraphs for one class.
type evidence struct {
	status        Status
	best, against float32 // its best chance, and the chance that none of the others counts
	paragraph     int32
	met           bool
}

func (e *evidence) add(paragraph int32, chance float32, status Status) {
	if !e.met {
		*e = evidence{status: status, best: chance, against: 1, paragraph: paragraph, met: true}
		return
	}
	if status > e.status || status == e.status && chance > e.best {
		e.status, e.paragraph = status, paragraph
	}
	e.against *= 1 - furtherChance*min(chance, e.best)
	e.best = max(chance, e.best)
}

func (e *evidence) chance() float32 {
	switch {
	case !e.met:
		return 0
	case e.status == Confirmed:
		return 1
	}
	return min(surest, 1-(1-e.best)*e.against)
}

func (e *evidence) presence() Presence {
	switch {
	case e.status > Unsure:
		return Has
	case e.chance() >= slight:
		return MayHave
	}
	return Lacks
}

func (e *evidence) finding(id concept.ID) Finding {
	f := Finding{Concept: id, Presence: e.presence(), Confirmed: e.status == Confirmed, Chance: e.chance(),
		Paragraph: -1}
	if e.met {
		f.Paragraph = e.paragraph
	}
	return f
}

// Unknown reports whether a concept, or one below it, has only a name so far. No document is then said to
// lack it, unless the expert has said so.
func (m *Model) Unknown(top concept.ID) bool {
	first, end := m.span(top)
	return slices.ContainsFunc(m.classes[first:end], func(c class) bool { return c.finder != nil && !c.shown })
}

// Document says whether a document of the corpus has a concept or one below it.
func (l *Labels) Document(doc int, top concept.ID) Finding { return l.DocumentIn(nil, doc, top) }

// DocumentIn is Document for the paragraphs in a scope.
func (l *Labels) DocumentIn(scope *corpus.Scope, doc int, top concept.ID) Finding {
	var e evidence
	d := l.Corpus().Documents[doc]
	for p := d.Start; p < d.End; p++ {
		if label := l.Under(p, top); label.Confidence > 0 && scope.Has(p) {
			e.add(int32(p), label.Confidence, label.Status)
		}
	}
	f := e.finding(top)
	if f.Presence == Lacks && l.Unknown(top) && !l.rejects(d, top) {
		f.Presence = MayHave
	}
	return f
}

// rejects reports whether the expert has rejected all of a document for a concept.
func (l *Labels) rejects(d corpus.Document, id concept.ID) bool {
	return !slices.ContainsFunc(l.Corpus().Paragraphs[d.Start:d.End], func(p corpus.Paragraph) bool {
		return l.tree.Verdict(id, p.ID) != concept.Rejected
	})
}

// Findings lists the concepts that some paragraph in scope gives a document a real chance of, with
// those above them, likeliest first.
func (l *Labels) Findings(scope *corpus.Scope, doc int) []Finding {
	d := l.Corpus().Documents[doc]
	found := map[int32]*evidence{}
	var chances []branchChance
	for p := d.Start; p < d.End; p++ {
		if !scope.Has(p) {
			continue
		}
		chances = l.branches(chances[:0], l.claims[p])
		for _, b := range chances {
			if found[b.class] == nil {
				found[b.class] = new(evidence)
			}
			found[b.class].add(int32(p), b.value(), b.status)
		}
	}
	var findings []Finding
	for k, e := range found {
		if k >= 0 && e.presence() != Lacks {
			findings = append(findings, e.finding(l.classes[k].id))
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(b.Chance, a.Chance), cmp.Compare(a.Concept, b.Concept))
	})
	return findings
}

// branchChance is a paragraph's chance of a class or one below it.
type branchChance struct {
	class  int32 // -1 for the root
	status Status
	union
}

// branches appends a paragraph's chance for each class that it claims, and for each above those.
func (m *Model) branches(chances []branchChance, claims []claim) []branchChance {
	// Only a class with others below it can be met twice, so those are kept at the front, where they are looked for.
	inner := 0
	for _, c := range claims {
		sorted := m.classes[c.class].facet != nil
		for k := c.class; ; k = m.classes[k].parent {
			leaf := k >= 0 && m.isLeaf(k)
			at := -1
			if !leaf {
				at = slices.IndexFunc(chances[:inner], func(b branchChance) bool { return b.class == k })
			}
			if at < 0 {
				at, chances = len(chances), append(chances, branchChance{class: k, status: c.status()})
				if !leaf {
					chances[at], chances[inner] = chances[inner], chances[at]
					at, inner = inner, inner+1
				}
			}
			chances[at].add(c.chance, sorted)
			if k < 0 {
				break
			}
		}
	}
	return chances
}
