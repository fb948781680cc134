package structure

import (
	"fmt"
	"strings"
	"testing"

	"upwrite/analysis/template"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func contractJudge(tb testing.TB) *judge {
	tb.Helper()
	var documents [][]string
	for doc := range 10 {
		documents = append(documents, []string{
			fmt.Sprintf("In case %d the Buyer shall pay the Seller within thirty (30) days, and may not assign to the Bank.", doc),
			fmt.Sprintf("Under clause %d no party and each agent holds a non-exclusive general licence for at least %d or at most sixty (60) days.", doc, doc),
			fmt.Sprintf("第%d条 甲方不得转让，乙方可以付款。", doc),
		})
	}
	return newJudge(must(word.NewIndex(tb.Context(), testtext.Of(documents...), word.Unicode)))
}

func TestValuesAreNoChangeAndMeaningIs(t *testing.T) {
	j := contractJudge(t)
	for _, c := range []struct {
		known, fresh string
		changed      bool
	}{
		{"It shall be paid by Acme Ltd in full.", "It shall be paid by Zenith Holdings Inc. in full.", false},
		{"Acme shall pay for it in full.", "Zenith shall pay for it in full.", false},
		{"It is then paid to the Buyer in full.", "It is then paid to Zenith in full.", false},
		{"It is paid to Acme in full.", "It is paid to Acme General Motors in full.", false},
		{"It is paid by ACME GENERAL LICENCE CO in full.", "It is paid by ZENITH AGENT INC in full.", false},
		{"It is agreed that ACME SHALL NOT pay.", "It is agreed that ACME SHALL pay.", true},
		{"It is due on 1 May 2020 at $5,000 a year.", "It is due on 30 June 2024 at $750 a year.", false},
		{"It is due within thirty (30) days.", "It is due within sixty (60) days.", false},
		{"12.3 It is due in full.", "(b) IT IS DUE, IN FULL", false},
		{"甲方向张伟付款。", "甲方向李娜付款。", false},
		{"It shall be paid.", "It shall not be paid.", true},
		{"The Buyer shall not pay.", "The Buyer shall pay.", true},
		{"THE BUYER SHALL PAY ACME.", "THE BUYER SHALL NOT PAY ACME.", true},
		{"It is the Buyer who pays.", "It is NOT the Buyer who pays.", true},
		{"It shall be paid.", "It may be paid.", true},
		{"No party may assign it.", "Each party may assign it.", true},
		{"It is an Exclusive Licence here.", "It is a Non-Exclusive Licence here.", true},
		{"It is the Exclusive Licence here.", "It is the Non-Exclusive Licence here.", true},
		{"It takes at least 3 days.", "It takes at most 5 days.", true},
		{"Then the Buyer shall pay the Seller.", "Then the Seller shall pay the Buyer.", true},
		{"It is paid to the Buyer in full.", "It is paid in full.", true},
		{"甲方可以转让。", "甲方不可以转让。", true},
	} {
		if got := j.compare(c.known, c.fresh); got.Changes > 0 != c.changed {
			t.Errorf("%q against %q gives %q", c.fresh, c.known, got.Diff())
		}
	}
}

func TestDiffReadsAsText(t *testing.T) {
	j := contractJudge(t)
	for _, c := range [][3]string{
		{"It shall be paid.", "It may be paid.", "It [-shall-]{+may+} be paid."},
		{"It shall not be paid.", "It shall be paid.", "It shall [-not-] be paid."},
		{"It is paid in full.", "It is paid.", "It is paid [-in full-]."},
	} {
		if got := j.compare(c[0], c[1]).Diff(); got != c[2] {
			t.Errorf("got %q, want %q", got, c[2])
		}
	}
	long := strings.Repeat("and so on ", 20)
	if got := j.compare(long+"shall "+long, long+"may "+long).Brief().Diff(); len(got) > 80 || !strings.Contains(got, "on [-shall-]{+may+} and") {
		t.Errorf("in brief: %q", got)
	}
}

func FuzzComparisonSpellsTheNewText(f *testing.F) {
	f.Add("It shall be paid.", "(a) It shall not be paid by Acme")
	f.Add("...", "甲方")
	j := contractJudge(f)
	f.Fuzz(func(t *testing.T, known, fresh string) {
		var spelled string
		for _, piece := range j.compare(known, fresh).Pieces {
			if piece.Kind != template.Removed {
				spelled += piece.Text
			}
		}
		if strings.ReplaceAll(spelled, " ", "") != strings.ReplaceAll(fresh, " ", "") {
			t.Errorf("got %q", spelled)
		}
	})
}
