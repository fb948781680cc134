package listing

import (
	"math"

	"upwrite/analysis/concept"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/suggest"
)

// Concept is a concept with its paragraphs in scope, those of the concepts below it included.
type Concept struct {
	concept.Concept
	suggest.Tally
	Tree *concept.Tree
}

// Concepts lists the expert's tree.
var Concepts = Fields[Concept]{
	Text("path", func(c Concept) string { return c.Tree.Path(c.ID) }),
	Count("confirmed", func(c Concept) int { return c.Confirmed }),
	Count("suggested", func(c Concept) int { return c.Suggested }),
	Count("documents", Concept.Documents),
	Text("description", func(c Concept) string { return c.Description }),
	estimate("expected", func(c Concept) float64 { return c.ExpectedDocuments }),
	estimate("expected_paragraphs", func(c Concept) float64 { return c.Expected }),
}

// estimate is a rounded count, which is blank while it would rest on a name alone.
func estimate(name string, of func(Concept) float64) Field[Concept] {
	f := Count(name, func(c Concept) int { return int(math.Round(of(c))) })
	return f.where(Concept.Estimated)
}

// ConceptRows gives the concepts in outline order.
func ConceptRows(r *pipeline.Run) ([]Concept, error) {
	tree := r.Tree()
	if tree.Len() == 0 {
		return nil, nil
	}
	counts, err := pipeline.Counts(r)
	if err != nil {
		return nil, err
	}
	var rows []Concept
	for c := range tree.Walk(concept.Root) {
		rows = append(rows, Concept{c, counts.Total(c.ID), tree})
	}
	return rows, nil
}
