package textview

import (
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// wordActions work on the selection or, with none, on the chunk or word under the cursor.
func (v *View) wordActions() []kit.Action {
	hasChunk := func() bool { return !v.loading && v.analysis() != nil && v.page.text(v.cursor.paragraph) != "" }
	mark := func(verdict concept.Verdict) func() { return func() { v.markWord(verdict) } }
	return append(
		kit.When(func() bool { return v.plain && !v.loading || hasChunk() }, "there is no chunk here yet",
			kit.Action{Key: keys.Open, Help: "Show every place where the word, chunk or selection stands",
				Do: v.openConcordance}),
		kit.When(hasChunk, "that works on a chunk, under the entropy bars",
			kit.Action{Key: keys.Pin, Hint: v.wordHint("pin"),
				Help: "Pin the chunk or selection as a word, or unpin it", Unavailable: v.recutting,
				Do: mark(concept.Confirmed)},
			kit.Action{Key: keys.Ban, Hint: v.wordHint("forbid"),
				Help: "Forbid the chunk or selection as a word, or allow it", Unavailable: v.recutting,
				Do: mark(concept.Rejected)},
		)...)
}

// recutting holds back an edit of the chunk under the cursor while the cuts on screen are out of date.
func (v *View) recutting() string {
	if v.anchor == nil && !v.tuner.Analysis.Fresh() {
		return "the text is being cut again; try in a moment"
	}
	return ""
}

func (v *View) wordHint(hint string) string {
	if a := v.analysis(); v.anchor != nil || a != nil && a.Method == chunk.ByWords {
		return hint
	}
	return ""
}

func (v *View) chosen() string {
	l := v.selected()
	return v.page.text(l.paragraph)[l.start:l.end]
}

func (v *View) openConcordance() {
	v.pause()
	if v.anchor == nil && !v.plain && len(v.chosen()) < longestChunk {
		v.tuner.OpenConcordance(v.chosen())
		return
	}
	l := v.selected()
	span := v.written(l)
	v.host.Open.Concordance(strings.ToValidUTF8(span.Of(v.page.corpus.Paragraphs[l.paragraph].Text), ""))
}

// markWord gives a word a verdict, or takes it back, and shows the discovered words so that the effect is seen.
func (v *View) markWord(verdict concept.Verdict) {
	word := strings.TrimSpace(v.chosen())
	if v.host.State.Tree.Mark(concept.WordMark, word) == verdict {
		verdict = concept.Undecided
	}
	if err := v.host.TryEdit(curate.MarkWord(word, verdict)); err != nil {
		v.host.Fail(err)
		return
	}
	v.anchor = nil
	if v.analysis().Method != chunk.ByWords {
		v.tuner.CutBy(chunk.ByWords)
	}
}
