package surprise

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/count"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

// opticksWith is Newton's book, and some documents of one paragraph.
func opticksWith(t testing.TB, texts ...string) *count.Words {
	book := testtext.Opticks(t)
	drafts := []corpus.Draft{book.Draft(0)}
	for _, text := range texts {
		drafts = append(drafts, corpus.Draft{Name: "added", Texts: []string{text}})
	}
	return wordsOf(t, corpus.New(drafts))
}

func wordsOf(t testing.TB, c *corpus.Corpus) *count.Words {
	x, _ := word.NewIndex(t.Context(), c, word.Unicode)
	words, _ := count.NewWords(t.Context(), x)
	return words
}

func TestErrorsComeFirstWithTheirCorrections(t *testing.T) {
	words := opticksWith(t, "The Rays whicb fall on the Prisrn are refarcted, and the Colours ofthe Image are disti nct.",
		"The cafÃ© had a Glass, daß“ and Newton’s Lens, and Newton\ufffds Book.")
	listed, _ := Words(t.Context(), words)
	for text, correction := range map[string]string{
		"whicb": "which", "Prisrn": "Prism", "refarcted": "refracted", "ofthe": "of the", "disti nct": "distinct",
		"cafÃ©": "café", "Newton\ufffds": "Newton’s",
	} {
		at := slices.IndexFunc(listed, func(w Word) bool { return w.Text == text })
		if at < 0 || at > 15 || listed[at].Correction != correction {
			t.Errorf("%s is at %d of %v", text, at, listed[:15])
		} else if _, match, _ := listed[at].Places[0].Context(words.Corpus, 0); match != text {
			t.Errorf("%s is not in its paragraph", text)
		}
	}
	if slices.ContainsFunc(listed, func(w Word) bool { return w.Text == "daß“" }) {
		t.Error("a closing quotation mark is taken for a wrong encoding")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if again, _ := Words(t.Context(), words); !reflect.DeepEqual(again, listed) {
		t.Error("one core gives another list")
	}
}

// Every pair that one slip relates is found through its cuts.
func TestNeighboursAgainstAllPairs(t *testing.T) {
	words := [][]rune{{'a'}, {'b'}}
	for i := 0; len(words[i]) < 5; i++ {
		words = append(words, append(slices.Clone(words[i]), 'a'), append(slices.Clone(words[i]), 'b'))
	}
	index := newNeighbours(len(words))
	for id, w := range words {
		index.add(int32(id), w)
	}
	for _, became := range words {
		near := index.near(nil, became)
		for id, meant := range words {
			if _, ways := slipBetween(meant, became); ways > 0 && !slices.Contains(near, int32(id)) {
				t.Errorf("%s is not found from %s", string(meant), string(became))
			}
		}
	}
}

// Forgetting a word is the same as never having seen it: changing it changes the others' bits, but
// its own are those that the others alone would give, and so sum to less than one over all spellings.
func TestNoWordIsSpeltFromItself(t *testing.T) {
	known := [][]rune{[]rune("abab"), []rune("aab"), []rune("bba"), []rune("ab")}
	total := 0.0
	for spellings := [][]rune{{}}; len(spellings[0]) < 9; spellings = spellings[1:] {
		w := spellings[0]
		total += math.Exp2(-float64(spell(append(slices.Clone(known), w))[len(known)]))
		spellings = append(spellings, append(slices.Clone(w), 'a'), append(slices.Clone(w), 'b'))
	}
	if total > 1 || total < 0.6 {
		t.Errorf("the chances sum to %v", total)
	}
}

func TestOddPassagesAndBoilerplate(t *testing.T) {
	const odd = "Gestern kaufte meine Schwester zwei grüne Fahrräder auf dem Wochenmarkt."
	const usual = "The Rays of Light are refracted by the Prism, and the Colours are reflected."
	once, _ := NewPassages(t.Context(), opticksWith(t, odd).Index)
	words := opticksWith(t, odd, usual, usual, usual+" "+odd, usual, usual, usual, usual)
	ps, _ := NewPassages(t.Context(), words.Index)
	textOf := func(p Passage) string { return p.Of(words.Corpus.Paragraphs[p.Paragraph].Text) }
	first := ps.Odd(nil, 1)[0]
	if textOf(first) != odd || first.Copies != 2 || first.Documents != 2 || len(first.Places(nil)) != 2 {
		t.Errorf("the oddest is %q: %+v", textOf(first), first)
	}
	if alone := once.Odd(nil, 1)[0]; math.Abs(alone.Bits-first.Bits) > 0.05 {
		t.Errorf("copies take a passage from %v bits to %v", alone.Bits, first.Bits)
	}
	if got := textOf(ps.Boilerplate(nil, 1)[0]); got != usual {
		t.Errorf("the most predictable is %q", got)
	}
	cells := ps.Strip(nil, 4, 10)
	if len(cells) != 10 || cells[0].Departure > 0 || !cells[9].Odd() || ps.Documents(nil)[0].Odd != 1 {
		t.Errorf("the strip is %v", cells)
	}
	if place := ps.Locate(cells)[9]; place.Of(words.Corpus.Paragraphs[place.Paragraph].Text) != odd {
		t.Errorf("its last cell is at %v", place)
	}
}

func TestTinyTexts(t *testing.T) {
	for _, text := range []string{"a", "...", "12 34", "北京大学"} {
		words := wordsOf(t, testtext.Of([]string{text}))
		listed, _ := Words(t.Context(), words)
		ps, _ := NewPassages(t.Context(), words.Index)
		if len(listed) > 0 || len(ps.Odd(nil, 0)) > 0 || len(ps.Strip(nil, 0, 5)) > 5 || math.IsNaN(ps.Usual) {
			t.Errorf("%q gives %v", text, listed)
		}
	}
}

func BenchmarkSurprises(b *testing.B) {
	words := opticksWith(b)
	b.SetBytes(int64(words.Corpus.Bytes))
	for b.Loop() {
		_, _ = Words(b.Context(), words)
		_, _ = NewPassages(b.Context(), words.Index)
	}
}
