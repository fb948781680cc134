package cluster

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/testtext"
	"upwrite/analysis/vector"
	"upwrite/analysis/word"
)

var kinds = len(testtext.Clauses)

// must returns a value, or panics with the error that came with it.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spaceOf(tb testing.TB, c *corpus.Corpus) *vector.Space {
	return must(vector.Fit(tb.Context(), must(word.NewIndex(tb.Context(), c, word.Unicode))))
}

func treeOf(tb testing.TB, c *corpus.Corpus, options Options) *Tree {
	return must(Grow(tb.Context(), spaceOf(tb, c), options))
}

func leases(tb testing.TB, options Options) *Tree {
	return treeOf(tb, testtext.Of(testtext.Leases(40)...), options)
}

// cut also checks what holds of every Set.
func cut(t *testing.T, tree *Tree, shape Shape) *Set {
	t.Helper()
	s, c := must(tree.Cut(t.Context(), shape)), tree.space.Index.Corpus
	if shape.Number > 0 && len(s.Clusters) > shape.Number+len(shape.Splits) {
		t.Errorf("%d clusters for %v", len(s.Clusters), shape)
	}
	var all []int32
	labels := map[string]bool{}
	for i, cluster := range s.Clusters {
		if cluster.Label == "" || labels[cluster.Label] || cluster.CoreSize == 0 ||
			len(cluster.Paragraphs()) != cluster.Size {
			t.Errorf("cluster %q has a core of %d in %d, or its label is taken", cluster.Label, cluster.CoreSize,
				cluster.Size)
		}
		labels[cluster.Label], all = true, append(all, cluster.Paragraphs()...)
		for _, p := range cluster.Paragraphs() {
			if of, ok := s.Of(int(p)); !ok || of != i {
				t.Fatalf("paragraph %d of cluster %d is said to be in %d", p, i, of)
			}
		}
	}
	for _, aside := range s.Aside {
		all = append(all, aside.Repeats...)
	}
	var want []int32
	for p := range c.Paragraphs {
		if tree.included == nil || tree.included[p] {
			want = append(want, int32(p))
		}
	}
	slices.Sort(all)
	if !slices.Equal(all, want) || s.Total != len(want) {
		t.Errorf("%d paragraphs are listed and %d counted, not each of %d once", len(all), s.Total, len(want))
	}
	return s
}

func labelsOf(s *Set) (labels []string) {
	for _, c := range s.Clusters {
		labels = append(labels, c.Label)
	}
	return labels
}

// requirePure checks that each cluster holds one of some kinds that take turns in the corpus.
func requirePure(t *testing.T, s *Set, kinds, clusters int) {
	t.Helper()
	if len(s.Clusters) != clusters {
		t.Fatalf("clusters %q, want %d", labelsOf(s), clusters)
	}
	for _, c := range s.Clusters {
		if slices.ContainsFunc(c.Paragraphs(), func(p int32) bool { return int(p)%kinds != c.Typical()%kinds }) {
			t.Errorf("%q mixes kinds", c.Label)
		}
	}
}

func TestTheKindsOfClauseAreFoundAndExplained(t *testing.T) {
	s := cut(t, leases(t, Options{}), Shape{})
	requirePure(t, s, kinds, kinds)
	for _, c := range s.Clusters {
		for _, member := range c.Members {
			why, text := s.Why(int(member.Paragraph)), s.Tree.space.Index.Corpus.Paragraphs[member.Paragraph].Text
			if like, _ := s.Of(why.Like); s.Clusters[like].Label != c.Label || len(why.Marks) == 0 {
				t.Fatalf("%q is explained by %+v", text, why)
			}
			if member.Core != (why.Like == int(member.Paragraph)) ||
				member.Core && !strings.Contains(word.Fold(text), word.Fold(why.Phrases[0])) {
				t.Fatalf("%q, core %v, is explained by %+v", text, member.Core, why)
			}
		}
	}
}

