package table

import (
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"upwrite/analysis/say"
	"upwrite/store/source/omit"
)

// sheet is a worksheet as a table, which may have no rows.
type sheet struct {
	Table
	name string
}

// sheetReader reads the XML of a worksheet.
type sheetReader struct {
	grid
	book *workbook
	in   *xml.Decoder

	line, place int // of the cell last read, from 1
	merges      []string
	hidden      int // rows
	leftOut     omit.List
}

func (b *workbook) readSheet(name, part string, known []string) (sheet, error) {
	r := &sheetReader{book: b}
	err := b.parse(part, func(in *xml.Decoder) error {
		r.in = in
		return eachElement(in, r.element)
	})
	if err != nil {
		return sheet{}, err
	}
	if err := errors.Join(r.endRow(origin{line: int32(r.line)}), r.sortColumns(), r.fillMerged()); err != nil {
		return sheet{}, errTooSparse
	}
	s := sheet{name: name}
	if len(r.rows) > 0 {
		s.Table, err = r.table(r.findHeader(known))
		if errors.Is(err, errNoRows) {
			s.LeftOut.Add(otherSheet, say.Quoted(name))
		}
	}
	if r.hidden > 0 {
		s.Note = joinNotes(s.Note, fmt.Sprintf("%s of sheet %q read too", say.Count(r.hidden, "hidden row"), name))
	}
	s.LeftOut.Merge(r.leftOut)
	b.leaveOutOverlays(part, &s.LeftOut)
	return s, nil
}

