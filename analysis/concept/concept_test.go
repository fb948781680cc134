package concept

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func grown(paths ...string) *Editor {
	e := new(Tree).Edit()
	for _, path := range paths {
		must(e.Ensure(path))
	}
	return e
}

func read(id ID, paragraph corpus.ID, verdict Verdict) Decision {
	return Decision{id, Passage{Paragraph: paragraph}, Ruling{Verdict: verdict, How: Read}}
}

func outline(t *Tree) string {
	var paths []string
	for c := range t.Walk(Root) {
		paths = append(paths, t.Path(c.ID))
	}
	return strings.Join(paths, " ")
}

func TestMergeIsAUnionCountedOnce(t *testing.T) {
	e := grown("A/x", "A/y", "B/x")
	a, b := must(e.Find("A")), must(e.Find("B"))
	for _, d := range []Decision{
		read(a, 1, Confirmed), read(a, 2, Confirmed), read(a, 3, Rejected), read(b, 1, Confirmed), read(b, 2, Rejected),
	} {
		must(0, e.Decide(d.Concept, d.Verdict, d.Paragraph))
	}
	kept := must(e.SaveStructure(Structure{Steps: []ID{a, b, must(e.Find("A/x"))}}))
	must(0, e.Merge(a, b))

	if got := outline(e.Tree); got != "B B/x B/y" {
		t.Errorf("outline %q", got)
	}
	want := []Decision{read(b, 1, Confirmed), read(b, 2, Confirmed), read(b, 3, Rejected)}
	if got := slices.Collect(e.Decisions()); !slices.Equal(got, want) {
		t.Errorf("decisions %v", got)
	}
	if s, _ := e.Structure(kept); !slices.Equal(s.Steps, []ID{b, must(e.Find("B/x"))}) {
		t.Errorf("steps %v", s.Steps)
	}
	if got := e.Concept(b).AltNames; !slices.Equal(got, []string{"A"}) {
		t.Errorf("alternative names %v", got)
	}
}

func TestMergeIntoParentKeepsAChildOfTheSameName(t *testing.T) {
	e := grown("A/x/x")
	inner := must(e.Find("A/x/x"))
	must(0, e.Merge(must(e.Find("A/x")), must(e.Find("A"))))
	if got := must(e.Find("A/x")); got != inner || e.Len() != 2 {
		t.Errorf("outline %q", outline(e.Tree))
	}
}

func TestImpossibleEditsAreRefused(t *testing.T) {
	e := grown("A/x", "x")
	a, inner := must(e.Find("A")), must(e.Find("A/x"))
	_, tooDeep := grown().Ensure(strings.Repeat("a/", MaxDepth) + "a")
	for want, err := range map[string]error{
		"inside itself": e.Move(a, inner, Last),
		"already":       e.Move(inner, Root, Last),
		"needs a name":  e.Update(a, func(c *Concept) { c.Name = " " }),
		"cannot merge":  e.Merge(a, inner),
		"no longer":     e.Decide(99, Confirmed, 1),
		"deep":          tooDeep,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if got := outline(e.Tree); got != "A A/x x" {
		t.Errorf("outline %q", got)
	}
}

func TestNominatingLeavesTheExpertsVerdicts(t *testing.T) {
	e := grown("A")
	must(0, e.Decide(1, Rejected, 1))
	must(0, e.Decide(1, Nominated, 1, 2))
	if e.Verdict(1, 1) != Rejected || e.Verdict(1, 2) != Nominated {
		t.Errorf("decisions %v", slices.Collect(e.Decisions()))
	}
}

func TestAnEditLeavesItsBaseAndInverts(t *testing.T) {
	start := grown("A/x", "B")
	must(0, start.Decide(1, Confirmed, 1, 2))
	base, _ := start.Done()
	e := base.Edit()
	must(e.Split(1, "C", []corpus.ID{2}))
	must(0, e.Delete(1))
	after, edit := e.Done()
	for _, tree := range []*Tree{base, after.Apply(edit.Inverse())} {
		if outline(tree) != "A A/x B" || !slices.Equal(tree.Paragraphs(1, Confirmed), []corpus.ID{1, 2}) {
			t.Errorf("outline %q, decisions %v", outline(tree), slices.Collect(tree.Decisions()))
		}
	}
	if got := outline(base.Apply(edit)); got != "C B" {
		t.Errorf("outline %q", got)
	}
}

func TestContentsWithACycleAreRefused(t *testing.T) {
	if _, err := NewTree(Contents{Concepts: []Concept{{ID: 1, Parent: 2}, {ID: 2, Parent: 1}}}); err == nil {
		t.Error("accepted")
	}
}

func FuzzPathsRoundTrip(f *testing.F) {
	f.Add(`Profit/loss`, `C:\`)
	f.Fuzz(func(t *testing.T, a, b string) {
		names := []string{corpus.Clean(a), corpus.Clean(b)}
		if got := SplitPath(JoinPath(names)); !slices.Equal(got, names) {
			t.Errorf("%q came back as %q", names, got)
		}
	})
}

func FuzzRulesRoundTrip(f *testing.F) {
	f.Add(`governed by, -"rules, as amended", "-5"`)
	f.Fuzz(func(t *testing.T, text string) {
		rule, err := ParseRule(text)
		if err != nil {
			return
		}
		if again, _ := ParseRule(rule.String()); !reflect.DeepEqual(again, rule) {
			t.Errorf("%q came back as %q", rule, again)
		}
	})
}
