package match

import (
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/suggest"
)

// reading is what the concepts make of one paragraph.
type reading struct {
	suggest.Reading
	held []suggest.Label // its concepts, surest first
	lost []concept.ID    // those that the known paragraph had, in words that are gone
}

// label reads a paragraph, and gives it its likeliest concept.
func (d *Document) label(p *Paragraph) (r reading) {
	labels := d.Terms.Labels
	isKin := p.Known >= 0 && (d.Earlier != nil || p.Status < Novel)
	repeats := isKin && (p.Status <= Filled || p.Status == Moved || p.Renumbered) &&
		p.Diff.Old == d.Terms.Corpus.Paragraphs[p.Known].Text
	switch {
	case repeats:
		r.Reading = labels.Reading(int(p.Known)) // with the expert's word on it, yes or no
	case p.Status == Removed:
	case p.Text == d.draft.texts[p.Number-1].source:
		t := d.draft.texts[p.Number-1]
		r.Reading = labels.ReadWords(t.source, t.spans, t.words)
	default: // a version may have been cut at other breaks
		r.Reading = labels.ReadText(p.Text)
	}
	r.held = slices.DeleteFunc(
		slices.Clone(r.Labels),
		func(l suggest.Label) bool { return l.Status < suggest.Suggested },
	)
	if isKin && !repeats {
		r.inherit(labels, *p)
	}
	switch {
	case len(r.held) > 0:
		p.Step, p.Confidence = d.Terms.StepOf(r.held[0].Concept), r.held[0].Confidence
	case p.Status == Removed && len(r.lost) > 0:
		p.Step = d.Terms.StepOf(r.lost[0])
	}
	if p.Status == Novel && len(r.held) > 0 {
		p.Status = Changed
	}
	return r
}

// inherit lets the concepts of a known paragraph go for the same paragraph edited, as long as the
// passage that each rests on is still there.
func (r *reading) inherit(labels *suggest.Labels, p Paragraph) {
	known := labels.Corpus().Paragraphs[p.Known].Text
	var inherited []suggest.Label
	for _, l := range labels.Of(int(p.Known)) {
		switch {
		case l.Status < suggest.Suggested:
		case p.keeps(labels.Passage(int(p.Known), l.Concept).Of(known)):
			inherited = append(inherited, l)
			r.held = slices.DeleteFunc(r.held, func(own suggest.Label) bool { return own.Concept == l.Concept })
		default:
			r.lost = append(r.lost, l.Concept)
		}
	}
	r.held = append(inherited, r.held...)
}

// keeps reports whether most of a passage of the known paragraph has survived the edits.
func (p Paragraph) keeps(passage string) bool {
	if p.Status == Removed {
		return false
	}
	start := strings.Index(p.Diff.Old, passage)
	if start < 0 { // the known paragraph has been broken in two
		return strings.Contains(passage, p.Diff.Old) && 2*len(p.Diff.Old) > len(passage)
	}
	gone := 0
	for _, e := range p.Diff.Edits {
		if !e.Value {
			gone += max(0, min(int(e.Old.End), start+len(passage))-max(int(e.Old.Start), start))
		}
	}
	return 2*gone < len(passage)
}
