package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// line is a row of one column.
type line struct {
	text           string
	page, column   int
	middle, height float64
	indent, room   float64 // from the column's left edge, and to its right edge
	firstWord      float64 // its width
	bold           bool
	gaps           []gap // the wide ones
	isRecord       bool  // it is a whole row of a table
	hasField       bool
}

func layOut(pages [][]word, keepLines bool, leftOut *omit.List) []string {
	height := bodyHeight(pages)
	dropLineNumbers(pages, height, leftOut)
	upright := make([][]row, len(pages))
	var sideways [][]row
	for page, words := range pages {
		mirror(words)
		var turns [4][]word
		for _, w := range words {
			turns[w.turn] = append(turns[w.turn], w)
		}
		slices.SortStableFunc(turns[:], func(a, b []word) int { return len(b) - len(a) })
		upright[page] = rowsOf(turns[0])
		for _, words := range turns[1:] {
			sideways = append(sideways, columnsOf(rowsOf(words), height)...)
		}
	}
	dropFurniture(upright, height, leftOut)

	// Footnotes go to the end, out of the way of paragraphs that run on to the next page.
	var body, notes []line
	columns := 0
	measure := 0.0 // the width of the last page that was one column
	for page, rows := range upright {
		cut := columnsOf(rows, height)
		for _, column := range cut {
			left, right := marginsOf(column)
			// A page of a few short lines does not show where its margin is.
			if len(cut) == 1 && len(column) < 15 {
				right = max(right, left+measure)
			} else if len(cut) == 1 {
				measure = right - left
			}
			lines := linesOf(column, page, columns, left, right)
			foot := footnotesStart(lines, height)
			body, notes = append(body, lines[:foot]...), append(notes, lines[foot:]...)
			columns++
		}
	}
	for i, column := range sideways {
		left, right := marginsOf(column)
		notes = append(notes, linesOf(column, len(pages)+i, columns+i, left, right)...)
	}
	return paragraphsOf(append(body, notes...), keepLines)
}

// bodyHeight is the height of the font that most of the text is set in.
func bodyHeight(pages [][]word) float64 {
	var heights []float64
	for _, words := range pages {
		for _, w := range words {
			for range 1 + len(w.text)/8 {
				heights = append(heights, w.height)
			}
		}
	}
	return quantile(heights, 0.5)
}

func quantile(values []float64, share float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}

func marginsOf(rows []row) (left, right float64) {
	var lefts, rights []float64
	for _, r := range rows {
		lefts, rights = append(lefts, r[0].left), append(rights, r[len(r)-1].right)
	}
	return quantile(lefts, 0.1), quantile(rights, 0.9)
}

func linesOf(rows []row, page, column int, left, right float64) []line {
	lines := make([]line, len(rows))
	for i, r := range rows {
		// A font of symbols may give its bullet any character's code.
		if len(r) > 1 && len(r[0].text) == 1 && strings.ContainsAny(r[0].text, `!"*o`) &&
			r[1].left-r[0].right > 0.8*r[1].height {
			r[0].text = "•"
		}
		typical := r.typical()
		lines[i] = line{
			text: r.text(), page: page, column: column, middle: typical.middle, height: typical.height,
			indent: r[0].left - left, room: right - r[len(r)-1].right, firstWord: r[0].right - r[0].left,
			bold: !slices.ContainsFunc(r, func(w word) bool { return !w.bold }),
			gaps: r.wideGaps(), isRecord: r[0].isRecord,
			hasField: slices.ContainsFunc(r, func(w word) bool { return w.filled }),
		}
		if !r[0].isRecord {
			lines[i].text = corpus.Clean(lines[i].text)
		}
		if first, _ := utf8.DecodeRuneInString(r[0].text); corpus.Unspaced(first) {
			lines[i].firstWord = min(lines[i].firstWord, 2*typical.height)
		}
	}
	return lines
}

// footnotesStart finds the small print that stands apart at the foot of a column.
func footnotesStart(lines []line, height float64) int {
	start := len(lines)
	for start > 0 && lines[start-1].height < 0.93*height {
		start--
	}
	if start == 0 || start < len(lines) && lines[start].middle-lines[start-1].middle < 1.3*height {
		return len(lines)
	}
	return start
}

// style is how a document sets its paragraphs.
type style struct {
	leading   float64 // from one line of a paragraph to the next, in heights
	justified bool
	indented  bool // first lines are
	spaced    bool // there is extra space between paragraphs
}

