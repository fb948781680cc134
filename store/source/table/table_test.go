package table

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"upwrite/analysis/corpus"
)

const (
	ladder = `The ladder slipped, and a "spare" was fetched.`
	valve  = "A valve leaked; nobody was hurt."
)

var incidents = []corpus.Draft{
	{Name: "f:1", Fields: []corpus.Field{{Name: "site", Value: "North"}}, Texts: []string{ladder}, IDs: []corpus.ID{0}},
	{Name: "f:2", Fields: []corpus.Field{{Name: "site", Value: "South"}}, Texts: []string{valve}, IDs: []corpus.ID{1}},
}

func expectIncidents(t *testing.T, table Table, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	documents, note, err := table.Documents("f", "", "", corpus.ByParagraph)
	if err != nil || !reflect.DeepEqual(documents, incidents) || !strings.Contains(strings.ToLower(note), `column "story"`) {
		t.Errorf("got %v, %q, %v", documents, note, err)
	}
}

func TestCSVAsPeopleSaveIt(t *testing.T) {
	quoted := `"` + strings.ReplaceAll(ladder, `"`, `""`) + `"`
	for name, text := range map[string]string{
		"commas":        "site,story\nNorth," + quoted + "\nSouth," + valve + "\n",
		"semicolons":    "site;STORY\nNorth;" + quoted + "\nSouth;\"" + valve + "\"",
		"bare tabs":     "site\tstory\nNorth\t" + ladder + "\nSouth\t" + valve,
		"a title":       "Incidents, by site and date\n\nsite|story\nNorth|" + quoted + "\nSouth|" + valve,
		"padded title":  "Incidents,\n,\nsite,story\nNorth," + quoted + "\n,\n\nSouth," + valve + "\n,\n",
		"stated":        "sep=|\nsite|story\nNorth|" + quoted + "\nSouth|" + valve,
		"spaced":        "site, story\nNorth, " + quoted + "\nSouth, " + valve,
		"header again":  "site,story\nNorth," + quoted + "\nsite,story\nSouth," + valve,
		"a broken line": "site,story\nNorth," + quoted + "\nSouth,\"A valve leaked;\nnobody was hurt.\"",
	} {
		t.Run(name, func(t *testing.T) {
			table, err := ReadCSV(text, "")
			expectIncidents(t, table, err)
		})
	}
}

func TestOneColumn(t *testing.T) {
	rows := "Well, it broke again this morning.\nNo, it did not break at all.\n"
	for _, text := range []string{"comment\n" + rows, rows} {
		table, err := ReadCSV(text, "")
		if err != nil || len(table.Rows) != 2 || table.Rows[0][0] != "Well, it broke again this morning." {
			t.Errorf("%q: %q, %v", text, table, err)
		}
	}
}

func TestJSON(t *testing.T) {
	first := `{"story": "The ladder slipped, and a \"spare\" was fetched.", "site": "North", "cost": NaN}`
	second := `{"site": "South", "Story": "` + valve + `"}`
	for _, text := range []string{first + "\n\n" + second + "\n", "[" + first + ",\n" + second + "]"} {
		table, err := ReadJSON(text)
		expectIncidents(t, table, err)
	}
}

func TestXLSX(t *testing.T) {
	book := excelize.NewFile()
	_, err := book.NewSheet("Data")
	saved, saveErr := book.WriteToBuffer()
	err = errors.Join(err, saveErr,
		book.SetSheetCol("Sheet1", "A1", &[]string{"About", "See the next sheet."}),
		book.SetCellStr("Data", "A1", "Incidents"),
		book.SetSheetRow("Data", "B3", &[]string{"site", "Story"}),
		book.SetSheetRow("Data", "B4", &[]string{"North", ladder}),
		book.SetSheetRow("Data", "B6", &[]string{"South", valve}),
	)
	saved.Reset()
	if err := errors.Join(err, book.Write(saved)); err != nil {
		t.Fatal(err)
	}
	table, err := ReadXLSX(saved.Bytes(), "")
	expectIncidents(t, table, err)
	if !strings.Contains(table.Note, "Sheet1") {
		t.Errorf("the sheet left out is not named in %q", table.Note)
	}
}

func TestInterleavedRowsKeepTheirOrder(t *testing.T) {
	table := Table{Columns: []string{"Case", "Text", "By"}, Rows: [][]string{{"a", "one", "x"}, {"b", "two", "x"}, {"a", "three", "y"}, {"b", ""}}}
	documents, note, err := table.Documents("f", "text", "case", corpus.ByParagraph)
	want := []corpus.Draft{
		{Name: "a", Fields: []corpus.Field{{Name: "By", Value: "x; y"}}, Texts: []string{"one", "three"}, IDs: []corpus.ID{0, 2}},
		{Name: "b", Fields: []corpus.Field{{Name: "By", Value: "x"}}, Texts: []string{"two"}, IDs: []corpus.ID{1}},
	}
	if err != nil || !reflect.DeepEqual(documents, want) || !strings.Contains(note, "1 of 4 rows") {
		t.Errorf("got %v, %q, %v", documents, note, err)
	}
}

func TestSeveralColumnsOfProse(t *testing.T) {
	table := Table{Columns: []string{"site", "cause", "remedy"}, Rows: [][]string{{"North", ladder, valve}}}
	_, _, err := table.Documents("f", "", "", corpus.ByParagraph)
	if err == nil || !strings.HasSuffix(err.Error(), `--text-column one of "cause", "remedy"`) {
		t.Errorf("got %v", err)
	}
}

func TestFaultsAreNamed(t *testing.T) {
	_, spilled := ReadCSV("site,story\nNorth,fine\nSouth,wet, cold\n", "")
	_, unclosed := ReadCSV("site,story\nNorth,fine\nSouth,\"wet\nEast,dry\n", "")
	_, cut := ReadJSON("{\"a\": 1}\n\n{\"a\": ")
	for want, err := range map[string]error{"row 2 has 3 values": spilled, "line 3 has a quotation mark": unclosed, "on line 3": cut} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Title\n\na;b\n1;\"two words\"\n")
	f.Add(`{"a": {"b": ["two words", 1]}, "c": null}`)
	f.Fuzz(func(t *testing.T, text string) {
		fromCSV, _ := ReadCSV(text, "")
		fromJSON, _ := ReadJSON(text)
		for _, table := range []Table{fromCSV, fromJSON} {
			documents, _, _ := table.Documents("f", "", "", corpus.ByParagraph)
			for _, document := range documents {
				if len(document.Texts) == 0 || len(document.IDs) != len(document.Texts) {
					t.Fatalf("%q gave %v", text, document)
				}
			}
		}
	})
}
