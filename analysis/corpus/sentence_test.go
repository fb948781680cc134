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
