package audit

import (
	"maps"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// Agreement compares two coders on one concept, over the paragraphs on which both have given their word.
type Agreement struct {
	Concept                             concept.ID // ours
	Both, Neither, OnlyOurs, OnlyTheirs int
	Disagreements                       []Disagreement
}

// Disagreement is a paragraph that just one of two coders puts in a concept.
type Disagreement struct {
	Paragraph corpus.ID // ours
	Ours      bool      // whether it is we who do
}

// Compared is the number of paragraphs.
func (a Agreement) Compared() int { return a.Both + a.Neither + a.OnlyOurs + a.OnlyTheirs }

// Share is the part of them on which the coders agree.
func (a Agreement) Share() float64 { return float64(a.Both+a.Neither) / float64(max(1, a.Compared())) }

// Kappa is Cohen's: the agreement beyond chance, as a share of the most that there could be. There is none
// if both coders always gave the same one answer.
func (a Agreement) Kappa() (kappa float64, defined bool) {
	n := float64(a.Compared())
	ours, theirs := float64(a.Both+a.OnlyOurs), float64(a.Both+a.OnlyTheirs)
	apart := ours*(n-theirs) + theirs*(n-ours) // by chance, times n squared
	if apart == 0 {
		return 0, false
	}
	return 1 - n*float64(a.OnlyOurs+a.OnlyTheirs)/apart, true
}

// coder is one person's own word: what was read or imported, and not what came with a cluster or in bulk.
type coder struct {
	tree   *concept.Tree
	ourID  func(corpus.ID) (corpus.ID, bool)
	placed map[concept.ID][]corpus.ID // by facet: the paragraphs that are confirmed in it
}

// facetOf is a concept's branch at the top of the tree. The concepts there with nothing below them make one.
func facetOf(tree *concept.Tree, id concept.ID) concept.ID {
	if top := tree.Lineage(id)[0]; len(tree.Children(top)) > 0 {
		return top
	}
	return concept.Root
}

func newCoder(tree *concept.Tree, ourID func(corpus.ID) (corpus.ID, bool)) coder {
	c := coder{tree, ourID, map[concept.ID][]corpus.ID{}}
	for each := range tree.Walk(concept.Root) {
		facet := facetOf(tree, each.ID)
		c.placed[facet] = append(c.placed[facet], c.decided(each.ID, concept.Confirmed)...)
	}
	return c
}

func (c coder) decided(id concept.ID, verdict concept.Verdict) (paragraphs []corpus.ID) {
	for _, d := range c.tree.DecisionsOf(id) {
		paragraph, shared := c.ourID(d.Paragraph)
		if shared && d.Verdict == verdict && !d.How.Unread() && (d.Whole() || verdict == concept.Confirmed) {
			paragraphs = append(paragraphs, paragraph)
		}
	}
	return paragraphs
}

// word says which paragraphs the coder puts in a concept and which not. To choose another concept of the
// same facet is to say no to this one.
func (c coder) word(id concept.ID) map[corpus.ID]bool {
	word := map[corpus.ID]bool{}
	say := func(yes bool, paragraphs []corpus.ID) {
		for _, paragraph := range paragraphs {
			word[paragraph] = yes
		}
	}
	say(false, c.placed[facetOf(c.tree, id)])
	for _, above := range c.tree.Lineage(id) {
		// To choose only its parent leaves the question open.
		for _, paragraph := range c.decided(above, concept.Confirmed) {
			delete(word, paragraph)
		}
	}
	for _, above := range c.tree.Lineage(id) {
		say(false, c.decided(above, concept.Rejected))
	}
	for _, below := range append(c.tree.Below(id), id) {
		say(true, c.decided(below, concept.Confirmed))
	}
	return word
}

// Agree compares our decisions with a colleague's on each concept that both have at the same path, or with
// the same identity. OurIDs gives our ID for each of their paragraphs that we have too.
func Agree(c *corpus.Corpus, scope *corpus.Scope, ours, theirs *concept.Tree,
	ourIDs map[corpus.ID]corpus.ID) []Agreement {
	we := newCoder(ours, func(p corpus.ID) (corpus.ID, bool) {
		index, present := c.Index(p)
		return p, present && scope.Has(index)
	})
	they := newCoder(theirs, func(p corpus.ID) (corpus.ID, bool) {
		ourID, shared := ourIDs[p]
		return ourID, shared
	})
	byGUID := map[string]concept.ID{}
	for each := range theirs.Walk(concept.Root) {
		byGUID[each.GUID] = each.ID
	}
	var agreements []Agreement
	for each := range ours.Walk(concept.Root) {
		twin, err := theirs.Find(ours.Path(each.ID))
		if err != nil && each.GUID != "" {
			twin = byGUID[each.GUID]
		}
		if twin == concept.Root {
			continue
		}
		a, ourWord, theirWord := Agreement{Concept: each.ID}, we.word(each.ID), they.word(twin)
		for _, paragraph := range slices.Sorted(maps.Keys(ourWord)) {
			if theirYes, given := theirWord[paragraph]; given {
				a.add(paragraph, ourWord[paragraph], theirYes)
			}
		}
		agreements = append(agreements, a)
	}
	return agreements
}

func (a *Agreement) add(paragraph corpus.ID, ours, theirs bool) {
	switch {
	case ours && theirs:
		a.Both++
	case ours:
		a.OnlyOurs++
	case theirs:
		a.OnlyTheirs++
	default:
		a.Neither++
	}
	if ours != theirs {
		a.Disagreements = append(a.Disagreements, Disagreement{paragraph, ours})
	}
}
