package table

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/say"
	"upwrite/store/source/omit"
	"upwrite/store/source/unpack"
)

var (
	hiddenSheet = omit.Kind{One: "hidden sheet", Many: "hidden sheets"}
	otherSheet  = omit.Kind{One: "sheet with other columns", Many: "sheets with other columns"}
	macroSheet  = omit.Kind{One: "sheet of macros or charts", Many: "sheets of macros or charts"}
	cellComment = omit.Kind{One: "comment on a cell", Many: "comments on cells"}
	textBox     = omit.Kind{One: "text box", Many: "text boxes"}
	noValue     = omit.Kind{One: "formula saved without its value", Many: "formulas saved without their values"}
)

// ReadSheets reads the sheets that have some names, each by itself. One that is not there is missing from the result.
func ReadSheets(data []byte, names []string, known ...string) (map[string]Table, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return nil, err
	}
	defer book.numbers.close()
	tables := map[string]Table{}
	for _, entry := range book.Sheets {
		if part := book.related[entry.Relation]; part.kind() == "worksheet" && slices.Contains(names, entry.Name) {
			s, err := book.readSheet(entry.Name, part.Target, known)
			if err != nil {
				return nil, fmt.Errorf("sheet %q %w", entry.Name, err)
			}
			tables[entry.Name] = s.Table
		}
	}
	return tables, nil
}

// ReadXLSX reads the visible sheet that holds the most text, together with any sheets that are like
// it. Known names columns that the header is expected to have.
//
// Sheets are read here, cell by cell: excelize pads each row to its last column, and loads a whole
// sheet to find its merged cells, so that one value in a far column costs gigabytes.
func ReadXLSX(data []byte, known ...string) (Table, error) {
	book, err := openWorkbook(data)
	if err != nil {
		return Table{}, err
	}
	defer book.numbers.close()
	var sheets []sheet
	var leftOut omit.List
	for _, entry := range book.Sheets {
		part := book.related[entry.Relation]
		switch {
		case part.kind() != "worksheet":
			leftOut.Add(macroSheet, say.Quoted(entry.Name))
		case entry.State != "" && entry.State != "visible":
			leftOut.Add(hiddenSheet, say.Quoted(entry.Name))
		default:
			s, err := book.readSheet(entry.Name, part.Target, known)
			if err != nil {
				return Table{}, fmt.Errorf("sheet %q %w", entry.Name, err)
			}
			if len(s.Rows) > 0 {
				sheets = append(sheets, s)
			} else {
				leftOut.Merge(s.LeftOut)
			}
		}
	}
	if len(sheets) == 0 && len(leftOut) > 0 {
		return Table{}, fmt.Errorf("%w, leaving out %s", errNoRows, leftOut)
	} else if len(sheets) == 0 {
		return Table{}, errNoRows
	}
	t, err := mergeSheets(sheets, known)
	t.LeftOut.Merge(leftOut)
	return t, err
}

