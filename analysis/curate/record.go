package curate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Quote is a passage where it stands in the corpus.
type Quote struct {
	Index    int // of its paragraph
	Document string
	Text     string      // of the whole paragraph
	At       corpus.Span // in Text
}

func quoteOf(c *corpus.Corpus, scope *corpus.Scope, passage concept.Passage) (q Quote, inScope bool) {
	index, present := c.Index(passage.Paragraph)
	if !present || !scope.Has(index) {
		return Quote{}, false
	}
	text := c.Paragraphs[index].Text
	return Quote{index, c.DocumentOf(index).Name, text, passage.In(text)}, true
}

// Words is the passage's own text.
func (q Quote) Words() string { return q.At.Of(q.Text) }

// Characters is where the passage starts and ends in its paragraph, counted in characters from 0.
func (q Quote) Characters() (start, end int) {
	start = utf8.RuneCountInString(q.Text[:q.At.Start])
	return start, start + utf8.RuneCountInString(q.Words())
}

// Entry is one of the expert's decisions, with what it is about.
type Entry struct {
	concept.Decision
	Quote
	Path string // of its concept
}

// Entries lists the decisions in scope on a concept and those below it, or on all for concept.Root:
// concepts in outline order, and passages in reading order.
func Entries(c *corpus.Corpus, scope *corpus.Scope, tree *concept.Tree, top concept.ID) []Entry {
	var entries []Entry
	for _, id := range append([]concept.ID{top}, tree.Below(top)...) {
		path, first := tree.Path(id), len(entries)
		for _, d := range tree.DecisionsOf(id) {
			if quote, inScope := quoteOf(c, scope, d.Passage); inScope && d.Verdict.Decided() {
				entries = append(entries, Entry{d, quote, path})
			}
		}
		slices.SortStableFunc(entries[first:], func(a, b Entry) int { return cmp.Compare(a.Index, b.Index) })
	}
	return entries
}

// Revise gives decisions another verdict, or the same one again, as ones that the expert has now read.
// Undecided withdraws them.
func Revise(verdict concept.Verdict, entries ...Entry) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		var concepts []concept.ID
		for _, entry := range entries {
			if verdict == concept.Undecided {
				e.Withdraw(entry.Concept, entry.Passage)
			} else if err := e.DecidePassage(concept.Read, entry.Concept, verdict, entry.Passage); err != nil {
				return "", err
			}
			if !slices.Contains(concepts, entry.Concept) {
				concepts = append(concepts, entry.Concept)
			}
		}
		what := say.Count(len(entries), "passage")
		if len(entries) == 1 {
			what = describePassage(corpus.Paragraph{ID: entries[0].Paragraph, Text: entries[0].Text},
				entries[0].Passage)
		}
		return fmt.Sprintf(verdictPhrases[verdict], what, Listed(e.Tree, concepts)), nil
	}
}

// Withdraw takes back those of some decisions that still stand as they were listed, as one step.
func Withdraw(entries []Entry) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		var concepts []concept.ID
		withdrawn := map[concept.How]int{}
		for _, entry := range entries {
			if e.Ruling(entry.Concept, entry.Passage) != entry.Ruling {
				continue
			}
			e.Withdraw(entry.Concept, entry.Passage)
			withdrawn[entry.How]++
			if !slices.Contains(concepts, entry.Concept) {
				concepts = append(concepts, entry.Concept)
			}
		}
		return fmt.Sprintf("withdrew decisions from %s: %s", Listed(e.Tree, concepts), Provenance(withdrawn)), nil
	}
}

// Provenance spells out counts of decisions: "159 read, 4,421 with a cluster".
func Provenance(counts map[concept.How]int) string {
	var parts []string
	for _, how := range concept.Hows {
		if counts[how] > 0 {
			parts = append(parts, say.Number(counts[how])+" "+how.InWords())
		}
	}
	return strings.Join(parts, ", ")
}

// FindPassage reads how the expert names a passage of a paragraph: by its very words, which must stand there
// just once unless the character at which they start is given. Start is -1 if it is not.
func FindPassage(paragraph corpus.Paragraph, words string, start int) (concept.Passage, error) {
	words = corpus.Clean(words)
	var places []int
	for at, character := 0, 0; at < len(paragraph.Text) && words != ""; character++ {
		if strings.HasPrefix(paragraph.Text[at:], words) {
			places = append(places, at)
			if character == start {
				places = []int{at}
				break
			}
		}
		_, size := utf8.DecodeRuneInString(paragraph.Text[at:])
		at += size
	}
	switch len(places) {
	case 0:
		return concept.Passage{}, fmt.Errorf("paragraph %d does not say %s", paragraph.ID, say.Excerpt(words))
	case 1:
		return concept.PassageOf(paragraph, corpus.Span{Start: int32(places[0]), End: int32(places[0] + len(words))}),
			nil
	}
	return concept.Passage{}, fmt.Errorf("paragraph %d says %s more than once: give more of the words",
		paragraph.ID, say.Excerpt(words))
}

// EntryOn is the Entry that a decision on a passage of a paragraph would have, for Revise.
func EntryOn(id concept.ID, paragraph corpus.Paragraph, passage concept.Passage) Entry {
	return Entry{Decision: concept.Decision{Concept: id, Passage: passage}, Quote: Quote{Text: paragraph.Text}}
}
