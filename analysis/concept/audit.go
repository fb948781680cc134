package concept

import (
	"slices"

	"upwrite/analysis/corpus"
)

// Audit is a random sample of the paragraphs that the expert had not judged for a concept, drawn stratum by stratum.
// The expert's later decisions on them are its answers, and teach nothing while it stands.
type Audit []Stratum

// Stratum is paragraphs that had a like chance of being in the concept.
type Stratum struct {
	Size      int         `json:"size"`
	Suggested bool        `json:"suggested,omitempty"`
	Unread    bool        `json:"unread,omitempty"` // they were confirmed, but with a cluster or in bulk
	Sample    []corpus.ID `json:"sample,omitempty"`
}

// Sample lists all the paragraphs that were drawn, in order of ID.
func (a Audit) Sample() []corpus.ID {
	var ids []corpus.ID
	for _, stratum := range a {
		ids = append(ids, stratum.Sample...)
	}
	slices.Sort(ids)
	return ids
}

func (a Audit) relocated(move Relocation) Audit {
	moved := slices.Clone(a)
	for i := range moved {
		moved[i].Sample = relocatedIDs(moved[i].Sample, move)
	}
	return moved
}
