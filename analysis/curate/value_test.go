package curate_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

// lawful is a tree with one concept, and three paragraphs that are not in it yet.
type lawful struct {
	*testing.T
	*concept.Editor
	text *corpus.Corpus
	ref  curate.SlotRef
}

func newLawful(t *testing.T, texts ...string) lawful {
	e := new(concept.Tree).Edit()
	id, err := e.Ensure("Law")
	if err != nil {
		t.Fatal(err)
	}
	texts = append(texts, "The laws of Ohio apply in Texas.", "English law applies.", "No law is named.")
	return lawful{t, e, corpus.New([]corpus.Draft{{Name: "a", Texts: texts}}),
		curate.SlotRef{Concept: id, Name: "place"}}
}

func (l lawful) do(plan concept.Plan) string {
	l.Helper()
	summary, err := plan(l.Editor)
	if err != nil {
		l.Fatal(err)
	}
	return summary
}

func (l lawful) give(paragraph int, typed string) string {
	l.Helper()
	answer, err := curate.TypedAnswer(l.text.Paragraphs[paragraph], typed)
	if err != nil {
		l.Fatal(err)
	}
	return l.do(curate.GiveValues(l.ref, answer))
}

func (l lawful) slot() concept.Slot { return l.Concept(l.ref.Concept).Slots[0] }

func (l lawful) values() (values []string) {
	for _, a := range l.slot().Answers {
		index, _ := l.text.Index(a.Paragraph)
		switch {
		case a.None:
			values = append(values, "none")
		case a.Typed != "":
			values = append(values, "typed "+a.Typed)
		default:
			values = append(values, a.Of(l.text.Paragraphs[index].Text))
		}
	}
	return values
}

func TestAValueReplacesTheLastAndLeavesNoTextInTheRecord(t *testing.T) {
	l := newLawful(t)
	said := l.give(2, "Not found") + l.give(1, "England") + l.give(0, "texas") + l.give(0, "ohio")
	said += l.do(curate.MergeSpellings(l.ref, "", concept.DigestOf("ohio"), concept.DigestOf("texas")))
	if got := l.values(); !slices.Equal(got, []string{"Ohio", "typed England", "none"}) {
		t.Errorf("values %q", got)
	}
	if got := l.Paragraphs(l.ref.Concept, concept.Confirmed); !slices.Equal(got, []corpus.ID{0, 1}) {
		t.Errorf("confirmed %v, want those with a value", got)
	}
	record, _ := json.Marshal(l.Concept(l.ref.Concept))
	if all := strings.ToLower(said + string(record)); strings.Contains(all, "ohio") || strings.Contains(all, "texas") {
		t.Errorf("text of the document is saved: %s", all)
	}
	l.do(curate.WithdrawValues(l.ref, 1))
	l.Relocate(func(p concept.Passage) (concept.Passage, bool) { return p, p.Paragraph != 2 })
	if got := l.values(); !slices.Equal(got, []string{"Ohio"}) {
		t.Errorf("after withdrawing one and erasing one: %q", got)
	}
}

func TestMergesJoinAndPart(t *testing.T) {
	l := newLawful(t)
	l.give(0, "Ohio")
	l.do(curate.MergeSpellings(l.ref, "", "a", "b"))
	l.do(curate.MergeSpellings(l.ref, "", "x", "y"))
	l.do(curate.MergeSpellings(l.ref, "All", "c", "b"))
	merges := l.slot().Merges
	if len(merges) != 2 || merges[1].Name != "All" ||
		!slices.Equal(merges[1].Spellings, []concept.Digest{"c", "b", "a"}) {
		t.Errorf("merges %v", merges)
	}
	l.do(curate.PartValues(l.ref, "a"))
	if merges := l.slot().Merges; len(merges) != 1 || merges[0].Spellings[0] != "x" {
		t.Errorf("after parting: %v", merges)
	}
}

func TestAColleaguesValuesFollowTheirTextAndYieldToOurs(t *testing.T) {
	ours, theirs := newLawful(t), newLawful(t, "A preamble that only they have.")
	ours.give(0, "Ohio")
	theirs.give(0, "preamble")
	theirs.give(1, "Texas")
	theirs.give(2, "English")
	outcome, err := curate.NewColleague(theirs.Tree, theirs.text, ours.text).Import(ours.Editor)
	if got := ours.values(); err != nil || !slices.Equal(got, []string{"Ohio", "English"}) {
		t.Errorf("values %q, error %v", got, err)
	}
	if !strings.Contains(outcome.String(), "1 disagreement") {
		t.Errorf("outcome %v", outcome)
	}
}

func TestAPatternKeepsTheCorrectionsOfItsName(t *testing.T) {
	l := newLawful(t)
	l.give(0, "Ohio")
	pattern, err := curate.ValuePattern("laws of ...")
	l.do(curate.NameSlot(l.ref.Concept, concept.Slot{Pattern: pattern, Name: "Place"}))
	l.do(curate.NameSlot(l.ref.Concept, concept.Slot{Pattern: pattern, Name: "state"}))
	if s := l.slot(); err != nil || s.Pattern != "laws of _" || s.Name != "state" || len(s.Answers) != 1 {
		t.Errorf("slot %+v, error %v", s, err)
	}
	l.do(curate.NameSlot(l.ref.Concept, concept.Slot{Pattern: pattern}))
	if slots := l.Concept(l.ref.Concept).Slots; len(slots) != 0 {
		t.Errorf("slots %+v, want none", slots)
	}
	for _, typed := range []string{"", "_", "no blank", "a _ b _ c", "/(/"} {
		if pattern, err := curate.ValuePattern(typed); err == nil {
			t.Errorf("%q gave the pattern %q", typed, pattern)
		}
	}
}
