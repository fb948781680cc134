package chunk

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/ppm"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func all(int) bool { return true }

func analyse(tb testing.TB, paragraphs []string, options Options) *Analysis {
	tb.Helper()
	a, err := Analyse(tb.Context(), NewText(testtext.Of(paragraphs)), options)
	if err != nil {
		tb.Fatal(err)
	}
	return a
}

func tallyOf(tb testing.TB, a *Analysis, threshold Level) *Tally {
	tb.Helper()
	tally, err := a.Tally(tb.Context(), threshold, all)
	if err != nil {
		tb.Fatal(err)
	}
	return tally
}

// opticks is the first paragraphs of the book, up to about a number of bytes.
func opticks(tb testing.TB, bytes int) (paragraphs []string) {
	tb.Helper()
	for _, p := range testtext.Opticks(tb).Paragraphs {
		bytes -= len(p.Text)
		if bytes > 0 {
			paragraphs = append(paragraphs, p.Text)
		}
	}
	return paragraphs
}

// chunksOf cuts a paragraph one place at a time, as the Text view does.
func chunksOf(a *Analysis, paragraph int, threshold Level) (chunks []string) {
	for at, r := range a.Text.Paragraphs[paragraph] {
		if a.Starts(paragraph, at, threshold) {
			chunks = append(chunks, "")
		}
		chunks[len(chunks)-1] += string(r)
	}
	return chunks
}

func randomParagraphs(random *rand.Rand) []string {
	words := strings.Fields("a the then é q̣ 字 漢字 น้ำ , . 😀 10 antidisestablishment")
	paragraphs := make([]string, 1+random.IntN(12))
	for i := range paragraphs {
		for range 1 + random.IntN(30) {
			paragraphs[i] += words[random.IntN(len(words))] + " "[:random.IntN(2)]
		}
	}
	return paragraphs
}

func TestChunksJoinBackAndAreCountedRightly(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 100 {
		options := Options{Method: Methods()[round%5], Order: random.IntN(5), Words: word.Unicode,
			Separators: []rune(" ,")}
		a, threshold := analyse(t, randomParagraphs(random), options), Level(random.IntN(400))
		var want []Count
		before, cuts := map[rune]int{}, 0
		for p, text := range a.Text.Paragraphs {
			chunks := chunksOf(a, p, threshold)
			if strings.Join(chunks, "") != text {
				t.Fatalf("%q does not join into %q", chunks, text)
			}
			for i, chunk := range chunks {
				runes := []rune(chunk)
				if i > 0 && isMark(runes[0]) {
					t.Fatalf("%s cuts a mark from its letter in %q", a.Method, chunks)
				}
				if i < len(chunks)-1 {
					before[runes[len(runes)-1]]++
					cuts++
				}
				at := slices.IndexFunc(want, func(c Count) bool { return c.Text == chunk })
				if at < 0 {
					at, want = len(want), append(want, Count{Text: chunk})
				}
				want[at].Count++
			}
		}
		slices.SortStableFunc(want, func(a, b Count) int { return cmp.Compare(b.Count, a.Count) })
		tally := tallyOf(t, a, threshold)
		if !slices.Equal(tally.Chunks, want) {
			t.Fatalf("%s counts %v, want %v", a.Method, tally.Chunks, want)
		}
		for _, s := range slices.Concat(tally.Separators, tally.Anomalies) {
			before[s.Symbol] -= s.Count
			if before[s.Symbol] == 0 && s.Share == float64(s.Count)/float64(cuts) {
				delete(before, s.Symbol)
			}
		}
		if len(before) > 0 {
			t.Fatalf("%s miscounts the symbols %v before cuts", a.Method, before)
		}
		if a.Method.HasThreshold() && a.Histogram.above(threshold) != cuts {
			t.Fatalf("the histogram gives %d cuts, want %d", a.Histogram.above(threshold), cuts)
		}
	}
}

