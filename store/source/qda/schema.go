package qda

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"upwrite/analysis/concept"
)

// The elements of a project that are read, by REFI-QDA 1.0. They are known by their local names,
// since programs differ on the namespace.
type (
	project struct {
		Origin      string    `xml:"origin,attr"`
		Users       []named   `xml:"Users>User"`
		Codes       []Code    `xml:"CodeBook>Codes>Code"`
		Variables   []named   `xml:"Variables>Variable"`
		Cases       []qdaCase `xml:"Cases>Case"`
		Sources     sources
		Notes       []source `xml:"Notes>Note"`
		Links       []link   `xml:"Links>Link"`
		Sets        []set    `xml:"Sets>Set"`
		Graphs      []named  `xml:"Graphs>Graph"`
		Description string
	}
	named struct {
		GUID guid   `xml:"guid,attr"`
		Name string `xml:"name,attr"`
	}
	// remarked is whatever can have a comment and notes.
	remarked struct {
		Description string
		Notes       []ref `xml:"NoteRef"`
	}
	stamp struct {
		User guid   `xml:"creatingUser,attr"`
		Time string `xml:"creationDateTime,attr"`
	}
	ref struct {
		Target guid `xml:"targetGUID,attr"`
	}
	sources struct {
		All []source `xml:",any"`
	}
	// source is any kind of source, a text inside one, or a note.
	source struct {
		XMLName xml.Name
		named
		stamp
		remarked
		Content   string      `xml:"PlainTextContent"`
		PlainPath string      `xml:"plainTextPath,attr"`
		RichPath  string      `xml:"richTextPath,attr"`
		Path      string      `xml:"path,attr"`
		Codings   []coding    `xml:"Coding"`
		Values    []value     `xml:"VariableValue"`
		Points    []syncPoint `xml:"SyncPoint"`

		Representations []source `xml:"Representation"`
		Transcripts     []source `xml:"Transcript"`
		Descriptions    []source `xml:"TextDescription"`
		// Selections are of text, transcripts, pages, pictures and recordings.
		Selections []selection `xml:",any"`
	}
	selection struct {
		XMLName xml.Name
		named
		stamp
		remarked
		Start   int      `xml:"startPosition,attr"`
		End     int      `xml:"endPosition,attr"`
		From    guid     `xml:"fromSyncPoint,attr"`
		To      guid     `xml:"toSyncPoint,attr"`
		Quoted  string   `xml:"Representation>PlainTextContent"`
		Codings []coding `xml:"Coding"`
	}
	syncPoint struct {
		named
		Position int `xml:"position,attr"`
	}
	coding struct {
		stamp
		Code  ref   `xml:"CodeRef"`
		Notes []ref `xml:"NoteRef"`
	}
	value struct {
		Variable ref    `xml:"VariableRef"`
		Text     string `xml:",any"` // whatever its type
	}
	qdaCase struct {
		named
		Description string
		Values      []value `xml:"VariableValue"`
		Sources     []ref   `xml:"SourceRef"`
		Selections  []ref   `xml:"SelectionRef"`
	}
	link struct {
		named
		Origin guid `xml:"originGUID,attr"`
		Target guid `xml:"targetGUID,attr"`
	}
	set struct {
		named
		Sources []ref `xml:"MemberSource"`
	}
)

// guid is in small letters and without braces, as a file may spell one GUID in several ways.
type guid string

func (g *guid) UnmarshalText(text []byte) error {
	*g = guid(strings.ToLower(strings.Trim(string(text), "{} ")))
	return nil
}

// Code is a code of a project or a codebook, with those under it.
type Code struct {
	named
	remarked
	Codes []Code `xml:"Code"`
}

// Decode reads REFI-QDA XML in the encoding that it declares.
func Decode(data []byte, root any) error {
	in := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	in.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			return input, nil // decoded already, by its byte order mark
		}
		return charset.NewReaderLabel(label, input)
	}
	err := in.Decode(root)
	if errors.Is(err, io.EOF) {
		return errors.New("it holds no XML")
	}
	return err
}

// Qualifier follows the name of a code that is not unique in its tree, which QualCoder needs it to be.
func Qualifier(parentPath string) string { return " (in " + parentPath + ")" }

// Concepts lists codes as concepts, with parents before their children and IDs that count from 1.
func Concepts(codes []Code) []concept.Concept {
	var concepts []concept.Concept
	walk(codes, func(_ *Code, c concept.Concept) { concepts = append(concepts, c) })
	return concepts
}

func walk(codes []Code, visit func(*Code, concept.Concept)) {
	var last concept.ID
	var under func(codes []Code, parent concept.ID, lineage []string)
	under = func(codes []Code, parent concept.ID, lineage []string) {
		for i, code := range codes {
			last++
			c := concept.Concept{ID: last, Parent: parent, Name: code.Name,
				Description: strings.TrimSpace(code.Description)}
			if strings.HasSuffix(c.Name, ")") {
				c.Name = strings.TrimSuffix(c.Name, Qualifier(concept.JoinPath(lineage)))
			}
			if id, err := uuid.Parse(string(code.GUID)); err == nil {
				c.GUID = id.String()
			}
			visit(&codes[i], c)
			under(code.Codes, c.ID, append(lineage, c.Name))
		}
	}
	under(codes, concept.Root, nil)
}
