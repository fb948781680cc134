package word_test

import (
	"context"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/clipperhouse/uax29/v2/words"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func TestUnicodeLeavesOutSpacesAndPunctuation(t *testing.T) {
	const text = `"Don’t," §3.2 — _non-stop_ 中文。`
	var got []string
	for _, span := range word.Unicode(nil, text) {
		got = append(got, word.Fold(span.Of(text)))
	}
	if want := []string{"don't", "3.2", "non", "stop", "中", "文"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestGapsAndRepeats(t *testing.T) {
	const text = "A non-stop train, late. A 中，文"
	x, err := word.NewIndex(t.Context(), testtext.Of([]string{text, "* * *"}, []string{"train", text}), word.Unicode)
	if err != nil {
		t.Fatal(err)
	}
	start, end := x.Range(3)
	want := []word.Gap{word.Start, word.Space, word.Link, word.Space, word.Pause, word.Stop, word.Space, word.Pause}
	if got := x.Gaps[start:end]; !slices.Equal(got, want) {
		t.Errorf("gaps %v, want %v", got, want)
	}
	if x.First(3) != 0 || !slices.Equal(x.Copies(3), []int32{0, 3}) || !slices.Equal(x.Distinct, []int32{0, 1, 2}) {
		t.Errorf("first %d, copies %v, distinct %v", x.First(3), x.Copies(3), x.Distinct)
	}
	if got := x.Read("TRAIN wreck"); !slices.Equal(got, []int32{x.Words(2)[0], word.Unknown}) {
		t.Errorf("read %v", got)
	}
}

func TestIndexAgreesWithReadingInOrder(t *testing.T) {
	book := testtext.Opticks(t)
	x, err := word.NewIndex(t.Context(), book, word.Unicode)
	if err != nil {
		t.Fatal(err)
	}
	ids := map[string]int32{}
	for p, paragraph := range book.Paragraphs {
		var want []int32
		for _, span := range x.Spans(p) {
			folded := word.Fold(span.Of(paragraph.Text))
			if _, known := ids[folded]; !known {
				ids[folded] = int32(len(ids))
			}
			want = append(want, ids[folded])
		}
		if !slices.Equal(x.Words(p), want) {
			t.Fatalf("paragraph %d: %v, want %v", p, x.Words(p), want)
		}
	}
}

func TestCancelledIndexing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := word.NewIndex(ctx, testtext.Of([]string{"a"}), word.Unicode); err == nil {
		t.Error("no error")
	}
}

func BenchmarkNewIndex(b *testing.B) {
	book := testtext.Opticks(b)
	b.SetBytes(int64(book.Bytes))
	for b.Loop() {
		if _, err := word.NewIndex(b.Context(), book, word.Unicode); err != nil {
			b.Fatal(err)
		}
	}
}

func FuzzUnicodeAgreesWithTheLibrary(f *testing.F) {
	for _, seed := range []string{"A b, c. d.e f,g 1,000. (x) it's ., U.S. a\u0301 \u0301b", "中文 และ, naïve."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		text = corpus.Clean(text)
		var got, want []string
		for _, span := range word.Unicode(nil, text) {
			got = append(got, span.Of(text))
		}
		for tokens := words.FromString(text); tokens.Next(); {
			if strings.ContainsFunc(tokens.Value(), func(r rune) bool {
				return unicode.IsLetter(r) || unicode.IsNumber(r)
			}) {
				want = append(want, strings.Trim(tokens.Value(), "_ "))
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	})
}
