package exchange

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/analysis/word"
)

// HoldsValues reports whether a table with some columns gives values, and not labels.
func HoldsValues(columns []string) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(columns, func(column string) bool { return strings.EqualFold(column, name) })
	}
	return has("slot") && has("value")
}

// ReadValues reads a table of id, concept, slot and value, and checks it against the corpus as ReadLabels does.
//
// An exported table repeats each value in the column exported. A row that still agrees with it is a guess of the
// program's and is left out, unless its status says that it is right.
func ReadValues(columns []string, rows [][]string, c *corpus.Corpus) (curate.ValueTable, error) {
	at := map[string]int{}
	for i, column := range columns {
		at[strings.ToLower(column)] = i
	}
	for _, needed := range []string{"id", "concept", "slot", "value"} {
		if _, ok := at[needed]; !ok {
			return curate.ValueTable{}, fmt.Errorf("a table of values needs the columns id, concept, slot and value, and has no %s", needed)
		}
	}
	var (
		table          curate.ValueTable
		blank, guesses int
	)
	for n, cells := range rows {
		row := valueRecord(func(column string) string {
			if i, ok := at[column]; ok && i < len(cells) {
				return undefuse(corpus.Clean(cells[i]))
			}
			return ""
		})
		if row("value") == "" && row("exported") == "" {
			blank++
			continue
		}
		typed, meant, err := row.meaning()
		if err == nil && !meant {
			guesses++
			continue
		}
		if err == nil {
			err = row.addTo(&table, typed, c)
		}
		if err != nil {
			return table, fmt.Errorf("row %d below the header: %w", n+1, err)
		}
	}
	leaveOut := func(rows int, why string) {
		if rows > 0 {
			table.Notes = append(table.Notes,
				curate.Note{Kind: curate.LeftOut, About: say.Count(rows, "row"), Text: why})
		}
	}
	leaveOut(blank, "no value is given; write “not found” to say that there is none")
	leaveOut(guesses, "the value is the program's; change it, or set its status to given, to import a row")
	if table.Rows == nil && guesses == 0 {
		return table, errors.New("no row has a value")
	}
	return table, nil
}

// valueRecord gives a row's cells by the names of their columns.
type valueRecord func(column string) string

// meaning is the value that a row gives, and whether that is the expert's word.
func (row valueRecord) meaning() (typed string, meant bool, err error) {
	typed, exported := row("value"), row("exported")
	unchanged := typed == exported
	switch word.Fold(row("status")) {
	case "given", "confirmed", "yes", "right", "correct", "ok":
		if unchanged && row("written") != "" {
			return row("written"), true, nil // the value may be the name of several merged spellings
		}
		return typed, true, nil
	case "suggested", "unsure":
		return typed, exported != "" && !unchanged, nil
	case "":
		return typed, !unchanged, nil
	}
	return "", false, fmt.Errorf("the status %s is not understood: correct the value itself, or write “not found” there", say.Excerpt(row("status")))
}

func (row valueRecord) addTo(table *curate.ValueTable, typed string, c *corpus.Corpus) error {
	if row("concept") == "" || row("slot") == "" {
		return errors.New("a value needs its concept and the name of its slot")
	}
	id, err := paragraphOf(row("id"), row("text"), c)
	if err != nil {
		return err
	}
	index, _ := c.Index(id)
	answer, err := curate.TypedAnswer(c.Paragraphs[index], typed)
	if err != nil {
		return err
	}
	if answer.Typed != "" {
		table.Notes = append(table.Notes, curate.Note{
			Kind: curate.Changed, About: fmt.Sprintf("id %d", id),
			Text: say.Excerpt(typed) + " is not in the paragraph: it is kept as typed, and teaches nothing",
		})
	}
	table.Rows = append(table.Rows, curate.ValueRow{Path: row("concept"), Slot: row("slot"),
		Text: c.Paragraphs[index].Text, Answer: answer})
	return nil
}
