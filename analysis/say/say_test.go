package say

import (
	"strings"
	"testing"
)

func TestWording(t *testing.T) {
	for got, want := range map[string]string{
		Count(1, "cluster"):              "1 cluster",
		Count(48113, "chunk"):            "48,113 chunks",
		Percent(0.416):                   "42%",
		Excerpt("short"):                 "“short”",
		Excerpt(strings.Repeat("語", 41)): "“" + strings.Repeat("語", 40) + "…”",
	} {
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
