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

// Tone is how firm the finding in a cell is. It is shown as a colour, beside words that say the same.
type Tone uint8

// The tones.
const (
	NoTone Tone = iota
	Checked
	Accepted
	Guessed
	Doubtful
	Absent
)

// toneFills are pale enough to print, and to read dark text on.
var toneFills = [...]string{Checked: "DDF0E0", Accepted: "DCE9F7", Guessed: "FFF4CC", Doubtful: "FBE3D2", Absent: ""}

// Rich is a cell with a look of its own in a workbook. Anywhere else it is its Text.
type Rich struct {
	Text string
	Tone Tone
	// Number, with a Format, is stored in place of the text, so that the column sorts and sums.
	Number float64
	Format string
}

func (r Rich) String() string { return r.Text }

// Sheet is a table with its layout in a workbook.
type Sheet struct {
	Table
	Frozen int  // columns that stay in sight
	Lines  int  // of wrapped text in each row; 0 is one line, not wrapped
	Prose  bool // it is to be read, not filtered
}

// Workbook is sheets in their order. One with more rows than a sheet holds goes on in further sheets.
type Workbook []Sheet

// WriteXLSX writes the table as a workbook of one sheet.
func (t Table) WriteXLSX(w io.Writer) error {
	if len(t.Rows) >= excelize.TotalRows {
		return fmt.Errorf("a sheet holds %d rows, and this table has %d: export it as .csv", excelize.TotalRows-1,
			len(t.Rows))
	}
	return Workbook{{Table: t}}.WriteXLSX(w)
}

// WriteXLSX writes each sheet with its header fixed at the top, and filters. Text is stored as text, so it needs no
// apostrophe.
func (b Workbook) WriteXLSX(w io.Writer) (err error) {
	book := bookWriter{excelize.NewFile(), map[look]int{}}
	defer func() { err = errors.Join(err, book.Close()) }()
	if err := book.SetSheetName(book.GetSheetName(0), sheetName(b[0].Title)); err != nil {
		return err
	}
	for _, sheet := range b {
		if len(sheet.Columns) > excelize.MaxColumns {
			return fmt.Errorf("a sheet holds %d columns, and this table has %d: export it as .csv", excelize.MaxColumns,
				len(sheet.Columns))
		}
		title, rest := sheet.Title, sheet.Rows
		for part := 1; part == 1 || len(rest) > 0; part++ {
			sheet.Rows = rest[:min(len(rest), excelize.TotalRows-1)]
			rest = rest[len(sheet.Rows):]
			if part > 1 {
				sheet.Title = fmt.Sprint(title, " ", part)
			}
			if err := book.write(sheet); err != nil {
				return err
			}
		}
	}
	return book.Write(w)
}

type bookWriter struct {
	*excelize.File
	styles map[look]int
}

// look is all that decides a cell's style.
type look struct {
	tone          Tone
	format        string
	wrapped, head bool
}

func (b bookWriter) style(l look) (int, error) {
	if id, made := b.styles[l]; made || l == (look{}) {
		return id, nil
	}
	style := &excelize.Style{Alignment: &excelize.Alignment{Vertical: "top", WrapText: l.wrapped}}
	style.Font = &excelize.Font{Family: "Calibri", Size: 11} // that of cells without a style
	fill := toneFills[l.tone]
	switch {
	case l.head:
		style.Font.Bold, fill = true, "E8E8E8"
	case l.tone == Absent:
		style.Font.Color = "707070"
	}
	if fill != "" {
		style.Fill = excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{fill}}
		// A fill hides the grid's own lines.
		for _, side := range []string{"left", "right", "top", "bottom"} {
			style.Border = append(style.Border, excelize.Border{Type: side, Color: "C8C8C8", Style: 1})
		}
	}
	if l.format != "" {
		style.CustomNumFmt = &l.format
	}
	id, err := b.NewStyle(style)
	b.styles[l] = id
	return id, err
}

