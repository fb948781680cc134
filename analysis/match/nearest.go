package match

import (
	"slices"
	"sync"

	"upwrite/analysis/redline"
)

// Shares of their tokens that two texts have in common.
const (
	edited   = 0.6 // from here a text was made from the other
	readable = 0.4 // below this a diff is more struck out than not, and tells nothing
)

// draft is a new document on its way through a match.
type draft struct {
	*Library
	texts      []text
	candidates [][]redline.Candidate // for each text, among the corpus's distinct paragraphs
	uses       func() map[int32]int  // of each word
}

func (l *Library) newDraft(texts []text) *draft {
	return &draft{
		Library:    l,
		texts:      texts,
		candidates: make([][]redline.Candidate, len(texts)),
		uses: sync.OnceValue(func() map[int32]int {
			uses := map[int32]int{}
			for _, t := range texts {
				for _, id := range t.words {
					uses[id]++
				}
			}
			return uses
		}),
	}
}

// stillUses reports whether the document says a word as often as it would the name of a party.
func (d *draft) stillUses(spelling string) bool {
	const often = 5
	id, known := d.index.ID(spelling)
	return known && d.uses()[id] >= often
}

// sources gives the text of a candidate.
type sources func(text int32) string

// comparison is a new text beside the known one from which it differs least.
type comparison struct {
	redline.Diff
	status     Status // Standard, Filled, Changed, or Novel if the two have too little in common
	known      int32  // the Text of its candidate, or -1
	renumbered bool   // it is filled only in that it has another number
}

// closest compares a text with the likest few of some candidates. All of them show where the corpus varies.
func (d *draft) closest(t text, candidates []redline.Candidate, source sources) comparison {
	// A less like candidate may be the one that differs only in values, if both are this near.
	const mostCompared, promising = 3, 0.7
	best := comparison{status: Novel, known: -1}
	if len(candidates) == 0 || candidates[0].Likeness < readable {
		return best
	}
	for _, c := range candidates {
		if c.Likeness == 1 && source(c.Text) == t.source {
			return comparison{Diff: redline.Diff{Old: t.source, New: t.source, Shared: 1}, known: c.Text}
		}
	}
	for i, c := range candidates[:min(len(candidates), mostCompared)] {
		if i > 0 && (best.status <= Filled || c.Likeness < promising) {
			break
		}
		next := d.compare(source(c.Text), t, candidates, source)
		if i == 0 || next.beats(best) {
			best = next
			best.known = c.Text
		}
	}
	return best
}

func (c comparison) beats(other comparison) bool {
	return c.status < other.status || c.status == other.status && c.Shared > other.Shared
}

// compare gives a new text its status against one known text.
func (d *draft) compare(older string, t text, witnesses []redline.Candidate, source sources) comparison {
	known, fresh := d.cut(older), redline.Cut(t.source, t.spans, redline.Words)
	c := comparison{Diff: redline.Compare(known, fresh), status: Novel}
	switch {
	case len(fresh.Keys) == 0:
	case len(c.Edits) == 0:
		c.status = Standard
	case d.fills(c.Diff, known, fresh, witnesses, source):
		c.status, c.renumbered = Filled, len(c.Edits) == 1 && renumbers(c.Edits[0], known, fresh)
		for k := range c.Edits {
			c.Edits[k].Value = true
		}
	case c.Shared >= edited:
		c.status = Changed
	}
	return c
}

func renumbers(e redline.Edit, known, fresh redline.Text) bool {
	return e.Tokens.A1 <= known.Numbering() && e.Tokens.B1 <= fresh.Numbering()
}

// fills reports whether a new text is a known one with other values.
func (d *draft) fills(
	diff redline.Diff,
	known, fresh redline.Text,
	witnesses []redline.Candidate,
	source sources,
) bool {
	// Two lists of other names are not one paragraph filled in, though one page number is another.
	const fewTokens, leastShared = 8, 1.0 / 3
	tooLong := func(e redline.Edit) bool { return e.Tokens.Longer() > longestValue }
	unlike := len(known.Keys)+len(fresh.Keys) > fewTokens && diff.Shared < leastShared
	const mostValues = 200 // a paragraph with more is a table, and each is checked against all that vary
	if unlike || len(diff.Edits) > mostValues || slices.ContainsFunc(diff.Edits, tooLong) {
		return false
	}
	variants := sync.OnceValue(func() []variant {
		var others []redline.Text
		for _, w := range witnesses {
			if w.Likeness >= readable {
				others = append(others, d.cut(source(w.Text)))
			}
		}
		return variantsOf(known, others)
	})
	return judgement{d.side(known), d.side(fresh), variants, d.stillUses}.isFilled(diff.Edits)
}
