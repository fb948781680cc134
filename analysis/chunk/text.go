// Package chunk cuts text where a model is uncertain of what comes next (Hutchens and Alder, 1998).
//
// Analyse gives each character a level once. A threshold then only compares levels, so any part of
// the text can be cut again at once, and the whole of it counted again in one pass.
package chunk

import (
	"context"
	"slices"
	"sort"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/analysis/ppm"
	"upwrite/analysis/work"
)

// batchBytes is how much text a worker takes at a time.
const batchBytes = 64 << 10

// Text is what gets cut: the paragraphs of a corpus, under the same indexes, as written or stripped.
type Text struct {
	Paragraphs []string // stripping may leave some empty
	Stripped   bool

	starts []int // of each paragraph, were they laid end to end, and then their total length
}

// NewText takes a corpus as it is written.
func NewText(c *corpus.Corpus) *Text {
	paragraphs := make([]string, len(c.Paragraphs))
	for i, paragraph := range c.Paragraphs {
		paragraphs[i] = paragraph.Text
	}
	return textOf(paragraphs, false)
}

func textOf(paragraphs []string, stripped bool) *Text {
	t := &Text{Paragraphs: paragraphs, Stripped: stripped, starts: make([]int, len(paragraphs)+1)}
	for i, paragraph := range paragraphs {
		t.starts[i+1] = t.starts[i] + len(paragraph)
	}
	return t
}

// Bytes is the length of all the paragraphs.
func (t *Text) Bytes() int { return t.starts[len(t.Paragraphs)] }

// Strip returns the text in capitals, without spaces or punctuation: the paper's second experiment.
func (t *Text) Strip(ctx context.Context) (*Text, error) {
	paragraphs := make([]string, len(t.Paragraphs))
	err := work.Each(ctx, len(paragraphs), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			paragraphs[i] = Strip(t.Paragraphs[i])
		}
	})
	return textOf(paragraphs, true), err
}

// Strip returns the letters, marks and digits of a text, in capitals.
func Strip(text string) string {
	stripped := make([]byte, 0, len(text))
	for _, r := range text {
		if inWord(r) {
			stripped = utf8.AppendRune(stripped, unicode.ToUpper(r))
		}
	}
	return string(stripped)
}

// Unstrip finds where in a text the bytes of a span of its stripped form came from.
func Unstrip(text string, span corpus.Span) corpus.Span {
	return unstripAll(text, []corpus.Span{span})[0]
}

// unstripAll does the same for spans that are in order, in place.
func unstripAll(text string, spans []corpus.Span) []corpus.Span {
	var at, stripped int32
	size := func() (r rune, written, kept int32) {
		r, n := utf8.DecodeRuneInString(text[at:])
		if !inWord(r) {
			return r, int32(n), 0
		}
		return r, int32(n), int32(utf8.RuneLen(unicode.ToUpper(r)))
	}
	advance := func(to int32, pastGap bool) int32 {
		for int(at) < len(text) {
			_, written, kept := size()
			if stripped >= to && (kept > 0 || !pastGap) {
				break
			}
			at, stripped = at+written, stripped+kept
		}
		return at
	}
	for i, span := range spans {
		spans[i] = corpus.Span{Start: advance(span.Start, true), End: advance(span.End, false)}
	}
	return spans
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) || isMark(r) }

// isMark reports whether a character is drawn on the one before it.
func isMark(r rune) bool {
	const firstMark, firstHan, lastHan = 0x300, 0x3400, 0x9FFF
	return r >= firstMark && (r < firstHan || r > lastHan) && unicode.IsMark(r)
}

// overlapping calls do for the part of each paragraph that lies between two offsets of the whole
// text, moved to the starts of characters.
func (t *Text) overlapping(lo, hi int, do func(paragraph, from, to int)) {
	for p := sort.SearchInts(t.starts, lo+1) - 1; p < len(t.Paragraphs) && t.starts[p] < hi; p++ {
		text := t.Paragraphs[p]
		if from, to := runeStart(text, max(lo-t.starts[p], 0)), runeStart(text, hi-t.starts[p]); from < to {
			do(p, from, to)
		}
	}
}

// runeStart moves an offset forward to the start of a character, or to the end of the text.
func runeStart(text string, at int) int {
	for at < len(text) && !utf8.RuneStart(text[at]) {
		at++
	}
	return min(at, len(text))
}

// sample takes about limit bytes evenly from some texts, long ones in pieces, and each text once:
// a model that has read a paragraph's copy has memorised the paragraph.
func sample(texts []string, limit int) []string {
	const pieceBytes = 4 << 10
	total := 0
	for _, text := range texts {
		total += len(text)
	}
	var (
		taken []string
		seen  = make(map[string]struct{}, min(len(texts), limit/64))
		share = float64(limit) / float64(total)
		owed  float64
	)
	for _, text := range texts {
		for text != "" {
			piece := text[:runeStart(text, pieceBytes)]
			text = text[len(piece):]
			owed += share * float64(len(piece))
			if owed <= 0 {
				continue
			}
			before := len(seen)
			seen[piece] = struct{}{}
			if len(seen) > before {
				taken, owed = append(taken, piece), owed-float64(len(piece))
			}
		}
	}
	return taken
}

// sequenceOf lays out texts for a model, each one reversed if the model reads backwards.
func sequenceOf(texts []string, backwards bool) ppm.Sequence {
	size := 0
	for _, text := range texts {
		size += ppm.MaxOrder + utf8.RuneCountInString(text) + 1
	}
	seq := make(ppm.Sequence, 0, size)
	for _, text := range texts {
		start := len(seq) + ppm.MaxOrder
		seq = seq.Append(text)
		if backwards {
			slices.Reverse(seq[start : len(seq)-1])
		}
	}
	return seq
}
