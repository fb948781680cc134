package corpus

import (
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"
)

func TestCleanAgreesWithTheObviousWay(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"a", "plain words", " ", " ", "\t", "\n", "\u00a0", "\u3000", "e\u0301", "é",
		"ﬁ", "語", "\x1b", "\x7f", "\xff"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), "")
		want := norm.NFC.String(strings.ReplaceAll(strings.Join(strings.Fields(string([]rune(text))), " "), "ﬁ", "fi"))
		if got := Clean(text); got != want {
			t.Fatalf("Clean(%q) = %q, want %q", text, got, want)
		}
	})
}
