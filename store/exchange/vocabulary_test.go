package exchange

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"upwrite/analysis/concept"
)

func readSKOS(r io.Reader) (Vocabulary, error) { return ReadSKOS(r, "") }

func skosOf(p Project) *strings.Reader {
	return strings.NewReader(textOf(written(func(w io.Writer) error { return p.WriteSKOS(w, "") })))
}

func TestTreesComeBackWhole(t *testing.T) {
	p := sample()
	for format, v := range map[string]Vocabulary{
		"ttl":  must(readSKOS(skosOf(p))),
		"qdc":  must(ReadCodebook(written(p.WriteCodebook))),
		"json": must(ReadJSON(written(p.WriteJSON))),
	} {
		tree, _ := imported(decide(new(concept.Tree), "Mine", concept.Undecided), v)
		for want := range p.Tree.Walk(concept.Root) {
			got := tree.Concept(must(tree.Find(p.Tree.Path(want.ID))))
			if got.GUID != want.GUID || got.Description != want.Description {
				t.Errorf("%s: %+v came back as %+v", format, want, got)
			}
		}
		if again, outcome := imported(tree, v); again.Len() != p.Tree.Len()+1 || outcome.Matched != p.Tree.Len() {
			t.Errorf("%s: a second import gave %v", format, outcome)
		}
	}
}

func TestAnIdentifierOutlivesARename(t *testing.T) {
	p := sample()
	v := must(readSKOS(skosOf(p)))
	p.Tree = edited(p.Tree, func(e *concept.Editor) error {
		return e.Update(must(e.Find("General")), func(c *concept.Concept) { c.Name = "Standard" })
	})
	tree, outcome := imported(p.Tree, v)
	if _, err := tree.Find("Standard/Other"); err != nil || outcome.Created != 0 {
		t.Errorf("%v; %v", outcome, err)
	}
	expectNotes(t, outcome, `the file names it "General"; yours is kept`)
}

const tangled = `@prefix : <http://www.w3.org/2004/02/skos/core#> . @base <http://example.org/> .
<bat> :prefLabel "Bat"@en, "Fledermaus"@de ; :altLabel "Chiroptera", "Flughund"@de ; :broader <mammal>, <flier> ; :related <bird> .
<mammal> a :Concept ; :prefLabel "Mammal"@en, "Säugetier"@de ; :narrower <bat>, [ :prefLabel "Bat"@en ] .
<flier> :prefLabel "Flieger"@de ; :narrower <bird> .
<bird> :prefLabel "Bird"@en ; :narrower <flier>, <unlabelled> .`

func TestSKOSReportsWhatATreeCannotHold(t *testing.T) {
	tree, outcome := imported(new(concept.Tree), must(readSKOS(strings.NewReader(tangled))))
	expectPaths(t, tree, "Mammal", "Mammal/Bat", "Mammal/Bat 2", "Bird", "Bird/Flieger", "Bird/unlabelled")
	expectNotes(t, outcome, `a second parent, "Flieger"`, "cycle", "skos:related", "not in de", "1 alternative name",
		"same name", "named after its IRI")
	if names := tree.Concept(must(tree.Find("Mammal/Bat"))).AltNames; !slices.Equal(names, []string{"Chiroptera"}) {
		t.Errorf("alternative names %q", names)
	}
	if out := textOf(skosOf(Project{Name: "x", Tree: tree})); !strings.Contains(out,
		"<http://example.org/bat> a skos:Concept") {
		t.Errorf("the vocabulary's own IRI is lost:\n%s", out)
	}
}

func TestSKOSInAnotherLanguage(t *testing.T) {
	tree, _ := imported(new(concept.Tree), must(ReadSKOS(strings.NewReader(tangled), "DE")))
	if _, err := tree.Find("Säugetier/Fledermaus"); err != nil {
		t.Error(err)
	}
	if _, err := ReadSKOS(strings.NewReader(tangled), "fr"); err == nil ||
		!strings.Contains(err.Error(), "only in en, de") {
		t.Errorf("got %v", err)
	}
}

func TestAChainTooDeepIsKeptAndReported(t *testing.T) {
	var text strings.Builder
	for i := range concept.MaxDepth + 1 {
		fmt.Fprintf(&text, "<c%d> <%sprefLabel> 'c%[1]d'; <%[2]sbroader> <c%[3]d> .\n", i+1, skos, i)
	}
	tree, outcome := imported(new(concept.Tree), must(readSKOS(strings.NewReader(text.String()))))
	if tree.Len() != concept.MaxDepth+2 {
		t.Errorf("%d concepts", tree.Len())
	}
	expectNotes(t, outcome, "too deep", "too deep", "named after its IRI")
}

const foreignCodebook = `<?xml version="1.0" encoding="utf-16"?>
<q:CodeBook xmlns:q="urn:QDA-XML:codebook:0:4"><q:Codes>
<q:Code guid="{AAAAAAAA-0000-0000-0000-000000000001}" name=" Früh/spät " isCodable="false">
<q:Code guid="aaaaaaaa-0000-0000-0000-000000000001" name=""/></q:Code>
</q:Codes><q:Sets><q:Set name="Group"/></q:Sets></q:CodeBook>`

func TestCodebookAsAnotherProgramWritesIt(t *testing.T) {
	text := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(foreignCodebook))
	tree, outcome := imported(new(concept.Tree), must(ReadCodebook(strings.NewReader(text))))
	expectPaths(t, tree, `Früh\/spät`, `Früh\/spät/Unnamed`)
	expectNotes(t, outcome, "a set", "no name")
	if a, b := tree.Concept(1).GUID, tree.Concept(2).GUID; a != "aaaaaaaa-0000-0000-0000-000000000001" || a == b {
		t.Errorf("identifiers %s and %s", a, b)
	}
}

func TestMarkdownOutlineKeepsTextAsText(t *testing.T) {
	want := `# sample

- **General**: Two lines, a \\ and \*stars\*. *Also: Boilerplate*
  - **Law \& "venue"** (2 confirmed)
  - **Other**
- **通知 and/or \<b\>**
  - **Other** (2 confirmed)
`
	if got := textOf(written(sample().WriteMarkdown)); got != want {
		t.Errorf("got\n%s", got)
	}
}

// FuzzVocabulary holds that whatever a reader accepts can be imported whole and exported again.
func FuzzVocabulary(f *testing.F) {
	for _, seed := range []string{tangled, foreignCodebook, textOf(skosOf(sample())),
		textOf(written(sample().WriteJSON))} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, read := range []func(io.Reader) (Vocabulary, error){readSKOS, ReadCodebook, ReadJSON} {
			v, err := read(strings.NewReader(text))
			if err != nil {
				continue
			}
			tree, _ := imported(new(concept.Tree), v)
			back := must(readSKOS(skosOf(Project{Name: "x", Tree: tree})))
			if tree.Len() != len(v.Concepts) || tree.Len() != len(back.Concepts) {
				t.Errorf("%d concepts read, %d imported, %d exported", len(v.Concepts), tree.Len(), len(back.Concepts))
			}
		}
	})
}
