package pipeline

import (
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/suggest"
	"upwrite/analysis/work"
)

// Question asks whether a paragraph is in a concept.
type Question struct {
	curate.Member
	Passage corpus.Span   // the sentence that decides it
	Why     []corpus.Span // the words behind the guess
}

// PlainQuestion asks about the paragraph at an index without a guess.
func PlainQuestion(c *corpus.Corpus, index int, id concept.ID) Question {
	m := curate.NewMember(c, nil, index, suggest.Label{Concept: id})
	return Question{Member: m, Passage: corpus.Span{End: int32(len(m.Text))}}
}

// Explain finds the reasons for a member's label.
func Explain(labels *suggest.Labels, m curate.Member) Question {
	const mostPhrases = 6
	return Question{m, labels.Passage(m.Index, m.Concept), labels.Why(m.Index, m.Concept, mostPhrases)}
}

// Questions lists up to n guesses in scope about a concept and those below it, or all for concept.Root,
// with first those whose answers would help most.
func Questions(r *Run, top concept.ID, n int) ([]Question, error) {
	labels, err := Labels(r)
	if err != nil {
		return nil, err
	}
	members := membersInScope(r, labels.Review(top, r.Scope(), n))
	questions := make([]Question, len(members))
	const batch = 16
	return questions, work.Each(r, len(members), batch, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			questions[i] = Explain(labels, members[i])
		}
	})
}

// ReviewProgress says how far the review of a concept has come in scope.
func ReviewProgress(r *Run, top concept.ID) (suggest.Progress, error) {
	labels, err := Labels(r)
	if err != nil {
		return suggest.Progress{}, err
	}
	return labels.Progress(top, r.Scope()), nil
}

// Catch is the paragraphs in scope that a rule catches.
type Catch struct {
	Paragraphs []int32 // indexes, ascending
	Documents  int
	// Confirmed and Rejected count those that the expert has decided on for the rule's concept.
	Confirmed, Rejected int
}

// CatchOf tries a rule for a concept.
func CatchOf(r *Run, id concept.ID, rule concept.Rule) (Catch, error) {
	l, err := learner(r)
	if err != nil {
		return Catch{}, err
	}
	caught, err := l.Catch(r, rule)
	c, tree, scope := r.Corpus(), r.Tree(), r.Scope()
	var catch Catch
	lastDoc := int32(-1)
	for _, index := range caught {
		if !scope.Has(int(index)) {
			continue
		}
		p := c.Paragraphs[index]
		catch.Paragraphs = append(catch.Paragraphs, index)
		if p.Doc != lastDoc {
			catch.Documents, lastDoc = catch.Documents+1, p.Doc
		}
		if verdict := tree.Verdict(id, p.ID); verdict == concept.Confirmed {
			catch.Confirmed++
		} else if verdict == concept.Rejected {
			catch.Rejected++
		}
	}
	return catch, err
}
