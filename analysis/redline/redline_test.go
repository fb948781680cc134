package redline

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/template"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cut(text string, strictness Strictness) Text {
	return Cut(text, word.Unicode(nil, text), strictness)
}

func TestEveryDifferenceIsShown(t *testing.T) {
	for _, c := range []struct{ older, newer, words, exact string }{
		{"It shall be paid.", "It may be paid.", "It [-shall-]{+may+} be paid.", "="},
		{"It shall not be paid.", "It shall be paid.", "It shall [-not-] be paid.", "="},
		{"It is paid in full.", "It is paid.", "It is paid [-in full-].", "="},
		{"In thirty (30) days.", "In ninety (90) days.", "In [-thirty (30)-]{+ninety (90)+} days.", "="},
		{"Up to $2,000,000.", "Up to $2,000.", "Up to $[-2,000,000-]{+2,000+}.", "="},
		{"Up to $200.", "Up to €200.", "Up to [-$-]{+€+}200.", "="},
		{"At 5 degrees", "At -5 degrees", "At {+-+}5 degrees", "="},
		{"Give 5 mg", "Give .5 mg", "Give {+.+}5 mg", "="},
		{"If x < 5", "If x > 5", "If x [-<-]{+>+} 5", "="},
		{"A fee of 5", "A fee of 5%", "A fee of 5{+%+}", "="},
		{"All Products sold", "All products sold", "", "All [-Products-]{+products+} sold"},
		{"Packing, or shipping", "Packing or shipping", "", "Packing[-,-] or shipping"},
		{`The "buyer's" part - all`, "The “buyer’s” part – all", "", ""},
		{"Sign: ____", "Sign: _________", "", ""},
		{"甲方可以转让。", "甲方不可以转让。", "甲方{+不+}可以转让。", "="},
	} {
		if c.exact == "=" {
			c.exact = c.words
		}
		for strictness, want := range map[Strictness]string{Words: c.words, Exact: c.exact} {
			if got := Compare(cut(c.older, strictness), cut(c.newer, strictness)).String(); got != want {
				t.Errorf("strictness %d: got %q, want %q", strictness, got, want)
			}
		}
	}
}

func TestBriefKeepsTheWordsAroundAChange(t *testing.T) {
	long := strings.Repeat("and so on ", 20)
	got := Spell(Brief(Compare(cut(long+"shall "+long, Words), cut(long+"may "+long, Words)).Pieces()))
	if len(got) > 110 || !strings.Contains(got, "so on [-shall-]{+may+} and so") {
		t.Errorf("got %q", got)
	}
}

func FuzzADiffSpellsBothTexts(f *testing.F) {
	f.Add("It shall be paid in thirty (30) days.", "(a) It shall not be paid in ten (10), by Acme")
	f.Add("...", "甲方")
	f.Fuzz(func(t *testing.T, older, newer string) {
		older, newer = corpus.Clean(older), corpus.Clean(newer)
		d, spelled := Compare(cut(older, Exact), cut(newer, Exact)), ""
		for _, piece := range d.Pieces() {
			if piece.Kind != template.Removed {
				spelled += piece.Text
			}
		}
		if squeezed(spelled) != squeezed(newer) {
			t.Errorf("got %q", spelled)
		}
		if same := slices.Equal(cut(older, Exact).Keys, cut(newer, Exact).Keys); same != (len(d.Edits) == 0) {
			t.Errorf("edits: %v", d.Edits)
		}
		Brief(d.Pieces())
	})
}

func squeezed(texts ...string) string { return strings.ReplaceAll(strings.Join(texts, ""), " ", "") }

// prose is distinct paragraphs of real text, of some length.
func prose(tb testing.TB, n int) []string {
	var texts []string
	for _, p := range testtext.Opticks(tb).Paragraphs {
		if len(p.Text) > 300 && len(texts) < n && !slices.Contains(texts, p.Text) {
			texts = append(texts, p.Text)
		}
	}
	return texts
}

func summary(r Revision) string {
	var changes []string
	for _, p := range r.Paragraphs {
		switch {
		case p.To < 0:
			changes = append(changes, fmt.Sprint("removed ", p.From))
		case p.From < 0:
			changes = append(changes, fmt.Sprint("added ", p.To))
		case p.Renumbered:
			changes = append(changes, fmt.Sprint("renumbered ", p.To))
		case p.Moved || len(p.Edits) > 0:
			changes = append(changes, fmt.Sprintf("%d→%d moved=%v edits=%d", p.From, p.To, p.Moved, len(p.Edits)))
		}
	}
	return strings.Join(changes, "; ")
}

