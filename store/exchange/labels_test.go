package exchange

import (
	"fmt"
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
	labels := must(
		readLabels(
			"Concept|ID|status|text\nA / B|1.0|yes|governed by\n'=x| 2|Confirmed\nA/B|3|suggested\n|4\nA/B|0|rejected",
		),
	)
	tree, outcome := imported(decide(new(concept.Tree), "A/B", concept.Rejected, 1), labels)
	expectPaths(t, tree, "A", "A/B", "=x")
	id := must(tree.Find("A/B"))
	if got := tree.Paragraphs(
		id,
		concept.Confirmed,
	); !slices.Equal(got, []corpus.ID{1}) ||
		tree.Verdict(id, 0) != concept.Rejected {
		t.Errorf("confirmed %v", got)
	}
	expectNotes(t, outcome, "no concept is given", "suggested or unsure", "was rejected")
}

func TestABadTableIsRefusedWithItsCause(t *testing.T) {
	for table, want := range map[string]string{
		"id|label\n1|A":                 "needs the columns id and concept, and has id, label",
		"id|concept\n1|A\n99|A":         "row 2 below the header: the project has no paragraph with id 99",
		"id|concept\n1.000|A":           `row 1 below the header: the id "1.000" is not a whole number`,
		"id|concept|text\n1|A|Notices":  "the ids are not this project's",
		"id|concept|status\n1|A|closed": `the status "closed" is not understood`,
		"id|concept|passage\n1|A|Texas": "does not say",
		"id|concept":                    "no row",
	} {
		if _, err := readLabels(table); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", table, err, want)
		}
	}
}

// decided lists the decisions as "concept id verdict how words".
func decided(tree *concept.Tree) (all []string) {
	for _, e := range curate.Entries(sample().Corpus, nil, tree, concept.Root) {
		line := fmt.Sprint(e.Path, " ", e.Paragraph, " ", e.Verdict, " ", e.How)
		if !e.Whole() {
			line += " " + e.Words()
		}
		all = append(all, line)
	}
	return all
}

func TestWhatATableDecides(t *testing.T) {
	start := decide(decide(new(concept.Tree), "A/x", concept.Confirmed, 1, 2), "B/y", concept.Confirmed, 2)
	const x1, x2, y2 = "A/x 1 confirmed read", "A/x 2 confirmed read", "B/y 2 confirmed read"
	for table, want := range map[string][]string{
		"id|concept|status\n0|C|Wrong\n1|C|no\n2|C|\n3|C|yes": {
			x1, x2, y2, "C 0 rejected import", "C 1 rejected import", "C 3 confirmed import",
		},
		"id|concept|status|Correct?\n0|C|suggested|n\n1|C|suggested|": {x1, x2, y2, "C 0 rejected import"},
		"id|concept\n1|C": {x1, x2, y2, "C 1 confirmed import"},
		"id|concept|status|how\n1|C|confirmed|read":                       {x2, y2, "C 1 confirmed import"},
		"id|concept|status|how\n1|C|confirmed|":                           {x1, x2, y2, "C 1 confirmed import"},
		"id|concept|status|how\n1|C|confirmed|read\n1|A/x|confirmed|read": {x1, x2, y2, "C 1 confirmed import"},
		"id|doc|concept|status|confidence\n2|a|A/z|confirmed|1":           {x1, "A/z 2 confirmed import", y2},
		"id|concept|status|how\n2|C|confirmed|read":                       {x1, x2, y2, "C 2 confirmed import"},
		"id|concept|status|how\n0|C|confirmed|cluster":                    {x1, x2, y2, "C 0 confirmed cluster"},
		"id|concept|passage\n1|C|laws of Ohio": {x1, x2, y2,
			"C 1 confirmed import laws of Ohio"},
	} {
		tree, _ := imported(start, must(readLabels(table)))
		if got := decided(tree); !slices.Equal(got, want) {
			t.Errorf("%q: got %q", table, got)
		}
	}
}
