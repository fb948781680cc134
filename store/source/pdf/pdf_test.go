package pdf

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"upwrite/store/source/omit"
)

// show draws a line in 10-point Courier, whose characters are 6 points wide.
func show(x, y int, text string) string {
	return fmt.Sprintf("BT /F 10 Tf %d %d Td (%s) Tj ET\n", x, y, text)
}

// pageOf is a page with drawing commands, and with annotations if there are any.
func pageOf(commands string, annotations ...string) string {
	return commands + "\x00" + strings.Join(annotations, "")
}

// write makes a PDF of pages. Its fonts are F, Courier; H, in which the small letters are Hebrew; and J,
// a Japanese one that the file does not hold. A page that is "null" is missing.
func write(pages ...string) []byte {
	stream := func(text string) string { return fmt.Sprintf("<</Length %d>>\nstream\n%s\nendstream", len(text), text) }
	objects := []string{"<</Type/Catalog/Pages 2 0 R/AcroForm<</Fields[]>>>>", "",
		`<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>/H<</Type/Font/Subtype/Type1/BaseFont/Courier/ToUnicode 4 0 R>>
		/J<</Type/Font/Subtype/Type0/BaseFont/Ryumin-Light/Encoding/UniJIS-UCS2-H/DescendantFonts[<</Type/Font
		/Subtype/CIDFontType0/BaseFont/Ryumin-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>>>]>>>>`,
		stream("begincmap 1 begincodespacerange<00><ff>endcodespacerange " +
			"2 beginbfrange<20><5a><0020><61><7a><05d0>endbfrange endcmap"),
	}
	kids := ""
	for _, page := range pages {
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		commands, annotations, _ := strings.Cut(page, "\x00")
		entry := fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 800 800]/Resources<</Font 3 0 R>>"+
			"/Contents %d 0 R/Annots[%s]>>", len(objects)+2, annotations)
		if page == "null" {
			entry = page
		}
		objects = append(objects, entry, stream(commands))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(pages))
	file, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF", file, table,
		len(objects)+1, len(file))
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
	first := show(60, 760, "Notes on fruit") + show(130, 720, "How the old orchard is kept in order") +
		show(240, 40, "1")
	for i, pair := range lines {
		first += show(60, 690-12*i, pair[0]) + show(250, 690-12*i, pair[1])
	}
	second := show(60, 760, "Notes on fruit") + show(60, 690, "again at dawn.") + show(240, 40, "2")
	want := []string{
		"How the old orchard is kept in order",
		"The orchard was planted on a slope where the first frosts come late and leave early.",
		"Each tree is pruned in winter, and from then until the spring the gate is kept shut against the deer, which " +
			"come " +
			"down from the woods and eat the young shoots of the orchard unless somebody walks round with a dog at " +
			"dusk and again at dawn.",
	}
	const furniture = "1 page that is blank or damaged (page 3); 2 page numbers; 2 headers and footers (“Notes on " +
		"fruit”)"
	for name, turn := range map[string]string{"upright": "", "sideways": "0 1 -1 0 800 0 cm\n"} {
		got, leftOut, err := Read(t.Context(), write(turn+first, turn+second, ""), false)
		if err != nil || !slices.Equal(got, want) || leftOut.String() != furniture {
			t.Errorf("%s: got %q, %q, %v", name, got, leftOut, err)
		}
	}
}

func TestNoText(t *testing.T) {
	if _, _, err := Read(t.Context(), write("0 0 100 100 re f"), false); !errors.Is(err, ErrScan) {
		t.Errorf("a picture: %v", err)
	}
	if _, _, err := Read(t.Context(), []byte("%PDF-1.4 and no more"), false); err == nil ||
		!strings.Contains(err.Error(), "damaged") {
		t.Errorf("a stump: %v", err)
	}
}

// showAll draws lines down a page from a place.
func showAll(x, y, step int, lines ...string) string {
	commands := ""
	for i, line := range lines {
		commands += show(x, y-i*step, line)
	}
	return commands
}

