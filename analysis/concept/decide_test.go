package concept

import (
	"fmt"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

func TestWhatADecisionReplaces(t *testing.T) {
	type step struct {
		how     How
		verdict Verdict
		span    corpus.Span
	}
	all, a, b := corpus.Span{}, corpus.Span{End: 5}, corpus.Span{Start: 3, End: 9}
	for want, steps := range map[string][]step{
		"rejected: 0-0 rejected read": {
			{Read, Rejected, all}, {Cluster, Confirmed, all}, {Bulk, Confirmed, all},
		},
		"confirmed: 0-0 confirmed read": {
			{Cluster, Confirmed, all}, {Read, Confirmed, all}, {Import, Confirmed, all},
		},
		"confirmed: 0-5 confirmed read, 3-9 confirmed read": {
			{Read, Rejected, all}, {Read, Confirmed, a}, {Read, Confirmed, b},
		},
		"confirmed: 3-9 confirmed read": {
			{Read, Confirmed, b}, {Cluster, Confirmed, all},
		},
		"undecided: 0-5 rejected read": {
			{Read, Rejected, a},
		},
		"rejected: 0-0 rejected import": {
			{Read, Confirmed, a}, {Import, Rejected, all},
		},
		"undecided: ": {
			{Read, Confirmed, a}, {Read, Undecided, all},
		},
	} {
		e := grown("A")
		for _, s := range steps {
			must(0, e.DecidePassage(s.how, 1, s.verdict, Passage{7, s.span}))
		}
		var made []string
		for _, d := range e.DecisionsOn(1, 7) {
			made = append(made, fmt.Sprintf("%d-%d %v %v", d.Span.Start, d.Span.End, d.Verdict, d.How))
		}
		if got := fmt.Sprint(e.Verdict(1, 7), ": ", strings.Join(made, ", ")); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSignaturesSurviveMergingSplittingAndRelocating(t *testing.T) {
	e, first, span := grown("A", "B"), Signature{"first", 1}, corpus.Span{End: 5}
	e.Sign(first)
	must(0, e.DecidePassage(Bulk, 1, Confirmed, Passage{7, span}))
	note := must(e.SaveNote(Note{Passage: Passage{Paragraph: 7}, Text: "Why?"}))
	e.Sign(Signature{"second", 2})
	must(0, e.Merge(1, 2))
	part := must(e.Split(2, "C", []corpus.ID{7}))
	e.Relocate(func(p Passage) (Passage, bool) { return Passage{8, p.Span}, true })
	if got := e.Decision(part, 8); got != (Decision{part, Passage{8, span}, Ruling{Confirmed, Bulk, first}}) {
		t.Errorf("got %v", got)
	}
	if got, _ := e.Note(note); got.Paragraph != 8 || got.Signature != first {
		t.Errorf("got %v", got)
	}
}
