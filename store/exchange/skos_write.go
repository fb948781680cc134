package exchange

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/google/uuid"
	"golang.org/x/text/language"

	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/store/exchange/turtle"
)

const (
	skos = "http://www.w3.org/2004/02/skos/core#"
	rdfs = "http://www.w3.org/2000/01/rdf-schema#"
	// ownIRIs is under a domain reserved never to resolve: these IRIs name things and locate nothing.
	ownIRIs = "https://upwrite.invalid/id/"
)

// WriteSKOS writes the tree as a SKOS concept scheme in Turtle. Its text is tagged with a language
// such as "en", or as undetermined if that is empty.
func (p Project) WriteSKOS(w io.Writer, languageTag string) error {
	tag, err := language.Raw.Parse(cmp.Or(languageTag, "und"))
	if err != nil {
		return fmt.Errorf("%q is not a language tag such as en or pt-BR", languageTag)
	}
	var out strings.Builder
	say := func(predicate, object string) { out.WriteString(" ;\n    " + predicate + " " + object) }
	text := func(predicate, value string) { say(predicate, turtle.Quote(value)+"@"+tag.String()) }
	links := func(predicate string, ids ...concept.ID) {
		for _, id := range ids {
			say(predicate, iriOf(p.Tree.Concept(id)))
		}
	}

	fmt.Fprintf(&out, "@prefix skos: <%s> .\n@prefix rdfs: <%s> .\n@prefix dct: <http://purl.org/dc/terms/> .\n\n",
		skos, rdfs)
	scheme := "<" + ownIRIs + curate.DerivedGUID("scheme", p.Name) + ">"
	out.WriteString(scheme + " a skos:ConceptScheme")
	for _, predicate := range []string{"skos:prefLabel", "rdfs:label", "dct:title"} {
		text(predicate, p.Name)
	}
	links("skos:hasTopConcept", p.Tree.Children(concept.Root)...)
	for c := range p.Tree.Walk(concept.Root) {
		out.WriteString(" .\n\n" + iriOf(c) + " a skos:Concept")
		text("skos:prefLabel", c.Name)
		for _, name := range c.AltNames {
			text("skos:altLabel", name)
		}
		// Checkers want a note on every concept. An example would give away the corpus's text.
		if description := strings.TrimSpace(c.Description); description != "" {
			text("skos:definition", description)
		} else {
			text("skos:scopeNote", undefinedNote)
		}
		say("skos:inScheme", scheme)
		if c.Parent == concept.Root {
			say("skos:topConceptOf", scheme)
		} else {
			links("skos:broader", c.Parent)
		}
		links("skos:narrower", p.Tree.Children(c.ID)...)
	}
	_, err = io.WriteString(w, out.String()+" .\n")
	return err
}

// undefinedNote stands for a missing description, and reads back as none.
const undefinedNote = "Defined by the paragraphs coded with it."

func iriOf(c concept.Concept) string {
	if uuid.Validate(c.GUID) != nil && isIRI(c.GUID) {
		return "<" + c.GUID + ">"
	}
	return "<" + ownIRIs + curate.GUIDOf(c) + ">"
}

// isIRI reports whether text is an absolute IRI that can be written between angle brackets.
func isIRI(text string) bool {
	colon := strings.IndexAny(text, ":/?#")
	return colon > 0 && text[colon] == ':' &&
		!strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || strings.ContainsRune("<>\"{}|^`\\", r) })
}
