package table

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
	"upwrite/store/source/omit"
)

// Choice says how rows become documents.
type Choice struct {
	Text []string // the columns of text; if none, the one that is clearly the text
	Doc  string   // the column whose values group rows and name them, if any
	Unit corpus.Unit
}

// Reading is a table as documents.
type Reading struct {
	Documents []corpus.Draft
	Text      []string // the columns that were read as text
	Note      string   // what was assumed
	LeftOut   omit.List
}

var emptyRow = omit.Kind{One: "row with no text", Many: "rows with no text"}

// Documents makes a document of each row, named after its file and its number among the rows, or of
// the rows that agree in the Doc column. The other columns become fields: of the document where its
// rows agree, and of each paragraph where they differ.
func (t Table) Documents(file string, choice Choice) (Reading, error) {
	group := t.Column(choice.Doc)
	if choice.Doc != "" && group < 0 {
		return Reading{}, fmt.Errorf("has no column %q: give --doc-column one of %s", choice.Doc, quoted(t.Columns))
	}
	t.chat = t.isChat(choice)
	if t.chat {
		t = t.asChat()
		group = t.Column(choice.Doc)
	}
	names := choice.Text
	if len(names) == 0 {
		names = t.Text
	}
	text, err := t.textColumns(names, group)
	if err != nil {
		return Reading{}, err
	}
	r := newRowReader(t, text, group)
	r.readTexts(choice.Unit)
	reading := Reading{LeftOut: r.LeftOut}
	for _, column := range text {
		reading.Text = append(reading.Text, t.Columns[column])
	}
	if len(r.texts) == 0 {
		return Reading{}, fmt.Errorf("has no text in %s", columnsNamed(reading.Text))
	}
	reading.Documents = r.documents(file)
	if len(choice.Text) == 0 {
		reading.Note = "text from " + columnsNamed(reading.Text)
	}
	reading.Note = joinNotes(reading.Note, t.Note, r.note())
	return reading, nil
}

func columnsNamed(names []string) string {
	if len(names) == 1 {
		return "column " + quoted(names)
	}
	return "columns " + quoted(names)
}

// rowReader makes documents with few allocations: those of one row share the lists of the whole table.
type rowReader struct {
	Table
	text, other []int // columns
	group       int

	texts     []string
	questions [][]corpus.Field // by text, if several columns are text
	ids       []corpus.ID
	ends      []int32 // by row: the number of texts up to its end
	slab      []corpus.Field

	inHTML, ungrouped int // cells, rows
}

func newRowReader(t Table, text []int, group int) *rowReader {
	r := &rowReader{Table: t, text: text, group: group}
	r.LeftOut = slices.Clone(t.LeftOut)
	for column := range t.Columns {
		if column != group && !slices.Contains(text, column) {
			r.other = append(r.other, column)
		}
	}
	return r
}

func (r *rowReader) readTexts(unit corpus.Unit) {
	questions := make([][]corpus.Field, len(r.text))
	for i, column := range r.text {
		questions[i] = []corpus.Field{{Name: r.unusedName(cmp.Or(r.TextField, QuestionField)),
			Value: r.question(column)}}
	}
	r.texts, r.ends = make([]string, 0, len(r.Rows)), make([]int32, len(r.Rows))
	for row, cells := range r.Rows {
		before, merged := len(r.texts), false
		for i, column := range r.text {
			if r.origin(row).isCopy(column) {
				merged = true
				continue
			}
			cell, wasHTML := plainCell(Cell(cells, column))
			if wasHTML {
				r.inHTML++
			}
			r.texts = appendTexts(r.texts, cell, unit)
			for len(r.text) > 1 && len(r.questions) < len(r.texts) {
				r.questions = append(r.questions, questions[i])
			}
		}
		r.ends[row] = int32(len(r.texts))
		if len(r.texts) == before && !merged {
			r.LeftOut.Add(emptyRow, r.place(row))
		}
	}
	r.ids = make([]corpus.ID, len(r.texts))
	for i := range r.ids {
		r.ids[i] = corpus.ID(i)
	}
}

// place says where the expert will find a row.
func (r *rowReader) place(row int) string {
	if line := r.origin(row).line; line > 0 {
		return "line " + strconv.Itoa(int(line))
	}
	return "number " + strconv.Itoa(row+1)
}

// span returns the texts of a row.
func (r *rowReader) span(row int32) (start, end int32) {
	if row > 0 {
		start = r.ends[row-1]
	}
	return start, r.ends[row]
}

