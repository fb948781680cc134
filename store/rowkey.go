package store

import (
	"strings"

	"upwrite/analysis/corpus"
)

// rowKey is what tells a table's documents apart from one reading to the next. The zero rowKey is nothing.
type rowKey struct {
	byName bool   // the name, which is the value of the document column
	column string // or else a field
}

// keyOf returns a document's name if that is its key, and "" if it is named after its file and place.
func (s Source) keyOf(document string) string {
	if s.Options.DocColumn == "" || strings.HasPrefix(document, s.Name) {
		return ""
	}
	return document
}

// keyFor finds the key that holds across two readings of a source.
func keyFor(was, is Source, earlier, drafts []corpus.Draft) rowKey {
	if is.Options.DocColumn == "" || !strings.EqualFold(was.Options.DocColumn, is.Options.DocColumn) {
		return rowKey{column: corpus.KeyColumn(earlier, drafts)}
	}
	return rowKey{byName: !rekeyed(earlier, drafts)}
}

// rekeyed reports whether the same rows have all been given other keys, as when T1 is now exported as T-0001.
func rekeyed(earlier, drafts []corpus.Draft) bool {
	const fewest, leastKept = 5, 0.9 // fewer rows may be alike by chance
	if len(earlier) < fewest {
		return false
	}
	opening := func(d corpus.Draft) string { return strings.Join(d.Texts[:min(1, len(d.Texts))], "") }
	names := make(map[string]bool, len(earlier))
	for _, draft := range earlier {
		names[draft.Name] = true
	}
	openings := map[string]int{}
	for _, draft := range drafts {
		if names[draft.Name] {
			return false
		}
		openings[opening(draft)]++
	}
	kept := 0
	for _, draft := range earlier {
		if openings[opening(draft)] == 1 {
			kept++
		}
	}
	return float64(kept) >= leastKept*float64(len(earlier))
}

func (k rowKey) value(s Source, name string, fields []corpus.Field) string {
	switch {
	case k.byName:
		return s.keyOf(name)
	case k.column == "":
		return ""
	}
	return corpus.Document{Fields: fields}.Field(k.column)
}

func (k rowKey) of(s Source, drafts []corpus.Draft) []string {
	keys := make([]string, len(drafts))
	for doc, draft := range drafts {
		keys[doc] = k.value(s, draft.Name, draft.Fields)
	}
	return keys
}

// field is a value of the key as Retired keeps it.
func (k rowKey) field(value string) corpus.Field { return corpus.Field{Name: k.column, Value: value} }

// ofRetired returns a retired paragraph's key, if it is of this kind.
func (k rowKey) ofRetired(r Retired) string {
	if k != r.rowKey() {
		return ""
	}
	return r.Key.Value
}

func (r Retired) rowKey() rowKey {
	return rowKey{byName: r.Key.Name == "" && r.Key.Value != "", column: r.Key.Name}
}
