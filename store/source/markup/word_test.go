package markup

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"upwrite/store/source/unpack"
)

// The readers go by local names, so these documents do without prefixes.

func run(properties, text string) string {
	return "<r><rPr>" + properties + "</rPr><t>" + text + "</t></r>"
}

func plain(text string) string { return run("", text) }

func para(properties string, runs ...string) string {
	return "<p><pPr>" + properties + "</pPr>" + strings.Join(runs, "") + "</p>"
}

func item(list, level int, text string) string {
	return para(fmt.Sprintf(`<numPr><ilvl val="%d"/><numId val="%d"/></numPr>`, level, list), plain(text))
}

func field(form, code, result string) string {
	return `<r><fldChar fldCharType="begin"><ffData>` + form + `</ffData></fldChar></r><r><instrText>` + code +
		`</instrText></r><r><fldChar fldCharType="separate"/></r>` + plain(result) +
		`<r><fldChar fldCharType="end"/></r>`
}

func level(index int, format, pattern, more string) string {
	return fmt.Sprintf(`<lvl ilvl="%d"><start val="1"/><numFmt val="%s"/><lvlText val="%s"/>%s</lvl>`,
		index, format, pattern, more)
}

const wordStyleSheet = `<styles>
	<style type="paragraph" styleId="Guide"><rPr><vanish/></rPr></style>
	<style type="paragraph" styleId="Hint"><basedOn val="Guide"/></style>
	<style type="character" styleId="Aside"><rPr><vanish/></rPr></style>
	<style type="paragraph" styleId="Loop"><basedOn val="Loop"/></style>
	<style type="paragraph" styleId="H1"><pPr><numPr><numId val="1"/></numPr></pPr></style>
	<style type="paragraph" styleId="H2"><basedOn val="H1"/></style>
	<style type="numbering" styleId="Legal"><pPr><numPr><numId val="1"/></numPr></pPr></style></styles>`

var wordLists = `<numbering><abstractNum abstractNumId="0">` +
	level(0, "upperRoman", "Article %1", `<pStyle val="H1"/>`) +
	level(1, "decimalZero", "%1.%2", `<pStyle val="H2"/><isLgl/>`) + level(2, "lowerLetter", "(%3)", "") +
	level(3, "decimal", "%4)", `<lvlRestart val="0"/>`) + `</abstractNum>
	<abstractNum abstractNumId="1">` + level(0, "bullet", "•", "") + `</abstractNum>
	<abstractNum abstractNumId="2"><numStyleLink val="Legal"/></abstractNum>
	<num numId="1"><abstractNumId val="0"/></num><num numId="3"><abstractNumId val="1"/></num>
	<num numId="2"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="9"/></lvlOverride></num>
	<num numId="4"><abstractNumId val="2"/></num></numbering>`

// wordFile is a document whose parts have unusual names, and can be found only by their relations.
func wordFile(t testing.TB, body, lists string) []byte {
	relations := func(triples ...string) string {
		text := "<Relationships>"
		for i := 0; i < len(triples); i += 3 {
			text += fmt.Sprintf(`<Relationship Id="%s" Type="x/%s" Target="%s"/>`, triples[i], triples[i+1],
				triples[i+2])
		}
		return text + "</Relationships>"
	}
	return zipped(t, "_rels/.rels", relations("1", "officeDocument", "/doc/main.xml"),
		"doc/main.xml", "<document><body>"+body+"</body></document>",
		"doc/_rels/main.xml.rels", relations("1", "styles", "S.xml", "2", "numbering", "../n.xml", "3", "endnotes",
			"e%201.xml",
			"inner", "aFChunk", "a.dat", "page", "aFChunk", "b.mht", "rich", "aFChunk", "c.rtf", "art",
			"diagramData", "d.xml"),
		"doc/s.xml", wordStyleSheet, "n.xml", lists,
		"doc/e 1.xml", `<endnotes><endnote type="separator">`+para("", plain("___"))+`</endnote></endnotes>`,
		"doc/a.dat", string(zipped(t, "word/document.xml", para("", plain("Inner"), run("<vanish/>", "unseen")))),
		"doc/b.mht", "Content-Type: multipart/related; boundary=b\r\n\r\n--b\r\n"+
			"Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>Caf=C3=A9</p>\r\n--b--\r\n",
		"doc/c.rtf", `{\rtf1 Rich}`, "doc/d.xml", `<dataModel><t><p><r><t>Step</t></r></p></t></dataModel>`)
}

