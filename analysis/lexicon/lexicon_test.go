package lexicon

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

// opticks returns the words of the book's paragraphs, in capitals, up to a number of letters.
func opticks(tb testing.TB, letters int) (paragraphs [][]string) {
	for _, paragraph := range testtext.Opticks(tb).Paragraphs {
		words := strings.FieldsFunc(strings.ToUpper(paragraph.Text), func(r rune) bool { return r < 'A' || r > 'Z' })
		letters -= len(strings.Join(words, ""))
		if letters < 0 {
			break
		}
		paragraphs = append(paragraphs, words)
	}
	return paragraphs
}

// invented returns sentences in a made-up language of ideographs, whose words follow Zipf's law.
func invented(sentences int) [][]string {
	random := rand.New(rand.NewPCG(1, 2))
	vocabulary := make([]string, 1500)
	for i := range vocabulary {
		for range []int{1, 2, 2, 2, 2, 3}[random.IntN(6)] {
			vocabulary[i] += string(rune(0x4E00 + random.IntN(900)))
		}
	}
	zipf := rand.NewZipf(random, 1.05, 3, uint64(len(vocabulary)-1))
	text := make([][]string, sentences)
	for i := range text {
		for range 5 + random.IntN(10) {
			text[i] = append(text[i], vocabulary[zipf.Uint64()])
		}
		text[i] = append(text[i], "。")
	}
	return text
}

func unspaced(gold [][]string) *corpus.Corpus {
	texts := make([]string, len(gold))
	for i, words := range gold {
		texts[i] = strings.Join(words, "")
	}
	return testtext.Of(texts)
}

