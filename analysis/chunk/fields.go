package chunk

import (
	"math"
	"slices"
	"unicode"

	"upwrite/analysis/corpus"
	"upwrite/analysis/intern"
)

// Layout is the shape of a text made of records: fixed in width, or else delimited.
//
// No threshold finds their fields in general: a random digit inside a number is less certain than
// the start of a field with two values. So the columns are grouped instead, in the way that
// describes the records most briefly: columns that vary together make one field.
type Layout struct {
	Width      int   // in characters
	Starts     []int // the first column of each field
	Delimiters []rune
}

const (
	widestField = 48
	symbolBits  = 8  // to name a character of a field's alphabet
	fieldBits   = 16 // to say that there is another field
)

// field is a run of columns.
type field struct {
	start, end int
	values     int  // how many different ones it takes
	coded      bool // its values are few among those that its columns could spell
	digits     bool // nothing else is in it
	blank      bool // no letter or digit is in it
}

func findLayout(t *Text) *Layout {
	var texts []string
	for p := 0; p < len(t.Paragraphs); p += max(len(t.Paragraphs)/mostRecords, 1) {
		texts = append(texts, t.Paragraphs[p])
	}
	if layout := fixedLayout(findRecords(texts)); layout != nil {
		return layout
	}
	if delimiters := findDelimiters(texts); delimiters != nil {
		return &Layout{Delimiters: delimiters}
	}
	return nil
}

func fixedLayout(records [][]rune) *Layout {
	if records == nil {
		return nil
	}
	layout := &Layout{Width: len(records[0])}
	fields := groupColumns(records)
	for i, f := range fields {
		if i == 0 || !continues(fields[i-1], f) {
			layout.Starts = append(layout.Starts, f.start)
		}
	}
	if len(layout.Starts) < 2 {
		return nil
	}
	return layout
}

// continues reports whether a group of columns is the rest of the field before it, although they
// vary apart: padding or a delimiter, what follows a fixed prefix, or more digits of a number.
func continues(before, f field) bool {
	switch {
	case f.blank:
		return true
	case before.values == 1:
		return !before.blank
	}
	return before.digits && f.digits && !before.coded && !f.coded
}

// groupColumns finds the cheapest way to split the columns.
func groupColumns(records [][]rune) []field {
	width := len(records[0])
	cost, last := make([]float64, width+1), make([]field, width+1)
	for start := range width {
		g := newGrowingField(records, start)
		for end := start + 1; end <= min(start+widestField, width); end++ {
			f, bits := g.widen()
			bits += cost[start] + fieldBits
			if cost[end] == 0 || bits < cost[end] {
				cost[end], last[end] = bits, f
			}
		}
	}
	var fields []field
	for end := width; end > 0; end = last[end].start {
		fields = append(fields, last[end])
	}
	slices.Reverse(fields)
	return fields
}

// growingField prices a field as it takes in one column after another.
type growingField struct {
	field
	records  [][]rune
	value    []int32 // by record, numbered from 0
	counts   []int   // by value
	alphabet symbolCounts
	symbols  int
	possible float64 // log₂ of the number of values that its columns could spell
}

func newGrowingField(records [][]rune, start int) *growingField {
	return &growingField{
		field:   field{start: start, end: start, digits: true, blank: true},
		records: records, value: make([]int32, len(records)), counts: []int{len(records)},
	}
}

// widen adds a column, and returns the cost of the field in all the records: as a list of values
// and their uses, or spelled out each time, whichever is less.
func (g *growingField) widen() (field, float64) {
	var column symbolCounts
	inColumn := 0
	for _, record := range g.records {
		r := record[g.end]
		column.add(r, 1)
		if column.of(r) > 1 {
			continue
		}
		inColumn++
		g.alphabet.add(r, 1)
		if g.alphabet.of(r) == 1 {
			g.symbols++
			g.digits, g.blank = g.digits && unicode.IsDigit(r), g.blank && !inWord(r)
		}
	}
	if inColumn > 1 && len(g.counts) < len(g.records) {
		g.splitValues()
	}
	g.end++
	g.values, g.possible = len(g.counts), g.possible+math.Log2(float64(inColumn))
	const sparse = 3 // bits
	g.coded = g.values < len(g.records)/2 && math.Log2(float64(g.values)) < g.possible-sparse

	var use usage
	for _, count := range g.counts {
		use.add(count)
	}
	spelling := float64(g.end-g.start) * math.Log2(float64(g.symbols))
	listed, spelled := use.bits()+float64(g.values)*spelling, float64(len(g.records))*spelling
	return g.field, min(listed, spelled) + float64(symbolBits*g.symbols)
}

// splitValues tells apart the records that agree so far and differ in the next column.
func (g *growingField) splitValues() {
	numbers := intern.New(2 * len(g.counts))
	g.counts = g.counts[:0]
	for y, record := range g.records {
		s, added := numbers.Add(intern.Pair(g.value[y], record[g.end]))
		if added {
			g.counts = append(g.counts, 0)
		}
		g.value[y] = s.Number()
		g.counts[s.Number()]++
	}
}

// cut splits a record, or records run together, into fields.
func (l *Layout) cut(pieces []corpus.Span, text string) []corpus.Span {
	if l.Width == 0 {
		return cutAfter(l.Delimiters)(pieces, text)
	}
	known, column, next := len(pieces), 0, 0
	for at, r := range text {
		if next < len(l.Starts) && column == l.Starts[next] {
			next++
			if at == 0 || !isMark(r) {
				if len(pieces) > known {
					pieces[len(pieces)-1].End = int32(at)
				}
				pieces = append(pieces, corpus.Span{Start: int32(at), End: int32(len(text))})
			}
		}
		column++
		if column == l.Width {
			column, next = 0, 0
		}
	}
	return pieces
}
