package listing

import (
	"upwrite/analysis/corpus"
	"upwrite/analysis/surprise"
)

// SurprisingWord is a likely error in its corpus.
type SurprisingWord struct {
	surprise.Word
	Corpus *corpus.Corpus
}

// SurprisingWords lists likely errors.
var SurprisingWords = Fields[SurprisingWord]{
	Text("word", func(w SurprisingWord) string { return w.Text }),
	Text("correction", func(w SurprisingWord) string { return w.Correction }),
	Text("cause", func(w SurprisingWord) string { return w.Cause }),
	Real("score", 1, func(w SurprisingWord) float64 { return w.Odds }).Rounded(),
	Count("count", func(w SurprisingWord) int { return len(w.Places) }),
	Count("id", func(w SurprisingWord) int { return int(w.Corpus.Paragraphs[w.Places[0].Paragraph].ID) }),
	Text("doc", func(w SurprisingWord) string { return w.Corpus.DocumentOf(int(w.Places[0].Paragraph)).Name }),
	Text("context", func(w SurprisingWord) string {
		const reach = 30
		left, match, right := w.Places[0].Context(w.Corpus, reach)
		return left + match + right
	}),
}

// SurprisingWordsOf gives the rows of some words.
func SurprisingWordsOf(c *corpus.Corpus, words []surprise.Word) []SurprisingWord {
	rows := make([]SurprisingWord, len(words))
	for i, w := range words {
		rows[i] = SurprisingWord{w, c}
	}
	return rows
}

// Passage is an odd or a predictable passage in its corpus.
type Passage struct {
	surprise.Passage
	Corpus *corpus.Corpus
}

// Passages lists passages with their surprise.
var Passages = Fields[Passage]{
	Real("bits", 2, func(p Passage) float64 { return p.Bits }).Rounded(),
	Count("copies", func(p Passage) int { return p.Copies }),
	Count("documents", func(p Passage) int { return p.Documents }),
	Count("id", func(p Passage) int { return int(p.Corpus.Paragraphs[p.Paragraph].ID) }),
	Text("doc", func(p Passage) string { return p.Corpus.DocumentOf(int(p.Paragraph)).Name }),
	Text("text", func(p Passage) string { return p.Of(p.Corpus.Paragraphs[p.Paragraph].Text) }),
}

// PassagesOf gives the rows of some passages.
func PassagesOf(c *corpus.Corpus, passages []surprise.Passage) []Passage {
	rows := make([]Passage, len(passages))
	for i, p := range passages {
		rows[i] = Passage{p, c}
	}
	return rows
}

// Strip is a document's surprise.
type Strip struct {
	surprise.Summary
	Of *surprise.Passages
}

// Strips lists documents with where they depart from the corpus.
var Strips = Fields[Strip]{
	Text("doc", func(s Strip) string { return s.Of.Index.Corpus.Documents[s.Document].Name }),
	Real("bits", 2, func(s Strip) float64 { return s.Bits }).Rounded(),
	Count("odd", func(s Strip) int { return s.Odd }),
	Text("strip", func(s Strip) string {
		const lowest = 0.01 // a bar, where a dot would mean that there is no text
		levels := make([]float64, len(s.Levels))
		for i, level := range s.Levels {
			levels[i] = max(lowest, level.Share())
		}
		return bars(levels, 1)
	}),
}

// StripsOf gives the documents in scope, least predictable first.
func StripsOf(passages *surprise.Passages, scope *corpus.Scope) []Strip {
	summaries := passages.Documents(scope)
	rows := make([]Strip, len(summaries))
	for i, summary := range summaries {
		rows[i] = Strip{summary, passages}
	}
	return rows
}
