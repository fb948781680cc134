package pdf

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"upwrite/store/source/prose"
)

// A table and a page in columns both have gutters. Prose flows down its columns, while a table's
// cells stand side by side and have little to do with those under them.

// wideGaps returns the spaces in a row that no line of prose has, but for that after a list's marker.
func (r row) wideGaps() []gap {
	const widestSpace = 1.8 // in heights; a justified line seldom passes 1.2
	var gaps []gap
	for i := 1; i < len(r); i++ {
		afterMarker := i == 1 && prose.StartsItem(r[0].text+" ")
		if r[i].left-r[i-1].right > widestSpace*r[i].height && !afterMarker {
			gaps = append(gaps, gap{r[i-1].right, r[i].left})
		}
	}
	return gaps
}

func (r row) hasRecord() bool { return slices.ContainsFunc(r, func(w word) bool { return w.isRecord }) }

// shareGap reports whether two rows are parted at the same place, as those of a table are.
func shareGap(above, below []gap) bool {
	return slices.ContainsFunc(above, func(a gap) bool {
		return slices.ContainsFunc(below, func(b gap) bool { return a.left < b.right && b.left < a.right })
	})
}

// grid is rows cut at the gutters that they all share. A cell is nil where a row has nothing.
type grid [][]row

func gridOf(rows []row, height float64) grid {
	open := []gap{{math.Inf(-1), math.Inf(1)}}
	for _, r := range rows {
		var still []gap
		for _, g := range open {
			still = append(still, g.without(r, narrowestGutter*height)...)
		}
		open = still
	}
	g := make(grid, len(rows))
	for i, r := range rows {
		for _, gutter := range open[1:] {
			end := 0
			for end < len(r) && r[end].left < gutter.right {
				end++
			}
			var cell row
			if end > 0 {
				cell = r[:end]
			}
			g[i], r = append(g[i], cell), r[end:]
		}
	}
	return g
}

func (g grid) column(at int) []row {
	var cells []row
	for _, cellsOfRow := range g {
		if cellsOfRow[at] != nil {
			cells = append(cells, cellsOfRow[at])
		}
	}
	return cells
}

// flows reports whether lines are wrapped prose: most fill their column and run into the next.
func flows(lines []row, height float64) (flowing bool, width float64) {
	const narrowestProse, fewestWords = 9, 6 // a newspaper's columns are 13 heights wide
	left, right := marginsOf(lines)
	running := 0
	for i := 1; i < len(lines); i++ {
		above, below := lines[i-1], lines[i]
		start, _ := utf8.DecodeRuneInString(below[0].text)
		caseless := unicode.Is(unicode.Lo, start)
		full := right-above[len(above)-1].right < min(below[0].right-below[0].left, 6*height)+height
		if full && (unicode.IsLower(start) || caseless || len(above) >= fewestWords) {
			running++
		}
	}
	return right-left >= narrowestProse*height && running > 0 && 3*running >= len(lines)-1, right - left
}

// isProse reports whether the grid is a page, or a part of one, that is set in columns.
func (g grid) isProse(height float64) bool {
	const narrowestPageColumn = 13 // in heights
	if g.standsApart(height) {
		return false
	}
	var widths []float64
	flowing, wide := 0, 0
	for at := range g[0] {
		is, width := flows(g.column(at), height)
		if width < narrowestColumn*height && at+1 < len(g[0]) {
			continue // the markers of a list
		}
		if is {
			flowing++
		}
		widths = append(widths, width)
	}
	for _, width := range widths {
		if width >= max(narrowestPageColumn*height, 0.75*slices.Max(widths)) {
			wide++
		}
	}
	return flowing > 1 && flowing == len(widths) || flowing > 0 && wide > 1 && wide == len(widths)
}

// standsApart reports whether the first column is further from the second than a page's columns are, and
// shows no sentence ending within a line. Short cells of like length look like prose in every other way.
func (g grid) standsApart(height float64) bool {
	const widestGutter = 4 // in heights; those of newspapers and journals are under 2.5
	first := g.column(0)
	_, end := marginsOf(first)
	start, _ := marginsOf(g.column(1))
	hasStop := func(line row) bool {
		return slices.ContainsFunc(line[:len(line)-1], func(w word) bool { return prose.EndsSentence(w.text) })
	}
	return start-end > widestGutter*height && !slices.ContainsFunc(first, hasStop)
}

