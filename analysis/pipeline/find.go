package pipeline

import (
	"slices"

	"upwrite/analysis/phrase"
)

// Find lists the places in scope where a string stands; see phrase.Search.
func Find(r *Run, text string, whole bool) ([]phrase.Hit, error) {
	scope := r.Scope()
	hits, err := phrase.Search(r, r.Corpus(), text, whole)
	return slices.DeleteFunc(hits, func(hit phrase.Hit) bool { return !scope.Has(int(hit.Paragraph)) }), err
}
