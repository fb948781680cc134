package cluster

import (
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/testtext"
	"upwrite/analysis/vector"
)

func TestNamerFindsWhatSomeParagraphsShare(t *testing.T) {
	c := testtext.Opticks(t)
	space, err := vector.Fit(t.Context(), testtext.Words(t, c))
	if err != nil {
		t.Fatal(err)
	}
	var paragraphs []int32
	for p, paragraph := range c.Paragraphs {
		if strings.Contains(paragraph.Text, "Sal-armoniac") {
			paragraphs = append(paragraphs, int32(p))
		}
	}
	namer := NewNamer(space)
	phrases := namer.Phrases(paragraphs)
	if !slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(p, "Sal-armoniac") }) {
		t.Errorf("the phrases are %q", phrases)
	}
	if phrases := namer.Phrases(nil); phrases != nil {
		t.Errorf("no paragraphs have the phrases %q", phrases)
	}
}