func TestLevelsAreTheModelsEntropiesAcrossBatches(t *testing.T) {
	text := corpus.Clean(strings.ReplaceAll(strings.Join(opticks(t, 2*batchBytes), " "), "e", "é"))
	runes := []rune(text)
	reversed := slices.Clone(runes)
	slices.Reverse(reversed)
	seq, backSeq := ppm.Sequence(nil).Append(text), ppm.Sequence(nil).Append(string(reversed))
	for _, method := range []Method{ByEntropy, ByJump, ByBoth} {
		a, i := analyse(t, []string{text}, Options{Method: method, Order: 3}), 0
		for at := range text {
			want := a.scorer.forward.At(seq, ppm.MaxOrder+i, true).Entropy()
			if got := a.Forecast(0, at).Entropy(); got != want {
				t.Fatalf("the forecast at %d has entropy %v, want %v", at, got, want)
			}
			switch {
			case method == ByBoth:
				want = (want + a.scorer.backward.At(backSeq, ppm.MaxOrder+len(runes)-i, true).Entropy()) / 2
			case method == ByJump && i > 0:
				want = max(0, want-a.scorer.forward.At(seq, ppm.MaxOrder+i-1, true).Entropy())
			case method == ByJump:
				want = 0
			}
			if got := a.Level(0, at).Bits(); got < want-1e-5 || got > want+0.01001 {
				t.Fatalf("%s at %d is %v, want %v", method, at, got, want)
			}
			i++
		}
	}
}

func TestAutomaticChoiceFindsWordsAndTheSpace(t *testing.T) {
	a := analyse(t, opticks(t, 200_000), Options{})
	tally := tallyOf(t, a, a.Choice.Threshold)
	if a.Method != ByEntropy || tally.Chunks[0].Text != "the " ||
		!slices.ContainsFunc(tally.Chunks[:5], func(c Count) bool { return c.Text == "and " }) {
		t.Errorf("%s at order %d gives %v", a.Method, a.Order, tally.Chunks[:5])
	}
	if s := tally.Separators[0]; s.Symbol != ' ' || s.Share < 0.8 {
		t.Errorf("the first separator is %+v", s)
	}
	if shortest := slices.MinFunc(a.Choice.Curve, shorter); !slices.Contains(a.Choice.Curve,
		Trial{a.Order, a.Choice.Threshold, shortest.Bits, shortest.Information}) {
		t.Errorf("threshold %d is not at the bottom of %v", a.Choice.Threshold, a.Choice.Curve)
	}
	if a.PaperThreshold() != 350 {
		t.Errorf("the paper's threshold is %d", a.PaperThreshold())
	}
}

func TestStrippedTextHasWordsButNoSeparators(t *testing.T) {
	stripped, _ := NewText(testtext.Opticks(t)).Strip(t.Context())
	a, err := Analyse(t.Context(), stripped, Options{})
	if err != nil {
		t.Fatal(err)
	}
	tally := tallyOf(t, a, a.Choice.Threshold)
	if !slices.ContainsFunc(tally.Chunks[:10], func(c Count) bool { return c.Text == "THE" }) ||
		len(tally.Separators) > 0 {
		t.Errorf("chunks %v and separators %v", tally.Chunks[:10], tally.Separators)
	}
}

func TestCopiesDoNotFlatterTheModel(t *testing.T) {
	paragraphs := opticks(t, 20_000)
	once, thrice := analyse(t, paragraphs, Options{Order: 6}),
		analyse(t, slices.Repeat(paragraphs, 3), Options{Order: 6})
	if !slices.Equal(once.levels, thrice.levels[:len(once.levels)]) {
		t.Error("repeating the text changes its entropy")
	}
}

