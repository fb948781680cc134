package concept

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"upwrite/analysis/corpus"
)

// rulings is all that is decided about one paragraph and one concept.
type rulings struct {
	whole    Ruling
	passages []passageRuling // in order of span; shared between trees, so replaced and never written to
}

type passageRuling struct {
	span corpus.Span
	Ruling
}

func (r rulings) empty() bool { return r.whole.Verdict == Undecided && len(r.passages) == 0 }

func (r rulings) find(span corpus.Span) (at int, found bool) {
	return slices.BinarySearchFunc(r.passages, span, func(p passageRuling, span corpus.Span) int {
		return compareSpans(p.span, span)
	})
}

func (r rulings) at(span corpus.Span) Ruling {
	if span == (corpus.Span{}) {
		return r.whole
	}
	if at, found := r.find(span); found {
		return r.passages[at].Ruling
	}
	return Ruling{}
}

func (r rulings) with(span corpus.Span, ruling Ruling) rulings {
	if span == (corpus.Span{}) {
		r.whole = ruling
		return r
	}
	at, found := r.find(span)
	r.passages = slices.Clone(r.passages)
	if found {
		r.passages = slices.Delete(r.passages, at, at+1)
	}
	if ruling.Verdict != Undecided {
		r.passages = slices.Insert(r.passages, at, passageRuling{span, ruling})
	}
	return r
}

// standing is the ruling that speaks for the paragraph. A confirmed passage confirms that the
// paragraph has the concept; a rejected one says nothing about the rest.
func (r rulings) standing() passageRuling {
	best := passageRuling{Ruling: r.whole}
	for _, p := range r.passages {
		if p.Verdict == Confirmed && p.outranks(best.Ruling) {
			best = p
		}
	}
	return best
}

func (r rulings) appendTo(decisions []Decision, id ID, paragraph corpus.ID) []Decision {
	if r.whole.Verdict != Undecided {
		decisions = append(decisions, Decision{id, Passage{Paragraph: paragraph}, r.whole})
	}
	for _, p := range r.passages {
		decisions = append(decisions, Decision{id, Passage{paragraph, p.span}, p.Ruling})
	}
	return decisions
}

// Verdict returns where a paragraph stands with a concept. It is confirmed if any passage of it is.
func (t *Tree) Verdict(id ID, paragraph corpus.ID) Verdict { return t.Decision(id, paragraph).Verdict }

// Decision returns the decision behind a paragraph's Verdict: of those that confirm, the best attested.
func (t *Tree) Decision(id ID, paragraph corpus.ID) Decision {
	best := t.rulings[id][paragraph].standing()
	return Decision{id, Passage{paragraph, best.span}, best.Ruling}
}

// Ruling returns what was decided about exactly this passage, or about the paragraph as a whole.
func (t *Tree) Ruling(id ID, passage Passage) Ruling {
	return t.rulings[id][passage.Paragraph].at(passage.Span)
}

// DecisionsOn lists the decisions on a paragraph and its passages with a concept: the whole first, then by place.
func (t *Tree) DecisionsOn(id ID, paragraph corpus.ID) []Decision {
	return t.rulings[id][paragraph].appendTo(nil, id, paragraph)
}

// Paragraphs lists, in order of ID, the paragraphs that have a Verdict with a concept itself.
func (t *Tree) Paragraphs(id ID, verdict Verdict) []corpus.ID {
	var ids []corpus.ID
	for paragraph, r := range t.rulings[id] {
		if r.standing().Verdict == verdict {
			ids = append(ids, paragraph)
		}
	}
	slices.Sort(ids)
	return ids
}

// Decisions visits the one Decision of each concept and paragraph that is not Undecided: concepts
// in outline order, paragraphs in order of ID.
func (t *Tree) Decisions() iter.Seq[Decision] {
	return func(yield func(Decision) bool) {
		for c := range t.Walk(Root) {
			for _, paragraph := range slices.Sorted(maps.Keys(t.rulings[c.ID])) {
				d := t.Decision(c.ID, paragraph)
				if d.Verdict != Undecided && !yield(d) {
					return
				}
			}
		}
	}
}

