package prose

import (
	"slices"
	"strings"
	"unicode"
)

// The widths, in columns, at which text is taken to be wrapped.
const narrowestWrap, widestWrap = 20, 200

// layout is how a file sets out its paragraphs.
type layout struct {
	wrap       int32 // the width at which lines are wrapped, or 0
	limit      int32 // the exact width, if a program wrapped them
	doubleWrap int32 // the width, where a blank line follows every line
	margin     int32 // the indent of most lines
	indented   bool  // paragraphs start with a deeper one
	blocks     int   // the number of runs of lines, if blank lines are what sets paragraphs apart
}

func survey(lines []line) layout {
	if isJottings(lines) {
		return layout{}
	}
	single, double := collect(lines, 0), collect(lines, 1)
	var found layout
	if single.wrapped() {
		found.wrap = single.width
		found.margin, found.indented = findIndents(lines)
		if single.byMachine() {
			found.limit = single.longest
		}
	}
	if double.wrapped() && double.open >= 10 && 2*double.small > double.full {
		found.doubleWrap = double.width
	}
	blocks := 1
	for i := 1; i < len(lines); i++ {
		if lines[i].gap > 0 {
			blocks++
		}
	}
	const longestUsualBlock, enoughToTell = 12, 4
	listed := single.breaks >= enoughToTell && (2*single.open < single.breaks || single.records())
	if blocks > 1 && len(lines) <= longestUsualBlock*blocks && !listed {
		found.blocks = blocks
	}
	return found
}

// isJottings reports whether a text is a few lines with no sentence in them. So few may be even in
// length by chance. Scripts such as Thai mark no sentences, so there it means nothing.
func isJottings(lines []line) bool {
	const few = 24
	return len(lines) <= few && !slices.ContainsFunc(lines, func(l line) bool {
		first := firstRune(l.text)
		return unspaced(first) && !isWide(first) || holdsStop(l.text) || strings.ContainsRune(l.text, '。')
	})
}

// findIndents tells the indent of a paragraph's first line from that of a quotation or a list.
func findIndents(lines []line) (margin int32, indented bool) {
	var indents []int32
	for i := 1; i < len(lines); i++ {
		if lines[i].gap == 0 && !EndsSentence(lines[i-1].text) {
			indents = append(indents, lines[i].indent)
		}
	}
	slices.Sort(indents)
	margin = indents[len(indents)/3]
	firsts, others := 0, 0
	for i := 1; i < len(lines); i++ {
		switch above, below := lines[i-1], lines[i]; {
		case below.gap > 0:
		case above.indent > margin && below.indent == margin:
			firsts++
		case below.indent > margin && Continues(below.text):
			others++
		}
	}
	return margin, firsts > 2*others
}

// evidence counts the signs of wrapping at the breaks between lines.
type evidence struct {
	width   int32 // of a long line
	longest int32
	breaks  int
	alike   int  // where both lines start the same way, as records do
	stops   int  // where a sentence ends within either line
	open    int  // where the line does not end a sentence; the rest count among these
	full    int  // the next word would hardly have fitted
	forced  int  // it would not have fitted even in the longest line
	uneven  bool // the lines differ in length
	small   int  // full, and the next line starts with a small letter
	uncased int  // full, and the next line starts in a script without capitals
}

// collect looks at the breaks that have a number of blank lines in them, or at an even sample of them.
func collect(lines []line, gap int32) evidence {
	const enough = 4000
	var e evidence
	var open []int
	var widths []int32
	for i := 1; i < len(lines); i += 1 + len(lines)/enough&^1 {
		above, below := lines[i-1], lines[i]
		// The last line of a wrapped paragraph says nothing of double spacing.
		if below.gap != gap || gap > 0 && i > 1 && above.gap == 0 {
			continue
		}
		e.breaks++
		if startAlike(above.text, below.text) {
			e.alike++
		}
		if holdsStop(above.text) || holdsStop(below.text) {
			e.stops++
		}
		if !EndsSentence(above.text) {
			open, widths = append(open, i), append(widths, above.width)
		}
	}
	e.open = len(open)
	if e.open == 0 {
		return e
	}
	slices.Sort(widths)
	e.longest = widths[len(widths)*99/100]
	e.width, e.uneven = widths[len(widths)*8/10], widths[len(widths)/4] < e.longest
	for _, i := range open {
		reach := reach(lines[i-1], lines[i])
		if reach > e.longest {
			e.forced++
		}
		if 100*reach < 88*e.width {
			continue
		}
		e.full++
		if first := firstRune(lines[i].text); unicode.IsLower(first) {
			e.small++
		} else if unicode.Is(unicode.Lo, first) {
			e.uncased++
		}
	}
	return e
}

