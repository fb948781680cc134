package suggest

import (
	"cmp"
	"iter"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/work"
)

// changeTack puts other kinds of question first, by turns: the paragraphs nearest to the concept's own words,
// or to one confirmed example, whatever the noes have taught; and the likeliest that are not suggested.
// None is much like a paragraph that has an answer.
func (l *Labels) changeTack(k int32, scope *corpus.Scope, candidates, usual []candidate) []candidate {
	const oddExamples, likeliest, compared, each = 3, 1500, 60, 8
	f, b := l.classes[k].finder, l.library
	var own []term
	for _, name := range append([]string{f.description}, f.names...) {
		own = append(own, b.nameTerms(name)...)
	}
	unsure := slices.DeleteFunc(slices.Clone(candidates), func(c candidate) bool {
		return !c.leads || c.chance >= Even
	})
	unsure = work.Top(unsure, likeliest, func(a, b candidate) int { return cmp.Compare(b.chance, a.chance) })
	named := l.nearest(own, l.unclaimed(k, scope), likeliest)
	lists := [][]candidate{named, unsure}
	// The examples that the others explain least stand for wordings of which little has been found.
	odd := make([]int, f.count(true, answered))
	for i := range odd {
		odd[i] = i
	}
	for _, i := range work.Top(odd, oddExamples, func(a, b int) int {
		return cmp.Compare(f.heldOut[a], f.heldOut[b])
	}) {
		seed := l.bestPassage(f, b.exampleText(f.examples[i]))
		lists = append(lists, l.nearest(seed, slices.Values(slices.Concat(unsure, named)), likeliest))
	}

	var answers []func(text) float32
	for _, e := range work.Evenly(f.examples, compared) {
		answers = append(answers, b.likeness(l.bestPassage(f, b.exampleText(e))))
	}
	for i, list := range lists {
		lists[i] = nil
		for _, c := range list[:min(len(list), each*compared/2)] {
			t := l.textAt(c.paragraph)
			if len(lists[i]) < each && !slices.ContainsFunc(answers, func(like func(text) float32) bool {
				return like(t) >= alike
			}) {
				lists[i] = append(lists[i], c)
			}
		}
	}
	// Starting from another list after each answer keeps one barren kind from being tried again and again.
	var mixed []candidate
	for i := range len(lists) * each {
		if list, rank := lists[(len(f.examples)+i)%len(lists)], i/len(lists); rank < len(list) {
			mixed = append(mixed, list[rank])
		}
	}
	return append(mixed, usual...)
}

// unclaimed visits the undecided paragraphs in scope of the documents that do not have a class.
func (l *Labels) unclaimed(k int32, scope *corpus.Scope) iter.Seq[candidate] {
	c := l.Corpus()
	has, barred := map[int32]bool{}, map[int32]bool{}
	for _, p := range l.members[k] {
		if l.claimOn(p, k).chance >= Even {
			has[c.Paragraphs[p].Doc] = true
		}
	}
	for above := k; above >= 0; above = l.classes[above].parent {
		for _, d := range l.classes[above].decisions {
			barred[d.paragraph] = barred[d.paragraph] || above == k || d.Verdict == concept.Rejected
		}
	}
	for _, id := range l.drawn(k) {
		if index, present := c.Index(id); present {
			barred[int32(index)] = true
		}
	}
	return func(yield func(candidate) bool) {
		for _, p := range l.Index().Distinct {
			open := scope.Has(int(p)) && !has[c.Paragraphs[p].Doc] && !barred[p]
			if open && !yield(candidate{paragraph: p, claim: l.claimOn(p, k)}) {
				return
			}
		}
	}
}

// claimOn returns a paragraph's claim on a class, which may have no chance.
func (l *Labels) claimOn(paragraph, k int32) claim {
	for _, c := range l.claims[paragraph] {
		if c.class == k {
			return c
		}
	}
	return claim{class: k}
}

// nearest picks the n candidates with the passages that hold most of some terms.
func (l *Labels) nearest(terms []term, candidates iter.Seq[candidate], n int) (nearest []candidate) {
	type scored struct {
		candidate
		score float32
	}
	held, best := l.library.setOf(terms),
		work.NewBest(n, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	for c := range candidates {
		t := l.textAt(c.paragraph)
		var score float32
		for _, p := range t.passages {
			score = max(score, l.library.shared(held, t.of(p))*p.scale)
		}
		if score > 0 {
			best.Offer(scored{c, score})
		}
	}
	for _, s := range best.Sorted() {
		nearest = append(nearest, s.candidate)
	}
	return nearest
}

func (b *library) setOf(terms []term) *termSet {
	held := b.newTermSet()
	for _, id := range terms {
		held.has[id+1] = 1
	}
	return held
}

// shared is the squared length of those of some terms that a set holds.
func (b *library) shared(held *termSet, terms []term) (sum float32) {
	for _, id := range terms {
		if held.has[id+1] != 0 {
			sum += b.weights[id] * b.weights[id]
		}
	}
	return sum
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

// likeness returns a function for the greatest cosine between some terms and a passage of a text,
// which is exact wherever they are alike.
func (b *library) likeness(terms []term) func(text) float32 {
	held, square := b.setOf(terms), b.square(terms)
	return func(t text) (best float32) {
		for _, p := range t.passages {
			// Most passages share too little to be alike whatever their length.
			if shared := b.shared(held, t.of(p)); shared > square*alike*alike {
				best = max(best, shared/sqrt(square*b.square(t.of(p))))
			}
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
