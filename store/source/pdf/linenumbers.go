package pdf

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

// Pleadings, transcripts, bills and manuscripts number every line in a margin. Patents number every
// fifth, in a margin or between the columns.

// rail is numbers that count down a page in a strip of their own.
type rail struct {
	words       []int // indexes into the page's words, from the top
	first, step int
	left, right float64
}

// dropLineNumbers removes the numbers of lines. A list or a table may have a column of numbers too, so
// a rail must show that it takes no notice of the text, or stand where one on another page does.
func dropLineNumbers(pages [][]word, height float64, leftOut *omit.List) {
	rails := make([][]rail, len(pages))
	proven := map[[2]int]bool{} // by step and place
	fromOne := map[[2]int]int{} // how many pages are numbered from 1, by the last number and the place
	const fullPage = 20
	placeOf := func(r rail) int { return int(r.right / height) }
	for page, words := range pages {
		rails[page] = railsOf(words, height)
		for _, r := range rails[page] {
			size := [2]int{len(r.words), placeOf(r)}
			if r.first == 1 && len(r.words) >= fullPage {
				fromOne[size]++
			}
			if fromOne[size] > 1 || r.ignoresText(words, height) {
				proven[[2]int{r.step, placeOf(r)}] = true
			}
		}
	}
	for page, words := range pages {
		dropped := map[int]bool{}
		for _, r := range rails[page] {
			at := placeOf(r)
			if proven[[2]int{r.step, at}] || proven[[2]int{r.step, at - 1}] || proven[[2]int{r.step, at + 1}] {
				for _, i := range r.words {
					dropped[i] = true
				}
			}
		}
		leftOut.AddCount(omit.LineNumber, len(dropped))
		pages[page] = words[:0]
		for i, w := range words {
			if !dropped[i] {
				pages[page] = append(pages[page], w)
			}
		}
	}
}

func railsOf(words []word, height float64) []rail {
	const mostNumbers = 1000 // more on one page are a table's
	var numbers []int
	for i, w := range words {
		if lineNumber(w) > 0 {
			numbers = append(numbers, i)
		}
	}
	if len(numbers) > mostNumbers {
		return nil
	}
	slices.SortStableFunc(numbers, func(a, b int) int { return cmp.Compare(words[a].middle, words[b].middle) })
	var rails []rail
	taken := map[int]bool{}
	for from, top := range numbers {
		for _, step := range []int{1, 5} {
			if taken[top] || lineNumber(words[top])%step != 0 {
				continue
			}
			r := follow(words, numbers[from:], step)
			if len(r.words) >= 2 && r.isClear(words, height) {
				rails = append(rails, r)
				for _, i := range r.words {
					taken[i] = true
				}
			}
		}
	}
	return rails
}

// lineNumber returns the number that a word is, or 0.
func lineNumber(w word) int {
	if w.filled || len(w.text) > 5 || w.text[0] < '1' || w.text[0] > '9' {
		return 0
	}
	n, _ := strconv.Atoi(w.text)
	return n
}

// follow counts on from the first of some numbers through those under it.
func follow(words []word, numbers []int, step int) rail {
	top := words[numbers[0]]
	r := rail{[]int{numbers[0]}, lineNumber(top), step, top.left, top.right}
	for _, i := range numbers[1:] {
		w := words[i]
		if w.left < r.right && w.right > r.left && lineNumber(w) == r.first+step*len(r.words) {
			r.words, r.left, r.right = append(r.words, i), min(r.left, w.left), max(r.right, w.right)
		}
	}
	return r
}

// isClear reports whether the rail has its strip to itself.
func (r rail) isClear(words []word, height float64) bool {
	top, bottom := words[r.words[0]].middle-height/2, words[r.words[len(r.words)-1]].middle+height/2
	within := 0
	for _, w := range words {
		if w.middle > top && w.middle < bottom && w.left < r.right+height/4 && w.right > r.left-height/4 {
			within++
		}
	}
	return within == len(r.words)
}

// ignoresText reports whether the numbers fall beside no text, or in the middle of sentences.
func (r rail) ignoresText(words []word, height float64) bool {
	if r.step > 1 {
		// A table may count in fives, but not with four rows between.
		span := words[r.words[len(r.words)-1]].middle - words[r.words[0]].middle
		return len(r.words) >= 3 && span > 4*height*float64(len(r.words)-1)
	}
	const fewest = 4
	var text []word
	for i, w := range words {
		if !slices.Contains(r.words, i) {
			text = append(text, w)
		}
	}
	rows := rowsOf(text)
	bare, within, tabular := 0, 0, 0
	for _, i := range r.words {
		at := slices.IndexFunc(rows, func(line row) bool { return math.Abs(line[0].middle-words[i].middle) < height/2 })
		switch {
		case at < 0:
			bare++
		case at > 0 && runsOn(rows[at-1], rows[at]), slices.Contains([]string{"Q", "Q.", "Q:"}, rows[at][0].text):
			within++
		case len(rows[at].wideGaps()) > 0:
			tabular++
		}
	}
	n := len(r.words)
	// Court paper in the United States has 25 lines for transcripts and 28 for pleadings.
	isCourtPaper := r.first == 1 && (n == 25 || n == 28) && 2*tabular < n
	return isCourtPaper || n >= fewest && (4*bare >= n && bare >= fewest || within >= 2 && 5*(within+bare) >= n)
}

// runsOn reports whether a sentence goes from one row of prose into the next.
func runsOn(above, below row) bool {
	const fewestWords = 5
	return len(above) >= fewestWords && len(above.wideGaps()) == 0 && !prose.EndsClause(above[len(above)-1].text) &&
		prose.Continues(below[0].text)
}
