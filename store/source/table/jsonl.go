package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// maxColumns bounds the cells of a file whose every row brings new keys.
const maxColumns = 2000

// ReadJSON reads JSON Lines, or a JSON array. Each object is a row, and the keys of nested objects
// are joined with dots. A bare string is a row whose one column is the text.
func ReadJSON(text string) (Table, error) {
	t, err := readJSON(text)
	if err != nil {
		// Python writes these for missing numbers, though JSON has no such words.
		text = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`).ReplaceAllStringFunc(text, func(token string) string {
			if token[0] == '"' {
				return token
			}
			return "null"
		})
		return readJSON(text)
	}
	return t, nil
}

func readJSON(text string) (Table, error) {
	rows := jsonRows{columns: map[string]int{}}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for {
		start := decoder.InputOffset()
		var value any
		err := decoder.Decode(&value)
		if errors.Is(err, io.EOF) {
			break
		}
		if err == nil {
			err = rows.add(value)
		}
		if err != nil {
			line := 1 + strings.Count(text[:len(text)-len(strings.TrimLeft(text[start:], " \t\n"))], "\n")
			return Table{}, fmt.Errorf("the JSON that starts on line %d cannot be read: %w", line, err)
		}
	}
	if len(rows.Rows) == 0 {
		return Table{}, errNoRows
	}
	return rows.Table, nil
}

type jsonRows struct {
	Table
	columns map[string]int // by name in small letters
}

func (t *jsonRows) add(value any) error {
	switch value := value.(type) {
	case nil:
	case string:
		return t.add(map[string]any{textName: value})
	case []any:
		for _, element := range value {
			if err := t.add(element); err != nil {
				return err
			}
		}
	case map[string]any:
		row := t.flatten(make([]string, len(t.Columns)), "", value)
		if len(t.Columns) > maxColumns {
			return fmt.Errorf("more than %d different keys, which is the limit", maxColumns)
		}
		if filled(row) > 0 {
			t.Rows = append(t.Rows, row)
		}
	default:
		return errors.New("a row must be an object")
	}
	return nil
}

func (t *jsonRows) flatten(row []string, prefix string, object map[string]any) []string {
	for _, key := range slices.Sorted(maps.Keys(object)) {
		name := prefix + strings.TrimSpace(key)
		if nested, ok := object[key].(map[string]any); ok {
			row = t.flatten(row, name+".", nested)
			continue
		}
		column, ok := t.columns[strings.ToLower(name)]
		if !ok {
			column, t.columns[strings.ToLower(name)] = len(t.Columns), len(t.Columns)
			t.Columns, row = append(t.Columns, name), append(row, "")
		}
		row[column] = jsonCell(object[key])
	}
	return row
}

// jsonCell sets a list's elements apart as paragraphs are.
func jsonCell(value any) string {
	switch value := value.(type) {
	case nil:
		return ""
	case string:
		return strings.ReplaceAll(value, "\x00", " ")
	case []any:
		cells := make([]string, len(value))
		for i, element := range value {
			cells[i] = jsonCell(element)
		}
		return strings.Join(cells, "\n\n")
	default:
		encoded, _ := json.Marshal(value) // it was decoded from JSON
		return string(encoded)
	}
}
