package template

import (
	"fmt"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

func TestOnlyFactsInAUsualWordingAreShownAsSlots(t *testing.T) {
	induce := func(write func(i int) string) *Template {
		var texts []string
		var paragraphs []int32
		for i := range 30 {
			texts, paragraphs = append(texts, write(i)), append(paragraphs, int32(i))
		}
		index, err := word.NewIndex(t.Context(), corpus.New([]corpus.Draft{{Texts: texts}}), word.Unicode)
		if err != nil {
			t.Fatal(err)
		}
		shape, err := New(t.Context(), index, paragraphs)
		if err != nil {
			t.Fatal(err)
		}
		return shape
	}
	verbs, places := []string{"is bound", "has agreed", "undertakes"},
		[]string{"Ohio", "Utah", "Maine", "New York", "Iowa"}
	clause := func(i int) string {
		return fmt.Sprintf("Each of the parties %s to obey the laws of %s at all times and in every way.", verbs[i%3],
			places[i%5])
	}
	if shape := induce(clause); !shape.Usual || len(shape.Slots) != 2 || strings.Count(shape.String(), "‹") != 1 ||
		!shape.Slots[1].Fact {
		t.Errorf("of a verb and a place, the facts are %v", shape)
	}
	line := func(i int) string {
		return fmt.Sprintf("session opened for user %s by the daemon", []string{"root", "news", "lp"}[i%3])
	}
	if shape := induce(line); len(shape.Slots) != 1 || !shape.Slots[0].Fact {
		t.Errorf("a log's field is no fact in %v", shape)
	}
	mixed := induce(func(i int) string {
		if i < 10 {
			return clause(i)
		}
		return fmt.Sprintf("a%d b%d c%d d%d e%d", i, i, i, i, i)
	})
	if mixed.Usual || strings.Contains(mixed.String(), "‹") {
		t.Errorf("a third of the paragraphs make %v usual", mixed)
	}
}
