package exchange

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
)

// Labels is a table of paragraphs and the concepts that the expert gives them.
type Labels struct {
	rows  []label
	notes []curate.Note
}

type label struct {
	row       int // counting from 1 below the header
	paragraph corpus.ID
	path      string
	verdict   concept.Verdict
}

// ReadLabels reads a table with the columns id and concept, and checks it against the corpus. One
// bad row refuses the whole table, since it may well belong to another project.
//
// Two more columns count if they are there, as they are in an export: a row whose status is a
// guess of the program's is left out, and a row's text must be that of its paragraph.
func ReadLabels(columns []string, rows [][]string, c *corpus.Corpus) (Labels, error) {
	at := map[string]int{}
	for i, column := range columns {
		at[strings.ToLower(column)] = i
	}
	for _, needed := range []string{"id", "concept"} {
		if _, ok := at[needed]; !ok {
			return Labels{}, fmt.Errorf("it needs the columns id and concept, and has %s", say.Shorten(strings.Join(columns, ", "), 200))
		}
	}

	var (
		labels         Labels
		blank, guesses int
	)
	for n, row := range rows {
		cell := func(column string) string {
			if i, ok := at[column]; ok && i < len(row) {
				return undefuse(corpus.Clean(row[i]))
			}
			return ""
		}
		l := label{row: n + 1, path: cell("concept"), verdict: concept.Confirmed}
		switch status := strings.ToLower(cell("status")); {
		case l.path == "":
			blank++
			continue
		case status == "suggested" || status == "unsure":
			guesses++
			continue
		case status == "rejected":
			l.verdict = concept.Rejected
		}
		var err error
		if l.paragraph, err = paragraphOf(cell("id"), cell("text"), c); err != nil {
			return Labels{}, fmt.Errorf("row %d below the header: %w", l.row, err)
		}
		labels.rows = append(labels.rows, l)
	}
	if blank > 0 {
		labels.notes = append(labels.notes, curate.Note{Kind: curate.LeftOut, About: say.Count(blank, "row"), Text: "no concept is given"})
	}
	if guesses > 0 {
		labels.notes = append(labels.notes, curate.Note{Kind: curate.LeftOut, About: say.Count(guesses, "row"), Text: "the status is suggested or unsure; set it to confirmed to import a row"})
	}
	if labels.rows == nil && guesses == 0 {
		return Labels{}, errors.New("no row has both an id and a concept")
	}
	return labels, nil
}

func paragraphOf(id, text string, c *corpus.Corpus) (corpus.ID, error) {
	digits := id
	// Spreadsheets and data frames write whole numbers as 12.0 or 12,00; but 12.000 may be twelve thousand.
	for _, zeros := range []string{".0", ".00", ",0", ",00"} {
		if whole, ok := strings.CutSuffix(id, zeros); ok {
			digits = whole
		}
	}
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil {
		return 0, fmt.Errorf("the id %.40q is not a whole number in plain digits, as the paragraphs command lists them", id)
	}
	index, ok := c.Index(corpus.ID(number))
	if !ok {
		return 0, fmt.Errorf("the project has no paragraph with id %d", number)
	}
	if own := c.Paragraphs[index].Text; !sameOpening(text, own) {
		return 0, fmt.Errorf("paragraph %d reads %s, not %s: the ids are not this project's", number, say.Excerpt(own), say.Excerpt(text))
	}
	return corpus.ID(number), nil
}

// sameOpening compares the first letters alone, because spreadsheets cut text and respell its signs and numbers.
func sameOpening(a, b string) bool {
	const enough = 24
	letters := func(text string) (opening []rune) {
		for _, r := range text {
			if unicode.IsLetter(r) && len(opening) < enough {
				opening = append(opening, unicode.ToLower(r))
			}
		}
		return opening
	}
	x, y := letters(a), letters(b)
	n := min(len(x), len(y))
	return slices.Equal(x[:n], y[:n])
}

// Import gives each paragraph its verdict, and creates the concepts that are missing.
// The table is the expert's own word, so it replaces an earlier verdict, with a note.
func (l Labels) Import(e *concept.Editor) (curate.Outcome, error) {
	outcome, before := curate.Outcome{Notes: slices.Clone(l.notes)}, e.Len()
	ids := map[string]concept.ID{}
	for _, given := range l.rows {
		id, ok := ids[given.path]
		if !ok {
			var err error
			if id, err = e.Ensure(given.path); err != nil {
				return outcome, fmt.Errorf("row %d below the header, %.80q: %w", given.row, given.path, err)
			}
			if ids[given.path] = id; e.Len()-before > MaxConcepts {
				return outcome, errTooManyConcepts
			}
		}
		old := e.Verdict(id, given.paragraph)
		if old == given.verdict {
			continue
		}
		if old.Decided() {
			outcome.Note(curate.Changed, fmt.Sprintf("id %d", given.paragraph), "was %v for %q, and the table makes it %v", old, e.Path(id), given.verdict)
		}
		if err := e.DecideAs(concept.Import, id, given.verdict, given.paragraph); err != nil {
			return outcome, err
		}
		outcome.Count(given.verdict)
	}
	outcome.Created = e.Len() - before
	return outcome, nil
}