func attribute(start xml.StartElement, name string) string {
	for _, attr := range start.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

func (r *sheetReader) element(start xml.StartElement) error {
	switch start.Name.Local {
	case "row":
		err := r.endRow(origin{line: int32(r.line)})
		// A row or a cell need not say where it is.
		number, _ := strconv.Atoi(attribute(start, "r"))
		r.line, r.place = max(r.line+1, min(number, excelize.TotalRows)), 0
		if isTrue(attribute(start, "hidden")) {
			r.hidden++
		}
		return err
	case "c":
		return r.cell(start)
	case "mergeCell":
		r.merges = append(r.merges, attribute(start, "ref"))
	}
	return nil
}

func (r *sheetReader) cell(start xml.StartElement) error {
	r.place++
	if letters := strings.TrimRight(attribute(start, "r"), "0123456789"); letters != "" {
		place, err := excelize.ColumnNameToNumber(letters)
		if err != nil {
			return err
		}
		r.place = place
	}
	value, uncomputed, err := textWithin(r.in)
	if err != nil {
		return err
	}
	if r.place < 1 || r.place > maxColumns {
		return excelize.ErrColumnNumber
	}
	switch kind := attribute(start, "t"); {
	case uncomputed && kind != "str":
		r.leftOut.Add(noValue, attribute(start, "r"))
	case value == "":
	case kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || index < 0 || index >= len(r.book.strings) {
			return fmt.Errorf("row %d points to a text that is not there", r.line)
		}
		value = r.book.strings[index]
	case kind == "b":
		value = strings.ToUpper(strconv.FormatBool(isTrue(value)))
	case kind == "d":
		value = strings.Replace(strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00"), "T", " ", 1)
	case kind == "" || kind == "n":
		value = r.book.numbers.show(value, attribute(start, "s"))
	default:
		value = unescape(value)
	}
	r.set(r.place-1, value)
	return nil
}

// fillMerged gives each row that a merged cell covers its value. One merged sideways stays in its first column.
func (r *sheetReader) fillMerged() error {
	for _, area := range r.merges {
		from, to, _ := strings.Cut(area, ":")
		place, top, fromErr := excelize.CellNameToCoordinates(from)
		_, bottom, toErr := excelize.CellNameToCoordinates(to)
		if fromErr != nil || toErr != nil {
			continue
		}
		first := sort.Search(len(r.rows), func(row int) bool { return int(r.origins[row].line) >= top })
		column := r.column(place - 1)
		if first == len(r.rows) || int(r.origins[first].line) != top || Cell(r.rows[first], column) == "" {
			continue
		}
		for row := first + 1; row < len(r.rows) && int(r.origins[row].line) <= bottom; row++ {
			if Cell(r.rows[row], column) != "" {
				break
			}
			if err := r.spend(max(1, column+1-len(r.rows[row]))); err != nil {
				return err
			}
			r.rows[row] = lengthened(r.rows[row], column+1)
			r.rows[row][column] = r.rows[first][column]
			if r.origins[row].copies == nil {
				r.origins[row].copies = new([]int)
			}
			*r.origins[row].copies = append(*r.origins[row].copies, column)
		}
	}
	return nil
}

// leaveOutOverlays names the text that lies over a sheet and in no cell.
func (b *workbook) leaveOutOverlays(part string, leftOut *omit.List) {
	for _, r := range b.relations(part) {
		kind, element := cellComment, "comment"
		if r.kind() == "drawing" {
			kind, element = textBox, "txBody"
		} else if r.kind() != "comments" {
			continue
		}
		texts, _ := b.richTexts(r.Target, element) // damage here costs no row
		for _, text := range texts {
			leftOut.AddText(kind, text)
		}
	}
}

// mergeSheets joins the sheets that are like the one with the most text, matching columns by name.
func mergeSheets(sheets []sheet, known []string) (Table, error) {
	main := slices.MaxFunc(sheets, func(a, b sheet) int {
		if has := a.columnsOf(known) - b.columnsOf(known); has != 0 {
			return has
		}
		return a.bytes() - b.bytes()
	})
	text := main.likeliestText(known)
	var merged Table
	var alike []sheet
	for _, s := range sheets {
		if s.name != main.name && !s.isLike(main, text) {
			merged.LeftOut.Add(otherSheet, say.Quoted(s.name))
			continue
		}
		alike = append(alike, s)
		merged.LeftOut.Merge(s.LeftOut)
		if !strings.Contains(merged.Note, s.Note) {
			merged.Note = joinNotes(merged.Note, s.Note)
		}
	}
	if len(alike) == 1 {
		main.LeftOut = merged.LeftOut
		return main.Table, nil
	}
	merged.Columns, merged.questions = slices.Clone(main.Columns), main.questions
	merged.Note = joinNotes(merged.Note, repeats(alike, text))
	return merged, merged.stack(alike)
}

// stack appends the rows of sheets, with the name of each as a column.
func (t *Table) stack(sheets []sheet) error {
	places := make([][]int, len(sheets))
	for i, s := range sheets {
		for _, name := range s.Columns {
			if indexFold(t.Columns, name) < 0 {
				t.Columns = append(t.Columns, name)
			}
			places[i] = append(places[i], indexFold(t.Columns, name))
		}
	}
	t.Columns = append(t.Columns, t.unusedName(SheetField))
	var budget grid
	for i, s := range sheets {
		for row, cells := range s.Rows {
			moved, from := make([]string, len(t.Columns)), s.origins[row]
			for column, cell := range cells {
				moved[places[i][column]] = cell
			}
			moved[len(moved)-1] = s.name
			if from.copies != nil {
				for k, column := range *from.copies {
					(*from.copies)[k] = places[i][column]
				}
			}
			t.Rows, t.origins = append(t.Rows, moved), append(t.origins, from)
			budget.values += filled(moved)
			if err := budget.spend(len(moved)); err != nil {
				return err
			}
		}
	}
	return nil
}

// likeliestText names the column by which sheets are compared.
func (t Table) likeliestText(known []string) string {
	if len(known) > 0 && t.Column(known[0]) >= 0 {
		return t.Columns[t.Column(known[0])]
	}
	if columns := t.wordyColumns(); columns != nil {
		return columns[0].Name
	}
	return t.Columns[0]
}

// isLike reports whether a sheet has another's column of text and most of its other columns.
func (s sheet) isLike(main sheet, text string) bool {
	shared := s.columnsOf(main.Columns)
	return s.Column(text) >= 0 && 2*shared > min(len(s.Columns), len(main.Columns))
}

// columnsOf counts the names that are columns of a table.
func (t Table) columnsOf(names []string) int {
	count := 0
	for _, name := range names {
		if t.Column(name) >= 0 {
			count++
		}
	}
	return count
}

// repeats names the sheets that mostly repeat the rows of earlier ones, as a filtered copy does.
func repeats(sheets []sheet, text string) string {
	var notes []string
	firstIn := map[string]int{}
	for i, s := range sheets {
		column, again, total := s.Column(text), make([]int, len(sheets)), 0
		for _, row := range s.Rows {
			key := Cell(row, column)
			if words(key) < proseWords {
				key = strings.Join(row, "\n") // many people answer "None"
			}
			if first, seen := firstIn[key]; !seen {
				firstIn[key] = i
			} else if first != i {
				again[first]++
				total++
			}
		}
		var earlier []string
		fewest := len(s.Rows)
		for from, count := range again {
			if count > 0 {
				earlier, fewest = append(earlier, sheets[from].name), min(fewest, len(sheets[from].Rows))
			}
		}
		// Half of either sheet: a sheet of everything may follow one of its parts.
		if 2*total >= fewest {
			notes = append(notes, fmt.Sprintf("sheet %q repeats %s of %s, and both copies are read",
				s.name, say.Count(total, "row"), quoted(earlier)))
		}
	}
	return joinNotes(notes...)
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
