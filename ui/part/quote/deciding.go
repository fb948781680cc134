package quote

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
)

// Deciding is the sentence that puts the paragraph at an index in a concept, quickly enough to draw:
// of a very long paragraph it is the whole.
func Deciding(labels *suggest.Labels, index int, id concept.ID) corpus.Span {
	const longest = 8000 // bytes
	if text := labels.Corpus().Paragraphs[index].Text; len(text) > longest {
		return corpus.Span{End: int32(len(text))}
	}
	return labels.Passage(index, id)
}
