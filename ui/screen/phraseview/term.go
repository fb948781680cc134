package phraseview

import (
	"fmt"

	"upwrite/analysis/phrase"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
	"upwrite/ui/kit"
	"upwrite/ui/screen/concordance"
)

// term is a row of the list.
type term struct {
	*phrase.Phrase
	set   *phrase.Set
	strip *phrase.Strip
}

type terms struct{ kept, banned []term }

func listTerms(r *pipeline.Run) (terms, error) {
	set, err := pipeline.PhrasesInScope(r)
	if err != nil {
		return terms{}, err
	}
	return terms{newTerms(set, set.Phrases), newTerms(set, set.Banned)}, nil
}

func newTerms(set *phrase.Set, phrases []phrase.Phrase) []term {
	rows, strips := make([]term, len(phrases)), make([]phrase.Strip, len(phrases))
	for i := range phrases {
		strips[i] = set.Strip(&phrases[i])
		rows[i] = term{&phrases[i], set, &strips[i]}
	}
	return rows
}

func (t term) key() string { return word.Fold(t.Text) }

// hits is the concordance.Finder of a term, which may be from another scope or corpus than the run's.
func (t term) hits(r *pipeline.Run) ([]query.Hit, error) {
	all, err := t.set.Hits(r, t.Phrase, t.Paragraphs)
	hits, whole, scope := all[:0], r.Corpus(), r.Scope()
	for _, hit := range all {
		if index, ok := whole.Index(t.set.Index.Corpus.Paragraphs[hit.Paragraph].ID); ok && scope.Has(index) {
			hits = append(hits, query.Hit{Paragraph: int32(index), Span: hit.Span})
		}
	}
	return hits, err
}

func columns() []kit.Column[term] {
	return []kit.Column[term]{
		{Title: "Phrase", Field: "phrase", Draw: func(c kit.Canvas, t term) {
			if t.Pinned {
				c.PrintText(0, 0, kit.Styled(kit.Accent, "◆ ").Add(kit.Bold, t.Text))
			} else {
				c.Print(0, 0, kit.Plain, t.Text)
			}
		}},
		{Title: "Count", Field: "count", Width: 7},
		{Title: "Documents", Field: "documents", Width: 9},
		{Title: "Length", Field: "length", Width: 6, From: 90, Style: kit.Muted},
		{Title: "Spread", Field: "spread", Width: 6, From: 90, Style: kit.Muted},
		{Title: "Score", Field: "score", Width: 6, From: 50, Style: kit.Muted},
		{Title: " Where it falls", Width: 1 + phrase.StripCells/3, From: 64, Draw: func(c kit.Canvas, t term) {
			concordance.DrawPlot(c.Sub(1, 0, c.W-1, 1), t.strip[:])
		}},
	}
}

func (t term) summary() string {
	text := say.Count(t.Count, "time") + " in " + say.Count(t.Documents, "document")
	if t.Own < t.Count {
		text += fmt.Sprintf(" · %s outside longer phrases and repeats", say.Number(t.Own))
	}
	return text
}
