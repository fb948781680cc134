package pdf

import (
	"math"
	"slices"

	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// dropFurniture removes page numbers, and the headers and footers that recur from page to page.
func dropFurniture(pages [][]row, height float64, leftOut *omit.List) {
	dropStamps(pages, leftOut)
	seen := map[place]int{}
	for _, rows := range pages {
		for _, e := range edgesOf(rows, height) {
			seen[e.place]++
		}
	}
	// Left and right pages may differ, and so may chapters.
	enough := 3
	if len(pages) <= 5 {
		enough = 2
	}
	for page, rows := range pages {
		for _, e := range slices.Backward(edgesOf(rows, height)) {
			r := rows[e.row]
			repeats := seen[e.place] + seen[place{e.text, e.line - 1}] + seen[place{e.text, e.line + 1}]
			outermost := e.row == 0 && !r[0].bold || e.row == len(rows)-1
			recurs := min(repeats, len(pages)) >= enough
			isHeading := r.typical().height > 1.25*height
			isContent := slices.ContainsFunc(r, func(w word) bool { return w.filled })
			if !isHeading && !isContent && (recurs || outermost && e.apart && isBareNumber(r)) {
				if text := r.text(); prose.IsPageNumber(text) {
					leftOut.Add(omit.PageNumber, "")
				} else {
					leftOut.AddText(omit.Header, text)
				}
				pages[page] = slices.Delete(slices.Clone(pages[page]), e.row, e.row+1)
			}
		}
	}
}

// dropStamps removes what recurs on pages that are pictures, such as the serial numbers of evidence.
func dropStamps(pages [][]row, leftOut *omit.List) {
	seen := map[string]int{}
	for _, r := range slices.Concat(pages...) {
		if r[0].stamp {
			seen[prose.Undigited(r.text())]++
		}
	}
	for page, rows := range pages {
		pages[page] = slices.DeleteFunc(rows, func(r row) bool {
			recurs := r[0].stamp && seen[prose.Undigited(r.text())] > 1
			if recurs {
				leftOut.AddText(omit.Header, r.text())
			}
			return recurs
		})
	}
}

// isBareNumber tells "7" and "Page 7 of 9" from "Article 7".
func isBareNumber(r row) bool { return len(r) != 2 && prose.IsPageNumber(r.text()) }

// place is what a header has in common from page to page.
type place struct {
	text string
	line int // from the top of the page
}

// edge is a row at the top or the foot of a page.
type edge struct {
	place
	row   int
	apart bool // from the body, by space or by size
}

// edgesOf lists the first and last rows in order, with their neighbours if they stand apart together.
func edgesOf(rows []row, height float64) []edge {
	const most = 3
	apart := func(i int) bool {
		above, below := rows[i-1].typical(), rows[i].typical()
		return below.middle-above.middle > 1.6*height || differInSize(above.height, below.height)
	}
	top, foot := 0, len(rows)
	for i := min(most, len(rows)-1); i >= 1; i-- {
		if apart(i) {
			top = i
		}
	}
	for i := max(1, top, len(rows)-most); i < len(rows); i++ {
		if apart(i) {
			foot = i
		}
	}
	var edges []edge
	for i, r := range rows {
		e := edge{row: i, apart: i < top || i >= foot}
		if !e.apart && i > 0 && i < len(rows)-1 || len(rows) == 1 {
			continue
		}
		// Lines of the body may differ only in their numbers too.
		e.text, e.line = r.text(), int(math.Round(r[0].middle/height))
		if e.apart && !r.hasRecord() || prose.IsPageNumber(e.text) {
			e.text = prose.Undigited(e.text)
		}
		edges = append(edges, e)
	}
	return edges
}

func differInSize(a, b float64) bool { return math.Abs(a-b) > 0.12*max(a, b) }