func TestEveryNumberCanBeCut(t *testing.T) {
	tree := leases(t, Options{Pinned: []string{"guide dogs", "New York"}})
	for _, number := range []int{1, 2, 3, 20, tree.Most(), 5000} {
		if got := len(cut(t, tree, Shape{Number: number}).Clusters); 10*got < 9*min(number, tree.Most()) {
			t.Errorf("%d clusters for %d", got, number)
		}
	}
}

func TestSplitLeavesTheOtherClustersAlone(t *testing.T) {
	tree := leases(t, Options{})
	before := cut(t, tree, Shape{Number: kinds - 1})
	largest := slices.IndexFunc(before.Clusters, func(c Cluster) bool { return c.Size == 80 })
	shape, ok := before.Split(largest)
	if !ok {
		t.Fatal("cannot split")
	}
	after := cut(t, tree, shape)
	requirePure(t, after, kinds, kinds)
	half, _ := after.Of(before.Clusters[largest].Typical())
	if other, _ := before.Of(after.Clusters[after.Nearest(half, 1)[0].Cluster].Typical()); other != largest {
		t.Error("the halves are not each other's nearest")
	}
}

func TestOnlyWhatIsIncludedIsClustered(t *testing.T) {
	s := cut(t, leases(t, Options{Include: func(p int) bool { return p%kinds < 3 && p >= kinds }}), Shape{Number: 3})
	requirePure(t, s, kinds, 3)
	if _, ok := s.Of(0); ok {
		t.Error("a paragraph that is left out has a cluster")
	}
}

func TestAPinnedPhraseHasItsOwnCluster(t *testing.T) {
	s := cut(t, leases(t, Options{Pinned: []string{"guide dogs", "no such words"}}), Shape{})
	var want []int32
	for p, paragraph := range s.Tree.space.Index.Corpus.Paragraphs {
		if strings.Contains(paragraph.Text, "guide dogs") {
			want = append(want, int32(p))
		}
	}
	c := s.Clusters[0]
	if core := slices.Sorted(slices.Values(c.Paragraphs()[:c.CoreSize])); c.Label != "guide dogs" || !c.Pinned ||
		!slices.Equal(core, want) {
		t.Errorf("%q has the core %v, want %v", c.Label, core, want)
	}
}

func TestABannedPhraseDrawsNothingTogether(t *testing.T) {
	const stamp = "Privileged draft prepared by outside counsel solely for review among senior partners pending formal approval next spring"
	documents := testtext.Leases(40)
	for doc := range 20 {
		for i := range documents[doc] {
			documents[doc][i] = stamp + ": " + documents[doc][i]
		}
	}
	s := cut(t, treeOf(t, testtext.Of(documents...), Options{Banned: []string{stamp}}), Shape{})
	requirePure(t, s, kinds, kinds)
	for _, c := range s.Clusters {
		if slices.ContainsFunc(c.Phrases, func(p string) bool { return strings.Contains(stamp, p) }) {
			t.Errorf("phrases %q", c.Phrases)
		}
	}
}

func TestFurnitureIsSetAside(t *testing.T) {
	book := testtext.Opticks(t)
	texts := book.Draft(0).Texts
	want := map[string]Reason{
		"- 17 -":         NoWords,
		"Signature page": Fragment,
		"Printed for the use of the members of the society, and not for sale":              Furniture,
		"By: /s/ Ann Lee, Name: Ann Lee, Title: Chief Executive Officer, Date: 3 May 2020": NotProse,
	}
	for text, reason := range want {
		texts = append(texts, text)
		if reason == Furniture {
			texts = append(texts, text, text)
		}
	}
	s := cut(t, treeOf(t, testtext.Of(texts), Options{}), Shape{})
	for _, aside := range s.Aside {
		for _, p := range aside.Repeats {
			if want[texts[p]] == aside.Reason {
				delete(want, texts[p])
			}
		}
	}
	if len(want) > 0 || len(s.Clusters) < 10 || 3*s.Clustered < 2*s.Total {
		t.Errorf("not set aside: %v; %d clusters hold %d of %d", want, len(s.Clusters), s.Clustered, s.Total)
	}
}

