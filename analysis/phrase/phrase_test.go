package phrase

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func find(tb testing.TB, c *corpus.Corpus, options Options) *Set {
	tb.Helper()
	s, err := Find(tb.Context(), testtext.Words(tb, c), options)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func (s *Set) rank(text string) int {
	return slices.IndexFunc(s.Phrases, func(p Phrase) bool { return strings.EqualFold(p.Text, text) })
}

// babble is a small corpus over few words, so that it is full of repeats that overlap and nest.
func babble(seed uint64) *corpus.Corpus {
	random := rand.New(rand.NewPCG(seed, 1))
	documents := make([][]string, 1+random.IntN(4))
	for doc := range documents {
		for range random.IntN(6) {
			var text strings.Builder
			for range 1 + random.IntN(12) {
				text.WriteString([]string{"oak", "Oak", "elm", "ash", "fir", "yew"}[random.IntN(6)] +
					[]string{" ", " ", " ", " ", " ", ", ", ". "}[random.IntN(7)])
			}
			documents[doc] = append(documents[doc], slices.Repeat([]string{text.String()}, 1+random.IntN(5)/4)...)
		}
	}
	return testtext.Of(documents...)
}

// places finds a run of words the slow way.
func places(x *word.Index, words []int32) (found []int32) {
	for at := range len(x.IDs) - len(words) + 1 {
		if end := at + len(words); slices.Equal(x.IDs[at:end], words) &&
			slices.Max(append(x.Gaps[at+1:end:end], word.Space)) < word.Stop {
			found = append(found, int32(at))
		}
	}
	return found
}

func TestSuffixArrayListsEveryLongestRepeat(t *testing.T) {
	for seed := range uint64(300) {
		x := testtext.Words(t, babble(seed))
		text, err := newText(t.Context(), x)
		if err != nil {
			t.Fatal(err)
		}
		for id := range text.roles {
			text.roles[id] = role{substance: 1, closes: 1}
		}
		repeats, _ := text.repeats(t.Context(), 1000)
		got, want := map[string][]int32{}, map[string][]int32{}
		for _, r := range repeats {
			got[fmt.Sprint(x.IDs[r.suffixes[0]:][:r.length])] = slices.Sorted(slices.Values(r.suffixes))
		}
		for at := range x.IDs {
			for end := at + 2; end <= len(x.IDs) && x.Gaps[end-1] < word.Stop; end++ {
				found := places(x, x.IDs[at:end])
				if len(found) > 1 && (end == len(x.IDs) || x.Gaps[end] >= word.Stop ||
					len(places(x, x.IDs[at:end+1])) < len(found)) {
					want[fmt.Sprint(x.IDs[at:end])] = found
				}
			}
		}
		if !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d:\n got %v\nwant %v", seed, got, want)
		}
	}
}

func TestCountsWeightsAndSetsAgreeWithSlowOnes(t *testing.T) {
	checked := 0
	for seed := range uint64(300) {
		c := babble(seed)
		s := find(t, c, Options{PerLength: 3})
		x, weights, held := s.Index, make([]float64, len(c.Paragraphs)), make([][]int32, len(c.Paragraphs))
		perLength := map[int]int{}
		for number, p := range s.Phrases {
			count, own, documents := 0, 0, map[int32]bool{}
			for paragraph := range c.Paragraphs {
				start, end := x.Range(paragraph)
				for _, at := range places(x, p.Words) {
					if at < start || at >= end {
						continue
					}
					count, documents[c.Paragraphs[paragraph].Doc] = count+1, true
					if insideLonger(s, at, len(p.Words)) {
						continue
					}
					weights[paragraph] += (1.5*float64(len(p.Words)) - 0.5) * p.Spread / float64(end-start)
					held[paragraph] = append(held[paragraph], int32(number))
					if x.First(paragraph) == paragraph {
						own++
					}
				}
			}
			hits, _ := s.Hits(t.Context(), &p, p.Paragraphs)
			perLength[len(p.Words)]++
			if p.Count != count || p.Own != own || own < 2 || p.Documents != len(documents) ||
				len(hits) != count || perLength[len(p.Words)] > 3 {
				t.Fatalf("seed %d: %+v has %d hits; want count %d, own %d, %d documents", seed, p, len(hits), count,
					own,
					len(documents))
			}
			checked++
		}
		sets := map[string][]int32{}
		for paragraph, want := range weights {
			if got := s.Weight(paragraph); math.Abs(got-want) > 1e-9 {
				t.Fatalf("seed %d: paragraph %d weighs %v, want %v", seed, paragraph, got, want)
			}
			if key := setKey(slices.Compact(held[paragraph])); key != "" {
				sets[key] = append(sets[key], int32(paragraph))
			}
		}
		for _, w := range s.ExactSets(nil) {
			if !slices.Equal(w.Paragraphs, sets[setKey(w.Phrases)]) {
				t.Fatalf("seed %d: set %+v, want %v", seed, w, sets[setKey(w.Phrases)])
			}
			delete(sets, setKey(w.Phrases))
		}
		for _, missed := range sets {
			if len(missed) > 1 {
				t.Fatalf("seed %d: no set of %v", seed, missed)
			}
		}
	}
	if checked < 200 {
		t.Errorf("only %d phrases were checked", checked)
	}
}

func insideLonger(s *Set, at int32, length int) bool {
	return slices.ContainsFunc(s.Phrases, func(p Phrase) bool {
		return len(p.Words) > length && slices.ContainsFunc(places(s.Index, p.Words), func(from int32) bool {
			return from <= at && int(at)+length <= int(from)+len(p.Words)
		})
	})
}