func counting(from, to, step int) []string {
	var numbers []string
	for n := from; n <= to; n += step {
		numbers = append(numbers, fmt.Sprint(n))
	}
	return numbers
}

const scan = "q 600 0 0 700 100 50 cm BI /W 1/H 1/BPC 8/CS/G/F/AHx ID 80> EI Q\n"

func TestKindsOfPage(t *testing.T) {
	prose := []string{"The gate was left open and all of the", "sheep went down the lane and into the",
		"garden of the inn where they ate up a", "whole bed of beans."}
	sentence := strings.Join(prose, " ")
	widget := func(y int, entries string) string {
		return fmt.Sprintf("<</Subtype/Widget/T(f%d)/Rect[150 %d 250 %d]%s>>", y, y-3, y+10, entries)
	}
	overprinted := showAll(60, 700, 0, "Rent") + showAll(90, 700, 0, "and") + showAll(114, 700, 0, "all") +
		showAll(138, 700, 0, "the") + showAll(162, 700, 0, "other") + showAll(198, 700, 0, "sums")
	for _, c := range []struct {
		name                string
		pages               []string
		paragraphs, leftOut string
	}{
		{"a font that is not embedded", []string{"BT /J 10 Tf 60 700 Td <96e8304c964d308b3002> Tj ET"}, "雨が降る。", ""},
		{"a filled form", []string{pageOf(showAll(60, 700, 20, "Where:", "Shift:", "Hurt:", "Seen:", "Code:"),
			widget(700, "/FT/Tx/V(The yard)"), widget(680, "/FT/Ch/Ff 131072/Opt[[(1)(Day)][(2)(Night)]]/V(2)"),
			widget(660, "/FT/Btn/AS/Yes"), widget(640, "/FT/Btn/AS/Off"), widget(620, "/FT/Tx/Ff 8192/V(secret)"),
			"<</Subtype/FreeText/Rect[60 500 300 560]/Contents(Typed on.)>><</Subtype/Text/Contents(Check this)>>")},
			"Where: The yard|Shift: Night|Hurt: ☒|Seen: ☐|Code:|Typed on.", "1 comment (“Check this”)"},
		{"numbered lines", []string{showAll(30, 700, 24, counting(1, 25, 1)...) + showAll(60, 700, 24, prose...)},
			sentence, "25 line numbers"},
		{"every fifth line", []string{showAll(320, 700, 60, counting(5, 15, 5)...) + showAll(60, 700, 12, prose...)},
			sentence, "3 line numbers"},
		{"a table's own numbers", []string{showAll(30, 700, 12, counting(1, 4, 1)...) +
			showAll(60, 700, 12, "Oak", "Ash", "Elm", "Yew")}, "1 Oak|2 Ash|3 Elm|4 Yew", ""},
		{"a table", []string{showAll(60, 700, 12, "Upper meadow", "Lower meadow", "", "Long orchard") +
			showAll(200, 700, 12, "Mown in June", "Grazed by the", "neighbour", "Left alone")},
			"Upper meadow Mown in June|Lower meadow Grazed by the neighbour|Long orchard Left alone", ""},
		{"a table of like cells", []string{showAll(60, 700, 12, "the gate was left open", "the sheep ran far away",
			"the wall had come down") +
			showAll(300, 700, 12, "shut it and tied it up", "drove them back uphill", "built it up once again")},
			"the gate was left open shut it and tied it up|the sheep ran far away drove them back uphill|" +
				"the wall had come down built it up once again", ""},
		{"a ruled table", []string{"58 684 40 28 re 98 684 60 28 re 58 656 40 28 re 98 656 60 28 re S\n" +
			showAll(60, 700, 14, "Upper", "Meadow", "Long", "Field") + showAll(100, 693, 28, "Mown", "Grazed")},
			"Upper Meadow Mown|Long Field Grazed", ""},
		{"overprinting", []string{overprinted + "1 0 0 1 0.4 0.3 cm\n" + overprinted +
			"BT /F 10 Tf 60 650 Td [(Arrangements) 7160 (Arrangements)] TJ ET"},
			"Rent and all the other sums|Arrangements", ""},
		{"both directions", []string{`BT /H 10 Tf 60 700 Td (.ih 12 gf \(OAK AND ASH\) ed cba) Tj ET`,
			`BT /H 10 Tf 60 700 Td (IT IS CALLED ed cba, I AM TOLD.) Tj ET`},
			"אבג דה (OAK AND ASH) וז 12 חט.|IT IS CALLED אבג דה, I AM TOLD.", ""},
		{"a raised figure", []string{"BT /F 10 Tf 60 700 Td (Up to 10) Tj 4 Ts /F 7 Tf (6) Tj ET"}, "Up to 10⁶", ""},
		{"scans and damage", []string{show(60, 700, "See the plans."), scan + show(600, 20, "BOX 7 ITEM 41"), "null",
			scan + show(600, 20, "BOX 7 ITEM 42")}, "See the plans.",
			"2 pages that are pictures or scans (page 2, page 4); 1 damaged page (page 3); " +
				"2 headers and footers (“BOX 7 ITEM 41”, “BOX 7 ITEM 42”)"},
		{"a watermark", []string{show(60, 700, "Agreed.") + "BT /F 60 Tf .7 .7 -.7 .7 200 200 Tm (DRAFT) Tj ET"},
			"Agreed.", "1 watermark or slanting text (“DRAFT”)"},
	} {
		paragraphs, leftOut, err := Read(t.Context(), write(c.pages...), false)
		if got := strings.Join(paragraphs, "|"); err != nil || got != c.paragraphs || leftOut.String() != c.leftOut {
			t.Errorf("%s: %v\n got %s; %s\nwant %s; %s", c.name, err, got, leftOut, c.paragraphs, c.leftOut)
		}
	}
}

