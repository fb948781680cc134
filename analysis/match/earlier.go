package match

import (
	"cmp"
	"maps"
	"slices"

	"upwrite/analysis/redline"
	"upwrite/analysis/work"
)

// Earlier is the version that a document is compared with.
type Earlier struct {
	Name string
	Doc  int // index in the corpus, or -1 for a file
	// Breaks counts the places where only the paragraph breaks differ.
	Breaks int
	// SameForm says that it was recognised, not chosen, and that its own names are gone from the new
	// document. It may be another client's copy of one form, so a report for outsiders leaves it out.
	SameForm bool
}

// earlier finds the known document that a draft is a version of, or -1. Each paragraph votes for
// the documents of its candidates, and the few with most votes are measured.
func (d *draft) earlier() int {
	const (
		mostCopies   = 64 // of a text that says anything of where it is from
		mostMeasured = 4
		leastVotes   = 0.2 // as a share of the words; a version that lost its breaks still has more
	)
	type ballot struct {
		votes     float32
		lastVoter int // plus one
	}
	x, ballots, total := d.index, map[int32]ballot{}, 0
	for i, t := range d.texts {
		total += len(t.words)
		for _, c := range d.candidates[i] {
			weight := c.Likeness / d.candidates[i][0].Likeness
			if weight < 0.5 || c.Likeness == 0 {
				break
			}
			copies := x.Copies(int(x.Distinct[c.Text]))
			if c != d.candidates[i][0] {
				copies = copies[:min(len(copies), mostMeasured)]
			}
			for _, p := range work.Evenly(copies, mostCopies) {
				doc := x.Corpus.Paragraphs[p].Doc
				if b := ballots[doc]; b.lastVoter != i+1 {
					ballots[doc] = ballot{b.votes + weight*float32(len(t.words)), i + 1}
				}
			}
		}
	}
	leaders := work.Top(slices.Collect(maps.Keys(ballots)), mostMeasured, func(a, b int32) int {
		return cmp.Or(cmp.Compare(ballots[b].votes, ballots[a].votes), cmp.Compare(b, a))
	})
	leaders = slices.DeleteFunc(leaders, func(doc int32) bool { return ballots[doc].votes < leastVotes*float32(total) })
	return redline.Closest(x, leaders, d.paragraphs())
}

func (d *draft) paragraphs() [][]int32 {
	paragraphs := make([][]int32, len(d.texts))
	for i, t := range d.texts {
		paragraphs[i] = t.words
	}
	return paragraphs
}

// isSameForm reports whether a known document has names of its own that the draft lacks. A redraft
// keeps its parties, who are named at the start, and most of the other people and places. The next
// client's copy of a form keeps few.
func (d *draft) isSameForm(doc int) bool {
	const (
		preamble = 150  // words
		mostGone = 0.25 // of the uses of its own names
	)
	x, holders, uses := d.index, d.holders(), d.uses()
	few := max(3, len(x.Corpus.Documents)/20) // documents: one client has several, and drafts of each
	gone, all, read := 0, 0, 0
	for _, paragraph := range x.Corpus.Paragraphs[x.Corpus.Documents[doc].Start:x.Corpus.Documents[doc].End] {
		s := d.side(d.cut(paragraph.Text))
		for at, shape := range s.shapes {
			read++
			if shape == lower || shape == number || shape == sign || shape == opening && s.shape(at+1) != capital {
				continue
			}
			id, known := x.ID(s.Spelling(at))
			if !known || int(holders[id].Documents) > few || d.habits()[id].lower > 0 || s.role(at) == figure {
				continue
			}
			all++
			if uses[id] > 0 {
				continue
			}
			gone++
			if read <= preamble && shape != caseless {
				return true
			}
		}
	}
	return float64(gone) > mostGone*float64(all)
}
