package pipeline

import (
	"cmp"
	"fmt"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/knowledge"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
)

// DateOrders holds the expert's answers to whether days or months come first, by column in lower case.
var DateOrders = NewOption[map[string]group.Order]("date orders", nil)

// EveryColumn is the entry of DateOrders for the columns that have none.
const EveryColumn = ""

func dateOrder(r *Run, column string) group.Order {
	orders := DateOrders.Of(r)
	return cmp.Or(orders[strings.ToLower(column)], orders[EveryColumn])
}

// Choice is a column that documents can be narrowed or grouped by.
type Choice struct {
	*group.Column
	Periods []group.Period // if it holds dates
}

// Choices lists the corpus's columns, the built-in ones too.
var Choices = Memo("reading the columns", func(r *Run) (choices []Choice, err error) {
	for _, column := range group.Columns(r.Corpus()) {
		choices = append(choices, Choice{column, column.Periods()})
	}
	return choices, nil
})

// Grouping is what documents are compared by: a column, or else the concepts under one.
type Grouping struct {
	Column  string       `json:"column,omitempty"`
	Period  group.Period `json:"period,omitempty"`
	Concept concept.ID   `json:"concept,omitempty"`
}

// Groups divides what is in scope.
func Groups(r *Run, by Grouping) (*group.Partition, error) { return GroupsIn(r, r.Scope(), by) }

// GroupsIn divides another scope than the run's.
func GroupsIn(r *Run, scope *corpus.Scope, by Grouping) (*group.Partition, error) {
	scope = scope.In(r.Corpus())
	if by.Column != "" {
		return group.By(r.Corpus(), scope,
			group.Key{Column: by.Column, Period: by.Period, Order: dateOrder(r, by.Column)})
	}
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return knowledge.ByConcept(labels, scope, by.Concept)
}

// Comparison is what to count, and by what.
type Comparison struct {
	Grouping
	Clusters bool // and not concepts
}

// Crosstab counts the concepts, or the clusters, in each group of what is in scope.
var Crosstab = MemoFor("comparing groups", func(r *Run, asked Comparison) (*knowledge.Crosstab, error) {
	partition, err := Groups(r, asked.Grouping)
	if err != nil {
		return nil, err
	}
	if asked.Clusters {
		set, err := Clusters(r)
		if err != nil {
			return nil, err
		}
		return knowledge.ClustersBy(r, r.Corpus(), set, partition)
	}
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return knowledge.ConceptsBy(r, labels, r.Scope(), partition)
})

// Narrowing gives a part of a scope. That the part is empty is an error.
type Narrowing func(r *Run, within *corpus.Scope) (*corpus.Scope, error)

// Where narrows by a condition such as region=north.
func Where(text string) Narrowing {
	return func(r *Run, within *corpus.Scope) (*corpus.Scope, error) {
		condition, err := group.ParseCondition(r.Corpus(), text, "")
		if err != nil {
			return nil, err
		}
		condition.Order = dateOrder(r, condition.Column)
		return condition.Narrow(r.Corpus(), within)
	}
}

// Selecting narrows to what a selector takes.
func Selecting(name string, selector corpus.Selector) Narrowing {
	return func(r *Run, within *corpus.Scope) (*corpus.Scope, error) {
		scope := within.Narrow(r.Corpus(), name, selector)
		if len(scope.Part.Documents) == 0 {
			return nil, fmt.Errorf("there is nothing in %s", say.Quoted(scope.Name))
		}
		return scope, nil
	}
}

// InConcept narrows to the paragraphs that are now confirmed or suggested in a concept or below it,
// or to their whole documents. Later decisions do not move the scope under the expert's feet.
func InConcept(id concept.ID, wholeDocuments bool) Narrowing {
	return func(r *Run, within *corpus.Scope) (*corpus.Scope, error) {
		labels, err := Labels(r)
		if err != nil {
			return nil, err
		}
		var ids []corpus.ID
		for _, member := range labels.Members(id, suggest.Suggested) {
			ids = append(ids, r.Corpus().Paragraphs[member.Paragraph].ID)
		}
		if wholeDocuments {
			return Selecting("with "+r.Tree().Path(id), corpus.Documents(ids))(r, within)
		}
		return Selecting("in "+r.Tree().Path(id), corpus.Paragraphs(ids))(r, within)
	}
}

// Mentioning narrows to the documents that match a search.
func Mentioning(search Search) Narrowing {
	return func(r *Run, within *corpus.Scope) (*corpus.Scope, error) {
		q, err := search.Query(r)
		if err != nil {
			return nil, err
		}
		hits, err := query.Search(r, r.Corpus(), within, q)
		if err != nil {
			return nil, err
		}
		return Holding("mentions "+search.Text, r.Corpus(), hits)(r, within)
	}
}

// Holding narrows to the documents of some hits in a corpus.
func Holding(name string, c *corpus.Corpus, hits []query.Hit) Narrowing {
	return func(r *Run, within *corpus.Scope) (*corpus.Scope, error) {
		ids := make([]corpus.ID, len(hits))
		for i, hit := range hits {
			ids[i] = c.Paragraphs[hit.Paragraph].ID
		}
		return Selecting(name, corpus.Documents(ids))(r, within)
	}
}
