package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
)

const (
	mostTitles   = 20  // rows that may stand above the header
	headerSample = 200 // rows by which the header is judged
)

var titleRow = omit.Kind{One: "line above the header", Many: "lines above the header"}

// header is the rows of a grid from top up to end, and what they call its columns.
type header struct {
	top, end  int // equal if there is no header
	names     []string
	questions []string
}

// table makes a table of a grid whose columns are sorted.
func (g *grid) table(h header) (Table, error) {
	t := Table{Rows: g.rows[h.end:], origins: g.origins[h.end:], questions: h.questions}
	for _, title := range g.rows[:h.top] {
		t.LeftOut.AddText(titleRow, strings.Join(title, " "))
	}
	if h.top == h.end {
		t.Note = "no header, so the columns are numbered"
	}
	// Tables that were pasted together repeat their header.
	headers := g.rows[h.top:h.end]
	t.keepRows(func(row []string) bool {
		return !slices.ContainsFunc(headers, func(again []string) bool { return slices.Equal(row, again) })
	})
	if len(t.Rows) == 0 {
		return Table{}, errNoRows
	}
	taken := map[string]bool{}
	for column, place := range g.places {
		name := corpus.Clean(Cell(h.names, column))
		if name == "" {
			name = fmt.Sprintf("column %d", place+1)
		}
		for taken[strings.ToLower(name)] {
			name = fmt.Sprintf("%s %d", name, place+1)
		}
		taken[strings.ToLower(name)] = true
		t.Columns = append(t.Columns, name)
	}
	return t, nil
}

// findHeader finds the header of a grid that has rows. Known names columns that it is expected to have.
func (g *grid) findHeader(known []string) header {
	if h, ok := surveyHeader(g.rows); ok {
		return h
	}
	at, named := headerRow(g.rows, known)
	switch {
	// A heading merged downwards stands beside a group of headings in two rows.
	case at > 0 && g.origins[at].copies != nil && filled(g.rows[at-1]) > 1:
		return twoRowHeader(g.rows, at-1)
	case at+2 < len(g.rows) && g.origins[at+1].copies != nil && (named || !isData(g.rows[at], g.rows[at+2:])):
		return twoRowHeader(g.rows, at)
	case !named && isData(g.rows[at], g.rows[at+1:]):
		return header{}
	}
	return header{top: at, end: at + 1, names: g.rows[at]}
}

// headerRow finds the row that holds a known name, or else the first that is as full as most rows are.
func headerRow(rows [][]string, known []string) (at int, named bool) {
	var counts []int
	for _, row := range rows[:min(len(rows), headerSample)] {
		counts = append(counts, filled(row))
	}
	top := rows[:min(len(rows), mostTitles)]
	usual := slices.Sorted(slices.Values(counts))[max(len(counts)/2, (len(counts)-1)*3/4)]
	for at, row := range top {
		holdsKnown := slices.ContainsFunc(row, func(cell string) bool {
			name := corpus.Clean(cell)
			return name != "" && indexFold(known, name) >= 0 || (usual == 1 || at == 0) &&
				strings.EqualFold(name, textName)
		})
		if holdsKnown && counts[at] >= min(2, usual) {
			return at, true
		}
	}
	for at, row := range top {
		// A column of row numbers often has no name.
		unnamedFirst := Cell(row, 0) == "" && at+1 < len(rows) && isNumber(Cell(rows[at+1], 0))
		if counts[at] >= usual || unnamedFirst && counts[at] == usual-1 {
			return at, false
		}
		// So may a column of remarks: a title is narrower than this.
		if counts[at] > 2 && 3*counts[at] >= 2*usual {
			return at, false
		}
	}
	return 0, false
}

