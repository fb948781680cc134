package exchange

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
)

// Offsets is the unit in which a REFI-QDA project counts positions in text. The two agree except
// on characters beyond U+FFFF, such as emoji.
type Offsets int

// The units of position.
const (
	CodePoints Offsets = iota // as the specification and QualCoder count
	UTF16                     // as NVivo counts
)

func (o Offsets) length(text string) int {
	if o == CodePoints {
		return utf8.RuneCountInString(text)
	}
	units := 0
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}

// OffsetsMatter reports whether the text has characters on which the Offsets disagree.
func OffsetsMatter(c *corpus.Corpus) bool {
	return slices.ContainsFunc(c.Paragraphs, func(p corpus.Paragraph) bool {
		return strings.ContainsFunc(p.Text, func(r rune) bool { return utf16.RuneLen(r) == 2 })
	})
}

// The elements of a project, with children in the order that the schema demands. Containers that
// may not be empty are pointers.
type (
	qdaProject struct {
		XMLName   xml.Name       `xml:"urn:QDA-XML:project:1.0 Project"`
		Name      string         `xml:"name,attr"`
		Origin    string         `xml:"origin,attr"`
		Users     []qdaNamed     `xml:"Users>User"`
		Codes     *[]qdaCode     `xml:"CodeBook>Codes>Code"`
		Variables *[]qdaVariable `xml:"Variables>Variable"`
		Cases     *[]qdaCase     `xml:"Cases>Case"`
		Sources   *[]qdaSource   `xml:"Sources>TextSource"`
		Notes     *[]qdaNote     `xml:"Notes>Note"`
	}
	qdaNote struct {
		qdaNamed
		qdaStamp
		Text string `xml:"PlainTextContent"`
	}
	qdaVariable struct {
		qdaNamed
		Type string `xml:"typeOfVariable,attr"`
	}
	qdaStamp struct {
		User string `xml:"creatingUser,attr"`
		Time string `xml:"creationDateTime,attr"`
	}
	qdaSource struct {
		qdaNamed
		Path string `xml:"plainTextPath,attr"`
		qdaStamp
		Selections []qdaSelection `xml:"PlainTextSelection"`
		Notes      []qdaRef       `xml:"NoteRef"`
		Values     []qdaValue     `xml:"VariableValue"`
	}
	qdaSelection struct {
		qdaNamed
		Start int `xml:"startPosition,attr"`
		End   int `xml:"endPosition,attr"`
		qdaStamp
		Description string      `xml:",omitempty"`
		Codings     []qdaCoding `xml:"Coding"`
		Notes       []qdaRef    `xml:"NoteRef"`
	}
	qdaCoding struct {
		GUID string `xml:"guid,attr"`
		qdaStamp
		Code qdaRef `xml:"CodeRef"`
	}
	qdaValue struct {
		Variable qdaRef `xml:"VariableRef"`
		Text     string `xml:"TextValue"`
	}
	qdaRef struct {
		Target string `xml:"targetGUID,attr"`
	}
)

const paragraphBreak = "\n\n"

// WriteQDAProject writes the documents, their columns, the tree, what is confirmed and the notes as a
// REFI-QDA project (.qdpx).
func (p Project) WriteQDAProject(w io.Writer, offsets Offsets) error {
	project := p.qdaProject(offsets)
	archive := zip.NewWriter(w)
	create := func(name string) (io.Writer, error) {
		return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: p.Edited.UTC()})
	}
	file, err := create("project.qde")
	if err != nil {
		return err
	}
	if err := writeXML(file, project); err != nil {
		return err
	}
	var text []byte
	for doc, document := range p.Corpus.Documents {
		text = text[:0]
		for i, paragraph := range p.Corpus.Paragraphs[document.Start:document.End] {
			if i > 0 {
				text = append(text, paragraphBreak...)
			}
			text = append(text, paragraph.Text...)
		}
		file, err = create("sources/" + (*project.Sources)[doc].GUID + ".txt")
		if err != nil {
			return err
		}
		if _, err := file.Write(text); err != nil {
			return err
		}
	}
	return archive.Close()
}

func (p Project) qdaProject(offsets Offsets) qdaProject {
	record := newQDARecord(p, offsets)
	stamp := record.stamp(origin, concept.Signature{})
	var (
		sources []qdaSource
		columns = newQDAColumns()
		names   = sourceNames(p.Corpus)
	)
	for doc, document := range p.Corpus.Documents {
		guid := curate.DerivedGUID("source", names[doc])
		source := qdaSource{qdaNamed: qdaNamed{guid, names[doc]}, Path: "internal://" + guid + ".txt", qdaStamp: stamp}
		for index, at := document.Start, 0; index < document.End; index++ {
			paragraph := p.Corpus.Paragraphs[index]
			record.annotate(&source, paragraph, at)
			end := at + offsets.length(paragraph.Text)
			columns.include(&source, paragraph, p.Corpus.ParagraphFields(index), at, end)
			at = end + len(paragraphBreak)
		}
		for _, field := range document.Fields {
			source.Values = append(source.Values, columns.value(field))
		}
		sources = append(sources, source)
	}
	return qdaProject{
		Name: p.Name, Origin: origin, Users: record.users, Notes: unlessEmpty(record.notes),
		Codes: unlessEmpty(p.codes()), Variables: unlessEmpty(columns.variables), Cases: unlessEmpty(columns.cases),
		Sources: unlessEmpty(sources),
	}
}

func unlessEmpty[T any](items []T) *[]T {
	if len(items) == 0 {
		return nil
	}
	return &items
}

// sourceNames names each document as QualCoder needs: without slashes, and unlike any other.
func sourceNames(c *corpus.Corpus) []string {
	names, uses := make([]string, len(c.Documents)), map[string]int{}
	slashes := strings.NewReplacer("/", " - ", `\`, " - ")
	for doc, document := range c.Documents {
		plain := slashes.Replace(document.Name)
		name := plain
		for uses[name] > 0 {
			uses[plain]++
			name = fmt.Sprintf("%s (%d)", plain, uses[plain])
		}
		names[doc], uses[name] = name, 1
	}
	return names
}
