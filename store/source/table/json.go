package table

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"upwrite/analysis/corpus"
	"upwrite/store/source/omit"
)

const (
	// maxKeys bounds the columns of a file whose every row brings new keys.
	maxKeys = 2000
	// deepest is how far into objects keys are followed. What is deeper stays JSON, in one cell.
	deepest = 12
)

var (
	outerValue  = omit.Kind{One: "value outside the rows", Many: "values outside the rows"}
	errNotRow   = errors.New("a row must be an object")
	errManyKeys = fmt.Errorf("more than %d different keys, which is the limit", maxKeys)
	// Python writes these for missing numbers, though JSON has no such words.
	stringOrNaN = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`)
)

// ReadJSON reads JSON Lines, a JSON array, or an object that holds its rows under a key. Each object
// is a row, and the keys of nested objects are joined with dots. A bare string is a row whose one
// column is the text. Text names the columns that are expected to hold it.
func ReadJSON(source string, text ...string) (Table, error) {
	values, err := jsonValues(source)
	if err != nil {
		return Table{}, err
	}
	rows := &jsonRows{columns: map[string]int{}}
	values = rows.unwrap(values, text)
	rows.cells.expect(len(values))
	inner := innerRows(values, text)
	if inner != nil {
		rows.nested, rows.lists = strings.Join(inner, ".")+".", append(rows.lists, inner...)
	}
	for i, value := range values {
		if inner == nil {
			err = rows.add(value)
		} else {
			err = rows.addFamily(value, inner, int32(i+1))
		}
		if err != nil {
			return Table{}, fmt.Errorf("row %d of the JSON cannot be read: %w", i+1, err)
		}
	}
	if len(rows.cells.rows) == 0 {
		return Table{}, errNoRows
	}
	rows.Rows, rows.origins = rows.cells.rows, rows.cells.origins
	return rows.Table, nil
}

// jsonValue is valid JSON, with its key if it stands for a row by that.
type jsonValue struct{ raw, key string }

func (v jsonValue) parse() gjson.Result { return gjson.Parse(v.raw) }

// jsonValues checks a series of JSON values, and returns them with any arrays opened.
func jsonValues(source string) ([]jsonValue, error) {
	var values []jsonValue
	var buffer []byte
	for rest := strings.TrimSpace(source); rest != ""; rest = strings.TrimSpace(rest) {
		raw := rest
		gjson.ForEachLine(rest, func(value gjson.Result) bool {
			if value.Raw != "" && strings.HasPrefix(rest, value.Raw) {
				raw = value.Raw
			}
			return false
		})
		start := len(strings.TrimRight(source, " \t\n")) - len(rest)
		rest = rest[len(raw):]
		// The standard check has a limit on depth, which gjson's lacks.
		buffer = append(buffer[:0], raw...)
		if !json.Valid(buffer) {
			buffer = stringOrNaN.ReplaceAllFunc(buffer, nullForNaN)
			if err := json.Unmarshal(buffer, new(json.RawMessage)); err != nil {
				return nil, jsonError(source[:max(0, start)], buffer, err)
			}
			raw = string(buffer)
		}
		values = appendElements(values, raw, 0)
	}
	return values, nil
}

func nullForNaN(token []byte) []byte {
	if token[0] == '"' {
		return token
	}
	return []byte("null")
}

func jsonError(before string, value []byte, err error) error {
	line := 1 + strings.Count(before, "\n")
	where := ""
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok && int(syntax.Offset) < len(value) {
		if further := bytes.Count(value[:syntax.Offset], []byte("\n")); further > 0 {
			where = " at line " + strconv.Itoa(line+further)
		}
	}
	return fmt.Errorf("the JSON that starts on line %d cannot be read%s: %w", line, where, err)
}

func appendElements(values []jsonValue, raw string, depth int) []jsonValue {
	if raw[0] != '[' || depth == deepest {
		return append(values, jsonValue{raw: raw})
	}
	for element := range gjson.Parse(raw).Values() {
		values = appendElements(values, element.Raw, depth+1)
	}
	return values
}

// jsonRows is a Table in the making. Its columns stand in the order first filled.
type jsonRows struct {
	Table
	cells   grid
	columns map[string]int // by key, as written and in small letters
}

func (t *jsonRows) add(value jsonValue) error {
	if err := t.fill(value, ""); err != nil {
		return err
	}
	return t.cells.endRow(origin{})
}

// addFamily adds a row for each object in a list inside a parent, with the parent's own cells.
func (t *jsonRows) addFamily(parent jsonValue, list []string, number int32) error {
	if err := t.fill(parent, ""); err != nil {
		return err
	}
	shared := slices.Clone(t.cells.row)
	var copies []int
	for column, cell := range shared {
		if cell != "" {
			copies = append(copies, column)
		}
	}
	from := origin{parent: number}
	for child := range follow(parent.parse(), list).Values() {
		for _, column := range copies {
			t.cells.set(column, shared[column])
		}
		if err := t.fill(jsonValue{raw: child.Raw}, t.nested); err != nil {
			return err
		}
		if err := t.cells.endRow(from); err != nil {
			return err
		}
		from.copies = &copies
	}
	return t.cells.endRow(from) // a parent with no children
}

// fill sets the cells of the row in hand.
func (t *jsonRows) fill(value jsonValue, prefix string) error {
	if value.key != "" {
		t.set("key", value.key)
	}
	switch row := value.parse(); {
	case row.IsObject():
		t.flatten(row, prefix, 0)
	case row.Type == gjson.String:
		t.set(prefix+textName, row.Str)
	case row.Type != gjson.Null:
		return errNotRow
	}
	if len(t.Columns) > maxKeys {
		return errManyKeys
	}
	return nil
}

func (t *jsonRows) flatten(object gjson.Result, prefix string, depth int) {
	for key, value := range object.All() {
		name := prefix + key.Str
		switch {
		case len(t.Columns) > maxKeys:
			return
		case value.IsObject() && depth < deepest:
			t.flatten(value, name+".", depth+1)
		case !value.IsArray() || name+"." != t.nested:
			t.set(name, jsonCell(value, 0))
		}
	}
}

func (t *jsonRows) set(key, value string) {
	value = strings.ReplaceAll(value, "\x00", " ")
	if strings.TrimSpace(value) == "" {
		return
	}
	column, ok := t.columns[key]
	if !ok {
		name := corpus.Clean(key)
		column, ok = t.columns[strings.ToLower(name)]
		if !ok {
			column, t.Columns = len(t.Columns), append(t.Columns, name)
		}
		t.columns[key], t.columns[strings.ToLower(name)] = column, column
	}
	t.cells.set(column, value)
}

// jsonCell sets a list's elements apart as paragraphs are.
func jsonCell(value gjson.Result, depth int) string {
	switch {
	case value.Type == gjson.Null || value.Type == gjson.String:
		return value.Str
	case !value.IsArray() || depth == deepest:
		return value.Raw
	}
	elements := value.Array()
	if text, ok := styledRuns(elements); ok {
		return text
	}
	cells := make([]string, len(elements))
	for i, element := range elements {
		cells[i] = jsonCell(element, depth+1)
	}
	return strings.Join(cells, "\n\n")
}

// styledRuns joins a text that is written as runs, some of them with a style, as Telegram does:
// ["See ", {"type": "bold", "text": "this"}].
func styledRuns(runs []gjson.Result) (text string, ok bool) {
	var joined strings.Builder
	for _, run := range runs {
		if run.IsObject() && run.Get("type").Exists() {
			run, ok = run.Get("text"), true
		}
		if run.Type != gjson.String {
			return "", false
		}
		joined.WriteString(run.Str)
	}
	return joined.String(), ok
}
