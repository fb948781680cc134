package exchange

import (
	"archive/zip"
	"encoding/xml"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

func unpacked(p Project, offsets Offsets) (*zip.Reader, string) {
	file := written(func(w io.Writer) error { return p.WriteQDAProject(w, offsets) })
	archive := must(zip.NewReader(file, file.Size()))
	return archive, textOf(must(archive.Open("project.qde")))
}

func TestCodingsCoverConfirmedParagraphsOnly(t *testing.T) {
	for _, offsets := range []Offsets{CodePoints, UTF16} {
		archive, qde := unpacked(sample(), offsets)
		var project qdaProject
		if err := xml.Unmarshal([]byte(qde), &project); err != nil {
			t.Fatal(err)
		}
		var names, coded []string
		for _, source := range *project.Sources {
			names = append(names, source.Name)
			text := []rune(textOf(must(archive.Open("sources/" + strings.TrimPrefix(source.Path, "internal://")))))
			for _, s := range source.Selections {
				for range s.Codings {
					if offsets == UTF16 {
						coded = append(coded, string(utf16.Decode(utf16.Encode(text)[s.Start:s.End])))
					} else {
						coded = append(coded, string(text[s.Start:s.End]))
					}
				}
			}
		}
		const law = "Governed by the laws of Ohio."
		if !slices.Equal(coded, []string{law, law, "<script>x</script>", law}) ||
			!slices.Equal(names, []string{"in - a.txt", "in - a.txt (2)"}) {
			t.Errorf("offsets %d: sources %q, codings %q", offsets, names, coded)
		}
	}
}

func TestCodesSuitQualCoder(t *testing.T) {
	_, qde := unpacked(sample(), CodePoints)
	for _, want := range []string{
		`name="General" isCodable="false"`, `name="Other (in General)" isCodable="true"`, "<TextValue>&lt;north&gt;",
	} {
		if !strings.Contains(qde, want) {
			t.Errorf("no %s in\n%s", want, qde)
		}
	}
	if _, again := unpacked(sample(), CodePoints); again != qde {
		t.Error("a second export differs")
	}
}

func TestEmptyContainersAreLeftOut(t *testing.T) {
	_, qde := unpacked(Project{Tree: new(concept.Tree), Corpus: corpus.New(nil)}, CodePoints)
	for _, container := range []string{"CodeBook", "Variables", "Sources"} {
		if strings.Contains(qde, container) {
			t.Errorf("the schema forbids an empty %s:\n%s", container, qde)
		}
	}
}

func TestPassagesCodersAndNotesGoOutExactly(t *testing.T) {
	p := sample()
	p.Tree = edited(new(concept.Tree), func(e *concept.Editor) error {
		e.Sign(concept.Signature{Who: "first", When: 86400})
		passage := must(curate.FindPassage(p.Corpus.Paragraphs[1], "laws of Ohio", -1))
		must(e.SaveNote(concept.Note{Passage: passage, Text: "Why Ohio?"}))
		must(e.SaveNote(concept.Note{OnDocument: true, Text: "Unsigned"}))
		must(0, e.DecideAs(concept.Cluster, must(e.Ensure("B")), concept.Confirmed, 1))
		return e.DecidePassage(concept.Read, must(e.Ensure("A")), concept.Confirmed, passage)
	})
	archive, qde := unpacked(p, CodePoints)
	var project qdaProject
	must(0, xml.Unmarshal([]byte(qde), &project))
	source := (*project.Sources)[0]
	text := []rune(textOf(must(archive.Open("sources/" + source.GUID + ".txt"))))
	var got []string
	for _, s := range source.Selections {
		user := project.Users[slices.IndexFunc(project.Users, func(u qdaNamed) bool { return u.GUID == s.User })]
		got = append(got, strings.Join([]string{string(text[s.Start:s.End]), user.Name, s.Time[:10], s.Description},
			"|"))
	}
	want := []string{
		"Governed by the laws of Ohio.|first (with a cluster, unread)|1970-01-02|",
		"laws of Ohio|first|1970-01-02|", "laws of Ohio|first|1970-01-02|Why Ohio?",
	}
	if !slices.Equal(got, want) || len(*project.Notes) != 2 || len(source.Notes) != 1 {
		t.Errorf("got %q, and the notes %v", got, project.Notes)
	}
}
