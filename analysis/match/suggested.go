package match

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
)

// read is what the suggestions make of a new text.
func (t *Terms) read(text string) (r reading) {
	whole := corpus.Span{End: int32(len(text))}
	read := t.Labels.ReadText(text)
	found, guesses := read.Labels, read.Guesses
	for _, l := range found {
		if l.Status >= suggest.Suggested {
			r.held = append(r.held, label{l, whole})
		}
	}
	for _, l := range guesses {
		r.guesses = append(r.guesses, label{l, whole})
	}
	return r
}

// judge gives the chance of a concept that no paragraph holds, and its best candidate or -1.
func (t *Terms) judge(readings []reading, id concept.ID) (lacks bool, chance float32, candidate int, span corpus.Span) {
	const nextToNone = 0.2
	candidate = -1
	for i, r := range readings {
		for _, g := range r.guesses {
			if g.Confidence > chance && t.Labels.Tree().Within(g.Concept, id) {
				chance, candidate, span = g.Confidence, i, g.span
			}
		}
	}
	return chance < nextToNone, chance, candidate, span
}

// passageOf is the part of a known paragraph that puts it in a concept.
func (t *Terms) passageOf(paragraph int, id concept.ID) corpus.Span {
	p := t.Corpus.Paragraphs[paragraph]
	return t.Labels.Tree().Decision(id, p.ID).In(p.Text)
}