func styleOf(lines []line) style {
	var leadings, all []float64
	var open, continued, flush int
	for i := 1; i < len(lines); i++ {
		above, below := lines[i-1], lines[i]
		if above.column != below.column || above.isRecord || below.isRecord {
			continue
		}
		all = append(all, leading(above, below))
		if !prose.EndsClause(above.text) && !isShort(above, below) {
			leadings = append(leadings, leading(above, below))
			if prose.Continues(below.text) {
				continued++
			}
			open++
			if math.Abs(above.room) < 0.15*above.height {
				flush++
			}
		}
	}
	s := style{leading: quantile(leadings, 0.4), justified: open > 5 && 10*flush > 8*open}
	// A heading or two are not enough to show that a text is double-spaced.
	if continued == 0 && open < 3 {
		s.leading = min(1.4, quantile(all, 0))
	}
	var ends, indents, spaces int
	for i := 1; i < len(lines); i++ {
		above, below := lines[i-1], lines[i]
		if above.column == below.column && prose.EndsSentence(above.text) && isShort(above, below) {
			ends++
			if isIndented(above, below) {
				indents++
			}
			if s.apart(above, below) {
				spaces++
			}
		}
	}
	s.indented, s.spaced = 3*indents > ends, 10*spaces > 7*ends
	return s
}

func leading(above, below line) float64 {
	return (below.middle - above.middle) / min(above.height, below.height)
}

func (s style) apart(above, below line) bool {
	return above.page == below.page && leading(above, below) > s.leading+0.2
}

// isShort reports whether the next line's first word would have fitted on a line.
func isShort(above, below line) bool { return above.room > below.firstWord+0.6*above.height }

func isIndented(above, below line) bool { return below.indent > above.indent+0.6*below.height }

// isSibling reports whether two items are marked alike, as 3. and 4. are but 3. and (b) are not.
func isSibling(a, b line) bool {
	mark := func(l line) string {
		marker, _, _ := strings.Cut(l.text, " ")
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) || unicode.IsDigit(r) {
				return -1
			}
			return r
		}, marker)
	}
	return prose.StartsItem(a.text) && mark(a) == mark(b) && math.Abs(a.indent-b.indent) < 0.6*b.height
}

// joins reports whether a line continues the paragraph above it. First is that paragraph's first line.
func (s style) joins(first, above, below line) bool {
	resized := differInSize(above.height, below.height)
	open := !prose.EndsClause(above.text)
	short := isShort(above, below)
	isStretched := open && prose.Continues(below.text) && max(above.room, below.room) < 0.15*above.height
	isSecond := first.column == above.column && first.middle == above.middle
	switch {
	case prose.StartsBullet(below.text), above.isRecord, below.isRecord:
		return false
	case above.column == below.column && shareGap(above.gaps, below.gaps) && !isStretched:
		return false
	case above.hasField || below.hasField:
		return open && prose.Continues(below.text)
	case open && prose.Continues(below.text) && !s.apart(above, below):
		return true
	case s.apart(above, below):
		// A paragraph in wider spacing than the rest.
		return open && !short && !resized && prose.Continues(below.text) && leading(above, below) < 2.2*s.leading
	case resized, above.bold != below.bold && (short || isSecond && above.bold):
		return false
	case short:
		// Centred lines and narrow quotations are short without ending.
		return open && above.column == below.column && above.bold == below.bold && above.indent > above.room/2 &&
			!prose.StartsItem(below.text)
	case open:
		return true
	case prose.StartsItem(below.text) && (isSibling(first, below) || !s.spaced && !s.indented):
		return false
	case isSecond && prose.StartsItem(first.text):
		return true // the rest of an item may hang
	case isIndented(above, below), s.indented && isSecond && below.indent > 0.6*below.height:
		return false
	case s.justified && above.room > 0.5*above.height:
		return false
	}
	// A full line that ends a sentence: at the foot of a column only an indent or a flush edge can tell.
	return above.column == below.column || s.indented || s.justified || prose.Continues(below.text)
}

func paragraphsOf(lines []line, keepLines bool) []string {
	texts := make([]string, len(lines))
	for i, l := range lines {
		texts[i] = l.text
	}
	if keepLines {
		return texts
	}
	s, joiner := styleOf(lines), prose.NewJoiner(texts, true)
	var paragraphs []string
	start := 0
	for end := 1; end <= len(lines); end++ {
		if end == len(lines) || !s.joins(lines[start], lines[end-1], lines[end]) {
			text := strings.ReplaceAll(joiner.Join(texts[start:end]), "\u00ad", "")
			// Other formats draw their bullets and do not spell them.
			if _, size := utf8.DecodeRuneInString(text); prose.StartsBullet(text) {
				text = text[size:]
			}
			paragraphs, start = append(paragraphs, strings.Split(text, "\n")...), end
		}
	}
	return paragraphs
}
