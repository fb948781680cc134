package markup

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
)

func zipped(t testing.TB, namesAndTexts ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		method := zip.Store // packing would take most of a fuzzer's time
		if len(pair[1]) > 1<<20 {
			method = zip.Deflate
		}
		member, err := archive.CreateHeader(&zip.FileHeader{Name: pair[0], Method: method})
		if err == nil {
			_, err = member.Write([]byte(pair[1]))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.Bytes()
}

// reading is what a reader should make of something: its paragraphs with | between, and what it leaves out.
type reading struct{ name, source, paragraphs, leftOut string }

func checkAll(t *testing.T, read func(source string) (Text, error), readings []reading) {
	t.Helper()
	for _, want := range readings {
		got, err := read(want.source)
		if err != nil {
			t.Errorf("%s: %v", want.name, err)
		}
		if paragraphs := joined(got); paragraphs != want.paragraphs {
			t.Errorf("%s:\n got %s\nwant %s", want.name, paragraphs, want.paragraphs)
		}
		if got.LeftOut.String() != want.leftOut {
			t.Errorf("%s: left out\n got %s\nwant %s", want.name, got.LeftOut, want.leftOut)
		}
	}
}

func joined(text Text) string {
	return strings.Join(strings.Fields(strings.Join(text.Paragraphs, "|")), " ")
}

func oneXML(source string) (Text, error) {
	texts, err := XML(context.Background(), source)
	if err != nil {
		return Text{}, err
	}
	return texts[0], nil
}

func TestMarkdown(t *testing.T) {
	checkAll(t, Markdown, []reading{
		{"markup", "---\ntitle: x\n---\n# Hedges {#top}\n\nCut the *hedge* in\n[late](x.html) winter.[^1]\n\n" +
			"- 雨が\n  降る。\n\n| Tool |\n|---|\n| Shears |\n\n[^1]: Birds nest in spring.\n",
			"Hedges|Cut the hedge in late winter.|雨が降る。|Tool|Shears|Birds nest in spring.",
			"1 block of front matter (“title: x”)"},
		{"lists", "3. Cut ~~twice~~ once.\n4. Rake.\n\n- [x] Oil\n- [ ] Sharpen\n",
			"3. Cut once.|4. Rake.|☒ Oil|☐ Sharpen", "1 struck-out passage (“twice”)"},
	})
}

func TestEPUBFollowsItsSpine(t *testing.T) {
	chapter := func(text string) string { return `<html><head><title/></head><body><p>` + text + `</p></body></html>` }
	book := zipped(t,
		"META-INF/container.xml", `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
		"b/book.opf", `<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>
			<item id="z" href="z%20z.xhtml" media-type="application/xhtml+xml"/>
			<item id="n" href="n.xhtml" properties="nav" media-type="application/xhtml+xml"/></manifest>
			<spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>`,
		"b/a.xhtml", chapter("Second"), "b/z z.xhtml", chapter("First"), "b/n.xhtml", chapter("Contents"))
	checkAll(t, func(data string) (Text, error) { return EPUB([]byte(data)) },
		[]reading{{"book", string(book), "First|Second", "1 part around the main text (the table of contents)"}})
}

func TestNestingIsLimited(t *testing.T) {
	for opener, read := range map[string]func(string) (Text, error){"<div>": HTML, "<a>": oneXML, ">": Markdown} {
		if _, err := read(strings.Repeat(opener, 100_000) + "deep"); !errors.Is(err, errTooDeep) {
			t.Errorf("%q: %v", opener, err)
		}
	}
}

func TestNumerals(t *testing.T) {
	for format, want := range map[string]string{
		"decimal": "1 9 12 28 101", "0001": "0001 0009 0012 0028 0101", "upperRoman": "I IX XII XXVIII CI",
		"lowerLetter": "a i l bb wwww", "lowerColumn": "a i l ab cw", "ordinal": "1st 9th 12th 28th 101st",
		"ordinalText": "First Ninth Twelfth Twenty-eighth 101", "chineseCounting": "一 九 十二 二十八 一百零一",
		"japaneseCounting": "一 九 十二 二十八 百一", "decimalEnclosedCircle": "① ⑨ ⑫ 28 101",
	} {
		var got []string
		for _, n := range []int{1, 9, 12, 28, 101} {
			got = append(got, numeral(n, format))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s", format, got)
		}
	}
}

func checkSound(t *testing.T, text Text) {
	if slices.Contains(text.Paragraphs, "") {
		t.Fatal("a paragraph is empty")
	}
	if text.Sections != nil && len(text.Sections) != len(text.Paragraphs) {
		t.Fatalf("%d sections for %d paragraphs", len(text.Sections), len(text.Paragraphs))
	}
}

func FuzzRead(f *testing.F) {
	f.Add("---\na\n---\n# b\n\n- c[^1]\n\n[^1]: d")
	for _, r := range slices.Concat(pages, xmlFiles, patents) {
		f.Add(r.source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, read := range []func(string) (Text, error){HTML, oneXML, Markdown} {
			text, _ := read(source)
			checkSound(t, text)
		}
	})
}
