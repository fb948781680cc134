package pipeline

import (
	"upwrite/analysis/audit"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
)

// Audits reports on every concept that has an audit. They are of the whole corpus, whatever the scope.
var Audits = Memo("measuring", func(r *Run) ([]audit.Report, error) {
	audited := false
	for c := range r.Tree().Walk(concept.Root) {
		audited = audited || c.Audit != nil
	}
	if !audited {
		return nil, nil
	}
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return audit.All(labels), nil
})

// Sample draws n paragraphs to audit a concept, or enlarges its sample to n. If afresh, its old sample is
// given up first, so that the new one measures the labels that the old answers lead to.
func Sample(r *Run, id concept.ID, n int, afresh bool) (concept.Audit, error) {
	tree := r.Tree()
	if afresh && tree.Concept(id).Audit != nil {
		e := tree.Edit()
		if _, err := curate.EndAudit(id)(e); err != nil {
			return nil, err
		}
		tree, _ = e.Done()
	}
	l, err := learner(r)
	if err != nil {
		return nil, err
	}
	labels, err := l.Label(r, tree)
	if err != nil {
		return nil, err
	}
	return audit.Draw(labels, id, n)
}

// AuditQuestions lists what is unanswered of a concept's sample, with nothing of the program's guess.
func AuditQuestions(r *Run, id concept.ID) ([]Question, error) {
	var questions []Question
	for _, index := range audit.Questions(r.Corpus(), r.Tree(), id) {
		questions = append(questions, PlainQuestion(r.Corpus(), index, id))
	}
	return questions, nil
}

// ColumnScores compares the guesses in scope with a column of labels.
func ColumnScores(r *Run, column string) (audit.Scores, error) {
	labelling, err := curate.NewLabelling(r.Corpus(), column, r.Corpus())
	if err != nil {
		return audit.Scores{}, err
	}
	bare := concept.Contents{LastID: r.Tree().LastID()}
	for c := range r.Tree().Walk(concept.Root) {
		bare.Concepts = append(bare.Concepts, c)
	}
	truth, err := concept.NewTree(bare)
	if err != nil {
		return audit.Scores{}, err
	}
	e := truth.Edit()
	if _, err := labelling.Import(e); err != nil {
		return audit.Scores{}, err
	}
	truth, _ = e.Done()
	var labels *suggest.Labels
	labels, err = Labels(r)
	if err != nil {
		return audit.Scores{}, err
	}
	return audit.Against(labels, truth, r.Scope()), nil
}
