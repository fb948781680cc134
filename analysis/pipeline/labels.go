package pipeline

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
)

// Labels gives every paragraph of the whole corpus its concepts: those confirmed, and the program's guesses.
func Labels(r *Run) (*suggest.Labels, error) { return labelsOf(r, r.Tree()) }

var labelsOf = MemoFor("suggesting", func(r *Run, tree *concept.Tree) (*suggest.Labels, error) {
	model, err := learntFrom(r, tree)
	if err != nil {
		return nil, err
	}
	return model.Label(r)
})

// Learnt is what the concepts teach: enough to read new text, without labelling the corpus.
func Learnt(r *Run) (*suggest.Model, error) { return learntFrom(r, r.Tree()) }

var learntFrom = MemoFor("learning", func(r *Run, tree *concept.Tree) (*suggest.Model, error) {
	l, err := learner(r)
	if err != nil {
		return nil, err
	}
	return l.Learn(r, tree)
})

var learner = Memo("suggesting", func(r *Run) (*suggest.Learner, error) {
	words, err := Words(r)
	if err != nil {
		return nil, err
	}
	return suggest.NewLearner(words), nil
})

// Counts tallies each concept's paragraphs and documents in scope.
func Counts(r *Run) (*suggest.Counts, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return labels.Counts(r.Scope()), nil
}

// Members lists the paragraphs in scope of a concept and those below it: the confirmed, the
// suggested with the surest first, and then those that the concept itself rejects.
func Members(r *Run, id concept.ID) ([]curate.Member, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	c, scope := r.Corpus(), r.Scope()
	members := membersInScope(r, labels.Members(id, suggest.Suggested))
	for _, paragraph := range r.Tree().Paragraphs(id, concept.Rejected) {
		index, present := c.Index(paragraph)
		if present && scope.Has(index) {
			rejected := curate.NewMember(c, r.Tree(), index, suggest.Label{Concept: id})
			rejected.Rejected, rejected.How = true, r.Tree().Decision(id, paragraph).How
			members = append(members, rejected)
		}
	}
	return members, nil
}

// Candidates lists the likeliest paragraphs in scope that are not yet suggested for a concept or one below it.
func Candidates(r *Run, id concept.ID) ([]curate.Member, error) {
	const most = 300
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	return membersInScope(r, labels.Candidates(id, r.Scope(), most)), nil
}

func membersInScope(r *Run, labelled []suggest.Member) []curate.Member {
	c, tree, scope := r.Corpus(), r.Tree(), r.Scope()
	members := make([]curate.Member, 0, len(labelled))
	for _, m := range labelled {
		if scope.Has(int(m.Paragraph)) {
			members = append(members, curate.NewMember(c, tree, int(m.Paragraph), m.Label))
		}
	}
	return members
}
