package turtle

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

func spell(triples []Triple) string {
	term := func(t Term) string {
		switch t.Kind {
		case Blank:
			return "_" + t.Value
		case Literal:
			return Quote(t.Value) + t.Language + t.Datatype
		default:
			return t.Value
		}
	}
	var lines []string
	for _, t := range triples {
		lines = append(lines, term(t.Subject)+" "+t.Predicate+" "+term(t.Object))
	}
	return strings.NewReplacer(RDF, "rdf:", xsd, "xsd:").Replace(strings.Join(lines, " | "))
}

var documents = map[string]string{
	"# nothing\n": "",
	"@prefix : <x:>. :s a :T, :U;; :p :o.p;.":                "x:s rdf:type x:T | x:s rdf:type x:U | x:s x:p x:o.p",
	"PREFIX a: <x:>\rprefix base: <y:> base:s a:p a:\\,%41.": "y:s x:p x:,%41",
	`<s> <p> "a\n\u00e9\uD83D\uDE00"@EN-gb, 'b"'^^<t>.`:      `s p "a\né😀"en-gb | s p "b\""t`,
	"<s> <p> \"\"\"a \"b\" # c\nd\"\"\", '' .":               `s p "a \"b\" # c\nd" | s p ""`,
	"<s> <p> -1.5, .5e3, true, 7.":                           `s p "-1.5"xsd:decimal | s p ".5e3"xsd:double | s p "true"xsd:boolean | s p "7"xsd:integer`,
	"[ <p> [] ] . _:b <p> _:b.":                              "_#1 p _#2 | _b p _b",
	"<s> <p> (<a> ()).":                                      "_#1 rdf:first a | _#1 rdf:rest _#2 | _#2 rdf:first rdf:nil | _#2 rdf:rest rdf:nil | s p _#1",
	"@base <http://h/a/b?q>. <../é%20> <#p> </c#>, <//g>.":   "http://h/é%20 http://h/a/b?q#p http://h/c# | http://h/é%20 http://h/a/b?q#p http://g",
}

func TestParse(t *testing.T) {
	for text, want := range documents {
		if triples, err := Parse(text); err != nil || spell(triples) != want {
			t.Errorf("%s\n got %s (%v)\nwant %s", text, spell(triples), err, want)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"<s> <p> <o> .\nx:s <p> <o> .":                `line 2: the prefix "x:" is not declared`,
		"<s> <p> <o>":                                 `line 1: the file ends where "." should be`,
		"\n<s> <p> \"\"\"open\n\n":                    "line 2: a string is never closed",
		`<s> <p> "\q" .`:                              "line 1: expected an escape",
		"<s> <p>\n\"caf\xe9\" .":                      "line 2: the text is not UTF-8",
		"<s> <p> " + strings.Repeat("[<p>(", 100_000): "nest at most",
		"<" + strings.Repeat("x", 5000) + ">":         "at most 4096 bytes",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range documents {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(text); err != nil && !strings.HasPrefix(err.Error(), "line ") {
			t.Errorf("error without a line: %v", err)
		}
		if !utf8.ValidString(text) {
			return
		}
		if triples, err := Parse("<s> <p> " + Quote(text) + "."); err != nil || triples[0].Object.Value != text {
			t.Errorf("%q came back as %v, %v", text, triples, err)
		}
	})
}

func BenchmarkParse(b *testing.B) {
	var text strings.Builder
	text.WriteString("@prefix : <http://example.org/> .\n")
	for i := range 5000 {
		fmt.Fprintf(&text, ":c%d a :Concept ; :label \"Concept %[1]d\"@en ; :broader :c%d .\n", i, i/10)
	}
	b.SetBytes(int64(text.Len()))
	for b.Loop() {
		if _, err := Parse(text.String()); err != nil {
			b.Fatal(err)
		}
	}
}
