package pipeline

import "upwrite/analysis/surprise"

var errorsInWords = Memo("proofreading", func(r *Run) ([]surprise.Word, error) {
	words, err := SpeltWords(r)
	if err != nil {
		return nil, err
	}
	return surprise.Words(r, words)
})

// SurprisingWords lists the likely errors in scope. The whole corpus judges them.
func SurprisingWords(r *Run) ([]surprise.Word, error) {
	words, err := errorsInWords(r)
	if err != nil {
		return nil, err
	}
	return surprise.InScope(r.Scope(), words), nil
}

// Passages gives each passage of the whole corpus its surprise.
var Passages = Memo("predicting passages", func(r *Run) (*surprise.Passages, error) {
	index, err := Words(r)
	if err != nil {
		return nil, err
	}
	return surprise.NewPassages(r, index)
})
