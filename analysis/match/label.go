package match

import (
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
)

// reading is what the concepts make of one paragraph.
type reading struct {
	held    []label      // its concepts, surest first
	guesses []label      // what else it might be
	lost    []concept.ID // those that the known paragraph had, in words that are gone
}

// label reads a paragraph, and gives it its likeliest concept.
func (d *Document) label(p *Paragraph) (r reading) {
	if p.Status != Removed {
		r = d.Terms.read(p.Text)
	}
	isKin := d.Earlier != nil || p.Status < Novel
	if p.Known >= 0 && isKin {
		d.inherit(&r, *p)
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

// inherit lets the expert's word on a known paragraph go for the same paragraph, edited or not, as
// long as the passage that it rests on is still there.
func (d *Document) inherit(r *reading, p Paragraph) {
	labels, known := d.Terms.Labels, d.Terms.Corpus.Paragraphs[p.Known]
	if p.Status <= Filled || p.Status == Moved {
		rejected := func(l label) bool { return labels.Tree().Verdict(l.Concept, known.ID) == concept.Rejected }
		r.held, r.guesses = slices.DeleteFunc(r.held, rejected), slices.DeleteFunc(r.guesses, rejected)
	}
	var inherited []label
	for _, l := range labels.Of(int(p.Known)) {
		if l.Status < suggest.Suggested {
			continue
		}
		passage := d.Terms.passageOf(int(p.Known), l.Concept).Of(known.Text)
		if !p.keeps(passage) {
			r.lost = append(r.lost, l.Concept)
			continue
		}
		own, same := label{l, corpus.Span{End: int32(len(p.Text))}}, func(o label) bool { return o.Concept == l.Concept }
		read := slices.Concat(r.held, r.guesses)
		if at := strings.Index(p.Text, passage); at >= 0 {
			own.span = corpus.Span{Start: int32(at), End: int32(at + len(passage))}
		} else if k := slices.IndexFunc(read, same); k >= 0 {
			own.span = read[k].span
		}
		inherited, r.held = append(inherited, own), slices.DeleteFunc(r.held, same)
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
