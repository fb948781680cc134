package count

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/query"
	"upwrite/analysis/word"
)

// wordsOf reads documents whose paragraphs are parted by "|".
func wordsOf(t *testing.T, documents ...string) *Words {
	var drafts []corpus.Draft
	for i, text := range documents {
		drafts = append(drafts, corpus.Draft{Name: fmt.Sprint(i), Texts: strings.Split(text, "|")})
	}
	x, _ := word.NewIndex(t.Context(), corpus.New(drafts), word.Unicode)
	w, _ := NewWords(t.Context(), x)
	return w
}

func firstDocuments(w *Words, n int32) *corpus.Scope {
	return w.Corpus.Select("first", func(c *corpus.Corpus) func(int) bool {
		return func(p int) bool { return c.Paragraphs[p].Doc < n }
	})
}

func hitsOf(t *testing.T, w *Words, typed string) []query.Hit {
	q, _ := query.Parse(typed, nil)
	hits, _ := query.Search(t.Context(), w.Corpus, nil, q)
	return hits
}

func TestGramsAgainstAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	documents := make([]string, 12)
	for i := range documents {
		for range 60 {
			documents[i] += string(rune('a'+random.IntN(3))) + []string{" ", " ", " ", "|"}[random.IntN(4)]
		}
		documents[i] += "a"
	}
	w := wordsOf(t, documents...)
	scope := firstDocuments(w, 9)
	for _, options := range []GramOptions{{1, 1, 1}, {3, 3, 1}, {2, 5, 3}} {
		counts, holders := map[string]int{}, map[string][]int32{}
		for _, paragraph := range scope.Part.Paragraphs {
			words := strings.Fields(paragraph.Text)
			for length := options.Shortest; length <= options.Longest; length++ {
				for at := range len(words) - length + 1 {
					text := strings.Join(words[at:at+length], " ")
					counts[text]++
					holders[text] = slices.Compact(append(holders[text], paragraph.Doc))
				}
			}
		}
		grams, _ := w.Grams(t.Context(), scope, options)
		for i, g := range grams.List {
			text := w.Text(g)
			hits, _ := w.Hits(t.Context(), scope, g)
			if int(g.Count) != counts[text] || len(hits) != counts[text] || int(g.Documents) != len(holders[text]) {
				t.Errorf("%s: %+v and %d hits, want %d in %v", text, g, len(hits), counts[text], holders[text])
			}
			if i > 0 && g.Count > grams.List[i-1].Count {
				t.Errorf("%s is out of order", text)
			}
			delete(counts, text)
		}
		for text, count := range counts {
			if count >= options.Least {
				t.Errorf("%v lacks %s", options, text)
			}
		}
	}
}

func TestUsualSpelling(t *testing.T) {
	w := wordsOf(t, "The dog saw Holmes. The end of the HOLMES tale, by Holmes")
	if got := w.Join(w.Read("THE holmes")); got != "the Holmes" {
		t.Error(got)
	}
}

func TestMeasures(t *testing.T) {
	c := contingency{10, 20, 100, 9900}
	slow := 0.0
	for _, cell := range [][2]float64{{10, 0.3}, {20, 29.7}, {90, 99.7}, {9880, 9870.3}} {
		slow += 2 * cell[0] * math.Log(cell[0]/cell[1])
	}
	for measure, want := range map[Measure]float64{
		LogLikelihood: slow, LogDice: 14 + math.Log2(20.0/50),
		MutualInformation: math.Log2(10 / 0.3), TScore: 9.7 / math.Sqrt(10),
	} {
		if got := measure.of(c, 20); math.Abs(got-want) > 1e-6 {
			t.Errorf("%s is %v, want %v", measure, got, want)
		}
	}
}

func TestOverlappingWindowsCountAWordOnce(t *testing.T) {
	w := wordsOf(t, "far a x b x x c far|far far far", "x b far far")
	hits := hitsOf(t, w, "x")
	collocates, _ := w.Collocates(t.Context(), nil, hits, CollocateOptions{Window: Window{1, 1}})
	var got []string
	for _, c := range collocates {
		got = append(got, fmt.Sprint(c.Word, c.Left, c.Right, c.Documents))
	}
	if want := []string{"b0 2 2", "a1 0 1", "c0 1 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if near, _ := w.Near(t.Context(), hits, collocates[0].ID, Window{1, 1}); len(near) != 3 {
		t.Errorf("b is near %v", near)
	}
}

func TestDispersion(t *testing.T) {
	w := wordsOf(t, "x a|a x", "a a a a a a a a", "a a a x")
	partition, _ := group.By(w.Corpus, nil, group.Key{Column: group.Doc})
	d := w.Dispersion(nil, partition, hitsOf(t, w, "x"))
	// The hits are 2/3, 0 and 1/3, in parts of 1/4, 1/2 and 1/4.
	if d.Range != 2 || math.Abs(d.DP-0.5) > 1e-9 || d.Parts[0].Plot[0] != 1 || d.Parts[0].Plot[PlotCells*5/6] != 1 {
		t.Errorf("%+v", d)
	}
}

func TestKeywordsAreWhatTheScopeShares(t *testing.T) {
	filler := strings.Repeat("the cat sat by the door of the house|", 10)
	lease := filler + "pay the rent|the rent is due|our quiet enjoyment|to quiet enjoyment|"
	sale := filler + "the goods|goods|end"
	w := wordsOf(t, lease+strings.Repeat("Acme|", 20)+"end", lease+"end", lease+"end", lease+"end", sale, sale, sale,
		sale)
	texts := func(options KeywordOptions) (texts []string) {
		keywords, _ := w.Keywords(t.Context(), firstDocuments(w, 4), options)
		for _, k := range keywords {
			texts = append(texts, fmt.Sprint(k.Text, " ", k.Count, "/", k.Elsewhere))
		}
		return texts
	}
	got := texts(KeywordOptions{})
	if !slices.Contains(got, "quiet enjoyment 8/0") || !slices.Contains(got, "rent 8/0") ||
		slices.Contains(got, "quiet 8/0") || slices.Contains(got, "Acme 20/0") {
		t.Errorf("got %q", got)
	}
	if got := texts(KeywordOptions{Avoided: true}); got[0] != "goods 0/8" {
		t.Errorf("avoided: %q", got)
	}
	if _, err := w.Keywords(t.Context(), nil, KeywordOptions{}); !errors.Is(err, ErrNoRest) {
		t.Error(err)
	}
}
