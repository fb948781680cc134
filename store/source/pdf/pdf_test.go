package pdf

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

// show draws a line in 10-point Courier, whose characters are 6 points wide.
func show(x, y int, text string) string {
	return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, text)
}

// write makes a PDF of pages that are given as their drawing commands.
func write(pages ...string) []byte {
	objects := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"}
	kids := ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(page), page))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	file, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF", file, table, len(objects)+1, len(file))
}

func TestColumnsHeadersAndHyphens(t *testing.T) {
	// The lines are drawn across both columns, so only their places give the order. Code 256 is the ligature fi.
	lines := [][2]string{
		{`The orchard was planted on a`, `spring the gate is kept shut`},
		{`slope where the \256rst frosts`, `against the deer, which come`},
		{`come late and leave early.`, `down from the woods and eat`},
		{``, `the young shoots of the or-`},
		{`Each tree is pruned in win-`, `chard unless somebody walks`},
		{`ter, and from then until the`, `round with a dog at dusk and`},
	}
	first := show(60, 760, "Notes on fruit") + show(130, 720, "How the old orchard is kept in order") + show(240, 40, "1")
	for i, pair := range lines {
		first += show(60, 690-12*i, pair[0]) + show(250, 690-12*i, pair[1])
	}
	second := show(60, 760, "Notes on fruit") + show(60, 690, "again at dawn.") + show(240, 40, "2")
	want := []string{
		"How the old orchard is kept in order",
		"The orchard was planted on a slope where the first frosts come late and leave early.",
		"Each tree is pruned in winter, and from then until the spring the gate is kept shut against the deer, which come " +
			"down from the woods and eat the young shoots of the orchard unless somebody walks round with a dog at dusk and again at dawn.",
	}
	for name, turn := range map[string]string{"upright": "", "sideways": "0 1 -1 0 800 0 cm\n"} {
		got, note, err := Read(t.Context(), write(turn+first, turn+second, ""), false)
		if err != nil || !slices.Equal(got, want) || !strings.HasPrefix(note, "1 of 3 pages") {
			t.Errorf("%s: got %q, %q, %v", name, got, note, err)
		}
	}
}

func TestNoText(t *testing.T) {
	if _, _, err := Read(t.Context(), write("0 0 100 100 re f"), false); !errors.Is(err, ErrScan) {
		t.Errorf("a picture: %v", err)
	}
	if _, _, err := Read(t.Context(), []byte("%PDF-1.4 and no more"), false); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("a stump: %v", err)
	}
}

// On one page of words without digits, nothing is furniture, so every word must come out once.
func FuzzLayOut(f *testing.F) {
	f.Add([]byte{0, 0, 10, 90, 0, 10, 0, 12, 10, 90, 12, 10, 0, 24, 3, 90, 24, 10})
	f.Fuzz(func(t *testing.T, places []byte) {
		var words []word
		for ; len(places) >= 3; places = places[3:] {
			left := float64(places[0])
			words = append(words, word{text: "w", left: left, right: left + 60, middle: float64(places[1]), height: 1 + float64(places[2]%16)})
		}
		if got := strings.Count(strings.Join(layOut([][]word{words}, false), ""), "w"); got != len(words) {
			t.Fatalf("%d words became %d", len(words), got)
		}
	})
}
