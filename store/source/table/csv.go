package table

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/store/source/prose"
)

// noSeparator, the unit separator of ASCII, reads a file as one column.
const noSeparator = '\x1f'

// ReadCSV reads values separated by commas, semicolons, tabs or bars. Known names columns that the
// header is expected to have. The cells point into the text.
func ReadCSV(text string, known ...string) (Table, error) {
	var in *records
	// Excel's way to state the separator.
	first, _, _ := strings.Cut(text, "\n")
	if stated, ok := strings.CutPrefix(strings.Trim(first, `"`), "sep="); ok && len(stated) == 1 && stated != `"` {
		in = newRecords(text[len(first):], stated[0])
	} else {
		in = newRecords(text, findSeparator(text))
	}
	file := csvFile{separator: in.separator, width: usualWidth(*in)}
	file.expect(strings.Count(text, "\n") + 1)
	if err := file.read(in); err != nil {
		return Table{}, err
	}
	if len(file.rows) == 0 {
		return Table{}, errNoRows
	}
	if err := file.sortColumns(); err != nil {
		return Table{}, err
	}
	h := file.findHeader(known)
	if err := file.checkRows(h); err != nil {
		return Table{}, err
	}
	t, err := file.table(h)
	t.Note = joinNotes(t.Note, file.note())
	return t, err
}

// csvFile is a grid with what is needed to tell whether its rows were read as they were meant.
type csvFile struct {
	grid
	separator byte
	width     int // of most records

	widths   []int32 // by row, empty cells included
	mended   []int   // rows
	swallows int     // the first line of a quoted value whose further lines look like rows
	careful  bool    // whatever wrote the file knew how to quote
}

// quotesAreText reports whether files like this are often written with no quoting at all.
func (f *csvFile) quotesAreText() bool { return f.separator == '\t' || f.separator == noSeparator }

func (f *csvFile) read(in *records) error {
	for before := *in; in.next(); before = *in {
		if in.unclosed && !f.quotesAreText() {
			return unclosedError(in.start)
		}
		spans := in.line > in.start+1
		switch swallows := spans && f.looksLikeRows(in.raw); {
		case swallows && f.quotesAreText():
			line, rest, _ := strings.Cut(before.text, "\n")
			in.cells, in.text, in.line = strings.Split(line, string(f.separator)), rest, in.start+1
		case swallows && f.swallows == 0:
			f.swallows = in.start
		case !swallows && (spans || in.doubled):
			f.careful = true
		}
		if err := f.keep(in.record); err != nil {
			return err
		}
	}
	if f.swallows > 0 && !f.careful {
		return fmt.Errorf(`line %d opens a quotation that runs over lines that look like rows: `+
			`double the quotation mark (""), or save the table as .xlsx if they are one value`, f.swallows)
	}
	return nil
}

func (f *csvFile) keep(r record) error {
	for place, cell := range r.cells {
		if place >= maxColumns && strings.TrimSpace(cell) != "" {
			return fmt.Errorf("line %d has more than %d columns, which is the limit", r.start, maxColumns)
		}
		f.set(place, cell)
	}
	if len(f.row) > 0 {
		if r.mended {
			f.mended = append(f.mended, len(f.rows))
		}
		f.widths = append(f.widths, int32(len(r.cells)))
	}
	return f.endRow(origin{line: int32(r.start)})
}

func unclosedError(line int) error {
	const advice = `write "" for " inside a value`
	return fmt.Errorf("line %d has a quotation mark that is not closed or not doubled (%s)", line, advice)
}

// looksLikeRows reports whether each further line of a record would be a row by itself. Then a
// quotation mark that opens one value has most likely met an inch mark that ends another.
func (f *csvFile) looksLikeRows(raw string) bool {
	const plainlyRows = 4 // columns
	separator := string(f.separator)
	first, rest, _ := strings.Cut(raw, "\n")
	own := strings.Split(first, separator)
	if f.width < 2 || len(own) < f.width {
		return false
	}
	for line := range strings.SplitSeq(strings.TrimRight(rest, "\n"), "\n") {
		// A comma in prose has a space after it.
		separators := strings.Count(line, separator) - strings.Count(line, separator+" ")
		start, _, _ := strings.Cut(line, separator)
		alike := f.separator == '\t' || f.width >= plainlyRows || isCode(start) && isCode(own[0])
		if line != "" && (separators != f.width-1 || !alike) {
			return false
		}
	}
	return true
}

