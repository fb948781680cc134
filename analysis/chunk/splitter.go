package chunk

import (
	"slices"
	"strings"
	"sync"

	"upwrite/analysis/corpus"
)

// cutAfter cuts a text after each run of separators.
func cutAfter(separators []rune) corpus.Splitter {
	return func(pieces []corpus.Span, text string) []corpus.Span {
		start, inRun := 0, false
		for at, r := range text {
			separates := slices.Contains(separators, r)
			if inRun && !separates && !isMark(r) {
				pieces = append(pieces, corpus.Span{Start: int32(start), End: int32(at)})
				start = at
			}
			inRun = separates
		}
		if text != "" {
			pieces = append(pieces, corpus.Span{Start: int32(start), End: int32(len(text))})
		}
		return pieces
	}
}

// SeparatorSplitter takes as words whatever lies between separators.
func SeparatorSplitter(separators []rune) corpus.Splitter {
	return trimmed(cutAfter(separators), func(r rune) bool { return !inWord(r) || slices.Contains(separators, r) })
}

// Splitter takes the chunks at a threshold as words. It serves for any text, new or known, and
// keeps the model alive but not the levels.
func (a *Analysis) Splitter(threshold Level) corpus.Splitter {
	cut := a.cut
	if cut == nil {
		cut = a.scorer.cutAbove(threshold)
	}
	if !a.Text.Stripped {
		return trimmed(cut, func(r rune) bool { return !inWord(r) })
	}
	return func(words []corpus.Span, text string) []corpus.Span {
		known := len(words)
		words = cut(words, Strip(text))
		unstripAll(text, words[known:])
		return words
	}
}

func (s scorer) cutAbove(threshold Level) corpus.Splitter {
	type space struct {
		scratch
		levels []Level
	}
	pool := sync.Pool{New: func() any { return new(space) }}
	return func(pieces []corpus.Span, text string) []corpus.Span {
		w := pool.Get().(*space)
		defer pool.Put(w)
		w.levels = append(w.levels[:0], make([]Level, len(text))...)
		for from := 0; from < len(text); {
			to := runeStart(text, from+batchBytes)
			s.score(w.levels, text, from, to, &w.scratch)
			from = to
		}
		for start, end := range chunksAbove(w.levels, threshold) {
			pieces = append(pieces, corpus.Span{Start: int32(start), End: int32(end)})
		}
		return pieces
	}
}

// trimmed turns pieces into words by taking spare characters off both ends.
func trimmed(cut corpus.Splitter, spare func(rune) bool) corpus.Splitter {
	return func(words []corpus.Span, text string) []corpus.Span {
		known := len(words)
		pieces := cut(words, text)
		words = pieces[:known]
		for _, piece := range pieces[known:] {
			rest := strings.TrimLeftFunc(piece.Of(text), spare)
			if word := strings.TrimRightFunc(rest, spare); word != "" {
				start := piece.End - int32(len(rest))
				words = append(words, corpus.Span{Start: start, End: start + int32(len(word))})
			}
		}
		return words
	}
}