func (e evidence) records() bool { return e.breaks > 2 && 10*e.alike > 7*e.breaks }

func (e evidence) byMachine() bool { return e.open > 2 && e.uneven && 10*e.forced >= 9*e.open }

// wrapped tells wrapped prose from lists, logs and tickets, whose lines may be as even in length.
func (e evidence) wrapped() bool {
	if e.width < narrowestWrap || e.width > widestWrap || e.records() || 10*e.full < 7*e.open ||
		10*e.full < 3*e.breaks {
		return false
	}
	if 2*e.uncased > e.full {
		return true
	}
	byMachine := e.byMachine()
	return 10*e.small >= 3*e.full && (byMachine || 5*e.stops >= e.breaks) || byMachine && e.open > 10 &&
		5*e.stops >= e.breaks
}

// reach is how wide a line would be with the first word of the next.
func reach(above, below line) int32 { return above.width + 1 + int32(firstWord(below.text)) }

func startAlike(a, b string) bool {
	const shown = 4
	if min(len(a), len(b)) < shown {
		return false
	}
	for i := range shown {
		if a[i] != b[i] && (a[i]-'0' > 9 || b[i]-'0' > 9) {
			return false
		}
	}
	return true
}

func holdsStop(text string) bool {
	return EndsSentence(text) || strings.Contains(text[:min(len(text), widestWrap)], ". ")
}

// joins reports whether the line at next belongs to the paragraph that runs from start up to it.
func (l layout) joins(lines []line, start, next int) bool {
	above, below := lines[next-1], lines[next]
	if below.gap > 0 {
		return below.gap == 1 && l.doubleWrap > 0 && (above.gap > 0 || next == 1) && above.width <= widestWrap &&
			10*reach(above, below) >= 9*l.doubleWrap
	}
	if l.wrap == 0 && l.blocks == 0 || StartsBullet(below.text) || isRule(above.text) || isRule(below.text) {
		return false
	}
	open := !EndsSentence(above.text)
	switch {
	case open && Continues(below.text) && (l.blocks > 0 || above.width > l.wrap/2):
		return true
	case above.width > widestWrap:
		return false
	case l.wrap == 0:
		listed := StartsItem(below.text) && (EndsClause(above.text) || StartsItem(above.text))
		return l.blocks > 2 && below.width <= widestWrap && !listed
	}
	// Wrapping by hand is rough, so a line must be plainly short to end a paragraph. A program's is exact.
	filled := 100 * reach(above, below) / l.wrap
	hasRoom := filled < 90
	if l.limit > 0 {
		hasRoom = reach(above, below) <= l.limit
	}
	first := next-start == 1
	switch {
	case l.indented && below.indent > l.margin && (below.indent != above.indent || !open || hasRoom || first):
		return false
	case StartsItem(below.text) && (hasRoom && (EndsClause(above.text) || StartsItem(lines[start].text)) ||
		l.limit == 0 && !open && StartsItem(lines[start].text)):
		return false
	case l.blocks > 0 || l.indented:
		isHeading := first && 10*below.width >= 8*l.wrap
		return filled >= 70 || !hasRoom || open && !isHeading || Continues(below.text)
	}
	return !hasRoom || open && filled >= 80
}

// isRule reports whether a line is drawn across the page or under a heading.
func isRule(text string) bool { return len(text) > 3 && strings.Trim(text, "-=_*~") == "" }
