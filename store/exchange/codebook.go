package exchange

import (
	"encoding/xml"
	"errors"
	"io"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source/qda"
)

// origin tells other programs who wrote a REFI-QDA file.
const origin = qda.Origin

type qdaCode struct {
	GUID        string    `xml:"guid,attr"`
	Name        string    `xml:"name,attr"`
	IsCodable   string    `xml:"isCodable,attr"`
	Color       string    `xml:"color,attr,omitempty"`
	Description string    `xml:"Description,omitempty"`
	Codes       []qdaCode `xml:"Code"`
}

// WriteCodebook writes the tree as a REFI-QDA codebook (.qdc).
func (p Project) WriteCodebook(w io.Writer) error {
	if p.Tree.Len() == 0 {
		return ErrNoConcepts
	}
	return writeXML(w, struct {
		XMLName xml.Name  `xml:"urn:QDA-XML:codebook:1.0 CodeBook"`
		Origin  string    `xml:"origin,attr"`
		Codes   []qdaCode `xml:"Codes>Code"`
	}{Origin: origin, Codes: p.codes()})
}

func writeXML(w io.Writer, root any) error {
	if _, err := io.WriteString(w, xml.Header); err != nil {
		return err
	}
	out := xml.NewEncoder(w)
	out.Indent("", "  ")
	if err := out.Encode(root); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// codes spells the tree as QualCoder needs it. It collapses codes of the same name, so a name that
// repeats gets its parent's path after it; and a parent with no paragraphs of its own is a category.
func (p Project) codes() []qdaCode {
	uses, colours := map[string]int{}, coloursOf(p.Tree)
	for c := range p.Tree.Walk(concept.Root) {
		uses[c.Name]++
	}
	var under func(parent concept.ID) []qdaCode
	under = func(parent concept.ID) []qdaCode {
		var codes []qdaCode
		for _, id := range p.Tree.Children(parent) {
			c := p.Tree.Concept(id)
			code := qdaCode{GUID: curate.GUIDOf(c), Name: c.Name, IsCodable: "true", Color: colours[id],
				Description: c.Description, Codes: under(id)}
			if uses[c.Name] > 1 && parent != concept.Root {
				code.Name += qda.Qualifier(p.Tree.Path(parent))
			}
			if code.Codes != nil && p.confirmed(id) == nil {
				code.IsCodable = "false"
			}
			codes = append(codes, code)
		}
		return codes
	}
	return under(concept.Root)
}

// ReadCodebook reads a REFI-QDA codebook (.qdc), or the codebook in a project's XML (.qde).
// Elements are known by their local names, since programs differ on the namespace.
func ReadCodebook(r io.Reader) (Vocabulary, error) {
	text, err := readText(r)
	if err != nil {
		return Vocabulary{}, err
	}
	var root struct {
		XMLName      xml.Name
		Codes        []qda.Code `xml:"Codes>Code"`
		ProjectCodes []qda.Code `xml:"CodeBook>Codes>Code"`
		Sets         []qdaNamed `xml:"Sets>Set"`
		Sources      struct {
			All []struct{} `xml:",any"`
		}
	}
	if err := qda.Decode(text, &root); err != nil {
		return Vocabulary{}, err
	}

	v := Vocabulary{Concepts: qda.Concepts(append(root.Codes, root.ProjectCodes...))}
	switch {
	case len(v.Concepts) == 0:
		return Vocabulary{}, errors.New("it holds no REFI-QDA codes")
	case len(v.Concepts) > MaxConcepts:
		return Vocabulary{}, errTooManyConcepts
	}
	for _, set := range root.Sets {
		v.leaveOut(set.Name, "a set, which a tree cannot hold: it would give its members a second parent")
	}
	if n := len(root.Sources.All); n > 0 {
		v.leaveOut("sources", say.Count(n, "source")+" with any codings; only the codebook is read")
	}
	return v, nil
}

type qdaNamed struct {
	GUID string `xml:"guid,attr"`
	Name string `xml:"name,attr"`
}