func TestResemblanceIsTheMeanCosineOfAllPairs(t *testing.T) {
	text, err := newText(t.Context(), testtext.Words(t, testtext.Of(testtext.Leases(10)...)))
	if err != nil {
		t.Fatal(err)
	}
	sample := []int32{3, 40, 41, 170, 500, 801}
	vectors := make([]map[int32]float64, len(sample))
	for i, at := range sample {
		start, end := text.Range(int(text.owner(at)))
		vectors[i] = map[int32]float64{}
		for _, id := range text.IDs[max(start, at-reach):min(end, at+1+reach)] {
			vectors[i][id] = float64(text.weights[id])
		}
		delete(vectors[i], text.IDs[at])
	}
	dot := func(a, b map[int32]float64) (sum float64) {
		for id, weight := range a {
			sum += weight * b[id]
		}
		return sum
	}
	want := 0.0
	for i, a := range vectors {
		for _, b := range vectors[:i] {
			want += dot(a, b) / math.Sqrt(dot(a, a)*dot(b, b)) / 15
		}
	}
	if got := text.newResembler().resemblance(sample, 1); math.Abs(got-want) > 1e-5 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestOneBookGivesItsTerms(t *testing.T) {
	s := find(t, testtext.Opticks(t), Options{})
	for _, term := range []string{"Sine of Incidence", "Rays of Light", "Oil of Vitriol", "Aqua fortis"} {
		if rank := s.rank(term); rank < 0 || rank >= 40 || s.Phrases[rank].Text != term {
			t.Errorf("%q has rank %d", term, rank)
		}
	}
	for _, junk := range []string{"of the", "in the", "of Incidence", "the Rays", "Sine of"} {
		if rank := s.rank(junk); rank >= 0 {
			t.Errorf("%q has rank %d", junk, rank)
		}
	}
}

func TestPartyNamesAndFurnitureRankLow(t *testing.T) {
	leases := testtext.Leases(40)
	for i := range 60 {
		leases[0] = append(leases[0], fmt.Sprintf("Schedule %d names Harbour Holdings, item %d.", i, 7*i))
		leases[i%40] = append(leases[i%40], "Printed copy uncontrolled")
	}
	s := find(t, testtext.Of(leases...), Options{})
	for rank, p := range s.Phrases {
		if strings.Contains(p.Text, "Harbour") && rank < 15 || strings.Contains(p.Text, "uncontrolled") {
			t.Errorf("%q has rank %d", p.Text, rank)
		}
	}
}

func TestPinsAndBans(t *testing.T) {
	s := find(t, testtext.Opticks(t), Options{Pinned: []string{"OF THE", "no such zebra"},
		Banned: []string{"oil of vitriol", "absent zebra"}})
	if first := s.Phrases[0]; first.Text != "of the" || !first.Pinned || s.Phrases[1].Pinned {
		t.Errorf("the first two are %q and %q", first.Text, s.Phrases[1].Text)
	}
	if s.rank("Oil of Vitriol") >= 0 || s.Banned[0].Text != "Oil of Vitriol" || s.Banned[0].Count < 10 ||
		s.Banned[1].Text != "absent zebra" {
		t.Errorf("rank %d, banned %+v", s.rank("Oil of Vitriol"), s.Banned)
	}
}

func TestWordingsPartAKindIntoVariants(t *testing.T) {
	c := testtext.Of(testtext.Leases(200)...)
	s := find(t, c, Options{})
	var law []int32
	for p := len(testtext.Clauses) - 1; p < len(c.Paragraphs); p += len(testtext.Clauses) {
		law = append(law, int32(p))
	}
	wordings, covered := s.Wordings(law), 0
	for _, w := range wordings {
		covered += len(w.Paragraphs)
		for _, p := range w.Paragraphs {
			for _, text := range s.Texts(w.Phrases) {
				if !strings.Contains(c.Paragraphs[p].Text, text) {
					t.Errorf("%q lacks %q", c.Paragraphs[p].Text, text)
				}
			}
		}
	}
	if len(wordings) < 2 || covered < len(law)/2 {
		t.Errorf("%d wordings hold %d of %d paragraphs", len(wordings), covered, len(law))
	}
}

func TestSameOnAnyNumberOfCores(t *testing.T) {
	book := testtext.Opticks(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := find(t, book, Options{PerLength: 20})
	runtime.GOMAXPROCS(7)
	if !reflect.DeepEqual(one.Phrases, find(t, book, Options{PerLength: 20}).Phrases) {
		t.Error("the phrases differ")
	}
}

func TestAwkwardShapes(t *testing.T) {
	for name, c := range map[string]*corpus.Corpus{
		"nothing": testtext.Of(), "no words": testtext.Of([]string{"* * *"}), "one word": testtext.Of([]string{"a"}),
		"one word repeated":    testtext.Of([]string{strings.Repeat("la ", 50_000)}),
		"identical paragraphs": testtext.Of(slices.Repeat([]string{"the same again"}, 50_000)),
	} {
		if s := find(t, c, Options{Pinned: []string{"zebra", "!"}}); len(s.Phrases) > MaxWords ||
			len(s.Heaviest()) > 1 {
			t.Errorf("%s: %d phrases", name, len(s.Phrases))
		}
	}
}

func TestCancelledFinding(t *testing.T) {
	index := testtext.Words(t, testtext.Of(testtext.Leases(3)...))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Find(ctx, index, Options{}); err == nil {
		t.Error("no error")
	}
}

func BenchmarkFind(b *testing.B) {
	index := testtext.Words(b, testtext.Opticks(b))
	b.SetBytes(int64(index.Corpus.Bytes))
	for b.Loop() {
		if _, err := Find(b.Context(), index, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