func TestALogOfShortRepeatedLinesIsClustered(t *testing.T) {
	patterns := []string{"user %s logged in from 10.0.0.%d", "disk %s is %d percent full",
		"timeout calling %s after %d ms", "cache %s evicted %d keys"}
	names := strings.Fields("alder birch cedar elm fir hazel larch maple oak pine rowan willow")
	random := rand.New(rand.NewPCG(1, 1))
	var lines []string
	for i := range 2000 {
		lines = append(lines, fmt.Sprintf(patterns[i%len(patterns)], names[random.IntN(len(names))], random.IntN(100)))
	}
	s := cut(t, treeOf(t, testtext.Of(lines), Options{}), Shape{})
	requirePure(t, s, len(patterns), len(patterns))
	if len(s.Aside) > 0 {
		t.Errorf("set aside: %v", s.Aside[0])
	}
}

func TestHierarchyHoldsEachClusterOnce(t *testing.T) {
	tree := treeOf(t, testtext.Opticks(t), Options{})
	for number, levels := range map[int]int{4: 1, 30: 2, 100: 3} {
		s := cut(t, tree, Shape{Number: number})
		var depth func(b Branch) int
		depth = func(b Branch) (deepest int) {
			names := map[string]bool{}
			for _, child := range b.Children {
				if child.Name == "" || names[child.Name] {
					t.Errorf("%q has a child %q", b.Name, child.Name)
				}
				names[child.Name], deepest = true, max(deepest, 1+depth(child))
			}
			return deepest
		}
		root := Branch{Children: must(s.Hierarchy(t.Context()))}
		clusters := slices.Sorted(slices.Values(root.Clusters()))
		if depth(root) != levels || len(clusters) != len(s.Clusters) ||
			len(slices.Compact(clusters)) != len(s.Clusters) {
			t.Errorf("%d clusters give %d levels over %v", number, depth(root), clusters)
		}
	}
}

func TestClustersAreTheSameOnAnyNumberOfCores(t *testing.T) {
	space := spaceOf(t, testtext.Opticks(t))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := cut(t, must(Grow(t.Context(), space, Options{})), Shape{})
	runtime.GOMAXPROCS(5)
	if many := cut(t, must(Grow(t.Context(), space, Options{})), Shape{}); !reflect.DeepEqual(one.Clusters,
		many.Clusters) {
		t.Errorf("%q on one core, %q on five", labelsOf(one), labelsOf(many))
	}
}

func TestAwkwardCorpora(t *testing.T) {
	for name, c := range map[string]struct {
		texts    []string
		clusters int
	}{
		"empty":     {nil, 0},
		"no words":  {[]string{"* * *"}, 0},
		"one word":  {[]string{"word"}, 1},
		"two lines": {[]string{"red apples", "fast trains"}, 2},
		"identical": {slices.Repeat([]string{"the same line"}, 500), 1},
		"endless":   {[]string{strings.Repeat("a ", 50_000)}, 1},
	} {
		s := cut(t, treeOf(t, testtext.Of(c.texts), Options{Banned: []string{""}, Pinned: []string{""}}), Shape{})
		if branches := must(s.Hierarchy(t.Context())); len(s.Clusters) != c.clusters || len(branches) != c.clusters {
			t.Errorf("%s: clusters %q", name, labelsOf(s))
		}
		for p := range c.texts {
			s.Why(p)
		}
	}
}

func TestCancelledGrowingAndCutting(t *testing.T) {
	tree := leases(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, growing := Grow(ctx, tree.space, Options{})
	_, cutting := tree.Cut(ctx, Shape{})
	if !errors.Is(growing, context.Canceled) || !errors.Is(cutting, context.Canceled) {
		t.Errorf("errors %v and %v", growing, cutting)
	}
}

func BenchmarkGrow(b *testing.B) {
	space := spaceOf(b, testtext.Opticks(b))
	for b.Loop() {
		must(Grow(b.Context(), space, Options{}))
	}
}

func BenchmarkCut(b *testing.B) {
	tree := treeOf(b, testtext.Opticks(b), Options{})
	for b.Loop() {
		must(tree.Cut(b.Context(), Shape{}))
	}
}
