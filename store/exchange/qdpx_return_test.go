package exchange

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"testing"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/store/source/qda"
)

// workIn spells all that is confirmed and noted in a tree.
func workIn(tree *concept.Tree, c *corpus.Corpus) []string {
	words := func(p concept.Passage) string {
		index, _ := c.Index(p.Paragraph)
		return fmt.Sprint(p.Whole(), p.Of(c.Paragraphs[index].Text))
	}
	var lines []string
	for d := range tree.AllDecisions() {
		lines = append(lines, fmt.Sprint(tree.Path(d.Concept), words(d.Passage), d.Signature, d.How.Unread()))
	}
	for _, n := range tree.Notes() {
		lines = append(lines, fmt.Sprint(n.Text, words(n.Passage), n.Signature, n.OnDocument))
	}
	return lines
}

func TestAProjectComesBackWithItsWork(t *testing.T) {
	p := sample()
	p.Corpus = corpus.New([]corpus.Draft{{
		Name: "a", Fields: []corpus.Field{{Name: "site", Value: "North"}},
		Texts: []string{"Ana: 😀😀😀 so glad", "Ben: a well-known café, shut", "---",
			"Ana: and then it rained on us"},
		ParagraphFields: [][]corpus.Field{nil, {{Name: "by", Value: "Ben"}}, nil, nil},
	}})
	p.Tree = edited(new(concept.Tree), func(e *concept.Editor) error {
		e.Sign(concept.Signature{Who: "Ana", When: 1_700_000_000})
		mood, place := must(e.Ensure("Feeling/Other")), must(e.Ensure("Place/Other"))
		cafe := concept.Passage{Paragraph: 1, Span: corpus.Span{Start: 7, End: 23}}
		must(e.SaveNote(concept.Note{Passage: cafe, Text: "Which one?"}))
		must(e.SaveNote(concept.Note{OnDocument: true, Text: "Taped\nin March"}))
		return errors.Join(e.Decide(mood, concept.Confirmed, 0, 2),
			e.DecideAs(concept.Bulk, mood, concept.Confirmed, 3),
			e.DecidePassage(concept.Read, place, concept.Confirmed, cafe))
	})
	for _, offsets := range []Offsets{CodePoints, UTF16} {
		archive := written(func(w io.Writer) error { return p.WriteQDAProject(w, offsets) })
		project := must(qda.Read(must(io.ReadAll(archive)), qda.Options{Speakers: true}))
		c, e := corpus.New(project.Documents), new(concept.Tree).Edit()
		must(project.Work.Onto(c).Import(e))
		if got, want := workIn(e.Tree, c), workIn(p.Tree, p.Corpus); !slices.Equal(got, want) {
			t.Errorf("counting by %d gave\n%q, want\n%q", offsets, got, want)
		}
		if got := fmt.Sprint(c.Fields(0), c.Fields(1)); got != "[{site North}] [{by Ben} {site North}]" {
			t.Errorf("the fields came back as %s", got)
		}
	}
}
