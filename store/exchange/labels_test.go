package exchange

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

func readLabels(table string) (curate.Labels, error) {
	lines := strings.Split(table, "\n")
	var rows [][]string
	for _, line := range lines[1:] {
		rows = append(rows, strings.Split(line, "|"))
	}
	return ReadLabels(strings.Split(lines[0], "|"), rows, sample().Corpus)
}

func TestLabelsBecomeConfirmedButGuessesDoNot(t *testing.T) {
	labels := must(readLabels("Concept|ID|status|text\nA / B|1.0||governed by\n'=x| 2|Confirmed\nA/B|3|suggested\n|4\nA/B|0|rejected"))
	tree, outcome := imported(decide(new(concept.Tree), "A/B", concept.Rejected, 1), labels)
	expectPaths(t, tree, "A", "A/B", "=x")
	id := must(tree.Find("A/B"))
	if got := tree.Paragraphs(id, concept.Confirmed); !slices.Equal(got, []corpus.ID{1}) || tree.Verdict(id, 0) != concept.Rejected {
		t.Errorf("confirmed %v", got)
	}
	expectNotes(t, outcome, "no concept is given", "suggested or unsure", "was rejected")
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for table, want := range map[string]string{
		"id|label\n1|A":                "needs the columns id and concept, and has id, label",
		"id|concept\n1|A\n99|A":        "row 2 below the header: the project has no paragraph with id 99",
		"id|concept\n1.000|A":          `row 1 below the header: the id "1.000" is not a whole number`,
		"id|concept|text\n1|A|Notices": "the ids are not this project's",
		"id|concept":                   "no row",
	} {
		if _, err := readLabels(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}
