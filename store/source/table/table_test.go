package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"upwrite/analysis/corpus"
)

const (
	ladder = `The ladder slipped, and a "spare" was fetched.`
	valve  = "A valve leaked; nobody was hurt."
	gate   = "The gate was left open all week."
)

// show spells a reading with a line for each paragraph: its document, its text and all its fields.
func show(read Reading) []string {
	c := corpus.New(read.Documents)
	var lines []string
	for _, index := range c.ByID() {
		line := c.DocumentOf(index).Name + " | " + c.Paragraphs[index].Text
		for _, field := range c.Fields(index) {
			line += " | " + field.Name + "=" + field.Value
		}
		lines = append(lines, line)
	}
	return lines
}

// parsed is the outcome of one of the readers.
type parsed struct {
	Table
	err error
}

func from(t Table, err error) parsed { return parsed{t, err} }

// expect checks the paragraphs of a table, and returns all that was said of it.
func (p parsed) expect(t *testing.T, choice Choice, want ...string) (said string) {
	t.Helper()
	if p.err != nil {
		t.Fatal(p.err)
	}
	read, err := p.Documents("f", choice)
	if err != nil {
		t.Fatal(err)
	}
	if got := show(read); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	return read.Note + "; " + read.LeftOut.String()
}

func mentions(t *testing.T, said any, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(fmt.Sprint(said), part) {
			t.Errorf("%q is not in: %v", part, said)
		}
	}
}

var incidents = []string{"f:1 | " + ladder + " | site=North", "f:2 | " + valve + " | site=South"}

func TestGroupedRowsKeepTheirOrderAndTheirOwnValues(t *testing.T) {
	table := Table{Columns: []string{"Case", "Text", "By", "Site"}, Rows: [][]string{
		{"a", "one", "x", "N"}, {"b", "two", "x"}, {"a", "three", "", "N"}, {"b", ""}, {"", "four"},
	}}
	said := from(table, nil).expect(t, Choice{Text: []string{"text"}, Doc: "case"},
		"a | one | By=x | Site=N", "b | two | By=x", "a | three | Site=N", "f:5 | four")
	mentions(t, said, "1 row with no text (number 4)", `1 row with no "Case"`)
}

func TestSeveralColumnsOfText(t *testing.T) {
	table := Table{Columns: []string{"site", "cause", "remedy"},
		Rows: [][]string{{"N", ladder, valve}, {"S", "", gate}}}
	_, err := table.Documents("f", Choice{})
	mentions(t, err, `"cause"`, `"remedy"`)
	_, err = table.Documents("f", Choice{Text: []string{"cause", "remdy"}})
	mentions(t, err, `no column "remdy"`)
	from(table, nil).expect(t, Choice{Text: []string{"cause", "Remedy", "remedy"}},
		"f:1 | "+ladder+" | question=cause | site=N", "f:1 | "+valve+" | question=remedy | site=N",
		"f:2 | "+gate+" | question=remedy | site=S")
}

func TestProseIsAskedAboutHoweverLongOrRare(t *testing.T) {
	table := Table{Columns: []string{"References", "Abstract", "Other remarks", "Address", "Rating"}}
	for i := range 200 {
		references := strings.Repeat(fmt.Sprintf("Holt M., A study of case %d, Some Journal, 3, (2011); ", i), 60)
		row := []string{references, strings.Repeat(gate+" ", 8) + fmt.Sprint(i), "",
			fmt.Sprint(i, " Old Mill Lane Leeds"),
			"Neither agree nor disagree with what it says"}
		if i%50 == 0 {
			row[2] = fmt.Sprint(ladder, i)
		}
		table.Rows = append(table.Rows, row)
	}
	_, err := table.Documents("f", Choice{})
	asked, ok := errors.AsType[*ColumnError](err)
	if !ok {
		t.Fatal(err)
	}
	var names []string
	for _, column := range asked.Columns {
		names = append(names, column.Name)
	}
	if want := []string{"Abstract", "References", "Other remarks"}; !slices.Equal(names, want) {
		t.Errorf("asked about %q, want %q", names, want)
	}
}

func TestHTMLInCells(t *testing.T) {
	for cell, want := range map[string]string{
		"<p>One &amp; two.</p><p>Three<br>four</p>":       "One & two.|Three four",
		"<div>Write to <ana@example.org> if x < 3.</div>": "Write to <ana@example.org> if x < 3.",
		"It wasn&#39;t R&D; see &notes; too":              "It wasn't R&D; see &notes; too",
		"The <div> tag fails when a<b and c>d":            "The <div> tag fails when a<b and c>d",
	} {
		text, _ := plainCell(cell)
		if got := strings.Join(appendTexts(nil, text, corpus.ByParagraph), "|"); got != want {
			t.Errorf("%q gave %q, want %q", cell, got, want)
		}
	}
}

// checkReading holds what is true of the documents of any table.
func checkReading(t *testing.T, table Table) {
	t.Helper()
	for _, choice := range []Choice{{}, {Text: table.Columns}, {Doc: Cell(table.Columns, 0)}} {
		read, _ := table.Documents("f", choice)
		for _, d := range read.Documents {
			fieldsFit := d.ParagraphFields == nil || len(d.ParagraphFields) == len(d.Texts)
			if len(d.Texts) == 0 || len(d.IDs) != len(d.Texts) || !fieldsFit || slices.Contains(d.Texts, "") {
				t.Fatalf("got %v", d)
			}
		}
	}
}
