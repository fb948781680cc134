package table

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

// book writes a workbook whose sheets are given as a name and then rows, and lets a test add to it.
func book(t *testing.T, sheets [][]any, more func(*excelize.File) error) []byte {
	t.Helper()
	f := excelize.NewFile()
	var errs []error
	for _, sheet := range sheets {
		name := fmt.Sprint(sheet[0])
		_, err := f.NewSheet(name)
		errs = append(errs, err)
		for i, row := range sheet[1:] {
			cells, _ := row.([]any)
			errs = append(errs, f.SetSheetRow(name, fmt.Sprint("A", i+1), &cells))
		}
	}
	if more != nil {
		errs = append(errs, more(f))
	}
	saved, err := f.WriteToBuffer()
	if err := errors.Join(append(errs, err)...); err != nil {
		t.Fatal(err)
	}
	return saved.Bytes()
}

func row(cells ...any) any { return cells }

func TestTheSheetWithTheText(t *testing.T) {
	data := book(t, [][]any{
		{"About", row("About"), row("See the next sheet.")},
		{"Data", row("Incidents"), row(), row("", "site", "Story"), row("", "North", ladder), row(),
			row("", "South", valve)},
		{"Old", row("site", "Story"), row("West", gate)},
	}, func(f *excelize.File) error {
		return errors.Join(f.SetSheetVisible("Old", false),
			f.AddComment("Data", excelize.Comment{Cell: "C4", Text: "Ask Ana"}))
	})
	mentions(t, from(ReadXLSX(data)).expect(t, Choice{}, incidents...), "“About”", "hidden sheet (“Old”)",
		"“Incidents”", "“Ask Ana”")
}

func TestSheetsAreAColumnAndRepeatsAreReported(t *testing.T) {
	data := book(t, [][]any{
		{"All", row("id", "Story"), row(1, ladder), row(2, valve)},
		{"Open", row("Story", "id", "owner"), row(valve, 2, "Ana")},
	}, nil)
	said := from(ReadXLSX(data)).expect(t, Choice{},
		"f:1 | "+ladder+" | id=1 | sheet=All", "f:2 | "+valve+" | id=2 | sheet=All",
		"f:3 | "+valve+" | id=2 | owner=Ana | sheet=Open")
	mentions(t, said, `sheet "Open" repeats 1 row of "All"`)
}

func TestMergedCells(t *testing.T) {
	data := book(t, [][]any{{"S",
		row("Who", "Answer", "Scores"), row("", "", "Before", "After"),
		row("Ana", ladder, 1, 2), row("", valve, 1, 2), row("Ben", gate, 3, 4), row("", "", 5, 6),
	}}, func(f *excelize.File) error {
		return errors.Join(f.MergeCell("S", "A1", "A2"), f.MergeCell("S", "B1", "B2"), f.MergeCell("S", "C1", "D1"),
			f.MergeCell("S", "A3", "A4"), f.MergeCell("S", "A5", "A6"), f.MergeCell("S", "B5", "B6"))
	})
	const low = " | Scores - Before=1 | Scores - After=2"
	from(ReadXLSX(data, "who")).expect(t, Choice{Doc: "who"},
		"Ana | "+ladder+low, "Ana | "+valve+low, "Ben | "+gate+" | Scores - Before=3 | Scores - After=4")
}

func TestNumbersAreShownAsStyledAndDatesInOneWay(t *testing.T) {
	day := time.Date(2024, 3, 4, 0, 0, 0, 0, time.UTC)
	data := book(t, [][]any{{"S", row("text", "a", "b", "c", "d", "e", "f", "g"),
		row("One\rtwo_x", day, day.Add(90*time.Minute), 0.25, 42, 0.30000000000000004, true, 0.5),
	}}, func(f *excelize.File) (err error) {
		for cell, code := range map[string]string{"B2": "dd/mm/yy", "D2": "0%", "E2": `00000" days"`, "H2": "hh:mm"} {
			style, styleErr := f.NewStyle(&excelize.Style{CustomNumFmt: &code})
			err = errors.Join(err, styleErr, f.SetCellStyle("S", cell, cell, style))
		}
		return err
	})
	from(ReadXLSX(data)).expect(t, Choice{},
		"f:1 | One two_x | a=2024-03-04 | b=2024-03-04 01:30:00 | c=25% | d=00042 days | e=0.3 | f=TRUE | g=12:00")
}

// rawBook wraps the XML of a worksheet, and puts a macro sheet before it.
func rawBook(sheet string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range map[string]string{
		"xl/workbook.xml": `<workbook><sheets><sheet name="Macro1" r:id="m"/><sheet name="S" r:id="s"/></sheets></workbook>`,
		"xl/_rels/workbook.xml.rels": `<Relationships><Relationship Id="m" Type="x/xlMacrosheet" Target="macrosheets/sheet1.xml"/>` +
			`<Relationship Id="s" Type="x/worksheet" Target="/xl/s.xml"/></Relationships>`,
		"xl/s.xml": "<worksheet>" + sheet + "</worksheet>",
	} {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // writing to memory does not fail
		_, _ = part.Write([]byte(text))
	}
	_ = archive.Close()
	return data.Bytes()
}

const farSheet = `<sheetData><row><c t="str"><v>text</v></c><c r="XFD1" t="str"><v>far</v></c></row>` +
	`<row r="900000"><c t="inlineStr"><is><r><t>It leaks_x000D_at </t></r><r><t>東</t></r><rPh><t>ひがし</t></rPh></is></c>` +
	`<c r="B900000"><f>A1</f></c><c r="XFD900000"><v>1</v></c></row></sheetData>` +
	`<mergeCells><mergeCell ref="C1:XFC1048576"/></mergeCells>`

func TestAFarColumnAndAMacroSheet(t *testing.T) {
	table := from(ReadXLSX(rawBook(farSheet)))
	mentions(t, table.expect(t, Choice{}, "f:1 | It leaks at 東 | far=1"), "“Macro1”", "without its value (B900000)")
	if width := len(table.Rows[0]); width != 2 {
		t.Errorf("a row of two values takes %d cells", width)
	}
}

func TestADiagonalIsRefused(t *testing.T) {
	var sheet strings.Builder
	for i := 1; i <= 6000; i++ {
		name, _ := excelize.CoordinatesToCellName(i, i)
		fmt.Fprintf(&sheet, `<row><c r=%q><v>1</v></c></row>`, name)
	}
	if _, err := ReadXLSX(rawBook(sheet.String())); !errors.Is(err, errTooSparse) {
		t.Errorf("got %v", err)
	}
}

func FuzzSheet(f *testing.F) {
	f.Add(farSheet)
	f.Add(`<row><c><v>1</v></c><c t="str"><v>a b</v></c></row><row><c r="B2" t="str"><v>c d</v></c></row>` +
		`<mergeCell ref="A1:A2"/>`)
	f.Fuzz(func(t *testing.T, sheet string) {
		if table, err := ReadXLSX(rawBook(sheet)); err == nil {
			checkReading(t, table)
		}
	})
}
