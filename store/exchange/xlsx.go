package exchange

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// WriteXLSX writes the table as a workbook of one sheet, with its header fixed at the top.
// Text is stored as text, so it needs no apostrophe.
func (t Table) WriteXLSX(w io.Writer) (err error) {
	if len(t.Rows) >= excelize.TotalRows || len(t.Columns) > excelize.MaxColumns {
		return fmt.Errorf("a sheet holds %d rows and %d columns, and this table has %d and %d: export it as .csv",
			excelize.TotalRows-1, excelize.MaxColumns, len(t.Rows), len(t.Columns))
	}
	book := excelize.NewFile()
	defer func() { err = errors.Join(err, book.Close()) }()
	name := sheetName(t.Title)
	if err := book.SetSheetName(book.GetSheetName(0), name); err != nil {
		return err
	}
	sheet, err := book.NewStreamWriter(name)
	if err != nil {
		return err
	}
	if err := t.writeHeader(book, sheet); err != nil {
		return err
	}
	var cells []any
	for i, row := range t.Rows {
		cells = cells[:0]
		for _, cell := range row {
			cells = append(cells, sheetCell(cell))
		}
		if err := sheet.SetRow("A"+strconv.Itoa(i+2), cells); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w)
}

func (t Table) writeHeader(book *excelize.File, sheet *excelize.StreamWriter) error {
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	header := make([]any, len(t.Columns))
	for i, column := range t.Columns {
		header[i] = excelize.Cell{StyleID: bold, Value: column}
	}
	// Setting a width takes longer with each one set, and nobody reads that far across.
	const sized = 200
	for i := range min(len(t.Columns), sized) {
		if err := sheet.SetColWidth(i+1, i+1, t.columnWidth(i)); err != nil {
			return err
		}
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return err
	}
	return sheet.SetRow("A1", header)
}

// columnWidth fits a column to its first rows, in characters.
func (t Table) columnWidth(column int) float64 {
	const sample, narrowest, widest = 200, 6, 80
	width := utf8.RuneCountInString(t.Columns[column])
	for _, row := range t.Rows[:min(len(t.Rows), sample)] {
		if column < len(row) {
			width = max(width, utf8.RuneCountInString(CellText(row[column])))
		}
	}
	return float64(min(max(width, narrowest), widest) + 2)
}

func sheetCell(cell any) any {
	switch cell.(type) {
	case nil, bool:
		return cell
	}
	text := CellText(cell)
	if isNumber(cell) {
		number, _ := strconv.ParseFloat(text, 64)
		return number
	}
	return cutUTF16(text, excelize.TotalCellChars, " [cut: too long for a cell]")
}

func sheetName(title string) string {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`:\/?*[]'`, r) || unicode.IsControl(r) {
			return ' '
		}
		return r
	}, title)
	return cmp.Or(strings.TrimSpace(cutUTF16(name, excelize.MaxSheetNameLength, "…")), "Table")
}

// cutUTF16 shortens text to a limit in UTF-16 units, which is how Excel counts, ending it with a mark.
func cutUTF16(text string, limit int, mark string) string {
	if len(text) <= limit {
		return text
	}
	room, units, cut := limit-utf8.RuneCountInString(mark), 0, 0
	for at, r := range text {
		if units <= room {
			cut = at
		}
		if units += utf16.RuneLen(r); units > limit {
			return text[:cut] + mark
		}
	}
	return text
}
