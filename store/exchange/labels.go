package exchange

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
)

// ReadLabels reads a table with the columns id and concept, and checks it against the corpus. One
// bad row refuses the whole table, since it may well belong to another project.
//
// The other columns of an export count if they are there: status, text (which must be the paragraph's),
// passage with start, and how, who and when.
func ReadLabels(columns []string, rows [][]string, c *corpus.Corpus) (curate.Labels, error) {
	t := labelTable{at: map[string]int{}, corpus: c}
	for i, column := range columns {
		t.at[strings.TrimRight(strings.ToLower(corpus.Clean(column)), "?")] = i
	}
	if !t.has("id") || !t.has("concept") {
		has := say.Shorten(strings.Join(columns, ", "), 200)
		return curate.Labels{}, fmt.Errorf("it needs the columns id and concept, and has %s", has)
	}
	t.findAnswers(rows)
	var (
		labels  curate.Labels
		leftOut = map[string]int{}
	)
	for n, row := range rows {
		label, why, err := t.label(row)
		label.Row = n + 1
		switch {
		case err != nil:
			return curate.Labels{}, fmt.Errorf("row %d below the header: %w", label.Row, err)
		case why != "":
			leftOut[why]++
		default:
			labels.Rows = append(labels.Rows, label)
		}
	}
	if len(rows) == leftOut[noConcept] {
		return curate.Labels{}, errors.New("no row has both an id and a concept")
	}
	for _, why := range []string{noConcept, aGuess, noStatus} {
		if leftOut[why] > 0 {
			labels.Notes = append(
				labels.Notes,
				curate.Note{Kind: curate.LeftOut, About: say.Count(leftOut[why], "row"), Text: why},
			)
		}
	}
	return labels, nil
}

// Why a row is left out.
const (
	noConcept = "no concept is given"
	aGuess    = "the status is suggested or unsure; set it to confirmed to import a row"
	noStatus  = "the status is empty, while other rows have one; set it to confirmed to import a row"
)

// statuses are the words that are understood. Any other is refused, and so is x, which ticks as
// often as it crosses out.
var statuses = func() map[string]concept.Verdict {
	statuses := map[string]concept.Verdict{}
	for verdict, words := range map[concept.Verdict]string{
		concept.Confirmed: "confirmed confirm yes y true 1 1.0 ok correct right accepted accept ✓ ✔",
		concept.Rejected:  "rejected reject no n false 0 0.0 wrong incorrect ✗ ✘",
		concept.Undecided: "suggested unsure maybe undecided skip ?",
	} {
		for word := range strings.FieldsSeq(words) {
			statuses[word] = verdict
		}
	}
	return statuses
}()

// answerColumns are the usual names of a column in which someone has said yes or no to each row.
var answerColumns = []string{
	"verdict", "decision", "answer", "correct", "confirmed", "confirm", "accept", "accepted", "ok", "check", "review",
}

type labelTable struct {
	at      map[string]int
	corpus  *corpus.Corpus
	answers []string // the columns that give a row's status, the one with the last word first
}

func (t labelTable) has(column string) bool { _, ok := t.at[column]; return ok }

func (t labelTable) cell(row []string, column string) string {
	if i, ok := t.at[column]; ok && i < len(row) {
		return undefuse(corpus.Clean(row[i]))
	}
	return ""
}

// findAnswers takes a column for an answer if anything in it is one; what else is in it then refuses the table.
func (t *labelTable) findAnswers(rows [][]string) {
	for _, column := range append(slices.Clone(answerColumns), "status") {
		answers := func(row []string) bool {
			word := strings.ToLower(t.cell(row, column))
			_, understood := statuses[word]
			return understood || column == "status" && word != ""
		}
		if slices.ContainsFunc(rows, answers) {
			t.answers = append(t.answers, column)
		}
	}
}

func (t labelTable) verdict(row []string) (verdict concept.Verdict, leftOut string, err error) {
	if t.answers == nil {
		return concept.Confirmed, "", nil
	}
	for _, column := range t.answers {
		word := t.cell(row, column)
		verdict, understood := statuses[strings.ToLower(word)]
		switch {
		case word == "":
			continue
		case !understood:
			return verdict, "", fmt.Errorf("the %s %.40q is not understood: use confirmed or yes, rejected or no, or unsure",
				column, word)
		case verdict == concept.Undecided:
			return verdict, aGuess, nil
		}
		return verdict, "", nil
	}
	return concept.Undecided, noStatus, nil
}

func (t labelTable) label(row []string) (label curate.Label, leftOut string, err error) {
	label.Path = t.cell(row, "concept")
	if label.Path == "" {
		return label, noConcept, nil
	}
	label.Verdict, leftOut, err = t.verdict(row)
	if leftOut != "" || err != nil {
		return label, leftOut, err
	}
	id, err := paragraphOf(t.cell(row, "id"), t.cell(row, "text"), t.corpus)
	if err != nil {
		return label, "", err
	}
	label.Passage = concept.Passage{Paragraph: id}
	// Beside a confidence, a passage is only what the program went by.
	if words := t.cell(row, "passage"); words != "" && !t.has("confidence") {
		start, notGiven := strconv.Atoi(t.cell(row, "start"))
		if notGiven != nil {
			start = -1
		}
		index, _ := t.corpus.Index(id)
		label.Passage, err = curate.FindPassage(t.corpus.Paragraphs[index], words, start)
		if err != nil {
			return label, "", err
		}
	}
	// What nobody read is not read for having passed through a table.
	how, _ := concept.ParseHow(t.cell(row, "how"))
	label.How = concept.Import
	if how.Unread() && label.Verdict == concept.Confirmed {
		label.How = how
	}
	if when, err := time.Parse(time.RFC3339, t.cell(row, "when")); err == nil && how != 0 {
		label.Signature = concept.Signature{Who: t.cell(row, "who"), When: when.Unix()}
	}
	label.Exported = t.wasConfirmed(row)
	return label, "", nil
}

// wasConfirmed reports whether a row left upwrite as a decision, whatever has been typed into it since.
func (t labelTable) wasConfirmed(row []string) bool {
	if t.has("how") {
		_, err := concept.ParseHow(t.cell(row, "how"))
		return err == nil
	}
	sure := !t.has("confidence") || strings.TrimRight(t.cell(row, "confidence"), "0.,") == "1"
	return t.has("doc") && t.has("status") && sure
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
		return 0, fmt.Errorf("the id %.40q is not a whole number in plain digits, as the paragraphs command lists them",
			id)
	}
	index, ok := c.Index(corpus.ID(number))
	if !ok {
		return 0, fmt.Errorf("the project has no paragraph with id %d", number)
	}
	if own := c.Paragraphs[index].Text; !sameOpening(text, own) {
		return 0, fmt.Errorf(
			"paragraph %d reads %s, not %s: the ids are not this project's",
			number,
			say.Excerpt(own),
			say.Excerpt(text),
		)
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
