package query

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func TestSortedAgainstWholeKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	texts := make([]string, 400)
	for i := range texts {
		for range 1 + random.IntN(9) {
			texts[i] += []string{"abcde ", "Abcde, ", "éa ", "(ab) ", "x "}[random.IntN(5)]
		}
		texts[i] = corpus.Clean(texts[i])
	}
	c := corpus.New([]corpus.Draft{{Texts: texts}})
	hits, _ := Search(t.Context(), c, nil, mustParse(t, "*", nil))
	for _, order := range Orders()[1:] {
		key := func(hit Hit) []string {
			left, match, right := hit.Context(c, 100)
			side := map[Order]string{ByLeft: left, ByRight: right, ByMatch: match + right}[order]
			words := word.Folded(word.Unicode, Fold(side))
			if order == ByLeft {
				slices.Reverse(words)
			}
			return words
		}
		want := slices.Clone(hits)
		slices.SortStableFunc(want, func(a, b Hit) int { return slices.Compare(key(a), key(b)) })
		if got, _ := Sorted(t.Context(), c, hits, order); !slices.Equal(got, want) {
			t.Errorf("sorting by %s differs", order)
		}
	}
}

func TestUnspacedTextSortsByTheNearestLetter(t *testing.T) {
	c := corpus.New([]corpus.Draft{{Texts: []string{"一二的", "二一的"}}})
	hits, _ := Search(t.Context(), c, nil, Literal("的", false))
	if sorted, _ := Sorted(t.Context(), c, hits, ByLeft); sorted[0].Paragraph != 1 {
		t.Error(sorted)
	}
}

func FuzzLiteralAgreesWithTryingEveryPlace(f *testing.F) {
	f.Add("İi ıI ſs Kk", "i")
	f.Add("aaaa ΟΔΟΣ’s", "ς'")
	f.Fuzz(func(t *testing.T, text, sought string) {
		text = corpus.Clean(text)
		letters, wanted := []rune(text), word.Fold(corpus.Clean(sought))
		var want []string
		for at, n := 0, len([]rune(wanted)); n > 0 && at+n <= len(letters); at++ {
			if word.Fold(string(letters[at:at+n])) == wanted {
				want = append(want, string(letters[at:at+n]))
				at += n - 1
			}
		}
		if got := found(Literal(sought, false), text, whole); got != strings.Join(want, ";") {
			t.Errorf("%q in %q finds %q, want %q", sought, text, got, want)
		}
	})
}

func BenchmarkSearch(b *testing.B) {
	book := testtext.Opticks(b)
	for _, typed := range []string{"refrangible", "refra*", "as * as", `/\w+ing\b/`} {
		q := mustParse(b, typed, nil)
		b.Run(typed, func(b *testing.B) {
			b.SetBytes(int64(book.Bytes))
			for b.Loop() {
				_, _ = Search(b.Context(), book, nil, q)
			}
		})
	}
}

func BenchmarkSortLeft(b *testing.B) {
	book := testtext.Opticks(b)
	hits, _ := Search(b.Context(), book, nil, Literal("e", false))
	for b.Loop() {
		_, _ = Sorted(b.Context(), book, hits, ByLeft)
	}
}
