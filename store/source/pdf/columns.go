package pdf

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"upwrite/store/source/prose"
)

// word is a word and its place in points, with y growing down the page. Its height is its font's.
type word struct {
	text                        string
	left, right, middle, height float64
	turn                        int // quarter turns of the page that set it upright
	bold                        bool
	filled                      bool     // it is all that was typed into a field
	spaced                      bool     // it follows a space, though it touches the word before
	stamp                       bool     // it is on a page that is a picture
	isRecord                    bool     // it is a whole row of a table, with \n between paragraphs
	glyphs                      []string // from left to right, on a page that has both directions
	mirrored                    bool     // its page runs from right to left, and has been flipped
}

// The least widths, in heights, of the space between words, of that between columns, and of a column.
const narrowestSpace, narrowestGutter, narrowestColumn = 0.05, 0.7, 4.5

// row is words that stand side by side, from left to right.
type row []word

func (r row) text() string {
	var text strings.Builder
	if slices.ContainsFunc(r, func(w word) bool { return w.glyphs != nil }) {
		return r.mixedText()
	}
	for i, w := range r {
		if i > 0 {
			gap := (w.left - r[i-1].right) / w.height
			apart := w.spaced || gap > narrowestSpace
			if w.filled || r[i-1].filled || apart && (gap > 0.6 || !prose.Abuts(r[i-1].text, w.text)) {
				text.WriteByte(' ')
			}
		}
		text.WriteString(w.text)
	}
	return text.String()
}

// typical is the word of median height, which stands for the row.
func (r row) typical() word {
	byHeight := func(a, b word) int { return cmp.Compare(a.height, b.height) }
	if slices.IsSortedFunc(r, byHeight) {
		return r[len(r)/2]
	}
	return slices.SortedStableFunc(slices.Values(r), byHeight)[len(r)/2]
}

// isBeside reports whether a word that is no higher up than another is on the same line.
func isBeside(anchor, w word) bool {
	return w.middle-anchor.middle < 0.5*min(max(anchor.height, w.height), 1.5*w.height)
}

func rowsOf(words []word) []row {
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b word) int { return cmp.Compare(a.middle, b.middle) })
	var rows []row
	for len(words) > 0 {
		anchor, n := words[0], 1
		for ; n < len(words) && isBeside(anchor, words[n]); n++ {
			if words[n].height > anchor.height {
				anchor = words[n]
			}
		}
		slices.SortStableFunc(words[:n], func(a, b word) int { return cmp.Compare(a.left, b.left) })
		rows, words = append(rows, row(words[:n:n]).withoutOverprints()), words[n:]
	}
	return rows
}

// columnsOf puts rows in reading order, as columns. Going down, it looks for rows that share a
// gutter. Each side of it is cut again in the same way.
func columnsOf(rows []row, height float64) [][]row {
	var columns [][]row
	plain := 0 // the first row that is in no column yet
	for top := 0; top < len(rows); top++ {
		x, n := findGutter(rows[top:], height)
		if n == 0 {
			continue
		}
		if plain < top {
			columns = append(columns, rows[plain:top])
		}
		columns = append(columns, cutAt(x, rows[top:top+n], height)...)
		plain = top + n
		top = plain - 1
	}
	if plain < len(rows) {
		columns = append(columns, rows[plain:])
	}
	return columns
}

// cutAt reads rows that have a gutter at x: across it if they are a table, and else one side after the other.
func cutAt(x float64, rows []row, height float64) [][]row {
	if table := tableOf(rows, height); table != nil {
		return [][]row{table}
	}
	var sides [2][]word
	for _, w := range slices.Concat(rows...) {
		if w.left < x {
			sides[0] = append(sides[0], w)
		} else {
			sides[1] = append(sides[1], w)
		}
	}
	return append(columnsOf(rowsOf(sides[0]), height), columnsOf(rowsOf(sides[1]), height)...)
}

// gap is a stretch of the page's width that is clear of words.
type gap struct{ left, right float64 }

// findGutter returns the middle of the gutter that runs furthest down from the first row, and the
// number of rows that it parts, or 0.
func findGutter(rows []row, height float64) (x float64, n int) {
	const longest = 400 // rows; a page has under a hundred
	open := []gap{{math.Inf(-1), math.Inf(1)}}
	settle := func(g gap, count int) {
		if count > n && isGutter(g, rows[:count], height) {
			x, n = (g.left+g.right)/2, count
		}
	}
	count := 0
	for ; count < min(len(rows), longest); count++ {
		// A band of white across all the columns ends them.
		if count > 0 && rows[count][0].middle-rows[count-1][0].middle > 3*height {
			break
		}
		var still []gap
		for _, g := range open {
			parts := g.without(rows[count], narrowestGutter*height)
			// A centred line below the columns may leave slivers of their gutter open.
			if len(parts) != 1 || parts[0].right-parts[0].left < (g.right-g.left)/2 {
				settle(g, count)
			}
			still = append(still, parts...)
		}
		open = still
	}
	for _, g := range open {
		settle(g, count)
	}
	return x, n
}

// without returns the parts of a gap that a row leaves clear, and that are wide enough.
func (g gap) without(r row, narrowest float64) []gap {
	var parts []gap
	for _, w := range r {
		if w.left >= g.right {
			break
		}
		if w.left-g.left >= narrowest {
			parts = append(parts, gap{g.left, w.left})
		}
		g.left = max(g.left, w.right)
	}
	if g.right-g.left >= narrowest {
		parts = append(parts, g)
	}
	return parts
}

// isGutter tells a gutter from a margin, from the space after a list's numbers, and from wide
// spaces that happen to line up.
func isGutter(g gap, rows []row, height float64) bool {
	if math.IsInf(g.right-g.left, 0) {
		return false
	}
	var before, after, aligned int
	var widthBefore, widthAfter float64
	var topBefore, topAfter float64
	for _, r := range rows {
		split, _ := slices.BinarySearchFunc(r, g.right, func(w word, x float64) int { return cmp.Compare(w.left, x) })
		if split > 0 {
			before++
			if before == 1 {
				topBefore = r[0].middle
			}
			widthBefore = max(widthBefore, r[split-1].right-r[0].left)
		}
		if split < len(r) {
			after++
			if after == 1 {
				topAfter = r[split].middle
			}
			widthAfter = max(widthAfter, r[len(r)-1].right-r[split].left)
			if r[split].left-g.right < 0.2*height {
				aligned++
			}
		}
	}
	sideBySide := topAfter-topBefore < 1.5*height || aligned >= 4
	wide := g.right-g.left > 1.5*height
	straight := aligned >= 4 || wide && (aligned >= 2 || before >= 4)
	return sideBySide && straight && min(widthBefore, widthAfter) > narrowestColumn*height && before >= 2
}
