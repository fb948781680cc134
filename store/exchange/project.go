package exchange

import (
	"errors"
	"time"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Project is the expert's work as the writers need it. It holds no suggestions, so none can leave
// as confirmed.
type Project struct {
	Name   string
	Edited time.Time // dates the codings, so that an unchanged project exports the same bytes
	Tree   *concept.Tree
	Corpus *corpus.Corpus
}

// ErrNoConcepts refuses a format that cannot be empty.
var ErrNoConcepts = errors.New("there are no concepts yet")

// confirmed lists the indexes of a concept's own confirmed paragraphs that are still in the corpus.
func (p Project) confirmed(id concept.ID) []int {
	var indexes []int
	for _, paragraph := range p.Tree.Paragraphs(id, concept.Confirmed) {
		if index, ok := p.Corpus.Index(paragraph); ok {
			indexes = append(indexes, index)
		}
	}
	return indexes
}

// palette is told apart on light and dark pages, and takes dark text.
var palette = [...]string{
	"#6BA3E0", "#F0A35E", "#6CC08B", "#E57F87", "#A98FD8", "#D9C55B",
	"#5FC2C7", "#E393C4", "#A5B863", "#C49A7C", "#8E9BE8", "#9AA8B5",
}

// coloursOf gives each concept a colour that differs from its neighbours' in the outline.
func coloursOf(tree *concept.Tree) map[concept.ID]string {
	colours := map[concept.ID]string{}
	for c := range tree.Walk(concept.Root) {
		colours[c.ID] = palette[len(colours)%len(palette)]
	}
	return colours
}
