package qda

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"upwrite/analysis/corpus"
)

// outline is a text without all that reading may change: spaces, hyphens that follow a letter, and
// the way that accents and ligatures are composed.
type outline struct {
	letters []byte
	offsets []int32 // in the text, of the character that each byte came from
}

func outlineOf(text string) outline {
	o := outline{make([]byte, 0, len(text)), make([]int32, 0, len(text))}
	afterLetter := false
	for offset, r := range text {
		switch {
		case unicode.IsSpace(r) || r == 0 || r == '\x1a' || r == '\ufeff' || r == '\u00ad' || r == '-' && afterLetter:
		case r < utf8.RuneSelf:
			o.letters = append(o.letters, byte(r))
		default:
			for _, part := range norm.NFKD.String(string(r)) {
				if !unicode.Is(unicode.Mn, part) && !unicode.IsSpace(part) {
					o.letters = utf8.AppendRune(o.letters, part)
				}
			}
		}
		for len(o.offsets) < len(o.letters) {
			o.offsets = append(o.offsets, int32(offset))
		}
		afterLetter = unicode.IsLetter(r) || unicode.IsMark(r)
	}
	return o
}

// alignment says where a source's paragraphs are in its text.
type alignment struct {
	outline
	paragraphs []string
	starts     []int // in the outline
	ends       []int
}

// align fails if the paragraphs are not in the text in order, as when one was joined across a page's footer.
func align(raw string, paragraphs []string) (a alignment, ok bool) {
	a = alignment{outline: outlineOf(raw), paragraphs: paragraphs}
	at := 0
	for _, paragraph := range paragraphs {
		letters := outlineOf(paragraph).letters
		skipped := a.find(raw, letters, at)
		if skipped < 0 {
			return alignment{}, false
		}
		at += skipped + len(letters)
		a.starts, a.ends = append(a.starts, at-len(letters)), append(a.ends, at)
	}
	return a, true
}

// find is bytes.Index from a place, but passes over a short answer inside its speaker's name: No in "Nora: No".
func (a alignment) find(raw string, letters []byte, from int) int {
	const longestLabel = 120
	first := bytes.Index(a.letters[from:], letters)
	if first < 0 || len(letters) == 0 || len(letters) > longestLabel {
		return first
	}
	rest := raw[a.offsets[from+first]:]
	line, _, _ := strings.Cut(rest[:min(len(rest), 4*longestLabel)], "\n")
	label, speech, _ := strings.Cut(line, ":")
	if len(label) <= longestLabel && bytes.Equal(outlineOf(speech).letters, letters) {
		return first + len(outlineOf(label+":").letters)
	}
	return first
}

// part is a span of a source's paragraph, which is counted from 0.
type part struct {
	paragraph int
	span      corpus.Span
}

// parts returns what some bytes of the text cover, in each paragraph that they reach.
func (a alignment) parts(span corpus.Span) []part {
	from, _ := slices.BinarySearch(a.offsets, span.Start)
	to, _ := slices.BinarySearch(a.offsets, span.End)
	return a.between(from, to)
}

// quoted returns the parts that hold a quotation, if the text has it just once.
func (a alignment) quoted(quotation string) []part {
	letters := outlineOf(quotation).letters
	from := bytes.Index(a.letters, letters)
	if from < 0 || from != bytes.LastIndex(a.letters, letters) {
		return nil
	}
	return a.between(from, from+len(letters))
}

func (a alignment) between(from, to int) []part {
	var parts []part
	for p := sort.SearchInts(a.ends, from+1); from < to && p < len(a.starts) && a.starts[p] < to; p++ {
		text := a.paragraphs[p]
		span := corpus.Span{End: int32(len(text))}
		if from > a.starts[p] || to < a.ends[p] {
			offsets := outlineOf(text).offsets
			if from > a.starts[p] {
				span.Start = offsets[from-a.starts[p]]
			}
			if to < a.ends[p] {
				span.End = int32(len(strings.TrimRight(text[:offsets[to-a.starts[p]]], " ")))
			}
		}
		if span.Start < span.End {
			parts = append(parts, part{p, span})
		}
	}
	return parts
}
