package documentview

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// filling is the value behind the cursor's cell, if that is a slot's.
func (p *documents) filling(d document) (knowledge.Filling, bool) {
	slot := p.subject().slot
	if slot == nil {
		return knowledge.Filling{}, false
	}
	return slot.First(d, p.layout.Value.base.Scope)
}

// paragraph is the one behind the cursor's cell, or else the document's first.
func (p *documents) paragraph(d document) int {
	if f, ok := p.filling(d); ok {
		return int(f.Paragraph)
	}
	if held := d.Holding(p.subject().concept); held.First >= 0 {
		return int(held.First)
	}
	return d.Start
}

// passage is the paragraph behind the cursor's cell, with the value, the coded passage or the deciding sentence.
func (p *documents) passage(d document) (paragraph int, span corpus.Span) {
	if f, ok := p.filling(d); ok {
		return int(f.Paragraph), f.Span
	}
	if e, ok := p.evidence(d); ok {
		return e.Paragraph, e.Span
	}
	return d.Start, corpus.Span{}
}

// evidence is the firmest passage of the cursor's concept. It is kept, since each frame asks for it.
func (p *documents) evidence(d document) (knowledge.Evidence, bool) {
	id := p.subject().concept
	if p.quoted.of != d || p.quoted.concept != id {
		p.quoted = quoted{of: d, concept: id}
		if first := int(d.Holding(id).First); first >= 0 {
			base := p.layout.Value.base
			p.quoted.evidence = base.EvidenceOf(first, base.Labels.Under(first, id))
		}
	}
	if len(p.quoted.evidence) == 0 {
		return knowledge.Evidence{}, false
	}
	return p.quoted.evidence[0], true
}

type quoted struct {
	of       document
	concept  concept.ID
	evidence []knowledge.Evidence
}

// inSight is the paragraph that the detail shows: the one behind a concept's cell, or a document's only one.
func (p *documents) inSight() (index int, ok bool) {
	d, ok := p.grid.Selected()
	if !ok {
		return 0, false
	}
	return p.paragraph(d), d.End-d.Start == 1 || d.Holding(p.subject().concept).First >= 0
}

// cellActions decide on what is behind the cursor's cell: a concept's passage, or a value.
func (p *documents) cellActions() []kit.Action {
	onValue := func() bool {
		d, ok := p.grid.Selected()
		if ok {
			_, ok = p.filling(d)
		}
		return ok
	}
	onPassage := func() bool {
		d, ok := p.grid.Selected()
		return ok && p.subject().slot == nil && d.Holding(p.subject().concept).First >= 0
	}
	onEither := kit.Unless(func() bool { return onValue() || onPassage() }, "no passage or value is behind this cell")
	return []kit.Action{
		{Key: keys.Yes, Help: "Confirm the passage or value shown", Unavailable: onEither, Do: func() {
			p.decide(concept.Confirmed)
		}},
		{Key: keys.No, Help: "Reject the passage or value shown", Unavailable: onEither, Do: func() {
			p.decide(concept.Rejected)
		}},
		{Key: keys.Value, Help: "Correct the value", Unavailable: kit.Unless(onValue, "move to a value's cell first"),
			Do: func() {
				d, _ := p.grid.Selected()
				f, _ := p.filling(d)
				correct(p.host, p.subject().slot, f, func(plan concept.Plan) { p.host.Edit(plan) })
			}},
	}
}

func (p *documents) decide(verdict concept.Verdict) {
	d, _ := p.grid.Selected()
	paragraph := p.host.State.Corpus.Paragraphs[p.paragraph(d)]
	slot := p.subject().slot
	switch {
	case slot == nil:
		e, _ := p.evidence(d)
		passage := concept.Passage{Paragraph: paragraph.ID}
		if e.Status == suggest.Confirmed {
			passage = concept.PassageOf(paragraph, e.Span)
		}
		decision := concept.Decision{Concept: e.Concept, Passage: passage}
		p.host.Edit(curate.Revise(verdict, curate.Entry{Decision: decision, Quote: curate.Quote{Text: paragraph.Text}}))
	case verdict == concept.Confirmed:
		p.host.Edit(curate.GiveValues(refOf(slot), slot.AsAnswers(p.paragraph(d))...))
	default:
		p.host.Edit(curate.GiveValues(refOf(slot),
			concept.Answer{Passage: concept.Passage{Paragraph: paragraph.ID}, None: true}))
	}
}