func TestAKnownPassageIsHeldOut(t *testing.T) {
	a := analyse(t, append(opticks(t, 20_000), "Zyxwv qjkzx"), Options{Order: 4})
	if known := a.Read("Zyxwv qjkzx")[9]; known.Information() < 5 {
		t.Errorf("nonsense that the model has read surprises it by only %.1f bits", known.Information())
	}
	if one, other := a.Read("new Lighx"), a.Read("new Light"); one[8].Entropy() != other[8].Entropy() {
		t.Error("the entropy of new text depends on more than its context")
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	paragraphs := opticks(t, 150_000)
	run := func(cores int) (Choice, *Tally) {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		a := analyse(t, paragraphs, Options{})
		return a.Choice, tallyOf(t, a, 300)
	}
	choice, tally := run(1)
	if otherChoice, otherTally := run(5); !reflect.DeepEqual(choice, otherChoice) ||
		!reflect.DeepEqual(tally, otherTally) {
		t.Error("one core and five disagree")
	}
}

func TestAwkwardTexts(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	noise := make([]rune, 20_000)
	for i := range noise {
		noise[i] = 0x10000 + random.Int32N(0xF0000)
	}
	for name, paragraphs := range map[string][]string{
		"one character": {"a"}, "one mark": {"̣"}, "repeated": {strings.Repeat("a", 100_000)},
		"identical": slices.Repeat([]string{"the same line"}, 5000), "noise": {string(noise)},
		"dots": slices.Repeat([]string{"."}, 50),
	} {
		a := analyse(t, paragraphs, Options{})
		bytes := 0
		for _, c := range tallyOf(t, a, a.Choice.Threshold).Chunks {
			bytes += c.Count * len(c.Text)
		}
		if bytes != a.Text.Bytes() || slices.ContainsFunc(a.Choice.Curve,
			func(trial Trial) bool { return math.IsNaN(trial.Bits) }) {
			t.Errorf("%s: the chunks hold %d of %d bytes; curve %v", name, bytes, a.Text.Bytes(), a.Choice.Curve)
		}
	}
	if _, err := Analyse(t.Context(), NewText(testtext.Of()), Options{}); !errors.Is(err, ErrTooShort) {
		t.Errorf("no text gives %v", err)
	}
}

func TestCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Analyse(ctx, NewText(testtext.Of([]string{"some text"})), Options{}); err == nil {
		t.Error("the analysis went on")
	}
}

func wordsOf(split corpus.Splitter, text string) (words []string) {
	for _, span := range split(nil, text) {
		words = append(words, span.Of(text))
	}
	return words
}

func TestSplitters(t *testing.T) {
	if got := wordsOf(SeparatorSplitter([]rune("|X")), "New York||(a-b)XendX|"); !slices.Equal(got,
		[]string{"New York", "a-b", "end"}) {
		t.Errorf("the separators give %q", got)
	}
	a := analyse(t, opticks(t, 50_000), Options{Order: 3})
	for p, text := range a.Text.Paragraphs {
		var want []string
		for _, chunk := range chunksOf(a, p, 330) {
			if trimmed := strings.TrimFunc(chunk, func(r rune) bool { return !inWord(r) }); trimmed != "" {
				want = append(want, trimmed)
			}
		}
		if got := wordsOf(a.Splitter(330), text); !slices.Equal(got, want) {
			t.Fatalf("the words are %q, want %q", got, want)
		}
	}
	stripped, _ := a.Text.Strip(t.Context())
	a, _ = Analyse(t.Context(), stripped, Options{Order: 3})
	const text = "“Of the ɐ Light,” it ɐɐ is."
	words := wordsOf(a.Splitter(330), text)
	if Strip(strings.Join(words, "")) != Strip(text) ||
		slices.ContainsFunc(words, func(w string) bool { return w != strings.Trim(w, " ,.“”") }) {
		t.Errorf("stripped chunks map back to %q", words)
	}
}

func BenchmarkAnalyse(b *testing.B) {
	text := NewText(testtext.Opticks(b))
	b.SetBytes(int64(text.Bytes()))
	for b.Loop() {
		_, _ = Analyse(b.Context(), text, Options{})
	}
}

func BenchmarkTally(b *testing.B) {
	a := analyse(b, slices.Repeat(opticks(b, math.MaxInt), 6), Options{Order: 3})
	b.SetBytes(int64(a.Text.Bytes()))
	for b.Loop() {
		tallyOf(b, a, 350)
	}
}
