package markup

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"strings"
	"testing"
)

func zipped(t *testing.T, namesAndTexts ...string) []byte {
	t.Helper()
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		member, err := archive.Create(pair[0])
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

// expect returns a check of a reader's results.
func expect(t *testing.T, want ...string) func([]string, error) {
	return func(got []string, err error) {
		t.Helper()
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("got %q, %v\nwant %q", got, err, want)
		}
	}
}

func TestHTMLKeepsTheArticle(t *testing.T) {
	const article = `<h1>Hedges</h1><p>Cut the <b>hed</b>ge
		in late&nbsp;winter.<script>track()</script><br><br>Birds nest<br>in spring.<p hidden>Secret
		<ul><li>Shears<li><ruby>鋏<rt>はさみ</rt></ruby></ul>`
	for _, page := range []string{
		`<header><a href=/>Home</a></header><nav>Menu</nav><main>` + article + `<aside>Popular now</aside></main><p>Small print`,
		`<title>Site</title><div><a href=/>Home</a> <a href=/a>Shop</a> <a href=/b>Help</a></div>` + article + `<div class="site-footer">Small print</div>`,
	} {
		expect(t, "Hedges", "Cut the hedge in late\u00a0winter.", "Birds nest\nin spring.", "Shears", "鋏")(HTML(page))
	}
}

func TestMarkdown(t *testing.T) {
	expect(t, "Hedges", "Cut the hedge in late winter.", "雨が降る。", "Tool", "Shears", "Birds nest in spring.")(Markdown(
		"---\ntitle: x\n---\n# Hedges {#top}\n\nCut the *hedge* in\n[late](x.html) winter.[^1]\n\n- 雨が\n  降る。\n\n| Tool |\n|---|\n| Shears |\n\n[^1]: Birds nest in spring.\n"))
}

func TestXML(t *testing.T) {
	expect(t, "Hedges", "Cut the hedge in winter, says Oak.", "Birds nest in spring.")(XML(`<?xml version="1.0" encoding="latin1"?>
		<!DOCTYPE TEI [<!ENTITY who "Oak">]><TEI><teiHeader><title>File</title></teiHeader><text><div><head><hi>Hed</hi><hi>ges</hi></head>
		<p>Cut the hed<lb break="no"/>ge<note>Birds nest in spring.</note> in<lb/><choice><sic>wintre</sic><corr>winter</corr></choice>, says &who;.</p></div></text></TEI>`))
	expect(t, "Hedges", "As shown [2], they grow.")(XML(`<article><front><article-meta><volume>8</volume><title-group><article-title>Hedges</article-title></title-group></article-meta></front>
		<body><sec><p>As <italic>shown</italic> [<xref>2</xref>], they grow.</p></sec></body><back><ref-list><ref>Oak</ref></ref-list></back></article>`))
	expect(t, "Gate", "It sticks.")(XML(`<faults><fault><where>Gate</where><what>It sticks.</what></fault></faults>`))
}

func TestDOCX(t *testing.T) {
	document := `<w:document xmlns:w="w" xmlns:mc="mc"><w:body>
		<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t xml:space="preserve">Rent is </w:t></w:r><w:del><w:r><w:delText>not </w:delText></w:r></w:del></w:p>
		<w:p><w:ins><w:r><w:t>due</w:t><w:tab/></w:r></w:ins><w:r><w:instrText>PAGE</w:instrText><w:t>monthly.</w:t><w:footnoteReference/></w:r>
			<mc:AlternateContent><mc:Choice><w:txbxContent><w:p><w:r><w:t>A box</w:t></w:r></w:p></w:txbxContent></mc:Choice>
			<mc:Fallback><w:p><w:r><w:t>A box</w:t></w:r></w:p></mc:Fallback></mc:AlternateContent></w:p>
		<w:p><w:moveFrom><w:r><w:t>Moved away</w:t></w:r></w:moveFrom></w:p>
		<w:tbl><w:tr><w:tc><w:p><w:r><w:t>Co</w:t><w:noBreakHyphen/><w:t>tenant</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>`
	notes := `<w:footnotes xmlns:w="w"><w:footnote><w:p><w:r><w:t>On the first.</w:t></w:r></w:p></w:footnote></w:footnotes>`
	expect(t, "Rent is due monthly.", "A box", "Co-tenant", "On the first.")(DOCX(zipped(t, "word/document.xml", document, "word/footnotes.xml", notes)))
}

func TestODT(t *testing.T) {
	expect(t, "Rent", "It is due monthly.", "On the first.")(ODT(zipped(t, "content.xml", `<o:document xmlns:o="o" xmlns:t="t"><o:body><o:text>
		<t:tracked-changes><t:deletion><t:p>not</t:p></t:deletion></t:tracked-changes><t:h>Rent</t:h>
		<t:p>It is<t:s/>due<t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>On the first.</t:p></t:note-body></t:note><o:annotation><t:p>Is it?</t:p></o:annotation> monthly.</t:p>
		</o:text></o:body></o:document>`)))
}

func TestEPUBFollowsItsSpine(t *testing.T) {
	chapter := func(text string) string { return `<html><head><title/></head><body><p>` + text + `</p></body></html>` }
	expect(t, "First", "Second")(EPUB(zipped(t,
		"META-INF/container.xml", `<container><rootfiles><rootfile full-path="b/book.opf"/></rootfiles></container>`,
		"b/book.opf", `<package><manifest><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/><item id="z" href="z%20z.xhtml" media-type="application/xhtml+xml"/>
			<item id="n" href="n.xhtml" properties="nav" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine></package>`,
		"b/a.xhtml", chapter("Second"), "b/z z.xhtml", chapter("First"), "b/n.xhtml", chapter("Contents"))))
}

func TestNestingIsLimited(t *testing.T) {
	for opener, read := range map[string]func(string) ([]string, error){"<div>": HTML, "<a>": XML, ">": Markdown} {
		if _, err := read(strings.Repeat(opener, 100_000) + "deep"); !errors.Is(err, errTooDeep) {
			t.Errorf("%q: %v", opener, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(`<!DOCTYPE a [<!ENTITY b "c">]><main><p>One &b;<note>two</note><br/></p><pre>three</pre></main>`)
	f.Add("---\na\n---\n# b\n\n- c[^1]\n\n[^1]: d")
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(string) ([]string, error){HTML, XML, Markdown} {
			if paragraphs, _ := read(text); slices.Contains(paragraphs, "") {
				t.Fatalf("%q gave an empty paragraph", text)
			}
		}
	})
}
