package lexicon

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
)

// utterances returns the book's words in lines of a few, each letter changed by a function.
func utterances(tb testing.TB, spell func(rune) rune) (lines [][]string) {
	for words := range slices.Chunk(slices.Concat(opticks(tb, 60_000)...), 4) {
		for i := range words {
			words[i] = strings.Map(spell, words[i])
		}
		lines = append(lines, words)
	}
	return lines
}

func TestAPhoneticAlphabetIsReadLikeAnyOther(t *testing.T) {
	plain := utterances(t, unicode.ToLower)
	want := wordF1(learn(t, unspaced(plain)), plain)
	phonetic := utterances(t, func(r rune) rune { return rune("@bCd3fGh!jklmN0pqrsDuvwxyz"[r-'A']) })
	if got := wordF1(learn(t, unspaced(phonetic)), phonetic); want < 0.7 || got < want-0.03 {
		t.Errorf("F1 is %.3f, and %.3f in plain letters", got, want)
	}
}

func TestOrdinaryCapitalsAndPunctuationStillMarkBoundaries(t *testing.T) {
	var texts []string
	for _, paragraph := range testtext.Opticks(t).Paragraphs[:200] {
		texts = append(texts, strings.ReplaceAll(paragraph.Text, " ", ""))
	}
	if w, _ := survey(testtext.Of(texts)); w != (writing{Spaceless: true}) {
		t.Errorf("the writing is %+v", w)
	}
}

func TestCodesAndRecordsHaveNoWordsToFind(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var codes, records []string
	for i, words := range utterances(t, unicode.ToLower) {
		codes = append(codes, fmt.Sprintf("%x", random.Uint64()))
		records = append(records, fmt.Sprintf("%d,%s", i, strings.Join(words, ",")))
	}
	for name, texts := range map[string][]string{"codes": codes, "records": records} {
		if Discoverable(testtext.Of(texts)) {
			t.Errorf("%s are taken for text without spaces", name)
		}
	}
}

func TestSegmentedTextIsLeftAloneAndTeaches(t *testing.T) {
	gold := invented(1200)
	var lines []string
	for _, words := range gold[:1000] {
		lines = append(lines, strings.Join(words, " "))
	}
	l := learn(t, testtext.Of(lines))
	got, err := l.Segment(t.Context(), lines)
	if err != nil || !slices.Equal(got, lines) || !strings.Contains(l.Advice(), "already") {
		t.Errorf("the lines changed, or the advice is %q; %v", l.Advice(), err)
	}
	if got := pieces(l.Words, "“我们 明天， 参观 博物馆。”"); !slices.Equal(got, []string{"我们", "明天", "参观", "博物馆"}) {
		t.Errorf("Words gives %q", got)
	}
	if f1 := wordF1(l, gold[1000:]); f1 < 0.93 {
		t.Errorf("F1 on new text without spaces is %.3f", f1)
	}
}

func TestAdvice(t *testing.T) {
	for want, c := range map[string]*corpus.Corpus{
		"too short":      unspaced(invented(20)),
		"single words":   testtext.Of([]string{"apple", "pear"}),
		"spaces between": testtext.Of([]string{"an apple", "a pear"}),
	} {
		if got := learn(t, c).Advice(); !strings.Contains(got, want) {
			t.Errorf("%q does not say %q", got, want)
		}
	}
	if got := ideographic().Advice(); got != "" {
		t.Errorf("a long text gets the advice %q", got)
	}
}

func TestKnownWordsGuideDiscoveryAndAreSaved(t *testing.T) {
	gold := opticks(t, 20_000)
	guided, err := Learn(t.Context(), unspaced(gold), append(slices.Concat(gold...), "", "not one word", "Zebra"))
	if err != nil {
		t.Fatal(err)
	}
	data, err := guided.MarshalBinary()
	restored := new(Lexicon)
	if err != nil || restored.UnmarshalBinary(data) != nil {
		t.Fatal("the lexicon cannot be saved and restored")
	}
	without, with := wordF1(learn(t, unspaced(gold)), gold), wordF1(guided, gold)
	if with < max(0.93, without+0.1) || wordF1(restored, gold) != with {
		t.Errorf("F1 is %.3f with the list, %.3f without, and %.3f restored", with, without, wordF1(restored, gold))
	}
}

func TestReadingsHoldOnlyBetweenBoundaries(t *testing.T) {
	for _, test := range []struct{ readings, words, want string }{
		{"into", "go in to ma in tower", "go into ma in tower"},
		{"of the", "OFTHE light ofthem", "OF THE light ofthem"},
		{"a bc", "ab c", "a bc"},
		{"a bc|bcd", "abc d", "a bcd"},
		{"a bc|b c", "abc", "a b c"},
		{"a b|ab", "a b", "ab"},
	} {
		text, at := strings.ReplaceAll(test.words, " ", ""), int32(0)
		var words []corpus.Span
		for _, w := range strings.Fields(test.words) {
			words = append(words, corpus.Span{Start: at, End: at + int32(len(w))})
			at += int32(len(w))
		}
		split := func([]corpus.Span, string) []corpus.Span {
			return newReadings(strings.Split(test.readings, "|")).apply(text, words)
		}
		if got := strings.Join(pieces(split, text), " "); got != test.want {
			t.Errorf("%q under %q is %q", test.words, test.readings, got)
		}
	}
}