// workbook is an Office Open XML workbook (ECMA-376 part 1, section 18). Elements are known by their
// local names, which the strict and the transitional forms share.
type workbook struct {
	Properties struct {
		Date1904 string `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name     string `xml:"name,attr"`
		State    string `xml:"state,attr"`
		Relation string `xml:"id,attr"`
	} `xml:"sheets>sheet"`

	parts   map[string]*zip.File // by name in small letters
	related map[string]relation  // by id
	strings []string
	numbers *numberFormats
}

// relation leads from one part to another.
type relation struct {
	ID     string `xml:"Id,attr"`
	Type   string `xml:"Type,attr"`
	Target string `xml:"Target,attr"`
}

func (r relation) kind() string { return path.Base(r.Type) }

func openWorkbook(data []byte) (*workbook, error) {
	archive, err := unpack.OpenZip(data, unpack.Allowance(len(data)))
	if err != nil {
		return nil, err
	}
	book := &workbook{parts: map[string]*zip.File{}, related: map[string]relation{}, numbers: &numberFormats{}}
	for _, file := range archive.File {
		book.parts[strings.ToLower(path.Join("/", strings.ReplaceAll(file.Name, `\`, "/")))] = file
	}
	main := "/xl/workbook.xml"
	for _, r := range book.relations("/") {
		if r.kind() == "officeDocument" {
			main = r.Target
		}
	}
	if err := book.decode(main, book); err != nil || len(book.Sheets) == 0 {
		return nil, errNotWorkbook
	}
	book.numbers.date1904 = isTrue(book.Properties.Date1904)
	for _, r := range book.relations(main) {
		book.related[r.ID] = r
		switch r.kind() {
		case "sharedStrings":
			book.strings, err = book.richTexts(r.Target, "si")
		case "styles":
			err = book.decode(r.Target, book.numbers)
		}
		if err != nil {
			return nil, err
		}
	}
	return book, nil
}

var errNotWorkbook = errors.New("is not a workbook: it has no list of sheets")

func isTrue(value string) bool { return value == "1" || value == "true" }

// relations lists those of a part, with absolute targets. Most parts have none.
func (b *workbook) relations(part string) []relation {
	folder, name := path.Split(part)
	var list struct {
		Relations []relation `xml:"Relationship"`
	}
	if b.decode(folder+"_rels/"+name+".rels", &list) != nil {
		return nil
	}
	for i, r := range list.Relations {
		if !path.IsAbs(r.Target) {
			list.Relations[i].Target = path.Join(folder, r.Target)
		}
	}
	return list.Relations
}

// parse hands a part's XML to a function.
func (b *workbook) parse(part string, read func(*xml.Decoder) error) error {
	file := b.parts[strings.ToLower(part)]
	if file == nil {
		return fmt.Errorf("is damaged (it lacks the part %s)", part)
	}
	stream, err := file.Open()
	if err == nil {
		defer stream.Close()
		err = read(xml.NewDecoder(stream))
	}
	if err != nil && !errors.Is(err, errTooSparse) {
		return fmt.Errorf("is damaged (%w)", err)
	}
	return err
}

func (b *workbook) decode(part string, into any) error {
	return b.parse(part, func(in *xml.Decoder) error { return in.Decode(into) })
}

// richTexts returns the text of each element of a name in a part.
func (b *workbook) richTexts(part, element string) (texts []string, err error) {
	err = b.parse(part, func(in *xml.Decoder) error {
		return eachElement(in, func(start xml.StartElement) error {
			if start.Name.Local != element {
				return nil
			}
			text, _, err := textWithin(in)
			texts = append(texts, unescape(text))
			return err
		})
	})
	return texts, err
}

// eachElement visits the start of every element that a visit has not read past. Raw tokens are
// twice as fast, and the archive's checksum guards against damage.
func eachElement(in *xml.Decoder, visit func(xml.StartElement) error) error {
	for {
		token, err := in.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if start, ok := token.(xml.StartElement); ok {
			err = visit(start)
		}
		if err != nil {
			return err
		}
	}
}

// textWithin reads to the end of the element in hand, and returns its runs of text or its value.
func textWithin(in *xml.Decoder) (text string, uncomputed bool, err error) {
	var all strings.Builder
	inText, phonetic, hasFormula := false, false, false
	for depth := 1; depth > 0; {
		token, err := in.RawToken()
		if err != nil {
			return "", false, fmt.Errorf("it ends too soon: %v", err) //nolint:errorlint // io.EOF must not pass for the end
		}
		switch token := token.(type) {
		case xml.StartElement:
			depth++
			name := token.Name.Local
			inText, phonetic, hasFormula = name == "t" || name == "v", phonetic || name == "rPh", hasFormula ||
				name == "f"
		case xml.EndElement:
			depth--
			inText, phonetic = false, phonetic && token.Name.Local != "rPh"
		case xml.CharData:
			if inText && !phonetic {
				all.Write(token)
			}
		}
	}
	return all.String(), hasFormula && all.Len() == 0, nil
}

var escaped = regexp.MustCompile(`_x[0-9a-fA-F]{4}_`)

// unescape restores the characters that XML cannot hold, which a workbook writes as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseUint(code[2:6], 16, 16) // four hexadecimal digits
		return string(max(rune(r), '\t'))
	})
}