func learn(tb testing.TB, c *corpus.Corpus) *Lexicon {
	tb.Helper()
	l, err := Learn(tb.Context(), c, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return l
}

var ideographic = sync.OnceValue(func() *Lexicon {
	l, _ := Learn(context.Background(), unspaced(invented(1200)), nil)
	return l
})

func pieces(split corpus.Splitter, text string) (found []string) {
	for _, span := range split(nil, text) {
		found = append(found, span.Of(text))
	}
	return found
}

func wordF1(l *Lexicon, gold [][]string) float64 {
	right, all := 0, 0
	for _, words := range gold {
		found, at := l.Cut(nil, strings.Join(words, "")), int32(0)
		for _, w := range words {
			if slices.Contains(found, corpus.Span{Start: at, End: at + int32(len(w))}) {
				right++
			}
			at += int32(len(w))
		}
		all += len(words) + len(found)
	}
	return 2 * float64(right) / float64(all)
}

func TestFindsTheWordsOfEnglishWithoutSpaces(t *testing.T) {
	gold := opticks(t, 100_000)
	seen, unseen := gold[:len(gold)*4/5], gold[len(gold)*4/5:]
	l := learn(t, unspaced(seen))
	if f1 := wordF1(l, seen); f1 < 0.7 {
		t.Errorf("F1 is %.3f", f1)
	}
	if f1 := wordF1(l, unseen); f1 < 0.65 {
		t.Errorf("F1 on new text is %.3f", f1)
	}
	if f1 := wordF1(l, [][]string{slices.Concat(seen[:40]...)}); f1 < 0.65 {
		t.Errorf("F1 on one long line is %.3f", f1)
	}
	const spaced = "The Refrangibility of the Rays, notwithstanding."
	if got := pieces(l.Cut, spaced); !slices.Equal(got, strings.Fields(spaced)) {
		t.Errorf("a line with spaces was cut into %q", got)
	}
	lines, err := l.Segment(t.Context(), []string{"OFTHELIGHT\n", "\n", " OFTHELIGHT"})
	if want := []string{"OF THE LIGHT", "", "OF THE LIGHT"}; err != nil || !slices.Equal(lines, want) {
		t.Errorf("short lines come out as %q, %v", lines, err)
	}
	if got := pieces(l.Words, "THERAYSOFLIGHT"); len(got) != 4 {
		t.Errorf("Words cut Latin text into %q", got)
	}
}

func TestFindsTheWordsOfIdeographs(t *testing.T) {
	if f1 := wordF1(ideographic(), invented(1200)); f1 < 0.85 {
		t.Errorf("F1 is %.3f", f1)
	}
}

func TestAnEndlessLineIsSegmentedAsIfWhole(t *testing.T) {
	l, sentences := ideographic(), strings.Join(slices.Concat(invented(1200)...), "")
	lines := []string{"短", strings.Repeat(sentences, 1+3*stretchBytes/len(sentences)),
		strings.Repeat(" ", 3*stretchBytes) + "end", "短"}
	got, err := l.Segment(t.Context(), lines)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range lines {
		if got[i] != strings.Join(pieces(l.Cut, line), " ") {
			t.Errorf("line %d is not cut as Cut cuts it", i)
		}
	}
}

func TestSpacedTextKeepsItsWords(t *testing.T) {
	c := testtext.Opticks(t)
	l := learn(t, c)
	for _, paragraph := range c.Paragraphs {
		if got := pieces(l.Cut, paragraph.Text); !slices.Equal(got, strings.Fields(paragraph.Text)) {
			t.Fatalf("Cut gives %q", got)
		}
		if !slices.Equal(l.Words(nil, paragraph.Text), word.Unicode(nil, paragraph.Text)) {
			t.Fatalf("Words gives %q", pieces(l.Words, paragraph.Text))
		}
	}
}

func TestWhichCorporaNeedDiscovery(t *testing.T) {
	english := opticks(t, 20_000)
	for name, test := range map[string]struct {
		corpus *corpus.Corpus
		want   bool
	}{
		"nothing":   {testtext.Of(), false},
		"spaced":    {testtext.Opticks(t), false},
		"word list": {testtext.Of(slices.Concat(english...)), false},
		"paths": {testtext.Of([]string{"/usr/share/documentation/examples/configuration/default.conf"}),
			false},
		"without spaces": {unspaced(english), true},
		"ideographs":     {unspaced(invented(5)), true},
		"Thai":           {testtext.Of([]string{"แมวกินปลา"}), true},
	} {
		if got := Discoverable(test.corpus); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestUnicodeSettlesSomeCuts(t *testing.T) {
	l := ideographic()
	for text, want := range map[string]string{
		"在1,968.5年":  "在 1,968.5 年",
		"用iPhone拍！":  "用 iPhone 拍 ！",
		"アの本":        "ア の 本",
		"甲 乙\u3000丙": "甲 乙 丙",
		"เก้ น้ำ":    "เก้ น้ำ",
		"བོད་ སྐད།":  "བོད་ སྐད །",
	} {
		if got := strings.Join(pieces(l.Cut, text), " "); got != want {
			t.Errorf("%q is cut into %q", text, got)
		}
	}
	if got := pieces(l.Words, "“用iPhone, 拍！”"); !slices.Equal(got, []string{"用", "iPhone", "拍"}) {
		t.Errorf("Words gives %q", got)
	}
}

func TestRulesAreObeyedEverywhere(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, words := range invented(300) {
		text := strings.Join(words, "")
		symbols := []rune(strings.TrimSuffix(text, "。"))
		at := random.IntN(len(symbols) - 3)
		pin := string(symbols[at : at+1+random.IntN(3)])
		if got := pieces(ideographic().With(Rules{Pinned: []string{pin}}).Words, text); !slices.Contains(got, pin) {
			t.Fatalf("%s is pinned in %q", pin, got)
		}
		forbidden := pieces(ideographic().Words, text)
		for _, got := range pieces(ideographic().With(Rules{Forbidden: forbidden}).Words, text) {
			if slices.Contains(forbidden, got) {
				t.Fatalf("%s is forbidden in %s", got, text)
			}
		}
	}
}

func TestRulesAtTheEdges(t *testing.T) {
	pin := func(words ...string) Rules { return Rules{Pinned: words} }
	forbid := func(words ...string) Rules { return Rules{Forbidden: words} }
	for _, test := range []struct {
		rules      Rules
		text, want string
	}{
		{pin("3d打印"), "用3D打印", "用 3D打印"},
		{pin("covid-19"), "COVID-19 病", "COVID-19 病"},
		{pin("Phone", "19"), "用iPhone拍1968", "用 iPhone 拍 1968"},
		{pin("甲乙", "甲乙丙", "丙丁"), "甲乙丙丁", "甲乙丙 丁"},
		{pin("がア"), norm.NFD.String("がア"), norm.NFD.String("がア")},
		{pin("น"), "น้", "น้"},
		{forbid("の"), "アの", "アの"},
		{forbid("甲"), "甲", "甲"},
		{pin("甲乙").Under(forbid("甲乙")), "甲乙", "甲 乙"},
		{forbid("甲乙").Under(pin("甲乙")), "甲乙", "甲乙"},
	} {
		if got := strings.Join(pieces(ideographic().With(test.rules).Words, test.text), " "); got != test.want {
			t.Errorf("%+v cuts %q into %q", test.rules, test.text, got)
		}
	}
}

func marshal(tb testing.TB, l *Lexicon) []byte {
	tb.Helper()
	data, err := l.MarshalBinary()
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestTheSameOnAnyNumberOfCores(t *testing.T) {
	c := unspaced(opticks(t, 12_000))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := marshal(t, learn(t, c))
	runtime.GOMAXPROCS(5)
	if !bytes.Equal(one, marshal(t, learn(t, c))) {
		t.Error("one core and five learn different words")
	}
}

func TestASavedLexiconCutsTheSame(t *testing.T) {
	data, loaded := marshal(t, ideographic()), new(Lexicon)
	if err := loaded.UnmarshalBinary(data); err != nil {
		t.Fatal(err)
	}
	for _, paragraph := range unspaced(invented(1500)).Paragraphs {
		if !slices.Equal(loaded.Cut(nil, paragraph.Text), ideographic().Cut(nil, paragraph.Text)) {
			t.Fatalf("%s is cut differently", paragraph.Text)
		}
	}
	if loaded.UnmarshalBinary(data[:len(data)/2]) == nil {
		t.Error("half a lexicon was accepted")
	}
}

func mustCover(t *testing.T, l *Lexicon, text string) {
	t.Helper()
	at := int32(0)
	for _, span := range l.Cut(nil, text) {
		if strings.TrimSpace(text[at:span.Start]) != "" || span.End <= span.Start ||
			strings.ContainsFunc(span.Of(text), unicode.IsSpace) {
			t.Fatalf("span %v after %d of %.80q", span, at, text)
		}
		at = span.End
	}
	if strings.TrimSpace(text[at:]) != "" {
		t.Fatalf("the end of %.80q is lost", text)
	}
}

func TestAwkwardCorpora(t *testing.T) {
	random, noise := rand.New(rand.NewPCG(5, 6)), make([]rune, 10_000)
	for i := range noise {
		noise[i] = rune(random.IntN(0xD000))
	}
	for _, texts := range [][]string{
		nil, {"字"}, {"。"}, {string(noise)}, {strings.Repeat("a", 100_000)}, {strings.Repeat("字", 50_000)},
		{"ก" + strings.Repeat("้", 50_000)}, slices.Repeat([]string{"同一句话"}, 50_000),
	} {
		l := learn(t, testtext.Of(texts))
		mustCover(t, l, "未见过的字 andunseenletters")
		for _, text := range slices.Compact(texts) {
			mustCover(t, l, text)
		}
	}
}

func TestLearningStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Learn(ctx, unspaced(invented(100)), nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func FuzzCut(f *testing.F) {
	f.Add("南京市 abc เก้ กา\xff", "京市", "南")
	f.Fuzz(func(t *testing.T, text, pinned, forbidden string) {
		l := ideographic().With(Rules{Pinned: []string{pinned}, Forbidden: []string{forbidden},
			Readings: []string{pinned + " " + forbidden, forbidden + pinned}})
		l.writing.Spaceless = len(pinned)%2 == 0
		mustCover(t, l, text)
	})
}

func FuzzUnmarshalBinary(f *testing.F) {
	f.Add(marshal(f, learn(f, testtext.Of([]string{"甲乙丙，甲乙丁", "丙甲乙"}))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if l := new(Lexicon); l.UnmarshalBinary(data) == nil {
			mustCover(t, l, "甲乙丙丁甲乙 abcabc")
		}
	})
}

func BenchmarkLearn(b *testing.B) {
	c := unspaced(opticks(b, 1<<30))
	b.SetBytes(int64(c.Bytes))
	for b.Loop() {
		learn(b, c)
	}
}

func BenchmarkCut(b *testing.B) {
	c := unspaced(opticks(b, 1<<30))
	l := learn(b, c)
	b.SetBytes(int64(c.Bytes))
	var spans []corpus.Span
	for b.Loop() {
		for _, paragraph := range c.Paragraphs {
			spans = l.Cut(spans[:0], paragraph.Text)
		}
	}
}
