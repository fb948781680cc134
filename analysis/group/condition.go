package group

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/query"
	"upwrite/analysis/say"
)

// Condition is a test of a column, such as region=north, doc=*lease* or opened>=2024-03.
type Condition struct {
	Key
	Operator string // = != < <= > >=
	Pattern  string
}

var conditionForm = regexp.MustCompile(`(?s)^(.+?)(!=|<=|>=|=|<|>)(.*)$`)

// ParseCondition reads COLUMN=PATTERN, or the same with another operator.
func ParseCondition(c *corpus.Corpus, text string, order Order) (Condition, error) {
	parts := conditionForm.FindStringSubmatch(text)
	if name, value, ok := strings.Cut(text, "="); ok && slices.ContainsFunc(Names(c), sameName(name)) {
		parts = []string{text, name, "=", value} // the column's name may hold < or >
	}
	if parts == nil {
		return Condition{}, errors.New("give a column and a value, as in region=north or doc=*lease*")
	}
	return Condition{ParseKey(c, parts[1], order), parts[2], corpus.Clean(parts[3])}, nil
}

func (t Condition) String() string { return t.Key.String() + t.Operator + t.Pattern }

// Narrow returns the part of a scope that meets the condition. That none does is an error, since it
// is usually a slip in typing.
func (t Condition) Narrow(c *corpus.Corpus, scope *corpus.Scope) (*corpus.Scope, error) {
	column, passes, err := t.test(c)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(passes, true) {
		return nil, fmt.Errorf("no document has %s; the commonest values are %s", t, column.Commonest(5))
	}
	narrowed := scope.Narrow(c, t.String(), func(now *corpus.Corpus) func(int) bool {
		column, passes, err := column, passes, err
		if now != c {
			column, passes, err = t.test(now)
		}
		return func(index int) bool { return err == nil && passes[column.valueAt(now, index)] }
	})
	if len(narrowed.Part.Documents) == 0 {
		return nil, fmt.Errorf("no document has %s", narrowed.Name)
	}
	return narrowed, nil
}

// test says of each of the column's values whether it passes.
func (t Condition) test(c *corpus.Corpus) (*Column, []bool, error) {
	column, err := Find(c, t.Column)
	if err != nil {
		return nil, nil, err
	}
	if t.Operator != "=" && t.Operator != "!=" {
		passes, err := t.compare(column)
		return column, passes, err
	}
	labels, _, err := t.labels(column)
	if err != nil {
		return nil, nil, err
	}
	fits, err := t.matcher(column, labels)
	if err != nil {
		return nil, nil, err
	}
	passes := make([]bool, len(labels))
	for i, label := range labels {
		passes[i] = fits(label) == (t.Operator == "=")
	}
	return column, passes, nil
}

// matcher takes a value that the column has at its word, so that one with a * or | can be chosen.
func (t Condition) matcher(column *Column, labels []string) (func(value string) bool, error) {
	isFolder := column.BuiltIn && column.Name == Folder
	if slices.Contains(labels, t.Pattern) {
		return func(value string) bool {
			return value == t.Pattern || isFolder && strings.HasPrefix(value, t.Pattern+"/")
		}, nil
	}
	if query.IsExpression(t.Pattern) {
		q, err := query.Parse(t.Pattern, nil)
		return q.Matches, err
	}
	return func(value string) bool {
		return slices.ContainsFunc(strings.Split(t.Pattern, "|"), func(pattern string) bool {
			pattern = strings.TrimSpace(pattern)
			if isFolder {
				pattern = strings.TrimSuffix(pattern, "/")
			}
			return query.Glob(pattern, value) ||
				column.BuiltIn && query.Glob(pattern, path.Base(value)) ||
				isFolder && query.Glob(pattern+"/*", value)
		})
	}, nil
}

// compare tests dates, to the day, month or year that the pattern gives, or else numbers.
func (t Condition) compare(column *Column) ([]bool, error) {
	passes := make([]bool, len(column.Values))
	holds := func(sign int) bool { return strings.Contains(t.Operator, []string{"<", "=", ">"}[sign+1]) }
	limit, numberErr := strconv.ParseFloat(t.Pattern, 64)
	if day := parseDate(t.Pattern).certain; day != (date{}) && (numberErr != nil || !column.isNumbers()) {
		dates, err := column.dates(day.period(), t.Order)
		for i, d := range dates {
			passes[i] = d != date{} && holds(cmp.Compare(d.ordinal(), day.ordinal()))
		}
		return passes, err
	}
	if numberErr != nil {
		return nil, fmt.Errorf("%s is neither a number nor a date such as 2024-03-31", say.Quoted(t.Pattern))
	}
	for i, value := range column.Values {
		n, err := strconv.ParseFloat(value.Text, 64)
		passes[i] = err == nil && holds(cmp.Compare(n, limit))
	}
	return passes, nil
}

// isNumbers reports whether every value is a number, and not a date such as 20240131.
func (column *Column) isNumbers() bool {
	days := 0
	for _, value := range column.Values {
		_, err := strconv.ParseFloat(value.Text, 64)
		if value.Text != "" && err != nil {
			return false
		}
		if len(value.Text) >= len("20240131") && parseDate(value.Text).certain.day > 0 {
			days++
		}
	}
	return 2*days < len(column.Values)
}
