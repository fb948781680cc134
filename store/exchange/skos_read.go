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
	if s.otherLabels > 0 {
		s.leaveOut("other names", say.Count(s.otherLabels, "alternative name")+" in other languages")
	}
	for _, property := range slices.Sorted(maps.Keys(s.unheld)) {
		s.leaveOut("skos:"+property, say.Count(s.unheld[property], "statement")+" that a tree has no place for")
	}
	return s.Vocabulary, nil
}

// node is a concept of the graph, which may have several parents.
type node struct {
	term       turtle.Term
	literals   map[string][]turtle.Term // by property
	broader    []*node
	parent     *node
	deprecated bool
	group      *node // leads to the node that stands for all those linked with this one so far
	placed     bool
	id         concept.ID // once placed; if it is deprecated, its parent's
}

// scheme turns a graph into a Vocabulary.
type scheme struct {
	Vocabulary
	nodes       []*node
	unheld      map[string]int // statements, by SKOS property
	otherLabels int            // alternative ones, in languages that are not read
	languages   map[string]int // rank; the lowest is preferred
}

func newScheme(triples []turtle.Triple) *scheme {
	s := &scheme{unheld: map[string]int{}}
	byTerm := s.findConcepts(triples)
	forms := map[turtle.Term]turtle.Term{} // the text of each SKOS-XL label, and of each note that is a resource
	for _, t := range triples {
		if t.Predicate == skosXL+"literalForm" || t.Predicate == turtle.RDF+"value" {
			forms[t.Subject] = t.Object
		}
	}
	for _, t := range triples {
		n, other := byTerm[t.Subject], byTerm[t.Object]
		property, inSKOS := strings.CutPrefix(t.Predicate, skos)
		if label, ok := strings.CutPrefix(t.Predicate, skosXL); ok {
			property, t.Object = label, forms[t.Object]
		} else if form, ok := forms[t.Object]; ok && other == nil {
			t.Object = form
		}
		switch {
		case property == "member" || property == "memberList":
			s.unheld[property]++
		case n == nil || t.Object.Value == undefinedNote:
		case deprecates(t):
			n.deprecated = true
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

// deprecates reports whether a statement says that its subject is no longer to be used: as OWL does, or by a
// status such as those of the EU's vocabularies.
func deprecates(t turtle.Triple) bool {
	const owl = "http://www.w3.org/2002/07/owl#"
	value := strings.ToLower(t.Object.Value[strings.LastIndexAny(t.Object.Value, "/#")+1:])
	switch t.Predicate {
	case owl + "deprecated":
		return value == "true" || value == "1"
	case turtle.RDF + "type":
		return value == "deprecatedclass" || value == "deprecatedconcept"
	}
	return strings.HasSuffix(strings.ToLower(t.Predicate), "status") && (value == "deprecated" || value == "retired")
}

// mainLanguage is a tag without its region or script: en for en-gb.
func mainLanguage(tag string) string {
	main, _, _ := strings.Cut(tag, "-")
	return main
}

var heldProperties = []string{"prefLabel", "altLabel", "hiddenLabel", "definition", "scopeNote", rdfs + "label",
	rdfs + "comment"}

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
	labels, inAnyRegion := map[string]int{}, map[string]int{}
	for _, n := range s.nodes {
		for _, label := range n.literals["prefLabel"] {
			labels[label.Language]++
			inAnyRegion[mainLanguage(label.Language)]++
		}
	}
	const exactly, nearly, not = 0, 1, 2
	preferred := func(tag string) int {
		switch main := mainLanguage(tag); {
		case asked != "" && tag == asked:
			return exactly
		case asked != "" && main == mainLanguage(asked),
			asked == "" && main == "en" && 2*inAnyRegion[main] >= len(s.nodes):
			return nearly
		}
		return not
	}
	ranked := slices.SortedFunc(maps.Keys(labels), func(a, b string) int {
		return cmp.Or(preferred(a)-preferred(b), inAnyRegion[mainLanguage(b)]-inAnyRegion[mainLanguage(a)],
			labels[b]-labels[a], strings.Compare(a, b))
	})
	s.languages = map[string]int{}
	for i, tag := range ranked {
		s.languages[tag] = i - len(ranked) // so that a language of notes alone, at 0, comes last
		if main := mainLanguage(tag); labels[main] == 0 && s.languages[main] == 0 {
			s.languages[main] = s.languages[tag]
		}
	}
	tagged := slices.DeleteFunc(slices.Clone(ranked), func(tag string) bool { return tag == "" })
	if asked != "" && len(tagged) > 0 && preferred(ranked[0]) == not {
		return fmt.Errorf("it has no names in %q, only in %s", asked, strings.Join(tagged, ", "))
	}
	tagged = slices.CompactFunc(tagged, func(a, b string) bool { return mainLanguage(a) == mainLanguage(b) })
	if len(tagged) > 1 {
		s.leaveOut("languages", fmt.Sprintf("names are read in %s, and not in %s; --language chooses", tagged[0],
			strings.Join(tagged[1:], ", ")))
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
	rank := func(t turtle.Term) int { return cmp.Or(s.languages[t.Language], s.languages[mainLanguage(t.Language)]) }
	return slices.MinFunc(literals, func(a, b turtle.Term) int { return rank(a) - rank(b) }).Language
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

// otherNames returns the labels in a language, of whatever region, and counts the alternative ones in others.
func (s *scheme) otherNames(n *node, language string) []string {
	var names []string
	for _, property := range []string{"prefLabel", "altLabel", "hiddenLabel"} {
		for _, label := range n.literals[property] {
			if label.Language == "" || language == "" && property != "prefLabel" ||
				mainLanguage(label.Language) == mainLanguage(language) {
				names = append(names, strings.TrimSpace(label.Value))
			} else if property != "prefLabel" {
				s.otherLabels++
			}
		}
	}
	return names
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
		live := slices.DeleteFunc(slices.Clone(n.broader), func(parent *node) bool { return parent.deprecated })
		for _, parent := range append(live, n.broader...) {
			switch {
			case seen[parent]:
			case n.parent != nil:
				s.leaveOut(s.name(n), fmt.Sprintf("a second parent, %q; it stands under %q", s.name(parent),
					s.name(n.parent)))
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
	if n.placed {
		return n.id
	}
	n.placed = true
	if n.deprecated {
		s.leaveOut(s.name(n), "it is deprecated; any concepts under it stand under its parent")
		n.id = s.place(n.parent)
		return n.id
	}
	c := concept.Concept{Parent: s.place(n.parent), Name: s.name(n)}
	if guid, own := strings.CutPrefix(n.term.Value, ownIRIs); own || n.term.Kind == turtle.IRI && isIRI(guid) {
		c.GUID = guid
	}
	labels := slices.Concat(n.literals["prefLabel"], n.literals[rdfs+"label"])
	if labels == nil && c.Name != "" {
		s.Notes = append(s.Notes, curate.Note{Kind: curate.Changed, About: c.Name,
			Text: "it has no label in the file, and is named after its IRI"})
	}
	c.AltNames = s.otherNames(n, s.bestLanguage(labels))
	c.Description = strings.Join(slices.Concat(s.texts(n, "definition"), s.texts(n, "scopeNote"),
		s.texts(n, rdfs+"comment")), " ")
	n.id = s.add(c)
	return n.id
}
