package exchange

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/analysis/say"
	"upwrite/store/source/talk"
)

// qdaCase is how REFI-QDA gives variables to a part of a source, such as all that one speaker said.
type qdaCase struct {
	qdaNamed
	Values     []qdaValue `xml:"VariableValue"`
	Selections []qdaRef   `xml:"SelectionRef"`
}

// qdaColumns gathers the variables and the cases that a corpus's fields become.
type qdaColumns struct {
	variables []qdaVariable
	cases     []qdaCase
	declared  map[string]string // the GUIDs of variables, by name in lower case
	caseOf    map[corpus.Field]int
}

func newQDAColumns() *qdaColumns {
	return &qdaColumns{declared: map[string]string{}, caseOf: map[corpus.Field]int{}}
}

func (c *qdaColumns) value(field corpus.Field) qdaValue {
	key := strings.ToLower(field.Name)
	if c.declared[key] == "" {
		c.declared[key] = curate.DerivedGUID("variable", key)
		c.variables = append(c.variables, qdaVariable{qdaNamed{c.declared[key], field.Name}, "Text"})
	}
	return qdaValue{qdaRef{c.declared[key]}, field.Value}
}

// include puts a paragraph, which lies between two positions of a source, in a case for each of its own
// fields. Its time would make a case of every turn, and stays behind.
func (c *qdaColumns) include(source *qdaSource, paragraph corpus.Paragraph, fields []corpus.Field, start, end int) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field corpus.Field) bool {
		return field.Name == talk.TimeField
	})
	if len(fields) == 0 {
		return
	}
	name := qdaNamed{curate.DerivedGUID(source.GUID, "case", fmt.Sprint(paragraph.ID)), say.Shorten(paragraph.Text, 60)}
	source.Selections = append(source.Selections,
		qdaSelection{qdaNamed: name, Start: start, End: end, qdaStamp: source.qdaStamp})
	for _, field := range fields {
		at, known := c.caseOf[field]
		if !known {
			at, c.caseOf[field] = len(c.cases), len(c.cases)
			named := qdaNamed{curate.DerivedGUID("case", field.Name, field.Value), field.Name + ": " + field.Value}
			c.cases = append(c.cases, qdaCase{qdaNamed: named, Values: []qdaValue{c.value(field)}})
		}
		c.cases[at].Selections = append(c.cases[at].Selections, qdaRef{name.GUID})
	}
}