func TestAVersionShowsWhatWasChangedAddedMovedAndRemoved(t *testing.T) {
	p := prose(t, 12)
	edited := func(text string) string { return strings.Replace(text, " the ", " no ", 1) }
	half := strings.Index(p[1][150:], " ") + 150
	for _, c := range []struct {
		older, newer []string
		want         string
		breaks       int
	}{
		{p, p, "", 0},
		{nil, p[:1], "added 0", 0},
		{p[:4], []string{p[0], edited(p[1]), p[3], p[9]}, "1→1 moved=false edits=1; removed 2; added 3", 0},
		{p[:3], []string{p[0], p[9], p[2]}, "removed 1; added 1", 0},
		{p[:8], slices.Concat(p[1:8], p[:1]), "0→7 moved=true edits=0", 0},
		{p[:8], slices.Concat(p[1:8], []string{edited(p[0])}), "0→7 moved=true edits=1", 0},
		{[]string{p[0], "Acme", p[1]}, []string{p[0], "Zenith Ltd", p[1]}, "1→1 moved=false edits=1", 0},
		{p[:3], []string{p[0], p[1][:half], p[1][half+1:], p[2]}, "", 1},
		{[]string{p[0], p[1][:half], "Page 3", p[1][half+1:], p[2]}, p[:3], "removed 2", 1},
		{p[:6], []string{edited(strings.Join(p[:6], " "))}, "0→0 moved=false edits=1", 5},
		{[]string{strings.Join(p[:6], " ")}, p[:6], "", 5},
		{[]string{p[0], "SCHEDULE A TITLES"}, []string{p[0], "SCHEDULE A", "TITLES"}, "", 1},
		{
			[]string{"1. " + p[0], "2. " + p[1], "3. " + p[2]}, []string{"1. " + p[0], "2. " + p[2]},
			"removed 1; renumbered 1", 0,
		},
		{[]string{p[0], "2.5 Million is the cap."}, []string{p[0], "0.5 Million is the cap."},
			"1→1 moved=false edits=1", 0},
	} {
		r := must(Revise(t.Context(), word.Unicode, c.older, c.newer))
		if got := summary(r); got != c.want || r.Breaks != c.breaks {
			t.Errorf("got %q with %d breaks, want %q with %d", got, r.Breaks, c.want, c.breaks)
		}
	}
}

// Whatever is done to a draft, every character of both versions is accounted for once.
func TestARevisionLosesNothing(t *testing.T) {
	random, p := rand.New(rand.NewPCG(3, 4)), prose(t, 40)
	for range 100 {
		older := p[random.IntN(10):][:15]
		newer := slices.Clone(older)
		for range 6 {
			i, j := random.IntN(len(newer)-1), random.IntN(len(newer))
			words := strings.Fields(newer[i])
			at := random.IntN(len(words))
			switch random.IntN(5) {
			case 0:
				newer[i], newer[j] = newer[j], newer[i]
			case 1:
				newer[i] = p[random.IntN(len(p))]
			case 2:
				newer = slices.Replace(newer, i, i+2, newer[i]+" "+newer[i+1])
			case 3:
				newer = slices.Replace(
					newer,
					i,
					i+1,
					strings.Join(words[:at+1], " "),
					"So "+strings.Join(words[at+1:], " "),
				)
			default:
				newer[i] = strings.Join(slices.Insert(words, at, "never"), " ")
			}
		}
		var olds, news []string
		for _, paragraph := range must(Revise(t.Context(), word.Unicode, older, newer)).Paragraphs {
			olds, news = append(olds, paragraph.Old), append(news, paragraph.New)
		}
		sorted := func(texts []string) []byte { return slices.Sorted(slices.Values([]byte(squeezed(texts...)))) }
		if squeezed(news...) != squeezed(newer...) || !slices.Equal(sorted(olds), sorted(older)) {
			t.Fatalf("text was lost between %q and %q", older, newer)
		}
	}
}

func TestTheFinderAgreesWithMeasuringEveryText(t *testing.T) {
	x := testtext.Words(t, testtext.Opticks(t))
	texts := Texts{Count: len(x.Corpus.Paragraphs), Words: x.Words, IsNumber: make([]bool, len(x.Vocabulary))}
	random := rand.New(rand.NewPCG(5, 6))
	var queries [][]int32
	for p := 0; p < texts.Count; p += 9 {
		query := slices.Clone(x.Words(p))
		for range len(query) / 8 {
			query[random.IntN(len(query))] = int32(random.IntN(len(x.Vocabulary)))
		}
		queries = append(queries, query)
	}
	searcher := must(NewFinder(t.Context(), texts, queries)).Searcher()
	for _, query := range queries {
		found, best := searcher.Nearest(query), float32(0)
		for text := range texts.Count {
			best = max(best, searcher.Likeness(x.Words(text)))
		}
		if found[0].Likeness != best {
			t.Errorf("found %v, but the best is %v", found[0], best)
		}
	}
}

func TestFamiliesAreThoseOfComparingEveryPair(t *testing.T) {
	p := prose(t, 200)
	var documents [][]string
	for doc := range 20 {
		documents = append(documents, p[10*doc:][:10])
	}
	documents = append(
		documents,
		p[30:39],
		p[31:41],
		p[70:80],
		slices.Concat(p[100:103], p[150:153]),
		[]string{"A row."},
		[]string{"A row."},
	)
	x := testtext.Words(t, testtext.Of(documents...))
	var got [][]int
	for _, family := range must(Families(t.Context(), x, nil)) {
		got = append(got, nil)
		for _, r := range family {
			got[len(got)-1] = append(got[len(got)-1], r.Doc)
			best := 0.0
			for other := range documents {
				if other != r.Doc {
					best = max(best, shinglesOf(paragraphsOf(x, r.Doc)).resemblance(shinglesOf(paragraphsOf(x, other))))
				}
			}
			if r.Resemblance != best {
				t.Errorf("%+v: the closest is at %v", r, best)
			}
		}
	}
	if fmt.Sprint(got) != "[[3 20 21] [7 22]]" {
		t.Errorf("got %v", got)
	}
}

func BenchmarkRevise(b *testing.B) {
	older := prose(b, 300)
	newer := make([]string, len(older))
	for i, text := range older {
		newer[i] = strings.ReplaceAll(text, "Light", "Heat")
	}
	for b.Loop() {
		must(Revise(b.Context(), word.Unicode, older, newer))
	}
}