// DecisionsOf lists every decision with a concept itself, on paragraphs and passages alike, in order of Passage.
func (t *Tree) DecisionsOf(id ID) []Decision {
	decisions := make([]Decision, 0, len(t.rulings[id]))
	for _, paragraph := range slices.Sorted(maps.Keys(t.rulings[id])) {
		decisions = t.rulings[id][paragraph].appendTo(decisions, id, paragraph)
	}
	return decisions
}

// AllDecisions visits DecisionsOf each concept, in outline order.
func (t *Tree) AllDecisions() iter.Seq[Decision] {
	return func(yield func(Decision) bool) {
		for c := range t.Walk(Root) {
			for _, d := range t.DecisionsOf(c.ID) {
				if !yield(d) {
					return
				}
			}
		}
	}
}

// Decide gives a verdict to paragraphs that the expert has read, or named by id.
func (e *Editor) Decide(id ID, verdict Verdict, paragraphs ...corpus.ID) error {
	return e.DecideAs(Read, id, verdict, paragraphs...)
}

// DecideAs gives whole paragraphs a verdict with a concept, as DecidePassage does.
func (e *Editor) DecideAs(how How, id ID, verdict Verdict, paragraphs ...corpus.ID) error {
	if !e.Has(id) {
		return ErrGone
	}
	for _, paragraph := range paragraphs {
		if err := e.DecidePassage(how, id, verdict, Passage{Paragraph: paragraph}); err != nil {
			return err
		}
	}
	return nil
}

// DecidePassage gives a passage a verdict with a concept, under the editor's signature, as Record does.
func (e *Editor) DecidePassage(how How, id ID, verdict Verdict, passage Passage) error {
	return e.Record(Decision{id, passage, Ruling{verdict, how, e.signature}})
}

// Record takes in a decision with the signature that it has. What nobody read never replaces a
// decision, and a verdict given again changes only if it is now better attested. A paragraph that is
// rejected loses its confirmed passages, and one left undecided loses all; a confirmed passage ends
// the rejection of its paragraph.
func (e *Editor) Record(d Decision) error {
	switch d.Verdict {
	case Undecided:
		d.Ruling = Ruling{}
	case Nominated:
		d.How = Cluster
	}
	switch {
	case !e.Has(d.Concept):
		return ErrGone
	case !d.valid():
		return fmt.Errorf("the decision on paragraph %d makes no sense", d.Paragraph)
	}
	r := e.rulings[d.Concept][d.Paragraph]
	old, standing := r.at(d.Span), r.standing()
	switch {
	case d.How.Unread() && standing.Verdict.Decided():
		return nil
	case d.Verdict != Undecided && d.Verdict == old.Verdict && d.How <= old.How:
		return nil
	case d.Whole() && d.Verdict == Undecided:
		r.passages = nil
	case d.Whole() && d.Verdict == Rejected:
		confirmed := func(p passageRuling) bool { return p.Verdict == Confirmed }
		r.passages = slices.DeleteFunc(slices.Clone(r.passages), confirmed)
	case d.Verdict == Confirmed && r.whole.Verdict != Confirmed:
		r.whole = Ruling{}
	}
	e.setRulings(d.Concept, d.Paragraph, r.with(d.Span, d.Ruling))
	return nil
}

// Withdraw takes back exactly one decision, and leaves the others on its paragraph.
func (e *Editor) Withdraw(id ID, passage Passage) {
	if e.Ruling(id, passage).Verdict != Undecided {
		e.setRuling(id, passage, Ruling{})
	}
}

func (e *Editor) setRuling(id ID, passage Passage, ruling Ruling) {
	e.setRulings(id, passage.Paragraph, e.rulings[id][passage.Paragraph].with(passage.Span, ruling))
}

func (e *Editor) setRulings(id ID, paragraph corpus.ID, r rulings) {
	if !e.ownRulings[id] {
		e.ownRulings[id], e.rulings[id] = true, copied(e.rulings[id])
	}
	if r.empty() {
		delete(e.rulings[id], paragraph)
	} else {
		e.rulings[id][paragraph] = r
	}
}

// unite takes in a decision where it outranks the one that is there.
func (e *Editor) unite(d Decision) {
	r := e.rulings[d.Concept][d.Paragraph]
	if d.outranks(r.at(d.Span)) {
		r = r.with(d.Span, d.Ruling)
	}
	if r.standing().Verdict != r.whole.Verdict {
		r.whole = Ruling{} // a confirmed passage contradicts it
	}
	e.setRulings(d.Concept, d.Paragraph, r)
}