func TestDamagedCacheIsDropped(t *testing.T) {
	cache := codeCache(t.TempDir())
	path := filepath.Join(string(cache), "wazero-1", "code")
	if err := errors.Join(os.Mkdir(filepath.Dir(path), 0o700), os.WriteFile(path, []byte("sound"), 0o600)); err != nil {
		t.Fatal(err)
	}
	cache.seal()
	cache.dropIfDamaged()
	if len(cache.files()) != 1 {
		t.Fatal("a sound cache was dropped")
	}
	if err := os.WriteFile(path, []byte("sOund"), 0o600); err != nil {
		t.Fatal(err)
	}
	cache.dropIfDamaged()
	if len(cache.files()) != 0 {
		t.Error("a damaged cache was kept")
	}
}

// On one page of words that differ and have no digits, nothing is furniture, so every word must come
// out once, whatever lines are ruled around them.
func FuzzLayOut(f *testing.F) {
	f.Add([]byte{0, 0, 10, 90, 0, 10, 0, 12, 10, 90, 12, 10, 0, 24, 3, 90, 24, 10}, []byte{0, 6, 80, 18, 200, 40})
	f.Fuzz(func(t *testing.T, places, lines []byte) {
		var words []word
		for place := range slices.Chunk(places[:len(places)/3*3], 3) {
			left, text := float64(place[0]), "w"+strings.Repeat("x", len(words))
			words = append(words, word{
				text: text, left: left, right: left + 60, middle: float64(place[1]), height: 1 + float64(place[2]%16),
			})
		}
		var ruled rules
		for i := 0; i+1 < len(lines); i += 2 {
			ruled.add(float64(lines[i]), -10, float64(lines[i]), 300)
			ruled.add(-10, float64(lines[i+1]), 400, float64(lines[i+1]))
		}
		want := len(words)
		paragraphs := layOut([][]word{withRuledTables(words, ruled)}, false, new(omit.List))
		if got := strings.Count(strings.Join(paragraphs, ""), "w"); got != want {
			t.Fatalf("%d words became %d", want, got)
		}
	})
}
