package textview

import (
	"iter"

	"github.com/clipperhouse/uax29/v2/words"

	"upwrite/analysis/corpus"
	"upwrite/ui/kit"
	"upwrite/ui/kit/keys"
)

func (v *View) selectActions() []kit.Action {
	selecting := kit.Unless(func() bool { return v.anchor != nil }, "nothing is selected")
	hint := v.wordHint("select")
	switch {
	case v.plain && v.anchor == nil:
		hint = "select"
	case v.plain:
		hint = "sentence"
	}
	return []kit.Action{
		{Key: keys.Select, Hint: hint, Help: "Select from here as you move; again, the whole sentence",
			Do: v.growSelection},
		{Key: keys.Back, Help: "End the selection", Do: func() { v.anchor = nil }, Unavailable: selecting},
	}
}

// growSelection starts a selection, widens it to whole sentences, or ends one that is that wide.
func (v *View) growSelection() {
	v.pause()
	if v.anchor == nil {
		v.anchor = new(v.cursor)
		return
	}
	before := v.selected()
	text := v.page.text(before.paragraph)
	start, end := unitAt(corpus.Sentences, text, before.start).Start, unitAt(corpus.Sentences, text, before.end-1).End
	v.anchor, v.cursor.offset = &place{before.paragraph, int(start)}, cellStart(text, int(end)-1)
	if v.selected() == before {
		v.anchor = nil
	}
}

// selected is the selection, which plain reading widens to whole words, or else the chunk or word under the cursor.
func (v *View) selected() line {
	p, text := v.cursor.paragraph, v.page.text(v.cursor.paragraph)
	first, last := v.cursor.offset, v.cursor.offset
	if v.anchor != nil {
		first, last = min(first, v.anchor.offset), max(last, v.anchor.offset)
	}
	a := v.analysis()
	switch {
	case v.plain:
		return line{p, int(unitAt(wordsOf, text, first).Start), int(unitAt(wordsOf, text, last).End)}
	case v.anchor != nil:
		return line{p, first, cellEnd(text, last)}
	case a == nil || text == "":
		return line{paragraph: p}
	}
	span := a.Around(p, v.cursor.offset, longestChunk, v.tuner.Threshold())
	return line{p, int(span.Start), int(span.End)}
}

// Chosen is the cursor's paragraph by its index, and the selection in its text as written. With no
// selection the span is empty.
func (v *View) Chosen() (paragraph int, span corpus.Span) {
	if v.anchor == nil {
		return v.cursor.paragraph, corpus.Span{}
	}
	return v.cursor.paragraph, v.written(v.selected())
}

func (v *View) written(l line) corpus.Span {
	return corpus.Span{Start: int32(v.page.toWritten(l.paragraph, l.start)),
		End: int32(v.page.toWritten(l.paragraph, l.end))}
}

// units cuts a text into words or sentences, leaving out the spaces between them.
type units func(text string) iter.Seq[corpus.Span]

// wordsOf counts each punctuation mark as a word, so that a selection can take it or leave it.
func wordsOf(text string) iter.Seq[corpus.Span] {
	return func(yield func(corpus.Span) bool) {
		for parts := words.FromString(text); parts.Next(); {
			if parts.Value() != " " && !yield(corpus.Span{Start: int32(parts.Start()), End: int32(parts.End())}) {
				return
			}
		}
	}
}

// unitAt is the last unit that starts at or before an offset. It reads only a block on either side.
func unitAt(cut units, text string, offset int) corpus.Span {
	start, _ := blockAround(text, max(0, offset-blockBytes))
	_, end := blockAround(text, min(offset+blockBytes, len(text)-1))
	found := corpus.Span{Start: int32(offset - start), End: int32(cellEnd(text, offset) - start)}
	for span := range cut(text[start:end]) {
		if start+int(span.Start) > offset {
			break
		}
		found = span
	}
	return corpus.Span{Start: int32(start) + found.Start, End: int32(start) + found.End}
}

// byUnit moves to the start of the next or the previous word or sentence. A selection grows by whole ones.
func (v *View) byUnit(cut units, way int) {
	text := v.page.text(v.cursor.paragraph)
	here := unitAt(cut, text, v.cursor.offset)
	at := place{v.cursor.paragraph, int(here.Start)}
	if way > 0 {
		at.offset = cellStart(text, max(int(here.End)-1, v.cursor.offset))
	}
	next, ok := v.page.step(at, way)
	if ok && v.page.text(next.paragraph)[next.offset] == ' ' {
		next, ok = v.page.step(next, way)
	}
	if !ok || v.anchor != nil && next.paragraph != v.anchor.paragraph {
		return
	}
	text = v.page.text(next.paragraph)
	unit := unitAt(cut, text, next.offset)
	next.offset = int(unit.Start)
	if v.anchor != nil && next.offset > v.anchor.offset {
		next.offset = cellStart(text, int(unit.End)-1)
	}
	v.goTo(next)
}
