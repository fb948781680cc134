package exchange

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

type jsonTree struct {
	Name     string        `json:"name"`
	Concepts []jsonConcept `json:"concepts"`
}

type jsonConcept struct {
	ID          string         `json:"id"`
	Name        string         `json:"name"`
	Path        string         `json:"path"`
	Description string         `json:"description,omitempty"`
	AltNames    []string       `json:"alt_names,omitempty"`
	Rules       []concept.Rule `json:"rules,omitempty"`
	Slots       []concept.Slot `json:"slots,omitempty"`
	Confirmed   []corpus.ID    `json:"confirmed"`
	Children    []jsonConcept  `json:"children"`
}

// WriteJSON writes the tree as nested objects, each with the IDs of its confirmed paragraphs.
func (p Project) WriteJSON(w io.Writer) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(jsonTree{p.Name, p.jsonConcepts(concept.Root)})
}

func (p Project) jsonConcepts(parent concept.ID) []jsonConcept {
	concepts := []jsonConcept{}
	for _, id := range p.Tree.Children(parent) {
		c, confirmed := p.Tree.Concept(id), []corpus.ID{}
		for _, index := range p.confirmed(id) {
			confirmed = append(confirmed, p.Corpus.Paragraphs[index].ID)
		}
		concepts = append(concepts, jsonConcept{
			c.GUID, c.Name, p.Tree.Path(id), c.Description, c.AltNames, c.Rules, unanswered(c.Slots), confirmed,
			p.jsonConcepts(id),
		})
	}
	return concepts
}

// unanswered drops the values given, which name paragraphs by ids that mean nothing in another project.
func unanswered(slots []concept.Slot) []concept.Slot {
	return concept.RelocatedSlots(slots, func(p concept.Passage) (concept.Passage, bool) { return p, false })
}

// ReadJSON reads the tree that WriteJSON writes.
func ReadJSON(r io.Reader) (Vocabulary, error) {
	text, err := readText(r)
	if err != nil {
		return Vocabulary{}, err
	}
	var tree jsonTree
	if err := json.Unmarshal(text, &tree); err != nil || len(tree.Concepts) == 0 {
		return Vocabulary{}, errors.New("it is not a tree of concepts as export writes it; a table goes in a .csv, .xlsx or .jsonl file")
	}
	var (
		v         Vocabulary
		confirmed int
		add       func([]jsonConcept, concept.ID)
	)
	add = func(concepts []jsonConcept, parent concept.ID) {
		for _, c := range concepts {
			confirmed += len(c.Confirmed)
			add(c.Children, v.add(concept.Concept{
				GUID: c.ID, Parent: parent, Name: c.Name, Description: c.Description, AltNames: c.AltNames,
				Rules: c.Rules, Slots: unanswered(c.Slots),
			}))
		}
	}
	add(tree.Concepts, concept.Root)
	if len(v.Concepts) > MaxConcepts {
		return Vocabulary{}, errTooManyConcepts
	}
	if confirmed > 0 {
		v.leaveOut("paragraphs", say.Count(confirmed, "confirmed id")+
			", which only the project that they came from can read; import that project to merge them")
	}
	return v, nil
}

// WriteMarkdown writes the tree as a nested list.
func (p Project) WriteMarkdown(w io.Writer) error {
	var out strings.Builder
	fmt.Fprintf(&out, "# %s\n\n", markdownText(p.Name))
	for c, depth := range p.Tree.Walk(concept.Root) {
		fmt.Fprintf(&out, "%s- **%s**", strings.Repeat("  ", depth), markdownText(c.Name))
		if n := len(p.confirmed(c.ID)); n > 0 {
			fmt.Fprintf(&out, " (%s confirmed)", say.Number(n))
		}
		if c.Description != "" {
			out.WriteString(": " + markdownText(c.Description))
		}
		if len(c.AltNames) > 0 {
			fmt.Fprintf(&out, " *Also: %s*", markdownText(strings.Join(c.AltNames, "; ")))
		}
		out.WriteByte('\n')
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// markdownText keeps text on one line and stops it from being read as markup.
func markdownText(text string) string {
	var out strings.Builder
	for _, r := range corpus.Clean(text) {
		if strings.ContainsRune("\\`*_[]<>&#~|$", r) {
			out.WriteByte('\\')
		} else if unicode.IsControl(r) {
			r = unicode.ReplacementChar
		}
		out.WriteRune(r)
	}
	return out.String()
}
