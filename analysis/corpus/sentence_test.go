package corpus

import (
	"strings"
	"testing"
)

func TestSentencesDoNotEndAtAbbreviations(t *testing.T) {
	for _, want := range []string{
		"See FIG. 3 for the valve.|It leaks.",
		"É. Zola wrote to Mrs. Hudson.|So did I.|Nobody came.",
		"12.3. Rent is due.|IV. Not a sentence's end",
		"As in U.S. Pat. No. 5,100,200 and FIGS. 3A and Fig. S2, it turns.|Prof. J.-P. Roux agreed.",
		"Heat it to 40° C.|The wax melts, e.g. Carnauba, in approx. 5 minutes.|Oak v. Ash says so on p. 12.",
		"Oak et al. (2003) sold it in the U.S.|It failed in London.",
		"He met “Ж. Верн” and St. John.|It rained.",
		"One",
	} {
		text := strings.ReplaceAll(want, "|", " ")
		var got []string
		for span := range Sentences(text) {
			got = append(got, span.Of(text))
		}
		if strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
