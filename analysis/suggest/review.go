package suggest

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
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

// candidates lists the undecided paragraphs in scope that have a chance of a class, but none that an audit drew.
func (l *Labels) candidates(k int32, scope *corpus.Scope) []candidate {
	c := l.Corpus()
	var drawn []corpus.ID
	for above := k; above >= 0; above = l.classes[above].parent {
		drawn = append(drawn, l.tree.Concept(l.classes[above].id).Audit.Sample()...)
	}
	slices.Sort(drawn)
	var all []candidate
	for members := l.members[k]; len(members) > 0; {
		end := int32(c.DocumentOf(int(members[0])).End)
		best, open := -1, true
		for ; len(members) > 0 && members[0] < end; members = members[1:] {
			p := members[0]
			claim := l.claims[p][slices.IndexFunc(l.claims[p], func(c claim) bool { return c.class == k })]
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
	worth := func(c candidate) float32 {
		const following = 0.3 // the worth of a paragraph that settles no document
		if c.leads {
			return doubt(c.chance)
		}
		return following * doubt(c.chance)
	}
	const spare = 4 // candidates for each question, as some will be too alike
	room := min(n+spare*variedQuestions, spare*n)
	chosen := work.Top(candidates, room, func(a, b candidate) int { return cmp.Compare(worth(b), worth(a)) })
	if l.classes[k].finder != nil {
		if l.noes(k) >= turningRun {
			chosen = l.changeTack(k, candidates, chosen)
		}
		chosen = l.vary(chosen, n)
	}
	var members []Member
	for _, c := range chosen[:min(n, len(chosen))] {
		members = append(members, Member{c.paragraph, l.labelOf(c.claim)})
	}
	return members
}

// noes is how many rejections the expert has given a class since the last confirmation.
func (l *Labels) noes(k int32) (run int) {
	var lastYes int64
	for _, d := range l.classes[k].decisions {
		if d.Verdict == concept.Confirmed && !d.audited {
			lastYes = max(lastYes, d.When)
		}
	}
	for _, d := range l.classes[k].decisions {
		if d.Verdict == concept.Rejected && !d.audited && !d.How.Unread() && d.When > lastYes {
			run++
		}
	}
	return run
}

// changeTack puts other kinds of question first, by turns: the paragraphs nearest to the concept's own
// words or to one confirmed example, whatever the noes have taught, and the surest that are undecided.
func (l *Labels) changeTack(k int32, candidates, usual []candidate) []candidate {
	const examples, mostCompared = 6, 4000
	f, b := l.classes[k].finder, l.library
	surer := func(a, b candidate) int { return cmp.Compare(b.chance, a.chance) }
	open := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool { return !c.leads })
	open = work.Top(open, mostCompared, surer)

	var own []term
	for _, name := range append([]string{f.description}, f.names...) {
		own = append(own, b.nameTerms(name)...)
	}
	// The examples that the others explain least stand for wordings of which little has been found.
	odd := make([]int, f.count(true, answered))
	for i := range odd {
		odd[i] = i
	}
	seeds := [][]term{own}
	for _, i := range work.Top(odd, examples, func(a, b int) int { return cmp.Compare(f.heldOut[a], f.heldOut[b]) }) {
		seeds = append(seeds, l.bestPassage(f, b.exampleText(f.examples[i])))
	}
	lists := [][]candidate{open[:min(len(open), variedQuestions)]}
	for _, seed := range seeds {
		like := b.likeness(seed)
		scores := make(map[int32]float32, len(open))
		for _, c := range open {
			scores[c.paragraph] = like(l.textAt(c.paragraph))
		}
		lists = append(lists, work.Top(open, variedQuestions, func(a, b candidate) int {
			return cmp.Compare(scores[b.paragraph], scores[a.paragraph])
		}))
	}
	// Starting from another list after each no keeps one barren kind from being tried again and again.
	var mixed []candidate
	start := l.noes(k) - turningRun
	for i := range len(lists) * variedQuestions {
		if list, rank := lists[(start+i)%len(lists)], i/len(lists); rank < len(list) && len(mixed) < variedQuestions {
			mixed = append(mixed, list[rank])
		}
	}
	return append(mixed, usual...)
}

func (l *Labels) textAt(paragraph int32) text {
	return l.library.texts[l.Index().Place(int(paragraph))]
}

// bestPassage returns the terms of the passage that a finder scores highest.
func (m *Model) bestPassage(f *finder, t text) (terms []term) {
	var best float32
	for _, p := range t.passages {
		var sum float32
		for _, id := range t.of(p) {
			sum += f.weight(id)
		}
		if terms == nil || sum*p.scale > best {
			terms, best = t.of(p), sum*p.scale
		}
	}
	return terms
}

// likeness returns a function for the greatest cosine between some terms and a passage of a text.
func (b *library) likeness(terms []term) func(text) float32 {
	held := b.newTermSet()
	for _, id := range terms {
		held.bits[id>>6] |= 1 << (id & 63)
	}
	square := b.square(terms)
	return func(t text) (best float32) {
		for _, p := range t.passages {
			var shared, own float32
			for _, id := range t.of(p) {
				weight := b.weights[id] * b.weights[id]
				own += weight
				if held.bits[id>>6]&(1<<(id&63)) != 0 {
					shared += weight
				}
			}
			best = max(best, shared/sqrt(square*own+tiny))
		}
		return best
	}
}

// vary lists each paragraph once, and moves to the end those that are much like an earlier question.
func (l *Labels) vary(candidates []candidate, n int) []candidate {
	var (
		kept, waiting []candidate
		earlier       []func(text) float32
	)
	listed, asked := map[int32]bool{}, map[int]bool{}
	for _, c := range candidates {
		if listed[c.paragraph] || len(kept) == n {
			continue
		}
		t, place := l.textAt(c.paragraph), l.Index().Place(int(c.paragraph))
		varying := len(kept) < variedQuestions
		waits := asked[place] || varying && slices.ContainsFunc(earlier, func(like func(text) float32) bool {
			return like(t) >= alike
		})
		listed[c.paragraph], asked[place] = true, true
		if waits {
			waiting = append(waiting, c)
			continue
		}
		kept = append(kept, c)
		if varying && len(kept) < n {
			earlier = append(earlier, l.library.likeness(l.bestPassage(l.classes[c.class].finder, t)))
		}
	}
	return append(kept, waiting...)
}

// Advice says whether to go on with a review.
type Advice uint8

// The advice.
const (
	Untried Advice = iota // nothing is confirmed, so the counts mean little
	GoOn
	Turning // there has been a run of noes, and the questions are of other kinds
	Settled // few documents are still in doubt
	Dry     // the questions have stopped finding anything
)

// Ended reports whether more answers are unlikely to help.
func (a Advice) Ended() bool { return a >= Settled }

// Progress is how far the review of a concept has come, in documents.
type Progress struct {
	Found    int     // confirmed or suggested
	Expected float64 // found or not
	Doubtful int     // whose likeliest paragraph is near even odds
	Answers  int
	Advice   Advice
	Unknown  bool // nothing bears it out yet, so Expected means nothing
}

// Sentence gives the advice in words.
func (a Advice) Sentence() string {
	return [...]string{
		Untried: "Going by the name alone. A few answers will sharpen it.",
		GoOn:    "More answers will help.",
		Turning: "Several noes in a row, so now trying other wordings.",
		Settled: "Little is in doubt: more answers are unlikely to help.",
		Dry:     "The questions have stopped finding any: more answers are unlikely to help.",
	}[a]
}

// String is as in "68 found, about 120 expected".
func (p Progress) String() string {
	found := say.Number(p.Found) + " found"
	if p.Unknown {
		return found
	}
	return found + ", about " + say.Number(int(math.Round(p.Expected))) + " expected"
}

// Progress sums up the review of a concept and those below it, within a scope.
func (l *Labels) Progress(top concept.ID, scope *corpus.Scope) Progress {
	tally := l.Counts(scope).Total(top)
	p := Progress{Found: tally.Documents(), Expected: tally.ExpectedDocuments, Unknown: !tally.Estimated()}
	first, end := l.span(top)
	advice := map[Advice]bool{}
	for k := first; k < end; k++ {
		if l.classes[k].finder != nil {
			advice[l.advise(k, scope, &p)] = true
		}
	}
	// A branch goes on while any of its concepts does.
	for _, a := range [...]Advice{GoOn, Turning, Untried, Dry, Settled} {
		if advice[a] {
			p.Advice = a
			break
		}
	}
	return p
}

// advise adds one class's doubts and answers to a progress, and says whether to go on with it.
func (l *Labels) advise(k int32, scope *corpus.Scope, p *Progress) Advice {
	const (
		nearEven = 0.5 // doubt
		// Review is settled when no more than a few, and this share of what is found, are in doubt.
		fewDoubts, doubtShare = 2, 0.05
		fewestAnswers         = 20 // on which that can be believed
	)
	c := &l.classes[k]
	candidates := l.candidates(k, scope)
	doubtful, found := 0, 0
	for _, candidate := range candidates {
		if candidate.leads && doubt(candidate.chance) >= nearEven {
			doubtful++
		}
		if candidate.leads && candidate.chance >= Even {
			found++
		}
	}
	answers := c.finder.count(true, answered) + c.finder.count(false, answered)
	p.Doubtful, p.Answers = p.Doubtful+doubtful, p.Answers+answers
	found += c.finder.count(true, unread)
	switch noes := l.noes(k); {
	case noes >= dryRun:
		return Dry
	case !c.tried && len(candidates) > 0 && noes >= turningRun:
		return Turning
	case !c.tried:
		return Untried
	case len(candidates) == 0, answers >= fewestAnswers && float32(doubtful) <= fewDoubts+doubtShare*float32(found):
		return Settled
	case noes >= turningRun:
		return Turning
	}
	return GoOn
}
