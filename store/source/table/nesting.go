package table

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"upwrite/analysis/say"
)

// unwrap finds the rows inside a lone object, as services send them: {"count": 2, "tickets": [...]}.
func (t *jsonRows) unwrap(values []jsonValue, text []string) []jsonValue {
	for range deepest {
		if len(values) != 1 || !values[0].parse().IsObject() {
			break
		}
		wrapper := values[0].parse()
		if rows := transposed(wrapper); rows != nil {
			return rows
		}
		survey := surveyLists(values, text, true)
		list := survey.heaviest()
		if survey.hasText {
			break
		}
		if rows := keyedRows(wrapper); rows != nil && (list == nil || 2*list.weight <= survey.total()) {
			return rows
		}
		if list == nil || list.weight < survey.own {
			break
		}
		t.leaveOutAround(wrapper, list.path)
		t.lists = append(t.lists, list.path...)
		t.Note = "rows under " + quoted([]string{strings.Join(t.lists, ".")})
		values = appendElements(nil, follow(wrapper, list.path).Raw, 0)
	}
	return values
}

// leaveOutAround names what an object holds beside the path to its rows.
func (t *jsonRows) leaveOutAround(object gjson.Result, path []string) {
	for key, value := range object.All() {
		switch {
		case key.Str != path[0] && jsonCell(value, deepest) != "":
			t.LeftOut.Add(outerValue, say.Excerpt(key.Str))
		case key.Str == path[0] && len(path) > 1:
			t.leaveOutAround(value, path[1:])
		}
	}
}

// innerRows returns the keys that lead, inside each row, to a list of objects that holds most of its
// text, such as a conversation's messages. It returns nil if the rows hold their text themselves.
func innerRows(values []jsonValue, text []string) []string {
	survey := surveyLists(values[:min(len(values), headerSample)], text, false)
	for _, list := range survey.lists {
		prefix := strings.ToLower(strings.Join(list.path, ".") + ".")
		if slices.ContainsFunc(text, func(name string) bool {
			return strings.HasPrefix(strings.ToLower(name), prefix)
		}) {
			return list.path
		}
	}
	if list := survey.heaviest(); list != nil && !survey.hasText && 2*list.weight > survey.total() {
		return list.path
	}
	return nil
}

// listSurvey is how the prose of some objects is shared between their lists and their own values.
type listSurvey struct {
	lists   []*jsonList
	own     int
	hasText bool // one of their own values is the column of text

	text      []string
	ofStrings bool // a list of strings counts as a list of rows
	byName    map[string]*jsonList
}

type jsonList struct {
	path   []string
	weight int
}

func surveyLists(values []jsonValue, text []string, ofStrings bool) listSurvey {
	if len(text) == 0 {
		text = []string{textName}
	}
	s := listSurvey{text: text, ofStrings: ofStrings, byName: map[string]*jsonList{}}
	for _, value := range values {
		if object := value.parse(); object.IsObject() {
			s.visit(object, nil)
		}
	}
	return s
}

func (s *listSurvey) visit(object gjson.Result, above []string) {
	for key, value := range object.All() {
		path := append(slices.Clip(above), key.Str)
		name := strings.Join(path, ".")
		first := gjson.Result{}
		if value.IsArray() {
			first = value.Get("0")
		}
		switch {
		case value.IsObject() && len(path) < deepest:
			s.visit(value, path)
		case indexFold(s.text, name) >= 0:
			s.hasText = true
		case first.IsObject() || s.ofStrings && first.Type == gjson.String:
			if s.byName[name] == nil {
				s.byName[name] = &jsonList{path: path}
				s.lists = append(s.lists, s.byName[name])
			}
			s.byName[name].weight += proseBytes(value, 0)
		default:
			s.own += proseBytes(value, 0)
		}
	}
}

func (s *listSurvey) heaviest() *jsonList {
	if len(s.lists) == 0 {
		return nil
	}
	return slices.MaxFunc(s.lists, func(a, b *jsonList) int { return a.weight - b.weight })
}

func (s *listSurvey) total() int {
	total := s.own
	for _, list := range s.lists {
		total += list.weight
	}
	return total
}

// proseBytes measures the strings under a value that are more than a code or an address.
func proseBytes(value gjson.Result, depth int) int {
	if value.Type != gjson.JSON || depth == deepest {
		if strings.ContainsFunc(value.Str, func(r rune) bool { return r == ' ' || r >= utf8.RuneSelf }) {
			return len(value.Str)
		}
		return 0
	}
	size := 0
	for inner := range value.Values() {
		size += proseBytes(inner, depth+1)
	}
	return size
}

// follow returns the list that some keys lead to, or an empty one.
func follow(value gjson.Result, path []string) gjson.Result {
	for _, key := range path {
		value = value.Get(gjson.Escape(key))
	}
	if !value.IsArray() {
		return gjson.Parse("[]")
	}
	return value
}

// keyedRows reads an object whose values are rows, or texts by number: {"T1": {...}, "T2": {...}}.
func keyedRows(object gjson.Result) []jsonValue {
	var rows []jsonValue
	firstKey := "" // of the first row, which the others must have too
	for key, value := range object.All() {
		for inner := range value.Keys() {
			if rows == nil {
				firstKey = gjson.Escape(inner.Str)
			}
			break
		}
		isRow := value.IsObject() && value.Get(firstKey).Exists() || value.Type == gjson.String && isNumber(key.Str)
		if !isRow {
			return nil
		}
		rows = append(rows, jsonValue{raw: value.Raw, key: key.Str})
	}
	if len(rows) < 2 {
		return nil
	}
	return rows
}

// transposed reads an object whose values are whole columns, as data frames are saved:
// {"text": ["a", "b"], "site": ["N", "S"]}, or {"text": {"0": "a", "1": "b"}}.
func transposed(object gjson.Result) []jsonValue {
	var rows [][]string // of members
	for key, column := range object.All() {
		if column.Type != gjson.JSON {
			return nil
		}
		isFirst, row := rows == nil, 0
		for index, cell := range column.All() {
			if cell.Type == gjson.JSON || column.IsObject() && !isNumber(index.Str) || !isFirst && row == len(rows) {
				return nil
			}
			rows = lengthened(rows, row+1)
			rows[row] = append(rows[row], key.Raw+":"+cell.Raw)
			row++
		}
		if row < max(2, len(rows)) {
			return nil
		}
	}
	var values []jsonValue
	for _, members := range rows {
		values = append(values, jsonValue{raw: "{" + strings.Join(members, ",") + "}"})
	}
	return values
}
