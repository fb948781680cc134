package template

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/word"
)

// slowGain tries every alignment.
func slowGain(a, b []byte, inRun bool) int {
	if len(a) == 0 || len(b) == 0 {
		return 0
	}
	best := max(slowGain(a[1:], b, false), slowGain(a, b[1:], false))
	if a[0] == b[0] {
		gain := matchGain + slowGain(a[1:], b[1:], true)
		if !inRun {
			gain -= runCost
		}
		best = max(best, gain)
	}
	return best
}

// gainOf checks that what lies between hunks is equal, and scores it.
func gainOf[T comparable](t *testing.T, a, b []T, hunks []Hunk) (gain int) {
	t.Helper()
	i, j := 0, 0
	for _, h := range append(hunks, Hunk{len(a), len(a), len(b), len(b)}) {
		if !slices.Equal(a[i:h.A0], b[j:h.B0]) {
			t.Fatalf("%v and %v differ outside %v", a, b, hunks)
		}
		if h.A0 > i {
			gain += matchGain*(h.A0-i) - runCost
		}
		i, j = h.A1, h.B1
	}
	return gain
}

func TestAlignmentIsTheBestThereIs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	letters := func() []byte {
		text := make([]byte, random.IntN(8))
		for i := range text {
			text[i] = "abc"[random.IntN(3)]
		}
		return text
	}
	for range 2000 {
		a, b := letters(), letters()
		gainOf(t, a, b, Align(a, b))
		if got, want := gainOf(t, a, b, alignExactly(nil, a, b, Hunk{0, len(a), 0, len(b)})),
			slowGain(a, b, false); got != want {
			t.Fatalf("%s and %s gain %d, want %d", a, b, got, want)
		}
	}
}

func TestAlignmentFindsSmallEditsInHugeTexts(t *testing.T) {
	var book []string
	for _, p := range testtext.Opticks(t).Paragraphs {
		book = append(book, strings.Fields(p.Text)...)
	}
	edited := slices.Clone(book)
	for _, at := range []int{90_000, 50_000, 100} {
		edited = slices.Insert(edited, at, "zebra")
	}
	hunks := Align(book, edited)
	gainOf(t, book, edited, hunks)
	if len(hunks) != 3 {
		t.Errorf("hunks %v", hunks)
	}
}

func templateOf(tb testing.TB, texts ...string) *Template {
	tb.Helper()
	c := testtext.Of(texts)
	index, err := word.NewIndex(tb.Context(), c, word.Unicode)
	if err != nil {
		tb.Fatal(err)
	}
	all := make([]int32, len(c.Paragraphs))
	for p := range all {
		all[p] = int32(p)
	}
	t, err := New(tb.Context(), index, all)
	if err != nil {
		tb.Fatal(err)
	}
	return t
}

var notices = []string{
	"8. Either party shall be free to leave on thirty (30) days notice, under the laws of New York.",
	"Either party shall be free to leave on sixty (60) days notice, under the laws of Ohio.",
	"12.1 Either party shall be free to leave on ten days notice, under the laws of New York.",
	"(c) Either party shall be free to leave on thirty (30) days notice, under the laws of Texas.",
	"Either party shall be free to leave on 90 days notice, under the laws of New York as they stand on the day of signing.",
	"Either party shall be free to leave on thirty (30) days notice, under the laws of Delaware.",
}

func TestSlotsAndValues(t *testing.T) {
	template := templateOf(t, notices...)
	if got, want := template.String(), "Either party shall be free to leave on ‹thirty (30)› days notice, under the laws of ‹Texas›."; got != want {
		t.Fatalf("got %s", got)
	}
	if top := template.Slots[1].Values[0]; !slices.Equal(top.Paragraphs, []int32{0, 2, 4}) {
		t.Errorf("the commonest law is %+v", top)
	}
	for text, want := range map[string][]string{
		"Anyone is free to leave on five days notice. It is under the laws of Peru, where we live.": {"five", "Peru"},
		"You are free to leave on six (6) months notice, under the laws of Ohio.": {"six (6) months",
			"Ohio"},
		"Nothing of the kind.": {"", ""},
	} {
		if got := template.Values(text); !slices.Equal(got, want) {
			t.Errorf("%q has %q", text, got)
		}
	}
}

func TestASlotIsFoundAgainWhenItsTemplateShifts(t *testing.T) {
	key := templateOf(t, notices...).Slots[1].Key
	shifted := templateOf(t, "It falls under the laws of Peru and no other.",
		"It falls under the laws of Chad and no other.", "It falls under the laws of Laos and no other.")
	if slot, ok := shifted.Find(key); !ok || shifted.Slots[slot].Context() != "laws of … and no" {
		t.Errorf("%q finds slot %d, %v of %s", key, slot, ok, shifted)
	}
	if _, ok := shifted.Find("leave on _ days notice"); ok {
		t.Error("found a slot that is not there")
	}
}

func show(pieces []Piece) string {
	var text strings.Builder
	for _, piece := range pieces {
		marks := [...][2]string{Same: {}, Filled: {"‹", "›"}, Added: {"[+", "]"}, Removed: {"[-", "]"}}[piece.Kind]
		text.WriteString(marks[0] + piece.Text + marks[1])
	}
	return text.String()
}

func TestNegationStandsOutFromSlots(t *testing.T) {
	got := show(templateOf(t, notices...).Diff("3. EITHER party shall not be free to go on two days notice, under the laws of Peru."))
	if want := "3. EITHER party shall [+not] be free to [-leave][+go] on ‹two› days notice, under the laws of ‹Peru›."; got != want {
		t.Errorf("got %s", got)
	}
	if got := show(Literal(word.Unicode,
		"It shall not be so.").Diff("It shall be so.")); got != "It shall [-not]be so." {
		t.Errorf("got %s", got)
	}
}

func FuzzDiffKeepsTheText(f *testing.F) {
	f.Add(notices[0], notices[1], notices[4])
	f.Add("a (b) c (d) e", "a (x) c (y) e", "a) (c) (e")
	f.Add("* *", "1. 2", "")
	f.Fuzz(func(t *testing.T, a, b, text string) {
		template, text := templateOf(t, a, b, a+" "+b), corpus.Clean(text)
		kept := ""
		for _, piece := range template.Diff(text) {
			if piece.Kind != Removed {
				kept += piece.Text
			}
		}
		if kept != text || len(template.Values(text)) != len(template.Slots) {
			t.Errorf("against %s, %q became %q", template, text, kept)
		}
	})
}

func TestHugeParagraphsAreClipped(t *testing.T) {
	if template := templateOf(t, strings.Repeat("many words here ", 100_000),
		strings.Repeat("many words there ", 100_000)); len(template.Text) > mostBytes {
		t.Errorf("%d bytes", len(template.Text))
	}
}

func BenchmarkNew(b *testing.B) {
	index, err := word.NewIndex(b.Context(), testtext.Opticks(b), word.Unicode)
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := New(b.Context(), index, index.Distinct); err != nil {
			b.Fatal(err)
		}
	}
}
