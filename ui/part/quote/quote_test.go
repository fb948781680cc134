package quote

import (
	"testing"

	"upwrite/analysis/template"
)

func TestNamesAreCutToFit(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Shortened("lease", 5), "lease"},
		{Shortened("leases", 5), "leas…"},
		{Shortened("家賃の支払", 6), "家賃…"},
		{Elided("lease of 2019.txt", 12), "lease o….txt"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestRemovedWordsStandApartByOneSpace(t *testing.T) {
	got := ""
	for _, span := range Diff([]template.Piece{
		{Kind: template.Same, Text: "It "}, {Kind: template.Removed, Text: "shall"},
		{Kind: template.Added, Text: "may"},
		{Kind: template.Removed, Text: "not"}, {Kind: template.Same, Text: " end in "},
		{Kind: template.Filled, Text: "June"},
	}) {
		got += span.Text
	}
	if want := "It shall may not end in ‹June›"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
