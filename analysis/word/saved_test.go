package word

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

func savedIndex(t *testing.T, texts ...string) (*Index, []byte) {
	t.Helper()
	x, err := NewIndex(t.Context(), corpus.New([]corpus.Draft{{Texts: texts}}), Unicode)
	if err != nil {
		t.Fatal(err)
	}
	parts, err := x.MarshalParts()
	if err != nil {
		t.Fatal(err)
	}
	return x, slices.Concat(parts...)
}

func TestARestoredIndexIsTheFreshOne(t *testing.T) {
	var many strings.Builder
	for i := range farID + 100 {
		fmt.Fprintf(&many, "w%d ", i)
	}
	fresh, data := savedIndex(t, "Pay Acme, then go.", "…", many.String()+"end", "Pay Acme, then go.", "End w65533")
	restored, ok := Restore(fresh.Corpus, Unicode, data)
	if !ok {
		t.Fatal("it was refused")
	}
	fresh.Split, restored.Split = nil, nil // functions are never equal
	if !reflect.DeepEqual(fresh, restored) {
		t.Error("the restored index differs")
	}
}

func TestAnIndexServesOnlyItsOwnTextAndOnlyWhole(t *testing.T) {
	x, data := savedIndex(t, "one two", "three")
	for _, texts := range [][]string{{"one twp", "three"}, {"three", "one two"}, {"one tw", "othree"}, {"one two"}} {
		if _, ok := Restore(corpus.New([]corpus.Draft{{Texts: texts}}), Unicode, data); ok {
			t.Errorf("it served for %q", texts)
		}
	}
	for size := range data {
		if _, ok := Restore(x.Corpus, Unicode, data[:size]); ok {
			t.Errorf("its first %d bytes served", size)
		}
	}
}

// Projects hold indexes, so whoever changes what this test expects must change edition too.
func TestWordsAreCutAsInThisEdition(t *testing.T) {
	x, _ := savedIndex(t, "Don’t re-let No. 3.5; pay $1,000 (a@b.org) — Straße, ÉTÉ_x")
	const want = "[don't re let no 3.5 pay 1,000 a b.org straße été_x] [4 0 1 0 3 2 2 2 2 2 2]"
	if got := fmt.Sprintf("%v %d", x.Vocabulary, x.Gaps); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
