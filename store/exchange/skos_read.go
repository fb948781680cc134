package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/exchange/turtle"
)

const skosXL = "http://www.w3.org/2008/05/skos-xl#"

// ReadSKOS reads the concepts of a SKOS vocabulary in Turtle. A tree has names in one language:
// the one asked for or, if that is empty, English where most concepts have it, else the commonest.
func ReadSKOS(r io.Reader, language string) (Vocabulary, error) {
	text, err := readText(r)
	if err != nil {
		return Vocabulary{}, err
	}
	triples, err := turtle.Parse(string(text))
	if err != nil {
		return Vocabulary{}, fmt.Errorf("it is not valid Turtle: %w", err)
	}
	s := newScheme(triples)
	switch {
	case len(s.nodes) == 0:
		return Vocabulary{}, errors.New("it holds no SKOS concepts")
	case len(s.nodes) > MaxConcepts:
		return Vocabulary{}, errTooManyConcepts
	}
	if err := s.rankLanguages(strings.ToLower(language)); err != nil {
		return Vocabulary{}, err
	}
	s.chooseParents()
	for _, n := range s.nodes {
		s.place(n)
	}
	for _, property := range slices.Sorted(maps.Keys(s.unheld)) {
		s.leaveOut("skos:"+property, say.Count(s.unheld[property], "statement")+" that a tree has no place for")
	}
	return s.Vocabulary, nil
}

// node is a concept of the graph, which may have several parents.
type node struct {
	term     turtle.Term
	literals map[string][]turtle.Term // by property
	broader  []*node
	parent   *node
	group    *node      // leads to the node that stands for all those linked with this one so far
	id       concept.ID // once placed
}

// scheme turns a graph into a Vocabulary.
type scheme struct {
	Vocabulary
	nodes     []*node
	unheld    map[string]int // statements, by SKOS property
	languages map[string]int // rank; the lowest is preferred
}

func newScheme(triples []turtle.Triple) *scheme {
	s := &scheme{unheld: map[string]int{}}
	byTerm := s.findConcepts(triples)
	forms := map[turtle.Term]turtle.Term{} // the text of each SKOS-XL label
	for _, t := range triples {
		if t.Predicate == skosXL+"literalForm" {
			forms[t.Subject] = t.Object
		}
	}
	for _, t := range triples {
		n, other := byTerm[t.Subject], byTerm[t.Object]
		property, inSKOS := strings.CutPrefix(t.Predicate, skos)
		if label, ok := strings.CutPrefix(t.Predicate, skosXL); ok {
			property, t.Object = label, forms[t.Object]
		}
		switch {
		case property == "member" || property == "memberList":
			s.unheld[property]++
		case n == nil || t.Object.Value == undefinedNote:
		case property == "broader" && other != nil:
			n.broader = append(n.broader, other)
		case property == "narrower" && other != nil:
			other.broader = append(other.broader, n)
		case property == "inScheme" || property == "topConceptOf" || strings.HasSuffix(property, "Transitive"):
		case t.Object.Kind == turtle.Literal && slices.Contains(heldProperties, property):
			n.literals[property] = append(n.literals[property], t.Object)
		case inSKOS:
			s.unheld[property]++
		}
	}
	return s
}

var heldProperties = []string{"prefLabel", "altLabel", "hiddenLabel", "definition", "scopeNote", rdfs + "label", rdfs + "comment"}

// findConcepts lists the concepts in the order that the file describes them. Whatever stands in
// the hierarchy is a concept, whether or not the file says so.
func (s *scheme) findConcepts(triples []turtle.Triple) map[turtle.Term]*node {
	isConcept := map[turtle.Term]bool{}
	for _, t := range triples {
		switch t.Predicate {
		case turtle.RDF + "type":
			isConcept[t.Subject] = isConcept[t.Subject] || t.Object.Value == skos+"Concept"
		case skos + "broader", skos + "narrower":
			isConcept[t.Subject], isConcept[t.Object] = true, true
		case skos + "topConceptOf":
			isConcept[t.Subject] = true
		case skos + "hasTopConcept":
			isConcept[t.Object] = true
		}
	}
	byTerm := map[turtle.Term]*node{}
	list := func(term turtle.Term) {
		if isConcept[term] && term.Kind != turtle.Literal && byTerm[term] == nil {
			byTerm[term] = &node{term: term, literals: map[string][]turtle.Term{}}
			s.nodes = append(s.nodes, byTerm[term])
		}
	}
	for _, t := range triples {
		list(t.Subject)
	}
	for _, t := range triples {
		list(t.Object)
	}
	return byTerm
}

