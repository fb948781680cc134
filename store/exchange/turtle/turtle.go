// Package turtle reads and spells RDF in the Turtle syntax (https://www.w3.org/TR/turtle/).
package turtle

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// The limits of a document.
const (
	MaxNesting   = 100  // of [ ] and ( )
	MaxIRILength = 4096 // bytes; a prefix is copied at each use, so a long one would multiply a file's size
	MaxTriples   = 5_000_000
)

// The namespaces that the syntax itself refers to.
const (
	RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	xsd = "http://www.w3.org/2001/XMLSchema#"
)

// Kind is what sort of thing a Term is.
type Kind uint8

// The kinds of term.
const (
	IRI Kind = iota
	Blank
	Literal
)

// Term is a node of a graph. Terms that are equal are the same node.
type Term struct {
	Kind     Kind
	Value    string // the IRI, the blank node's label, or the literal's text
	Language string // of a literal, in lower case
	Datatype string // of a literal, where the document gives one
}

// Triple is one statement.
type Triple struct {
	Subject   Term
	Predicate string
	Object    Term
}

// Parse reads a document's statements in order. IRIs that are relative with no base stay as
// written. An error names its line.
func Parse(text string) ([]Triple, error) {
	p := &parser{text: text, prefixes: map[string]string{}}
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			p.at = at
			p.fail("the text is not UTF-8, which Turtle requires")
			break
		}
	}
	for p.skipSpace(); !p.ended(); p.skipSpace() {
		p.statement()
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.triples, nil
}

// Quote spells text as a string literal.
func Quote(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for _, r := range text {
		switch at := strings.IndexRune(escaped, r); {
		case at >= 0 && r != '\'':
			out.WriteString(`\` + escapes[at:at+1])
		case r < ' ' || r == 0x7F:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String() + `"`
}

// parser is a recursive descent over the grammar. The first failure moves it to the end of the
// text, which stops every loop, so its methods need not return errors.
type parser struct {
	text     string
	at       int
	base     string
	prefixes map[string]string
	blanks   int
	nesting  int
	triples  []Triple
	err      error
}

func (p *parser) statement() {
	switch {
	case p.keyword("@prefix", false):
		p.prefix()
		p.expect(".")
	case p.keyword("@base", false):
		p.base = p.iriReference()
		p.expect(".")
	case p.keyword("prefix", true):
		p.prefix()
	case p.keyword("base", true):
		p.base = p.iriReference()
	default:
		bracketed := p.peek() == '['
		subject := p.node()
		p.skipSpace()
		if !bracketed || p.peek() != '.' {
			p.properties(subject)
		}
		p.expect(".")
	}
}

func (p *parser) prefix() {
	p.skipSpace()
	name := p.name(false)
	p.expect(":")
	p.prefixes[name] = p.iriReference()
}

func (p *parser) properties(subject Term) {
	for {
		predicate := RDF + "type"
		if !p.keyword("a", false) {
			predicate = p.iri()
		}
		for more := true; more; more = p.take(",") {
			p.add(subject, predicate, p.object())
		}
		if !p.take(";") {
			return
		}
		for p.take(";") { // semicolons may repeat
		}
		if next := p.peek(); next == '.' || next == ']' {
			return
		}
	}
}

func (p *parser) object() Term {
	p.skipSpace()
	if next := p.peek(); next == '"' || next == '\'' {
		return p.literal()
	}
	for _, truth := range [...]string{"true", "false"} {
		if p.keyword(truth, false) {
			return Term{Kind: Literal, Value: truth, Datatype: xsd + "boolean"}
		}
	}
	if number, ok := p.number(); ok {
		return number
	}
	return p.node()
}

func (p *parser) literal() Term {
	term := Term{Kind: Literal, Value: p.quoted()}
	if p.take("@") {
		term.Language = strings.ToLower(p.run(func(b byte) bool { return isLetter(b) || isDigit(b) || b == '-' }))
		if term.Language == "" {
			p.expected("a language tag")
		}
	} else if p.take("^^") {
		term.Datatype = p.iri()
	}
	return term
}

// node reads whatever may stand as a subject.
func (p *parser) node() Term {
	p.nesting++
	if p.nesting > MaxNesting {
		p.fail("brackets may nest at most %d deep", MaxNesting)
	}
	defer func() { p.nesting-- }()
	switch {
	case p.take("["):
		node := p.newBlank()
		if !p.take("]") {
			p.properties(node)
			p.expect("]")
		}
		return node
	case p.take("("):
		return p.collection()
	case p.take("_:"):
		label := p.name(false)
		if label == "" {
			p.expected("a blank node's label")
		}
		return Term{Kind: Blank, Value: label}
	}
	return Term{Value: p.iri()}
}

func (p *parser) collection() Term {
	end := Term{Value: RDF + "nil"}
	head, last := end, end
	for !p.take(")") && p.err == nil {
		cell := p.newBlank()
		if head == end {
			head = cell
		} else {
			p.add(last, RDF+"rest", cell)
		}
		p.add(cell, RDF+"first", p.object())
		last = cell
	}
	if last != end {
		p.add(last, RDF+"rest", end)
	}
	return head
}

// newBlank gives a label that no document can spell.
func (p *parser) newBlank() Term {
	p.blanks++
	return Term{Kind: Blank, Value: "#" + strconv.Itoa(p.blanks)}
}

func (p *parser) add(subject Term, predicate string, object Term) {
	if len(p.triples) == MaxTriples {
		p.fail("a file may hold at most %d statements", MaxTriples)
	}
	p.triples = append(p.triples, Triple{subject, predicate, object})
}

func (p *parser) fail(format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("line %d: %s", 1+strings.Count(p.text[:p.at], "\n"), fmt.Sprintf(format, args...))
	}
	p.at = len(p.text)
}

func (p *parser) expected(what string) {
	if p.ended() {
		p.fail("the file ends where %s should be", what)
		return
	}
	found := p.text[p.at:]
	if end := strings.IndexAny(found, "\r\n"); end > 0 {
		found = found[:end]
	}
	p.fail("expected %s, found %.20q", what, found)
}