// checkRows refuses a row that spills past the header, since its text would be cut short unseen,
// and one whose quotation marks could not be mended to fit it.
func (f *csvFile) checkRows(h header) error {
	width, of := int32(f.width), "most rows have"
	if h.top < h.end {
		width, of = slices.Max(f.widths[h.top:h.end]), "the header has"
	}
	for _, row := range f.mended {
		if row >= h.end && f.widths[row] < width && !f.quotesAreText() {
			return unclosedError(int(f.origins[row].line))
		}
	}
	for row := h.end; row < len(f.rows); row++ {
		if values := f.places[len(f.rows[row])-1] + 1; values > int(width) {
			return fmt.Errorf("line %d has %d values but %s %d: put values that hold %q in quotation marks",
				f.origins[row].line, values, of, width, f.separator)
		}
	}
	return nil
}

func (f *csvFile) note() string {
	if f.swallows == 0 {
		return ""
	}
	return fmt.Sprintf("the value quoted on line %d holds lines that look like rows", f.swallows)
}

// sampleWidths returns the number of values in each of the first records that are not blank.
func sampleWidths(in records) []int {
	const enough = 1 << 20 // bytes
	in.text = in.text[:min(len(in.text), enough)]
	var widths []int
	for len(widths) < headerSample && in.next() {
		if strings.TrimSpace(in.raw) != "" {
			widths = append(widths, len(in.cells))
		}
	}
	return widths
}

// commonest finds the width above one that most records have, the first met among equals.
func commonest(widths []int) (width, records int) {
	counts := map[int]int{}
	for _, each := range widths {
		counts[each]++
	}
	width = 1
	for _, each := range widths {
		if each > 1 && counts[each] > records {
			width, records = each, counts[each]
		}
	}
	return width, records
}

func usualWidth(in records) int {
	width, _ := commonest(sampleWidths(in))
	return width
}

// findSeparator picks the separator that gives the most rows the same number of values.
func findSeparator(text string) byte {
	best, bestShare := byte(noSeparator), 0.5
	text = strings.TrimLeft(text, "\n")
	firstLine, _, _ := strings.Cut(text, "\n")
	for _, separator := range []byte("\t;,|") {
		widths := sampleWidths(*newRecords(text, separator))
		// Rows of one value before the first wider row may be titles.
		header := slices.IndexFunc(widths, func(width int) bool { return width > 1 })
		numbered := header >= 0 && startsWithCodes(*newRecords(text, separator))
		if header < 0 || !numbered && isOneColumn(text, separator, header > 0) {
			continue
		}
		_, most := commonest(widths)
		share := float64(most) / float64(len(widths)-min(header, most-1))
		if header == 0 && (numbered || !isSentence(firstLine, separator)) {
			share += 0.5 // a header that is plainly split outweighs ragged rows
		}
		if share > bestShare {
			best, bestShare = separator, share
		}
	}
	return best
}

// startsWithCodes reports whether most records start with an identifier, which no sentences do.
func startsWithCodes(in records) bool {
	codes, count := 0, 0
	for ; count < mostTitles && in.next(); count++ {
		if len(in.cells) > 1 && isCode(in.cells[0]) {
			codes++
		}
	}
	return codes > 1 && 2*codes > count
}

// isOneColumn reports whether the first line that holds the separator uses it as punctuation.
func isOneColumn(text string, separator byte, belowFirst bool) bool {
	at := strings.IndexByte(text, separator)
	line, _, _ := strings.Cut(text[strings.LastIndexByte(text[:at], '\n')+1:], "\n")
	return isSentence(line, separator) && (belowFirst || prose.EndsSentence(line))
}

// isSentence tells "Well, it broke again." from "id, text".
func isSentence(line string, separator byte) bool {
	spaced := strings.Count(line, string(separator)+" ")
	return separator != '\t' && spaced == strings.Count(line, string(separator)) && words(line) > 2*(spaced+1)
}
