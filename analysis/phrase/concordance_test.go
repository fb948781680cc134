package phrase

import (
	"slices"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func FuzzSearchAgreesWithTryingEveryPlace(f *testing.F) {
	f.Add("Kelvin \u212Aelvin İs ſeen; SEEN", "seen")
	f.Add("Don’t aaa don't", "don't")
	f.Add("北京大学和南京大学", "京大")
	f.Add("aaaaa", "aa")
	f.Fuzz(func(t *testing.T, text, sought string) {
		c, folded := testtext.Of([]string{text}), []rune(word.Fold(corpus.Clean(sought)))
		var want []Hit
		runes := []rune(corpus.Clean(text))
		for at := 0; len(folded) > 0 && at+len(folded) <= len(runes); at++ {
			if end := at + len(folded); word.Fold(string(runes[at:end])) == string(folded) {
				want, at = append(want, Hit{0, corpus.Span{Start: int32(len(string(runes[:at]))), End: int32(len(string(runes[:end])))}}), end-1
			}
		}
		if got, _ := Search(t.Context(), c, sought, false); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestSortingAndWholeWords(t *testing.T) {
	c := testtext.Of([]string{"a red pump leaks", "the old pumping station", "z Blue pump, broken"})
	for _, test := range []struct {
		whole bool
		order Order
		want  []int32
	}{{false, ByPlace, []int32{0, 1, 2}}, {false, ByLeft, []int32{2, 1, 0}}, {true, ByRight, []int32{2, 0}}} {
		hits, _ := Search(t.Context(), c, "PUMP", test.whole)
		hits, _ = Sorted(t.Context(), c, hits, test.order)
		var got []int32
		for _, hit := range hits {
			got = append(got, hit.Paragraph)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	book := testtext.Opticks(b)
	b.SetBytes(int64(book.Bytes))
	for b.Loop() {
		if _, err := Search(b.Context(), book, "refrangible", false); err != nil {
			b.Fatal(err)
		}
	}
}
