// Package citation reads the records that bibliographic databases export as tagged lines: RIS, Web of
// Science and PubMed. They become a table whose text is each record's title and abstract.
package citation

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"upwrite/store/source/omit"
	"upwrite/store/source/prose"
	"upwrite/store/source/table"
)

// PartField says whether a paragraph is from a record's title or its abstract.
const PartField = "part"

// The columns, in the order shown.
const (
	title = iota
	abstract
	authors
	year
	source
	keywords
	kind
	language
	doi
	cited
	identifier
	notes
)

var columnNames = []string{
	"Title", "Abstract", "Authors", "Year", "Source", "Keywords", "Type", "Language", "DOI", "Times cited", "ID",
	"Notes",
}

// dialect is one way of writing tagged records.
type dialect struct {
	name    string
	starts  *regexp.Regexp // a file
	tagged  *regexp.Regexp // a line, giving its tag and its value
	first   string         // the tag that starts a record
	columns map[int]string // the tags of each column; the first that a record has is taken
	frame   string         // tags that hold nothing of a record's
}

var (
	ris = &dialect{
		name:   "RIS",
		starts: regexp.MustCompile(`\A(?:.*\n){0,12}?TY {1,2}- +[A-Za-z]+ *\n\s*[A-Z][A-Z0-9] {1,2}-`),
		tagged: regexp.MustCompile(`^([A-Z][A-Z0-9])\p{Zs}{1,2}\p{Pd}(?:\p{Zs}|$)`),
		first:  "TY", frame: "ER",
		columns: map[int]string{
			title: "TI T1 CT BT", abstract: "AB N2", authors: "AU A1", year: "PY Y1 DA", source: "JF T2 JO JA J2",
			keywords: "KW", kind: "TY", language: "LA", doi: "DO", identifier: "AN ID", notes: "N1",
		},
	}
	webOfScience = &dialect{
		name:   "Web of Science",
		starts: regexp.MustCompile(`\A\s*(?:FN .*\n\s*VR \d|PT [A-Z]\n(?:AU|TI|CA|BE|GP) )`),
		tagged: regexp.MustCompile(`^([A-Z][A-Z0-9])(?: |$)`),
		first:  "PT", frame: "ER EF FN VR",
		columns: map[int]string{
			title: "TI", abstract: "AB", authors: "AU AF", year: "PY EA", source: "SO", keywords: "DE ID",
			kind: "DT PT", language: "LA", doi: "DI", cited: "TC", identifier: "UT",
		},
	}
	pubMed = &dialect{
		name:   "PubMed",
		starts: regexp.MustCompile(`\A\s*PMID- \d+ *\n[A-Z]{2}[A-Z ]{2}- `),
		tagged: regexp.MustCompile(`^([A-Z]{2}[A-Z ]{2})-(?: |$)`),
		first:  "PMID",
		columns: map[int]string{
			title: "TI BTI", abstract: "AB OAB", authors: "AU FAU", year: "DP", source: "JT TA", keywords: "MH OT",
			kind: "PT", language: "LA", doi: "AID LID", identifier: "PMID",
		},
	}
	// tabbed starts Web of Science's other export, a table whose header is the tags.
	tabbed = regexp.MustCompile(`\APT\t(?:[A-Z][A-Z0-9]\t){3}`)
)

var (
	otherField   = omit.Kind{One: "other field", Many: "other fields"}
	strayLine    = omit.Kind{One: "line outside the records", Many: "lines outside the records"}
	errNoRecords = errors.New(`holds no records: none starts as RIS ("TY  - JOUR"), ` +
		`Web of Science ("PT J") or PubMed ("PMID- 1") does`)
)

func dialectOf(text string) *dialect {
	const enough = 2000 // bytes
	head := text[:min(len(text), enough)]
	for _, d := range []*dialect{ris, webOfScience, pubMed} {
		if strings.Contains(head, d.first) && d.starts.MatchString(head) {
			return d
		}
	}
	return nil
}

