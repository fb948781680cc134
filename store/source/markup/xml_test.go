package markup

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var xmlFiles = []reading{
	{"TEI", `<?xml version="1.0" encoding="latin1"?><!DOCTYPE TEI [<!ENTITY who "Oak">]>
		<TEI><teiHeader><title>File</title></teiHeader><text><div><head><hi>Hed</hi><hi>ges</hi></head>
		<p>Cut the hed<lb break="no"/>ge<note>Birds nest in spring.</note>
		in<lb/><choice><sic>wintre</sic><corr>winter</corr></choice>, says &who;.</p></div></text></TEI>`,
		"Hedges|Cut the hedge in winter, says Oak.|Birds nest in spring.",
		"1 item of metadata (“File”); 1 other reading (“wintre”)"},
	{"JATS", `<article><front><article-meta><volume>8</volume><title-group><article-title>Hedges</article-title>
		</title-group></article-meta></front><body><sec>` +
		`<p>As <italic>shown</italic> [<xref>2</xref>], 10<sup>3</sup> grow.</p>
		</sec></body><back><ref-list><ref>Oak</ref></ref-list></back></article>`,
		"Hedges|As shown [2], 10³ grow.", "1 item of metadata (“8”); 1 list of references (“Oak”)"},
	{"records", `<faults><fault><where>Gate</where><annotation>It sticks.</annotation></fault></faults>`,
		"Gate|It sticks.", ""},
	{"entities", `<!DOCTYPE a [<!ENTITY firm "Oak &amp; <b>Ash</b>"><!ENTITY end "by &firm;&#46;">
		<!ENTITY far SYSTEM "far.xml">]><a>&lsqb;5 &mgr;m&semi; &OHgr;&b.alpha;&rsqb; &notary; &far; &end;</a>`,
		"[5 μm; Ωα] &notary; &far; by Oak & Ash.", "2 entities that the file does not define (&notary;, &far;)"},
	{"a quoted declaration", "<a><![CDATA[Write\n<?xml version='1.0'?> first.]]></a>",
		"Write <?xml version='1.0'?> first.", ""},
	{"Word in one file", `<w:wordDocument xmlns:w="w"><w:body><w:p><w:r><w:t>Re</w:t></w:r><w:r><w:t>nt</w:t></w:r>` +
		`</w:p>
		</w:body></w:wordDocument>`, "Rent", ""},
}

func TestXML(t *testing.T) { checkAll(t, oneXML, xmlFiles) }

func TestEntitiesCannotFillTheMemory(t *testing.T) {
	doubling := `<!ENTITY e0 "ha">`
	for i := range 60 {
		doubling += fmt.Sprintf(`<!ENTITY e%d "&e%d;&e%[2]d;">`, i+1, i)
	}
	for _, source := range []string{
		`<!DOCTYPE a [` + doubling + `]><a>&e60;</a>`,
		`<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>`,
		`<!DOCTYPE a [<!ENTITY e "` + strings.Repeat("x", 60_000) + `">]><a>` + strings.Repeat("&e;", 5000) + `</a>`,
	} {
		if _, err := oneXML(source); !errors.Is(err, errExpansion) {
			t.Errorf("%.40s: %v", source, err)
		}
	}
}

