package textview

import (
	"strings"

	"upwrite/analysis/chunk"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

// wordActions work on the selection or, with none, on the chunk under the cursor.
func (v *View) wordActions() []kit.Action {
	selecting := func() bool { return v.anchor != nil }
	return append([]kit.Action{
		{Key: keys.Select, Hint: v.wordHint("select"), Help: "Start or end a selection", Do: v.toggleSelection},
		{Key: keys.Back, Help: "End the selection", Do: v.toggleSelection, Unavailable: kit.Unless(selecting, "nothing is selected")},
	}, kit.When(func() bool { return !v.loading && v.analysis() != nil && v.page.text(v.cursor.paragraph) != "" }, "there is no chunk here yet",
		kit.Action{Key: keys.Open, Help: "Show every place where the chunk or selection stands", Do: v.openConcordance},
		kit.Action{Key: keys.Pin, Hint: v.wordHint("pin"), Help: "Pin the chunk or selection as a word, or unpin it", Do: func() { v.markWord(concept.Confirmed) }},
		kit.Action{Key: keys.Ban, Hint: v.wordHint("forbid"), Help: "Forbid the chunk or selection as a word, or allow it", Do: func() { v.markWord(concept.Rejected) }},
	)...)
}

func (v *View) wordHint(hint string) string {
	if a := v.analysis(); v.anchor != nil || a != nil && a.Method == chunk.ByWords {
		return hint
	}
	return ""
}

func (v *View) toggleSelection() {
	if v.pause(); v.anchor != nil {
		v.anchor = nil
		return
	}
	v.anchor = new(v.cursor)
}

// selected is the selection, or else the chunk under the cursor.
func (v *View) selected() line {
	p, text := v.cursor.paragraph, v.page.text(v.cursor.paragraph)
	switch a := v.analysis(); {
	case v.anchor != nil:
		return line{p, min(v.anchor.offset, v.cursor.offset), cellEnd(text, max(v.anchor.offset, v.cursor.offset))}
	case a == nil || text == "":
		return line{paragraph: p}
	default:
		span := a.Around(p, v.cursor.offset, longestChunk, v.tuner.Threshold())
		return line{p, int(span.Start), int(span.End)}
	}
}

func (v *View) chosen() string {
	l := v.selected()
	return v.page.text(l.paragraph)[l.start:l.end]
}

func (v *View) openConcordance() {
	v.pause()
	if v.anchor == nil && len(v.chosen()) < longestChunk {
		v.tuner.OpenConcordance(v.chosen())
		return
	}
	l := v.selected()
	span := corpus.Span{Start: int32(v.page.toWritten(l.paragraph, l.start)), End: int32(v.page.toWritten(l.paragraph, l.end))}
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
	if v.anchor = nil; v.analysis().Method != chunk.ByWords {
		v.tuner.CutBy(chunk.ByWords)
	}
}