// lineHeight is that of the default font, in points.
const lineHeight = 15

func (b bookWriter) write(sheet Sheet) error {
	stream, err := b.open(sheet)
	if err != nil {
		return err
	}
	var cells []any
	for i, row := range sheet.Rows {
		cells = cells[:0]
		for _, cell := range row {
			stored, err := b.cell(cell, sheet.Lines > 0)
			if err != nil {
				return err
			}
			cells = append(cells, stored)
		}
		height := excelize.RowOpts{Height: float64(lineHeight * sheet.Lines)}
		if err := stream.SetRow("A"+strconv.Itoa(i+2), cells, height); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// open starts a sheet, as far as its header.
func (b bookWriter) open(sheet Sheet) (*excelize.StreamWriter, error) {
	name := sheetName(sheet.Title)
	if _, err := b.NewSheet(name); err != nil {
		return nil, err
	}
	if !sheet.Prose && len(sheet.Columns) > 0 {
		corner, err := excelize.CoordinatesToCellName(len(sheet.Columns), len(sheet.Rows)+1)
		if err == nil {
			err = b.AutoFilter(name, "A1:"+corner, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	stream, err := b.NewStreamWriter(name)
	if err != nil {
		return nil, err
	}
	bold, err := b.style(look{head: true, wrapped: true})
	if err != nil {
		return nil, err
	}
	// Setting a width takes longer with each one set, and nobody reads that far across.
	const sized, mostHeadLines = 400, 4
	header, headLines := make([]any, len(sheet.Columns)), 1
	for i, column := range sheet.Columns {
		header[i] = excelize.Cell{StyleID: bold, Value: column}
		if i >= sized {
			continue
		}
		width := sheet.columnWidth(i)
		headLines = max(headLines, min(mostHeadLines, (utf8.RuneCountInString(column)+filterButton+width-1)/width))
		if err := stream.SetColWidth(i+1, i+1, float64(width)); err != nil {
			return nil, err
		}
	}
	panes := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if sheet.Frozen > 0 {
		panes.XSplit, panes.ActivePane = sheet.Frozen, "bottomRight"
		panes.TopLeftCell, _ = excelize.CoordinatesToCellName(sheet.Frozen+1, 2) // a column near the first
	}
	if err := stream.SetPanes(panes); err != nil {
		return nil, err
	}
	return stream, stream.SetRow("A1", header, excelize.RowOpts{Height: float64(lineHeight*headLines + 3)})
}

// filterButton is the characters that a filter's button covers in a header.
const filterButton = 4

// columnWidth fits a column to its first rows, in characters.
func (s Sheet) columnWidth(column int) int {
	const sample, widestTitle = 200, 24
	widest := 80
	switch {
	case s.Prose:
		widest = 110
	case s.Lines > 0 || column < s.Frozen:
		widest = 46
	}
	width := min(utf8.RuneCountInString(s.Columns[column])+filterButton, widestTitle)
	for _, row := range s.Rows[:min(len(s.Rows), sample)] {
		if column < len(row) {
			width = max(width, utf8.RuneCountInString(CellText(row[column]))+2)
		}
	}
	return min(width, widest)
}

func (b bookWriter) cell(cell any, wrapped bool) (any, error) {
	l := look{wrapped: wrapped}
	stored := storedValue(cell)
	if rich, ok := cell.(Rich); ok {
		l.tone, l.format = rich.Tone, rich.Format
		if rich.Format != "" {
			stored = rich.Number
		}
	}
	if stored == nil || l == (look{}) {
		return stored, nil
	}
	style, err := b.style(l)
	return excelize.Cell{StyleID: style, Value: stored}, err
}

func storedValue(cell any) any {
	switch cell.(type) {
	case nil, bool:
		return cell
	}
	text := CellText(cell)
	switch {
	case text == "":
		return nil
	case isNumber(cell):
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
		units += utf16.RuneLen(r)
		if units > limit {
			return text[:cut] + mark
		}
	}
	return text
}
