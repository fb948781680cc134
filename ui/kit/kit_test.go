package kit

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"upwrite/analysis/pipeline"
	"upwrite/analysis/testtext"
	"upwrite/ui/workspace"
)

func plainLines(lines []Text) []string {
	plain := make([]string, len(lines))
	for i, line := range lines {
		for _, span := range line {
			plain[i] += span.Text
		}
	}
	return plain
}

func TestWrapBreaksAtSpacesAndInsideUnspacedText(t *testing.T) {
	text := Styled(Plain, "one tw").Add(Bold, "o three\nunbreakable 語語語語")
	want := []string{"one two", "three", "unbreak", "able 語", "語語語"}
	if got := plainLines(text.Wrap(7, 9)); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func FuzzWrapFitsAndLosesNothing(f *testing.F) {
	f.Add("a 語 ก็ word\n", uint8(3))
	f.Fuzz(func(t *testing.T, text string, extra uint8) {
		width := 2 + int(extra)
		lines := plainLines(Styled(Plain, text).Wrap(width, Far))
		unbroken := strings.NewReplacer(" ", "", "\n", "").Replace
		if unbroken(strings.Join(lines, "")) != unbroken(text) ||
			slices.ContainsFunc(lines, func(line string) bool { return Width(line) > width }) {
			t.Errorf("%q at %d gave %q", text, width, lines)
		}
	})
}

func FuzzFrameIsHarmlessAndOfItsWidth(f *testing.F) {
	f.Add("\x1b]0;title\a\u009b語語語\u202e👩‍🔬🇫🇷❤️e\u0301\xff", uint8(1))
	f.Fuzz(func(t *testing.T, text string, x uint8) {
		const width = 21
		var frame Frame
		c := frame.Reset(width, 1)
		c.Print(0, 0, Accent, text)
		c.Sub(int(x)%width, 0, 4, 1).Print(0, 0, Found, text)
		line := frame.Render(nil)
		if Width(line) != width || !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
			t.Errorf("%q drew %q", text, line)
		}
		if styled := frame.Render(NewTheme(termenv.TrueColor)); ansi.Strip(styled) != line {
			t.Errorf("with styles it is %q", styled)
		}
	})
}

func TestWithoutColourTheCursorStillShows(t *testing.T) {
	theme := NewTheme(termenv.Ascii)
	if cursor, ink := theme.escape(Selected), theme.escape(Accent); cursor != reset+"\x1b[7m" || ink != reset {
		t.Errorf("cursor %q, accent %q", cursor, ink)
	}
}

func TestTablesFilterByWordsAndNumbersAndSort(t *testing.T) {
	words := []string{"Pear", "fig", "pineapple", "peach"}
	a := arranger[string]{key: strings.ToLower, columns: []Column[string]{
		{Title: "Word", Text: func(s string) string { return s }},
		{Title: "Length", Value: func(s string) float64 { return float64(len(s)) }},
	}}
	for want, order := range map[string]order{
		"Pear pineapple peach":     {filter: "P"},
		"Pear peach":               {filter: "p len<=5"},
		"pineapple peach Pear fig": {column: 2, filter: "len>"},
		"pineapple Pear peach fig": {column: 1, reversed: true},
	} {
		a.order = order
		if got := strings.Join(a.arrange(words, nil, nil).rows, " "); got != want {
			t.Errorf("%v gave %s", order, got)
		}
	}
}

func TestAPickerPutsANewNameBeforeALabelThatOnlyHasItsLetters(t *testing.T) {
	p := &Picker{
		Choices: []Choice{{Label: "Fitness for a purpose"}, {Label: "Governing law"}},
		Other:   func(typed string) Choice { return Choice{Label: "new " + typed} },
	}
	for typed, want := range map[string]string{"Top": "new Top", "govl": "Governing law",
		"pose": "Fitness for a purpose"} {
		p.field = NewField(typed)
		p.narrow()
		if p.matches[0].Label != want {
			t.Errorf("%q gives %q first", typed, p.matches[0].Label)
		}
	}
}

func TestANewCorpusResetsAQueryThatIsNoLongerAsked(t *testing.T) {
	w, err := workspace.Open(t.Context(), workspace.Request{Paths: []string{testtext.Folder(t, testtext.Leases(1))}})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	h := NewHost(t.Context(), w)
	var q Query[int]
	q.Need(h, func(*pipeline.Run) (int, error) { return 7, nil })
	h.Commands()().(Later)()
	h.Refresh()
	if q.Value != 7 {
		t.Fatalf("the answer is %d", q.Value)
	}
	if _, err := w.Load(t.Context(), false); err != nil {
		t.Fatal(err)
	}
	h.Refresh()
	if q.Has {
		t.Error("the answer outlived its corpus")
	}
}
