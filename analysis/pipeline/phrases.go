package pipeline

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/phrase"
	"upwrite/analysis/template"
	"upwrite/analysis/word"
)

// PhrasesPerLength is the paper's n: how many phrases of each length are kept.
var PhrasesPerLength = NewOption("phrases per length", phrase.DefaultPerLength)

// Phrases is the phrases of the whole corpus, with the expert's pins and bans obeyed.
var Phrases = Memo("finding phrases", func(r *Run) (*phrase.Set, error) { return phrasesOf(r, Words) })

var partPhrases = Memo("finding phrases", func(r *Run) (*phrase.Set, error) { return phrasesOf(r, partWords) })

// PhrasesInScope is Phrases for the documents in scope. Its paragraph indexes are those of State.Part.
func PhrasesInScope(r *Run) (*phrase.Set, error) {
	if r.Scope() == nil {
		return Phrases(r)
	}
	return partPhrases(r)
}

func phrasesOf(r *Run, words func(*Run) (*word.Index, error)) (*phrase.Set, error) {
	index, err := words(r)
	if err != nil {
		return nil, err
	}
	marks, perLength := Marks(r, concept.PhraseMark), max(1, PhrasesPerLength.Of(r))
	return phrase.Find(r, index, phrase.Options{PerLength: perLength, Pinned: marks.Confirmed, Banned: marks.Rejected})
}

// Template finds what some paragraphs of the whole corpus usually say. Its work is bounded.
func Template(r *Run, paragraphs []int32) (*template.Template, error) {
	index, err := Words(r)
	if err != nil {
		return nil, err
	}
	return template.New(r, index, paragraphs)
}