// Is reports whether a text starts as a file of records does.
func Is(text string) bool { return dialectOf(text) != nil || tabbed.MatchString(text) }

// Read makes a row of each record.
func Read(text string) (table.Table, error) {
	r := records{dialect: dialectOf(text), values: map[string][]string{}}
	switch {
	case tabbed.MatchString(text):
		r.dialect = webOfScience
		r.readTabbed(text)
	case r.dialect == nil:
		r.dialect = ris // after a longer preamble than most
		fallthrough
	default:
		r.readTagged(text)
	}
	if len(r.Rows) == 0 {
		return table.Table{}, errNoRecords
	}
	r.Columns, r.Text, r.TextField = columnNames, columnNames[:authors], PartField
	r.Note = "read as " + r.name + " records"
	return r.Table, nil
}

// records is a table in the making.
type records struct {
	table.Table
	*dialect

	tags   []string            // of the record in hand, in order
	values map[string][]string // by tag, with \n where a value goes on to another line
}

func (r *records) readTagged(text string) {
	tag := ""
	var lines []string // of the value in hand
	flush := func() {
		if tag != "" {
			r.set(tag, strings.Join(lines, "\n"))
		}
		tag, lines = "", lines[:0]
	}
	for line := range strings.SplitSeq(text, "\n") {
		found := r.tagged.FindStringSubmatch(line)
		if found == nil {
			if tag == "" {
				r.LeftOut.AddText(strayLine, line)
			}
			lines = append(lines, line)
			continue
		}
		flush()
		switch next := strings.TrimSpace(found[1]); {
		case strings.Contains(r.frame, next):
			r.endRecord()
		case next == r.first:
			r.endRecord()
			fallthrough
		default:
			tag, lines = next, append(lines, line[len(found[0]):])
		}
	}
	flush()
	r.endRecord()
}

// readTabbed goes by tabs alone: the export has no quoting.
func (r *records) readTabbed(text string) {
	header, rest, _ := strings.Cut(text, "\n")
	tags := strings.Split(header, "\t")
	for line := range strings.SplitSeq(rest, "\n") {
		if line == header {
			continue
		}
		for i, value := range strings.SplitN(line, "\t", len(tags)) {
			r.set(tags[i], value)
		}
		r.endRecord()
	}
}

func (r *records) set(tag, value string) {
	value = strings.TrimSpace(value)
	if value == "" {
		return
	}
	if r.values[tag] == nil {
		r.tags = append(r.tags, tag)
	}
	r.values[tag] = append(r.values[tag], value)
}

func (r *records) endRecord() {
	if len(r.tags) == 0 {
		return
	}
	row := make([]string, len(columnNames))
	var used []string
	for column := range row {
		for tag := range strings.FieldsSeq(r.columns[column]) {
			if row[column] == "" && r.values[tag] != nil {
				row[column], used = r.cell(column, r.values[tag]), append(used, tag)
			}
		}
	}
	for _, tag := range r.tags {
		if !slices.Contains(used, tag) && tag != r.first {
			r.LeftOut.Add(otherField, tag)
		}
	}
	r.Rows, r.tags = append(r.Rows, row), r.tags[:0]
	clear(r.values)
}

var fourDigits = regexp.MustCompile(`\b\d{4}\b`)

func (r *records) cell(column int, values []string) string {
	var parts []string
	for _, value := range values {
		switch {
		case column == year:
			return fourDigits.FindString(value)
		case column == doi && r.dialect == pubMed:
			if name, ok := strings.CutSuffix(value, " [doi]"); ok {
				return name
			}
		case column == authors && r.dialect == webOfScience, column == keywords && r.dialect == ris:
			// These have one to a line.
			for line := range strings.Lines(value) {
				parts = append(parts, strings.TrimSpace(line))
			}
		default:
			for paragraph := range strings.SplitSeq(value, "\n\n") {
				parts = append(parts, prose.Unwrap(paragraph))
			}
		}
	}
	if column == abstract {
		return strings.Join(parts, "\n\n")
	}
	return strings.Join(parts, "; ")
}
