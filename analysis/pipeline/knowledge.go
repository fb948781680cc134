package pipeline

import "upwrite/analysis/knowledge"

// Knowledge gives each document in scope as its structure and its concepts.
var Knowledge = Memo("reading the documents", func(r *Run) (*knowledge.Base, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	structures, err := Structures(r)
	if err != nil {
		return nil, err
	}
	return knowledge.New(r, labels, structures, r.Scope())
})

// Templates gives what each concept usually says, and the values that the documents in scope put in its slots.
var Templates = Incremental("finding values", func(r *Run, earlier *knowledge.Templates) (*knowledge.Templates, error) {
	base, err := Knowledge(r)
	if err != nil {
		return nil, err
	}
	return base.Templates(r, earlier)
})

// Columns lists the columns that the documents were read with.
var Columns = Memo("reading the columns", func(r *Run) ([]knowledge.Column, error) {
	return knowledge.Columns(r.Corpus()), nil
})
