package suggest

import (
	"cmp"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

const (
	// askedChance is where a question teaches most: a little above even, since a yes teaches more than a no.
	askedChance = 0.55
	// After so many noes in a row review changes tack, and after so many it has run dry.
	turningRun, dryRun = 5, 15
	// A question that is this like an earlier one in the same list waits for that one's answer.
	alike = 0.5
	// Only the head of a list is checked for likeness: the rest will be listed again before it is reached.
	variedQuestions = 40
	// Changing tack reads the whole corpus, which is not done for each of more concepts than this.
	mostExplored = 100
)

// Review lists up to n questions in scope about a concept and those below it, or all concepts for Root, with
// first those whose answers would most improve the list of documents. Concepts take turns.
func (l *Labels) Review(top concept.ID, scope *corpus.Scope, n int) []Member {
	type question struct {
		Member
		worth float32
	}
	first, end := l.span(top)
	var questions []question
	each := n
	if classes := int(end - first); classes > 1 {
		const unevenness = 4
		each = min(n, 1+unevenness*n/classes)
	}
	for k := first; k < end; k++ {
		answers := float32(len(l.classes[k].decisions))
		for turn, m := range l.questions(k, scope, each) {
			const settling = 10 // answers that halve the worth of the next
			worth := (tiny + doubt(m.Confidence)) / (1 + (answers/2+float32(turn)*settling)/settling)
			if turn > 0 {
				worth = min(worth, questions[len(questions)-1].worth)
			}
			questions = append(questions, question{m, worth})
		}
	}
	var members []Member
	for _, q := range work.Top(questions, n, func(a, b question) int { return cmp.Compare(b.worth, a.worth) }) {
		members = append(members, q.Member)
	}
	return members
}

// doubt is 1 at askedChance, and falls away on both sides.
func doubt(chance float32) float32 {
	if chance < askedChance {
		return chance / askedChance
	}
	return (1 - chance) / (1 - askedChance)
}

// candidate is a paragraph that might be asked about.
type candidate struct {
	paragraph int32
	claim
	// leads is whether it is the likeliest in a document that is still open, so that its answer may settle one.
	leads bool
}

// drawn lists the paragraphs that audits of a class, or of those above it, have drawn.
func (l *Labels) drawn(k int32) (ids []corpus.ID) {
	for above := k; above >= 0; above = l.classes[above].parent {
		ids = append(ids, l.tree.Concept(l.classes[above].id).Audit.Sample()...)
	}
	slices.Sort(ids)
	return ids
}

// candidates lists the undecided paragraphs in scope that have a chance of a class, but none that an audit drew.
func (l *Labels) candidates(k int32, scope *corpus.Scope) []candidate {
	c, drawn := l.Corpus(), l.drawn(k)
	var all []candidate
	for members := l.members[k]; len(members) > 0; {
		end := int32(c.DocumentOf(int(members[0])).End)
		best, open := -1, true
		for ; len(members) > 0 && members[0] < end; members = members[1:] {
			p := members[0]
			claim := l.claimOn(p, k)
			_, audited := slices.BinarySearch(drawn, c.Paragraphs[p].ID)
			open = open && claim.basis != Decision && claim.basis != Repeat
			if claim.basis == Decision || claim.implied || audited || !scope.Has(int(p)) {
				continue
			}
			if best < 0 || claim.chance > all[best].chance {
				best = len(all)
			}
			all = append(all, candidate{paragraph: p, claim: claim})
		}
		if best >= 0 && open {
			all[best].leads = true
		}
	}
	return all
}

// questions lists the n best questions about one class.
func (l *Labels) questions(k int32, scope *corpus.Scope, n int) []Member {
	candidates := l.candidates(k, scope)
	// Where nearly every answer has been yes, the edge of the concept lies further out than it seems.
	const yesesPerNo, freeYeses = 1.5, 4.0
	var yeses, noes float32
	if f := l.classes[k].finder; f != nil {
		yeses, noes = float32(f.count(true, answered)), float32(f.count(false, answered))
	}
	worth := func(c candidate) float32 {
		const following = 0.3 // the worth of a paragraph that settles no document
		worth := doubt(c.chance)
		if c.chance > askedChance && yeses > yesesPerNo*noes+freeYeses && l.classes[k].facet == nil {
			worth *= worth * worth
		}
		if !c.leads {
			worth *= following
		}
		return worth
	}
	const spare = 4 // candidates for each question, as some will be too alike
	room := min(n+spare*variedQuestions, spare*n)
	chosen := work.Top(candidates, room, func(a, b candidate) int { return cmp.Compare(worth(b), worth(a)) })
	if l.classes[k].finder != nil {
		const faintDoubt = 0.4
		exhausted := l.classes[k].tried && (len(chosen) == 0 || worth(chosen[0]) < faintDoubt)
		if (exhausted || l.noes(k) >= turningRun) && len(l.learnt) <= mostExplored {
			chosen = l.changeTack(k, scope, candidates, chosen)
		}
		chosen = l.vary(chosen, n)
	}
	var members []Member
	for _, c := range chosen[:min(n, len(chosen))] {
		members = append(members, Member{c.paragraph, l.labelOf(c.claim)})
	}
	return members
}
