package pipeline

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/knowledge"
)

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

// Slots gives the values of the slots that the expert has named, in the whole corpus.
var Slots = Incremental("finding values", func(r *Run, earlier *knowledge.Slots) (*knowledge.Slots, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return knowledge.ReadSlots(r, labels, earlier)
})

// Templates gives what each concept usually says, and with Slots those that have no name yet.
var Templates = Incremental("comparing wordings",
	func(r *Run, earlier *knowledge.Templates) (*knowledge.Templates, error) {
		named, err := Slots(r)
		if err != nil {
			return nil, err
		}
		labels, err := Labels(r)
		if err != nil {
			return nil, err
		}
		return knowledge.ReadTemplates(r, labels, concept.Root, named, earlier)
	})