// isTwinned reports whether the grid is two blocks with the same labels, as those for signatures are.
func (g grid) isTwinned() bool {
	twins := 0
	for _, cells := range g {
		if len(cells) == 2 && cells[0] != nil && cells[1] != nil && cells[0][0].text == cells[1][0].text &&
			strings.HasSuffix(cells[0][0].text, ":") {
			twins++
		}
	}
	return twins >= 2
}

// records groups the lines into the table's own rows. Those are parted by more space than the lines
// of a cell where they can be, and otherwise start where the first cell starts afresh.
func (g grid) records(rows []row, height float64) []grid {
	const padding = 0.15 // in heights
	steps := make([]float64, len(rows))
	for i := 1; i < len(rows); i++ {
		steps[i] = (rows[i].typical().middle - rows[i-1].typical().middle) / height
	}
	// Cells that are centred beside each other make steps of half a line.
	leading := math.Inf(1)
	for _, step := range steps[1:] {
		if step > 0.85 {
			leading = min(leading, step)
		}
	}
	spaced := 0
	for _, step := range steps {
		if step > leading+padding {
			spaced++
		}
	}
	smallStarts := 0
	firsts := g.column(0)
	for _, cell := range firsts {
		if prose.Continues(cell[0].text) {
			smallStarts++
		}
	}
	var records []grid
	start := 0
	for i := 1; i <= len(g); i++ {
		// One wider step may only set off the header.
		ends := i == len(g) || steps[i] > leading+padding
		if !ends && spaced < 2 && g[i][0] != nil {
			wraps := prose.Continues(g[i][0][0].text) && smallStarts < len(firsts)-1
			ends = steps[i] > 0.85 && !wraps && filled(g[i]) > 1
		}
		if ends {
			records, start = append(records, g[start:i]), i
		}
	}
	return records
}

func filled(cells []row) int {
	n := 0
	for _, cell := range cells {
		if cell != nil {
			n++
		}
	}
	return n
}

// tableOf returns a table with each of its rows as one word, or nil if the lines are not a table.
func tableOf(rows []row, height float64) []row {
	g := gridOf(rows, height)
	if len(g[0]) < 2 || slices.ContainsFunc(rows, row.hasRecord) || g.isProse(height) || g.isTwinned() {
		return nil
	}
	var table []row
	records, whole := g.records(rows, height), 0
	for _, record := range records {
		var cells [][]row
		for at := range g[0] {
			if lines := record.column(at); lines != nil {
				cells = append(cells, lines)
			}
		}
		if len(cells) == 1 { // such as the end of the paragraph above
			table = append(table, cells[0]...)
			continue
		}
		if record.column(0) != nil {
			whole++
		}
		table = append(table, row{wholeRow(cells)})
	}
	if whole < 2 || 2*whole < len(records) {
		return nil
	}
	return table
}

// wholeRow makes one word of the lines of each cell in a table's row. A cell may hold several paragraphs.
func wholeRow(cells [][]row) word {
	const paragraphStep = 1.45 // in heights
	record := cells[0][0].typical()
	var text strings.Builder
	for i, lines := range cells {
		if i > 0 {
			text.WriteByte(' ')
		}
		var paragraph []string
		for at, line := range lines {
			w := line.typical()
			if at > 0 && w.middle-lines[at-1].typical().middle > paragraphStep*w.height &&
				prose.EndsClause(paragraph[len(paragraph)-1]) {
				text.WriteString(prose.Joiner{}.Join(paragraph) + "\n")
				paragraph = nil
			}
			paragraph = append(paragraph, line.text())
			record.middle = min(record.middle, w.middle)
			record.left, record.right = min(record.left, line[0].left), max(record.right, line[len(line)-1].right)
		}
		text.WriteString(prose.Joiner{}.Join(paragraph))
	}
	record.text, record.glyphs, record.isRecord = text.String(), nil, true
	return record
}