var wordBodies = []reading{
	{"tracked changes",
		para("<rPr><del/></rPr>", plain("Rent is "), "<del><r><delText>not </delText></r></del>") +
			para("", "<ins><r><t>due</t><tab/></r></ins>", field("", "REF a", "monthly.")) +
			para("", "<moveFrom>"+plain("Moved")+"</moveFrom>") +
			"<tbl><tr><trPr><del/></trPr><tc>" + para("", plain("Gone")) + "</tc></tr></tbl>",
		"Rent is due monthly.", "2 deleted passages (“not”, “Gone”)"},
	{"symbols",
		para("", plain("5 "), `<r><sym font="Symbol" char="F06D"/></r>`, plain("m "),
			run(`<rFonts ascii="Symbol"/>`, "\uf0b3 a"),
			field("", `SYMBOL 176 \f "Symbol" \s 10`, ""),
			`<r><sym font="Wingdings" char="00FE"/><sym font="Odd" char="F041"/></r>`),
		"5 μm ≥ α°☑�", "1 unknown symbol (Odd F041)"},
	{"forms",
		para("", field(`<ddList><default val="1"/><listEntry val="may"/><listEntry val="must"/></ddList>`,
			"FORMDROPDOWN", ""),
			field(`<checkBox><default val="1"/></checkBox>`, "FORMCHECKBOX", ""), plain("pay "),
			field("<textInput/>", "FORMTEXT", "ten"),
			`<sdt><sdtPr><checkbox><checked val="0"/></checkbox></sdtPr><sdtContent>`+plain("☐")+`</sdtContent></sdt>`,
			`<sdt><sdtPr><showingPlcHdr/></sdtPr><sdtContent>`+plain("Enter a date.")+`</sdtContent></sdt>`),
		"must ☒ pay ten ☐", "1 prompt of an unfilled field (“Enter a date.”)"},
	{"hidden by styles",
		para(`<pStyle val="Hint"/>`, plain("Ask the "), plain("client.")) +
			para(`<pStyle val="Hint"/><rPr><vanish val="0"/></rPr>`, run(`<vanish val="off"/>`, "Shown "),
				run(`<rStyle val="Aside"/>`, "twice")) +
			para(`<pStyle val="Loop"/>`, plain("Pay."), run(`<rStyle val="Aside"/>`, " Or not.")),
		"Shown twice|Pay.", "2 hidden passages (“Ask the client.”, “Or not.”)"},
	{"struck, raised and dropped",
		para(`<framePr dropCap="drop"/>`, plain("I")) + para("", plain("n "), run("<dstrike/>", "5"), plain("2"),
			run(`<vertAlign val="superscript"/>`, "-"), run(`<vertAlign val="superscript"/>`, "12"), plain(" or 2"),
			`<oMath><f><fPr/><num><r><t>1</t></r></num><den><r><t>n+1</t></r></den></f></oMath>`),
		"In 2⁻¹² or 2 1/(n+1)", "1 struck-out passage (“5”)"},
	{"choices",
		para("", plain("See"), `<r><AlternateContent><Choice Requires="wps"><txbxContent>`+para("", plain("Box"))+
			`</txbxContent></Choice><Fallback><txbxContent>`+para("",
			plain("Box"))+`</txbxContent></Fallback></AlternateContent>
			<AlternateContent><Choice Requires="new"><x/></Choice><Fallback><t> this</t></Fallback>`+
			`</AlternateContent></r>`),
		"See this|Box", ""},
	{"numbers",
		para(`<pStyle val="H1"/>`, plain("A")) + para(`<pStyle val="H2"/>`, plain("B")) + item(1, 2, "C") +
			item(1, 3, "D") +
			item(3, 0, "E") + item(4, 1, "F") + item(1, 2, "G") + item(1, 3, "H") + item(2, 0, "I") + item(2, 0, "J") +
			para(`<pStyle val="H1"/><numPr><numId val="0"/></numPr>`, plain("K")) +
			para(`<pStyle val="H1"/><rPr><del/></rPr>`) + para(`<pStyle val="H1"/>`),
		"Article I A|1.01 B|(a) C|1) D|E|1.02 F|(a) G|2) H|Article IX I|Article X J|K|Article XI", ""},
	{"a heading that runs in",
		para(`<pStyle val="H2"/><rPr><vanish/><specVanish/></rPr>`, plain("Rent.")) + para("", plain("It is due.")),
		"1.01 Rent. It is due.", ""},
	{"embedded parts",
		`<altChunk id="inner"/><altChunk id="page"/><altChunk id="rich"/>` + para("", plain("End"),
			`<r><relIds dm="art"/><pic><cNvPr descr="Plan"/></pic><object><OLEObject ProgID="Excel.Sheet.12"/>`+
				`</object></r>`),
		"Inner|Café|End|Step", "1 hidden passage (“unseen”); 2 embedded objects (“c.rtf”, “Excel.Sheet.12”); 1 " +
			"picture (“Plan”)"},
}

func TestDOCX(t *testing.T) {
	checkAll(t, func(body string) (Text, error) { return DOCX(wordFile(t, body, wordLists)) }, wordBodies)
}

func TestDOCXNotesCommentsAndHeaders(t *testing.T) {
	file := zipped(t,
		"word/document.xml", para("", plain("Rent"), `<r><footnoteReference id="1"/></r>`,
			`<r><rPr><vanish/></rPr><footnoteReference id="2"/></r>`),
		"word/_rels/document.xml.rels", `<Relationships><Relationship Type="x/header" Target="h.xml"/></Relationships>`,
		"word/h.xml", para("", plain("Draft")),
		"word/comments.xml", "<comment>"+para("", plain("Too high"))+"</comment>",
		"word/footnotes.xml", `<a><footnote id="1">`+para("", plain("Monthly."))+`</footnote><footnote id="2">`+
			para("", plain("Weekly."))+`</footnote></a>`)
	checkAll(t, func(data string) (Text, error) { return DOCX([]byte(data)) }, []reading{{"parts", string(file),
		"Rent|Monthly.", "1 hidden passage (“Weekly.”); 1 comment (“Too high”); 1 header or footer (“Draft”)"}})
}

func TestRepeatedPartsShareOneAllowance(t *testing.T) {
	b, err := openBundle(zipped(t, "a.txt", strings.Repeat("x", 30<<20)))
	for range 3 {
		if err == nil {
			_, err = b.bytes("a.txt")
		}
	}
	if !errors.Is(err, unpack.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func FuzzDOCX(f *testing.F) {
	for _, r := range wordBodies {
		f.Add(r.source, wordLists)
	}
	f.Fuzz(func(t *testing.T, body, lists string) {
		text, _ := DOCX(wordFile(t, body, lists))
		checkSound(t, text)
	})
}
