package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"upwrite/store/source/unpack"
)

// ReadXLSX reads the visible sheet that holds the most text, together with any sheets that have the
// same columns. Known is the name of a column that the header is expected to have, or "".
func ReadXLSX(data []byte, known string) (Table, error) {
	limit := unpack.Allowance(len(data))
	if _, err := unpack.OpenZip(data, limit); err != nil {
		return Table{}, err
	}
	// With equal limits nothing is unpacked to a temporary file.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit, ShortDatePattern: "yyyy-mm-dd"})
	if err != nil {
		return Table{}, fmt.Errorf("is not a workbook (%w)", err)
	}
	defer func() { _ = book.Close() }()

	var sheets []sheet
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		grid, err := book.GetRows(name)
		if err != nil {
			return Table{}, fmt.Errorf("sheet %q is damaged (%w)", name, err)
		}
		if t, err := fromGrid(grid, known); err == nil {
			sheets = append(sheets, sheet{t, name, t.bytes()})
		}
	}
	if len(sheets) == 0 {
		return Table{}, errNoRows
	}
	return mergeSheets(sheets, known), nil
}

type sheet struct {
	Table
	name string
	size int
}

func mergeSheets(sheets []sheet, known string) Table {
	main := slices.MaxFunc(sheets, func(a, b sheet) int {
		if has := min(0, a.Column(known)) - min(0, b.Column(known)); has != 0 {
			return has
		}
		return a.size - b.size
	})
	merged := Table{Columns: main.Columns, Note: main.Note}
	var others []string
	for _, sheet := range sheets {
		if slices.EqualFunc(sheet.Columns, main.Columns, strings.EqualFold) {
			merged.Rows = append(merged.Rows, sheet.Rows...)
		} else {
			others = append(others, sheet.name)
		}
	}
	if others != nil {
		merged.Note = joinNotes(merged.Note, "sheets with other columns not read: "+quoted(others))
	}
	return merged
}

func (t Table) bytes() int {
	size := 0
	for _, row := range t.Rows {
		for _, cell := range row {
			size += len(cell)
		}
	}
	return size
}