func (s *scheme) rankLanguages(asked string) error {
	labels := map[string]int{}
	for _, n := range s.nodes {
		for _, label := range n.literals["prefLabel"] {
			labels[label.Language]++
		}
	}
	preferred := func(tag string) int {
		main, _, _ := strings.Cut(tag, "-")
		if asked != "" && (tag == asked || main == asked) || asked == "" && main == "en" && 2*labels[tag] >= len(s.nodes) {
			return 0
		}
		return 1
	}
	ranked := slices.SortedFunc(maps.Keys(labels), func(a, b string) int {
		return cmp.Or(preferred(a)-preferred(b), labels[b]-labels[a], strings.Compare(a, b))
	})
	s.languages = map[string]int{}
	for i, tag := range ranked {
		s.languages[tag] = i - len(ranked) // so that a language of notes alone, at 0, comes last
	}
	tagged := slices.DeleteFunc(slices.Clone(ranked), func(tag string) bool { return tag == "" })
	switch {
	case asked != "" && len(tagged) > 0 && preferred(ranked[0]) != 0:
		return fmt.Errorf("it has no names in %q, only in %s", asked, strings.Join(tagged, ", "))
	case len(tagged) > 1:
		s.leaveOut("languages", fmt.Sprintf("names are read in %s, and not in %s; --language chooses", tagged[0], strings.Join(tagged[1:], ", ")))
	}
	return nil
}

// texts returns a property's values in the best language that it has.
func (s *scheme) texts(n *node, property string) []string {
	return inLanguage(n.literals[property], s.bestLanguage(n.literals[property]))
}

func (s *scheme) bestLanguage(literals []turtle.Term) string {
	if literals == nil {
		return ""
	}
	return slices.MinFunc(literals, func(a, b turtle.Term) int { return s.languages[a.Language] - s.languages[b.Language] }).Language
}

func inLanguage(literals []turtle.Term, language string) []string {
	var texts []string
	for _, literal := range literals {
		if literal.Language == language || literal.Language == "" {
			texts = append(texts, strings.TrimSpace(literal.Value))
		}
	}
	return texts
}

// name returns a concept's label, or else the end of its IRI.
func (s *scheme) name(n *node) string {
	if names := append(s.texts(n, "prefLabel"), s.texts(n, rdfs+"label")...); len(names) > 0 {
		return names[0]
	}
	if n.term.Kind == turtle.Blank {
		return ""
	}
	iri := strings.TrimRight(n.term.Value, "/#")
	return iri[strings.LastIndexAny(iri, "/#:")+1:]
}

// chooseParents gives each node the first parent that makes no loop.
func (s *scheme) chooseParents() {
	for _, n := range s.nodes {
		seen := map[*node]bool{}
		for _, parent := range n.broader {
			switch {
			case seen[parent]:
			case n.parent != nil:
				s.leaveOut(s.name(n), fmt.Sprintf("a second parent, %q; it stands under %q", s.name(parent), s.name(n.parent)))
			case n.top() == parent.top():
				s.leaveOut(s.name(n), fmt.Sprintf("its parent %q, which would make a cycle", s.name(parent)))
			default:
				n.parent, n.group = parent, parent
			}
			seen[parent] = true
		}
	}
}

// top finds a node's highest ancestor, and shortens the way for next time.
func (n *node) top() *node {
	for ; n.group != nil; n = n.group {
		n.group = cmp.Or(n.group.group, n.group)
	}
	return n
}

// place adds a node to the vocabulary, after its parent.
func (s *scheme) place(n *node) concept.ID {
	if n == nil {
		return concept.Root
	}
	if n.id != concept.Root {
		return n.id
	}
	c := concept.Concept{Parent: s.place(n.parent), Name: s.name(n), AltNames: s.texts(n, "prefLabel")}
	if guid, own := strings.CutPrefix(n.term.Value, ownIRIs); own || n.term.Kind == turtle.IRI && isIRI(guid) {
		c.GUID = guid
	}
	labels := slices.Concat(n.literals["prefLabel"], n.literals[rdfs+"label"])
	if labels == nil && c.Name != "" {
		s.Notes = append(s.Notes, curate.Note{Kind: curate.Changed, About: c.Name, Text: "it has no label in the file, and is named after its IRI"})
	}
	others := slices.Concat(n.literals["altLabel"], n.literals["hiddenLabel"])
	c.AltNames = append(c.AltNames, inLanguage(others, s.bestLanguage(labels))...)
	c.Description = strings.Join(slices.Concat(s.texts(n, "definition"), s.texts(n, "scopeNote"), s.texts(n, rdfs+"comment")), " ")
	n.id = s.add(c)
	return n.id
}
