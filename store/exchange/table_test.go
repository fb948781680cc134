package exchange

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"upwrite/analysis/corpus"
)

func TestCSVDefusesTextButNotNumbers(t *testing.T) {
	table := Table{Columns: []string{"=a", "b"}, Rows: [][]any{
		{"=1+1", -2}, {" @x", -0.5}, {"-3", corpus.ID(7)}, {[]string{"+a", "b"}, nil}, {"a=b;=c; -d", math.Inf(-1)},
	}}
	var out bytes.Buffer
	if err := table.WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	if want := "'=a,b\n'=1+1,-2\n' @x,-0.5\n'-3,7\n'+a; b,\na=b;'=c; -d,'-Inf\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestCSVMarksTextBeyondASCII(t *testing.T) {
	var out bytes.Buffer
	if err := (Table{Columns: []string{"a"}, Rows: [][]any{{"語"}}}).WriteCSV(&out); err != nil {
		t.Fatal(err)
	}
	if want := "\uFEFFa\n語\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestXLSXKeepsTypesAndRunsNothing(t *testing.T) {
	table := Table{
		Title:   "Who/what: a title that is far too long for a sheet",
		Columns: []string{"text", "id", "long"},
		Rows:    [][]any{{"=1+1", corpus.ID(7), strings.Repeat("😀", 20_000)}},
	}
	var out bytes.Buffer
	if err := table.WriteXLSX(&out); err != nil {
		t.Fatal(err)
	}
	book, err := excelize.OpenReader(&out)
	if err != nil {
		t.Fatal(err)
	}
	sheet := book.GetSheetName(0)
	rows, _ := book.GetRows(sheet)
	formula, _ := book.GetCellFormula(sheet, "A2")
	if rows[1][0] != "=1+1" || formula != "" {
		t.Errorf("text %q, formula %q", rows[1][0], formula)
	}
	if kind, _ := book.GetCellType(sheet, "B2"); rows[1][1] != "7" || kind == excelize.CellTypeInlineString {
		t.Errorf("the id is %q, of type %v", rows[1][1], kind)
	}
	if long := rows[1][2]; len(utf16.Encode([]rune(long))) > excelize.TotalCellChars ||
		!strings.HasSuffix(long, "cell]") {
		t.Errorf("the long cell ends %q", long[len(long)-30:])
	}
}
