package qda

import (
	"archive/zip"
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

const codebook = `<Users><User guid="U" name="Ana"/></Users><CodeBook><Codes>` +
	`<Code guid="g" name="Faults" isCodable="false">` +
	`<Code guid="{C}" name="Leak"><NoteRef targetGUID="n3"/></Code></Code></Codes></CodeBook>`

const leak = `<Coding><CodeRef targetGUID="c"/></Coding>`

// pack writes a project whose one file, a.txt, holds a text.
func pack(origin, body, text string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, content := range map[string]string{
		"Study.qde":     "\ufeff" + `<Project origin="` + origin + `">` + codebook + body + `</Project>`,
		"Sources/A.txt": text,
		"Sources/b.mp4": "a recording",
	} {
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // writing to memory does not fail
		_, _ = member.Write([]byte(content))
	}
	_ = archive.Close()
	return data.Bytes()
}

// opened is a project with its work in a tree.
type opened struct {
	Project
	*concept.Tree
	corpus *corpus.Corpus
}

func open(t *testing.T, data []byte) opened {
	t.Helper()
	data, err := Load(bytes.NewReader(data), int64(len(data)))
	if err != nil || bytes.Contains(data, []byte("a recording")) {
		t.Fatalf("the recording was loaded, or %v", err)
	}
	project, err := Read(data, Options{Speakers: true})
	if err != nil {
		t.Fatal(err)
	}
	c, e := corpus.New(project.Documents), new(concept.Tree).Edit()
	if _, err := project.Work.Onto(c).Import(e); err != nil {
		t.Fatal(err)
	}
	return opened{project, e.Tree, c}
}

// words spells a passage, in brackets if it is less than its paragraph.
func (o opened) words(p concept.Passage) string {
	text := o.corpus.Paragraphs[p.Paragraph].Text
	if p.Whole() {
		return text
	}
	return "[" + p.Of(text) + "]"
}

func (o opened) expectCoded(t *testing.T, want ...string) {
	t.Helper()
	var got []string
	for d := range o.AllDecisions() {
		got = append(got, o.words(d.Passage))
	}
	if !slices.Equal(got, want) {
		t.Errorf("coded %q, want %q", got, want)
	}
}

// coded is the source a.txt with a selection of each quotation, placed by some way of measuring a text.
func coded(text string, length func(string) int, slack int, quotations ...string) string {
	body := `<Sources><TextSource guid="s" name="a" plainTextPath="internal://a.txt">`
	for _, quotation := range quotations {
		at := strings.Index(text, quotation)
		body += fmt.Sprintf(`<PlainTextSelection startPosition="%d" endPosition="%d">%s</PlainTextSelection>`,
			length(text[:at]), length(text[:at+len(quotation)])+slack, leak)
	}
	return body + `</TextSource></Sources>`
}

func runes(text string) int { return len([]rune(text)) }

func TestEachProgramsPositions(t *testing.T) {
	const text = "\ufeffSo 😀😀😀 glad.\r\n\r\nThe cafe\u0301   ﬂoor was soaked through.\r\n\r\nNobody came until noon."
	bare := func(text string) string { return strings.TrimPrefix(text, "\ufeff") }
	units := func(text string) int { return len(utf16.Encode([]rune(bare(text)))) }
	for _, program := range []struct {
		origin string
		length func(string) int
		slack  int
	}{
		{"NVivo 12.6", units, 0},
		{"unknown", units, 0},
		{"QualCoder", runes, 0},
		{"ATLAS.ti 9", func(text string) int { return runes(strings.ReplaceAll(bare(text), "\r\n", "\n")) }, 0},
		{"by the letter of the specification", func(text string) int { return runes(bare(text)) }, -1},
	} {
		t.Run(program.origin, func(t *testing.T) {
			body := coded(text, program.length, program.slack, "glad", "cafe\u0301   ﬂoor",
				"soaked through.\r\n\r\nNobody came", "until")
			open(t, pack(program.origin, body, text)).
				expectCoded(t, "[glad]", "[café floor]", "[soaked through.]", "[Nobody came]", "[until]")
		})
	}
}

func TestCodingsInATranscriptLeaveOutTheSpeaker(t *testing.T) {
	const text = "Ben: Did the pump leak again?\nNora: No\nBen: Are you quite sure of that?"
	body := coded(text, runes, 0, "Ben: Did the pump leak again?\n", " No")
	o := open(t, pack("", body, text))
	o.expectCoded(t, "Did the pump leak again?", "No")
	if got := o.corpus.Field(1, "speaker"); got != "Nora" {
		t.Errorf("the speaker is %q", got)
	}
}

const rich = `<Variables><Variable guid="v" name="Age"/><Variable guid="w" name="Site"/></Variables>
<Cases><Case name="Ben"><VariableValue><VariableRef targetGUID="v"/><IntegerValue>41</IntegerValue></VariableValue>
  <SelectionRef targetGUID="q"/></Case><Case name="Nobody"/></Cases>
<Sources>
<TextSource guid="s" name="a" plainTextPath="internal://a.txt"><Description>By phone</Description>
  <PlainTextSelection guid="q" startPosition="4" endPosition="8" creatingUser="u" creationDateTime="2024-03-04T09:00:00Z">
    <Description>Which?</Description>` + leak + `<Coding><CodeRef targetGUID="gone"/></Coding></PlainTextSelection>
  <PlainTextSelection startPosition="900" endPosition="950">` + leak + `</PlainTextSelection>
  <VariableValue><VariableRef targetGUID="w"/><TextValue>North</TextValue></VariableValue></TextSource>
<TextSource name="a"><PlainTextContent>All of this.</PlainTextContent>` + leak + `</TextSource>
<TextSource name="away" plainTextPath="absolute:///elsewhere/c.txt"/>
<PDFSource name="report"><PDFSelection><Representation><PlainTextContent>ona page</PlainTextContent>` +
	`</Representation>` + leak +
	`</PDFSelection><Representation><PlainTextContent>Words on a page.</PlainTextContent></Representation></PDFSource>
<VideoSource name="film" path="internal://b.mp4"><Transcript plainTextPath="internal://a.txt">
  <SyncPoint guid="p" position="17"/><TranscriptSelection fromSyncPoint="p">` + leak +
	`</TranscriptSelection></Transcript>
  <VideoSelection name="0:10">` + leak + `</VideoSelection></VideoSource>
</Sources>
<Notes><Note guid="n1" name="Plan"><PlainTextContent>Ask again.</PlainTextContent></Note>
<Note guid="n2" name="Old pump…"><PlainTextContent>Old pump, too.</PlainTextContent></Note>
<Note guid="n3" name="Scope"><PlainTextContent>Water only.</PlainTextContent></Note></Notes>
<Links><Link originGUID="n2" targetGUID="q"/></Links><Sets><Set name="Wave 1"><MemberSource targetGUID="s"/>` +
	`</Set></Sets>`

func TestVariablesNotesAndWhatIsLeftOut(t *testing.T) {
	o := open(t, pack("", rich, "The pump leaks.\n\nIt drips."))
	o.expectCoded(t, "[pump]", "It drips.", "All of this.", "[on a page]")
	var got []string
	for _, d := range o.corpus.Documents {
		got = append(got, d.Name)
	}
	got = append(got, fmt.Sprint(o.corpus.Fields(0)), fmt.Sprint(o.corpus.Fields(1)))
	for _, n := range o.Notes() {
		got = append(got, n.About()+": "+n.Text)
	}
	id, _ := o.Find("Faults/Leak")
	d := o.Decision(id, 0)
	got = append(got, o.Concept(id).Description, fmt.Sprint(d.Who, " ", d.How, " ", d.Time().Year()))
	want := []string{
		"a", "a (2)", "report", "[{case Ben} {Age 41} {Site North} {set Wave 1}]", "[{Site North} {set Wave 1}]",
		"document: By phone", "document: On the project: Plan\n\nAsk again.", "passage: Old pump, too.",
		"passage: Which?",
		"Scope\n\nWater only.", "Ana import 2024",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
	for _, part := range []string{"“away”: its file is not in the project", "“Nobody”", "1 coding whose code",
		"2 codings that are on no text"} {
		if !strings.Contains(o.LeftOut.String(), part) {
			t.Errorf("%q is not in: %s", part, o.LeftOut)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(rich, "The pump leaks.\n\nIt drips.")
	f.Add(coded("a-\nb ﬂ😀", runes, 0, "b ﬂ"), "\ufeffa-\r\nb ﬂ😀")
	f.Fuzz(func(t *testing.T, body, text string) {
		project, err := Read(pack("", body, text), Options{Speakers: true})
		if err != nil {
			return
		}
		for d := range project.Work.tree.AllDecisions() {
			if paragraph := project.Work.corpus.Paragraphs[d.Paragraph].Text; int(d.Span.End) > len(paragraph) {
				t.Fatalf("%v is not in %q", d, paragraph)
			}
		}
	})
}
