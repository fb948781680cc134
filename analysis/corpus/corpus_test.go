package corpus

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/unicode/norm"
)

func TestCleanAgreesWithTheSlowWay(t *testing.T) {
	pieces := []string{"", "a", " ", "\r\n", "\u00a0", "e", "\u0301", "ﬁ", "語", "²"}
	for n := range 10_000 {
		text := pieces[n%10] + pieces[n/10%10] + pieces[n/100%10] + pieces[n/1000]
		want := norm.NFC.String(strings.Join(strings.Fields(strings.ReplaceAll(text, "ﬁ", "fi")), " "))
		if got := Clean(text); got != want {
			t.Fatalf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestIDsAreApartFromIndexes(t *testing.T) {
	c := New([]Draft{{Texts: []string{"a", "b"}, IDs: []ID{4, 1}}, {Texts: []string{"c"}}})
	if got := c.IDs([]int32{0, 1, 2}); !slices.Equal(got, []ID{4, 1, 5}) {
		t.Fatalf("IDs %v", got)
	}
	if index, ok := c.Index(1); !ok || index != 1 {
		t.Errorf("Index(1) = %d, %v", index, ok)
	}
	for _, id := range []ID{-1, 0, 6} {
		if _, ok := c.Index(id); ok {
			t.Errorf("found %d", id)
		}
	}
}

func TestScopeKeepsIDs(t *testing.T) {
	c := New([]Draft{
		{Texts: []string{"a"}, Fields: []Field{{"Site", "north"}}},
		{Texts: []string{"b"}, Fields: []Field{{"Site", "south"}}},
	})
	scope := c.Select("south", Documents([]ID{1}))
	if scope.Has(0) || !scope.Has(1) || !slices.Equal(scope.Part.Paragraphs, []Paragraph{{ID: 1, Text: "b"}}) {
		t.Fatalf("scope holds %v", scope.Part.Paragraphs)
	}
}