var patents = []reading{
	{"title=Gate latch country=US number=07000001 kind=B2 published=2015-01-06 application=13000001 " +
		"filed=2012-10-09 inventors=A Oak; B Ash assignees=Gates Ltd ipc=E05C 3/04 number-of-claims=1",
		`<?xml version="1.0"?><us-patent-grant lang="EN"><us-bibliographic-data-grant>
		<publication-reference><document-id><country>US</country><doc-number>07000001</doc-number><kind>B2</kind>
		<date>20150106</date></document-id></publication-reference><application-reference><document-id>
		<doc-number>13000001</doc-number><date>20121009</date></document-id></application-reference>
		<classifications-ipcr><classification-ipcr><section>E</section><class>05</class><subclass>C</subclass>
		<main-group>3</main-group><subgroup>04</subgroup></classification-ipcr></classifications-ipcr>
		<invention-title>Gate latch</invention-title><us-references-cited><main-classification>9</main-classification>
		</us-references-cited><number-of-claims>1</number-of-claims><inventors>
		<inventor><last-name>Oak</last-name><first-name>A</first-name><city>Leeds</city></inventor>
		<inventor><last-name>Ash</last-name><first-name>B</first-name></inventor></inventors>
		<assignees><assignee><orgname>Gates Ltd</orgname></assignee></assignees></us-bibliographic-data-grant>
		<abstract><p num="0000">It shuts.</p></abstract><drawings><figure><img file="1.tif"/></figure></drawings>
		<description><heading>FIELD</heading><p num="0001"><figref>FIG. 1</figref> shows:<ul><li>a bar <b>2</b>;</li>
		<li>a pin.</li></ul><tables><table><row><entry>Bar</entry><entry>4</entry></row></table></tables></p>` +
			`</description>
		<us-claim-statement>We claim:</us-claim-statement><claims><claim num="00001"><claim-text>1. A latch with:
		<claim-text>a bar; and</claim-text><claim-text>a pin.</claim-text></claim-text></claim></claims>` +
			`</us-patent-grant>`,
		"Gate latch|It shuts.|FIELD|FIG. 1 shows: a bar 2; a pin.|Bar 4|1. A latch with: a bar; and a pin.",
		"1 other item of the front page (us-references-cited); 1 picture (“1.tif”)"},
	{"title=Latch country=US number=06000001 kind=B1 published=2002-01-01 inventors=A Oak",
		`<?xml version="1.0"?><PATDOC><SDOBI><B100><B110><DNUM><PDAT>06000001</PDAT></DNUM></B110><B130>` +
			`<PDAT>B1</PDAT></B130>
		<B140><DATE><PDAT>20020101</PDAT></DATE></B140><B190><PDAT>US</PDAT></B190></B100>
		<B540><STEXT><PDAT>Latch</PDAT></STEXT></B540><B721><FNM><PDAT>A</PDAT></FNM><SNM><PDAT>Oak</PDAT></SNM>` +
			`</B721></SDOBI>
		<SDODE><BTEXT><PARA><PTEXT><PDAT>A bar of 4 cm</PDAT><HIL><SP><PDAT>2</PDAT></SP></HIL><PDAT> drops.</PDAT>` +
			`</PTEXT></PARA>
		</BTEXT></SDODE><SDOCL><CL><CLM><PARA><PTEXT><PDAT>1. A latch with</PDAT></PTEXT></PARA><CLMSTEP><PTEXT>
		<PDAT>a bar.</PDAT></PTEXT></CLMSTEP></CLM></CL></SDOCL></PATDOC>`,
		"Latch|A bar of 4 cm² drops.|1. A latch with a bar.", ""},
	{"title=Latch country=EP number=1000001 kind=A1 published=2018-10-03 ipc=E05C 3/04",
		`<?xml version="1.0"?><ep-patent-document lang="en" country="EP" doc-number="1000001" kind="A1" date-publ="20181003">
		<SDOBI><B540><B541>de</B541><B542>Riegel</B542><B541>en</B541><B542>Latch</B542></B540>
		<classification-ipcr><text>E05C   3/04   20060101AFI</text></classification-ipcr></SDOBI>
		<description><p num="0001">It drops.</p></description>
		<claims><claim num="0002"><claim-text>A latch.</claim-text></claim></claims></ep-patent-document>`,
		"Latch|[0001] It drops.|2. A latch.", ""},
	{"title=Latch number=12 published=1999-02-03 owners=Oak; Ash",
		`<?xml version="1.0"?><patent><title>Latch</title><biblio><number>12</number><date>19990203</date>
		<owners><name>Oak</name><name>Ash</name></owners></biblio>
		<claims><claim><preamble>A latch with:</preamble><step>a bar;</step><step>a pin.</step></claim></claims>` +
			`</patent>`,
		"Latch|A latch with: a bar; a pin.", ""},
}

func TestPatents(t *testing.T) {
	checkAll(t, oneXML, patents)
	week := ""
	for _, patent := range patents {
		week += patent.source + "\n"
	}
	texts, err := XML(t.Context(), week+`<?xml version="1.0"?><PATDOC><SDOBI>`)
	if err != nil || len(texts) != len(patents) {
		t.Fatalf("got %d patents, %v", len(texts), err)
	}
	for i, text := range texts {
		var facts []string
		for _, field := range text.Fields {
			facts = append(facts, field.Name+"="+field.Value)
		}
		if got := strings.Join(facts, " "); got != patents[i].name {
			t.Errorf("\n got %s\nwant %s", got, patents[i].name)
		}
	}
	const sections = "US07000001B2 [title abstract description description description claims]"
	if got := fmt.Sprint(texts[0].Name, " ", texts[0].Sections); got != sections {
		t.Errorf("got %s", got)
	}
	if got := texts[0].LeftOut.String(); !strings.Contains(got, "1 record (number 5 is damaged") {
		t.Errorf("left out %s", got)
	}
}