func (r *rowReader) documents(file string) []corpus.Draft {
	groups := r.groups(file)
	documents := make([]corpus.Draft, len(groups.names))
	var rows []int32
	for doc, name := range groups.names {
		rows = rows[:0]
		for row := groups.first[doc]; row >= 0; row = groups.next[row] {
			rows = append(rows, row)
		}
		if len(rows) == 1 && !r.chat {
			documents[doc] = r.oneRow(rows[0])
		} else {
			documents[doc] = r.severalRows(rows)
		}
		documents[doc].Name = name
	}
	return documents
}

// groups are the rows with text of each document, as linked lists.
type groups struct {
	names       []string
	first, last []int32 // by document
	next        []int32 // by row; -1 after the last
}

func (r *rowReader) groups(file string) groups {
	count := len(r.Rows)
	g := groups{make([]string, 0, count), make([]int32, 0, count), make([]int32, 0, count), make([]int32, count)}
	byName := map[string]int32{}
	oneParent := r.origin(len(r.Rows)-1).parent == 1
	for row := range int32(len(r.Rows)) {
		if start, end := r.span(row); start == end {
			continue
		}
		name, shared := corpus.Clean(Cell(r.Rows[row], r.group)), true
		if name == "" && r.group >= 0 {
			r.ungrouped++
		}
		switch parent := r.origin(int(row)).parent; {
		case name != "":
		case parent > 0 && oneParent:
			name = file
		case parent > 0:
			name = file + ":" + strconv.Itoa(int(parent))
		default:
			name, shared = file+":"+strconv.Itoa(int(row)+1), false
		}
		g.next[row] = -1
		if doc, known := byName[name]; known && shared {
			g.next[g.last[doc]], g.last[doc] = row, row
			continue
		}
		if shared {
			byName[name] = int32(len(g.names))
		}
		g.names, g.first, g.last = append(g.names, name), append(g.first, row), append(g.last, row)
	}
	return g
}

func (r *rowReader) oneRow(row int32) corpus.Draft {
	start, end := r.span(row)
	draft := corpus.Draft{Fields: r.fields(row, r.other), Texts: r.texts[start:end:end], IDs: r.ids[start:end:end]}
	if r.questions != nil {
		draft.ParagraphFields = r.questions[start:end:end]
	}
	return draft
}

func (r *rowReader) severalRows(rows []int32) corpus.Draft {
	var agreed, differing []int
	for _, column := range r.other {
		first := Cell(r.Rows[rows[0]], column)
		differs := slices.ContainsFunc(rows, func(row int32) bool { return Cell(r.Rows[row], column) != first })
		if differs || r.chat && isTurnField(r.Columns[column]) {
			differing = append(differing, column)
		} else {
			agreed = append(agreed, column)
		}
	}
	draft := corpus.Draft{Fields: r.fields(rows[0], agreed)}
	for _, row := range rows {
		start, end := r.span(row)
		draft.Texts = append(draft.Texts, r.texts[start:end]...)
		draft.IDs = append(draft.IDs, r.ids[start:end]...)
		own := r.fields(row, differing)
		for i := start; i < end; i++ {
			switch {
			case r.questions != nil:
				draft.ParagraphFields = append(draft.ParagraphFields, append(slices.Clip(r.questions[i]), own...))
			case differing != nil:
				draft.ParagraphFields = append(draft.ParagraphFields, own)
			}
		}
	}
	return draft
}

// fields returns a row's values in some columns, which are in order, or nil if it has none.
func (r *rowReader) fields(row int32, columns []int) []corpus.Field {
	if cap(r.slab) < len(columns) {
		r.slab = make([]corpus.Field, 0, max(len(columns), min(slabCells, len(columns)*len(r.Rows))))
	}
	fields := r.slab
	for _, column := range columns {
		if column >= len(r.Rows[row]) {
			break
		}
		if value := corpus.Clean(r.Rows[row][column]); value != "" {
			fields = append(fields, corpus.Field{Name: r.Columns[column], Value: value})
		}
	}
	if len(fields) == 0 {
		return nil
	}
	r.slab = fields[len(fields):]
	return slices.Clip(fields)
}

func (r *rowReader) note() string {
	var notes []string
	if r.inHTML > 0 {
		notes = append(notes, "HTML read as text in "+say.Count(r.inHTML, "cell"))
	}
	if r.ungrouped > 0 {
		notes = append(notes, fmt.Sprintf("%s with no %q not grouped", say.Count(r.ungrouped, "row"),
			r.Columns[r.group]))
	}
	return joinNotes(notes...)
}
