// Package prose finds the paragraphs of plain text, and holds what other readers share with it:
// where sentences end and list items start, and how wrapped lines go back together.
package prose

import (
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
)

// Split cuts plain text, whose lines end in \n, into clean texts of a unit.
func Split(text string, unit corpus.Unit) []string {
	if unit == corpus.ByLine {
		return Finish([]string{text}, unit)
	}
	return Finish(Paragraphs(text), unit)
}

// Finish turns paragraphs, which may hold line breaks, into clean texts of a unit.
func Finish(paragraphs []string, unit corpus.Unit) []string {
	texts := make([]string, 0, len(paragraphs))
	keep := func(text string) {
		text = corpus.Clean(text)
		if text != "" {
			texts = append(texts, text)
		}
	}
	for _, paragraph := range paragraphs {
		switch unit {
		case corpus.ByLine:
			for line := range strings.SplitSeq(paragraph, "\n") {
				keep(line)
			}
		case corpus.BySentence:
			text := corpus.Clean(Unwrap(paragraph))
			for sentence := range corpus.Sentences(text) {
				keep(sentence.Of(text))
			}
		default:
			keep(Unwrap(paragraph))
		}
	}
	return texts
}

// line is a line of text that is not blank.
type line struct {
	text          string // without the space around it
	indent, width int32  // in columns; the width includes the indent
	gap           int32  // blank lines above
}

// pageGap is the fewest blank lines that may stand for the turn of a page. A form feed counts as that many.
const pageGap = 3

func scan(text string) []line {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\u2029", "\n\n"), "\u2028", "\n")
	text = strings.ReplaceAll(text, "\f", strings.Repeat("\n", pageGap+1))
	lines := make([]line, 0, min(strings.Count(text, "\n"), len(text)/2)+1)
	gap := int32(0)
	for raw := range strings.SplitSeq(text, "\n") {
		body := strings.TrimLeftFunc(raw, unicode.IsSpace)
		if body == "" {
			gap++
			continue
		}
		margin := raw[:len(raw)-len(body)]
		indent := columns(margin) + 3*strings.Count(margin, "\t")
		body = strings.TrimRightFunc(body, unicode.IsSpace)
		lines = append(lines, line{text: body, indent: int32(indent), width: int32(indent + columns(body)), gap: gap})
		gap = 0
	}
	return lines
}

// Paragraphs finds the paragraphs of plain text, whether it is wrapped or has one on each line.
// They still need Finish.
func Paragraphs(text string) []string {
	lines := scan(text)
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.text
	}
	layout := survey(lines)
	var joiner Joiner
	if layout.wrap > 0 {
		joiner = NewJoiner(texts, false)
	}
	var paragraphs []string
	var pages []int
	start := 0
	for end := 1; end <= len(lines); end++ {
		if end < len(lines) && layout.joins(lines, start, end) {
			continue
		}
		if start > 0 && lines[start].gap >= pageGap {
			pages = append(pages, len(paragraphs))
		}
		if end-start == 1 {
			paragraphs = appendRunTogether(paragraphs, texts[start])
		} else {
			paragraphs = append(paragraphs, joiner.Join(texts[start:end]))
		}
		start = end
	}
	return mendPages(paragraphs, pages, joiner)
}

// appendRunTogether parts the numbered clauses that a converter left on one long line, with only a
// wide space between them.
func appendRunTogether(paragraphs []string, text string) []string {
	for from := 0; len(text) > widestWrap; {
		at := strings.Index(text[from:], "   ")
		if at < 0 {
			break
		}
		before, after := text[:from+at], strings.TrimLeft(text[from+at:], " ")
		from = len(text) - len(after)
		if len(before) > narrowestWrap && EndsClause(before) && StartsItem(after) {
			paragraphs, text, from = append(paragraphs, before), after, 0
		}
	}
	return append(paragraphs, text)
}