// isData reports whether the row in the header's place is really the first of the data: whether, in
// more columns than not, its cell is like those below.
func isData(row []string, rest [][]string) bool {
	if len(rest) == 0 {
		return isNumber(Cell(row, 0)) || slices.ContainsFunc(row, isStatement)
	}
	if len(row) == 1 {
		// A list of customers' questions has no header, though it starts as a questionnaire does.
		asks := func(row []string) bool { return isQuestion(Cell(row, 0)) }
		return words(row[0]) >= proseWords && (!asks(row) || slices.ContainsFunc(rest[:min(len(rest), 3)], asks))
	}
	// A header that comes again must not be taken for a value that recurs.
	rest = slices.DeleteFunc(slices.Clone(rest[:min(len(rest), headerSample)]), func(other []string) bool {
		return slices.Equal(row, other)
	})
	votes := 0
	for column, cell := range row {
		var below []string
		for _, other := range rest {
			if value := Cell(other, column); value != "" {
				below = append(below, value)
			}
		}
		if cell != "" && len(below) > 0 {
			votes += likeness(cell, below)
		}
	}
	return votes > 0
}

// likeness is above zero if a cell is like those below it, below zero if it is like their heading,
// and zero if that cannot be told.
func likeness(cell string, below []string) int {
	most := func(test func(string) bool) bool {
		count := 0
		for _, value := range below {
			if test(value) {
				count++
			}
		}
		return 3*count > 2*len(below)
	}
	switch {
	case slices.Contains(usualHeadings, strings.ToLower(cell)) && !slices.Contains(below, cell):
		return -3
	case most(startsWithDigit):
		// A year, or a point of a scale, heads a column of numbers too, so this counts for less.
		return vote(startsWithDigit(cell), 1, -3)
	case most(isCode):
		return vote(isCode(cell) && most(func(value string) bool { return startOf(value) == startOf(cell) }), 3, -1)
	case slices.Contains(below, cell):
		return 2
	case !most(func(value string) bool { return words(value) >= proseWords }):
		// A statement to agree with, above a scale, looks like no answer to it.
		return vote(words(cell) >= proseWords && most(func(value string) bool { return 2*words(value) < words(cell) }),
			-2, 0)
	case words(cell) < proseWords || isQuestion(cell) && !most(isQuestion):
		return -2
	}
	return vote(isStatement(cell), 2, vote(words(cell) >= sentenceWords, 1, 0))
}

var usualHeadings = strings.Fields("answer category comment comments date description id label name response " +
	"text timestamp")

// startsWithDigit knows numbers, amounts, dates and times, such as "$5" and "3/4/2024 9:00 AM".
func startsWithDigit(cell string) bool {
	return isNumber(cell) || cell != "" && unicode.IsDigit(rune(cell[0])) && words(cell) < proseWords-1
}

func vote(yes bool, ifYes, ifNo int) int {
	if yes {
		return ifYes
	}
	return ifNo
}

// isNumber covers dates and amounts too.
func isNumber(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !strings.ContainsFunc(cell, unicode.IsLetter)
}

// isCode knows a row's identifier, such as T-100.
func isCode(cell string) bool {
	return strings.ContainsFunc(cell, unicode.IsDigit) && !strings.ContainsFunc(cell, unicode.IsSpace)
}

// startOf is what a code has before its first digit.
func startOf(code string) string {
	return strings.TrimSuffix(code, strings.TrimLeftFunc(code, func(r rune) bool { return !unicode.IsDigit(r) }))
}

// isStatement knows a whole sentence that asks for nothing.
func isStatement(cell string) bool {
	return words(cell) >= proseWords && prose.EndsSentence(cell) && !isQuestion(cell)
}

// isQuestion knows what a questionnaire puts above its answers.
func isQuestion(cell string) bool {
	if strings.ContainsAny(cell, "?？؟") || strings.HasSuffix(cell, ":") {
		return true
	}
	opening := strings.TrimLeft(strings.ToLower(cell), "0123456789.) ")
	return slices.ContainsFunc([]string{
		"please ", "describe ", "explain ", "tell us ", "list ", "give ", "share ", "in your own words", "if you ",
		"any other ", "any further ", "any comments", "your ",
	}, func(start string) bool { return strings.HasPrefix(opening, start) })
}
