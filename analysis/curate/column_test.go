package curate

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// labelledRows has a row for each cell of a column.
func labelledRows(column string, cells ...string) *corpus.Corpus {
	rows := make([]corpus.Draft, len(cells))
	for i, cell := range cells {
		rows[i] = corpus.Draft{Name: fmt.Sprint("t:", i), Texts: []string{fmt.Sprint("Row ", i)}}
		if cell != "" {
			rows[i].Fields = []corpus.Field{{Name: column, Value: cell}}
		}
	}
	return corpus.New(rows)
}

func importColumn(t *testing.T, e *concept.Editor, from, into *corpus.Corpus) (string, Outcome) {
	t.Helper()
	labelling, err := NewLabelling(from, "theme", into)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := labelling.Import(e)
	if err != nil {
		t.Fatal(err)
	}
	var decisions []string
	for d := range e.Decisions() {
		decisions = append(decisions, fmt.Sprintf("%s %.1s%d", e.Path(d.Concept), d.Verdict, d.Paragraph))
	}
	return strings.Join(decisions, ", "), outcome
}

func TestCellsAsPeopleWriteThem(t *testing.T) {
	for want, cells := range map[string][]string{
		"Leak c0, Leak c3":                     {"Leak", "", "N/A", "leak"},
		"a c0, a c1, a c2, b c0, b c1, b c2":   {"a; b", "b|a", "['a', 'b']"},
		"a c0, a c1, b c1, Hand, left c2":      {"a", "a, b", "Hand, left"},
		`Body/Eye c0, Body/Arm c1, In\/out c2`: {"Body/Eye", "body / Arm", "In/out"},
		`Body/In\/out c0`:                      {"Body > In/out"},
		"theme c0, theme r1":                   {"TRUE", "false", ""},
		"theme/1 c0, theme/2 c1, theme/2 c2":   {"1", "2", "2"},
	} {
		c := labelledRows("Theme", cells...)
		if got, _ := importColumn(t, new(concept.Tree).Edit(), c, c); got != want {
			t.Errorf("%q gave %s, want %s", cells, got, want)
		}
	}
}

func TestAColumnJoinsTheTreeAndOverrulesNothing(t *testing.T) {
	e := new(concept.Tree).Edit()
	leak, err := e.Ensure("Faults/Leak")
	if err == nil {
		err = e.Decide(leak, concept.Rejected, 1)
	}
	if err != nil {
		t.Fatal(err)
	}
	got, outcome := importColumn(t, e, labelledRows("theme", "leak", "leak", "leak"), labelledRows("other", "", ""))
	kinds := []NoteKind{outcome.Notes[0].Kind, outcome.Notes[1].Kind}
	if got != "Faults/Leak c0, Faults/Leak r1" || !slices.Equal(kinds, []NoteKind{Disagreement, LeftOut}) {
		t.Errorf("got %s, %v", got, outcome.Notes)
	}
}

func TestWhichColumnsAreOffered(t *testing.T) {
	begun := append([]string{"a", "a", "b", "b", "c", "c"}, make([]string, 20)...)
	for i, test := range []struct {
		c    *corpus.Corpus
		want bool
	}{
		{labelledRows("Main theme", "a", "b"), true},
		{labelledRows("MH", begun...), true},
		{labelledRows("site", "N", "N", "S", "S"), false},
		{labelledRows("post code", "a", "a"), false},
	} {
		if _, offered := UnusedLabels(test.c, new(concept.Tree)); offered != test.want {
			t.Errorf("case %d: offered is %v", i, offered)
		}
	}
}
