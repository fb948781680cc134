package pdf

import (
	"math"
	"slices"

	"upwrite/store/source/prose"
)

// dropFurniture removes page numbers, and the headers and footers that recur from page to page.
func dropFurniture(pages [][]row, height float64) {
	type place struct {
		text string
		y    int // in lines
	}
	placeOf := func(r row) place { return place{prose.Undigited(r.text()), int(math.Round(r[0].middle / height))} }
	seen := map[place]int{}
	for _, rows := range pages {
		for _, i := range edgeRows(rows, height) {
			seen[placeOf(rows[i])]++
		}
	}
	// Left and right pages may differ, and so may chapters.
	enough := 3
	if len(pages) <= 5 {
		enough = 2
	}
	for page, rows := range pages {
		for _, i := range slices.Backward(edgeRows(rows, height)) {
			r, at := rows[i], placeOf(rows[i])
			repeats := seen[at] + seen[place{at.text, at.y - 1}] + seen[place{at.text, at.y + 1}]
			outermost := i == 0 && !r[0].bold || i == len(rows)-1
			isHeading := r.typical().height > 1.25*height
			if !isHeading && (repeats >= enough || outermost && len(rows) > 1 && isBareNumber(r)) {
				pages[page] = slices.Delete(slices.Clone(pages[page]), i, i+1)
			}
		}
	}
}

// isBareNumber tells "7" and "Page 7 of 9" from "Article 7".
func isBareNumber(r row) bool { return len(r) != 2 && prose.IsPageNumber(r.text()) }

// edgeRows lists, in order, the few rows at the top and the bottom that stand apart from the body.
func edgeRows(rows []row, height float64) []int {
	const most = 3
	apart := func(i int) bool { return rows[i][0].middle-rows[i-1][0].middle > 1.6*height }
	var edges []int
	top := 0
	for i := 1; i <= min(most, len(rows)-1) && top == 0; i++ {
		if apart(i) {
			top = i
		}
	}
	bottom := len(rows)
	for i := len(rows) - 1; i >= max(1, top, len(rows)-most) && bottom == len(rows); i-- {
		if apart(i) {
			bottom = i
		}
	}
	for i := range rows {
		if i < top || i >= bottom {
			edges = append(edges, i)
		}
	}
	return edges
}
