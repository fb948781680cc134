package knowledge

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Column is a column of the tables that a corpus was read from.
type Column struct {
	Name   string
	Values []ColumnValue // commonest first; "" stands for the documents that have none
}

// ColumnValue is a value and the number of documents that have it.
type ColumnValue struct {
	Text      string
	Documents int
}

// Columns lists a corpus's columns in the order read. Letter case makes no difference to a column's name.
func Columns(c *corpus.Corpus) []Column {
	var columns []Column
	seen := map[string]bool{}
	for _, document := range c.Documents {
		for _, field := range document.Fields {
			if !seen[field.Name] && !slices.ContainsFunc(columns, func(c Column) bool { return strings.EqualFold(c.Name, field.Name) }) {
				columns = append(columns, Column{Name: field.Name})
			}
			seen[field.Name] = true
		}
	}
	for i := range columns {
		column, places := &columns[i], map[string]int{}
		for _, document := range c.Documents {
			text := document.Field(column.Name)
			at, ok := places[text]
			if !ok {
				at, places[text] = len(places), len(places)
				column.Values = append(column.Values, ColumnValue{Text: text})
			}
			column.Values[at].Documents++
		}
		slices.SortStableFunc(column.Values, func(a, b ColumnValue) int { return b.Documents - a.Documents })
	}
	return columns
}

// FindColumn picks a column by its name, or says which there are.
func FindColumn(columns []Column, name string) (Column, error) {
	var names []string
	for _, column := range columns {
		if strings.EqualFold(column.Name, corpus.Clean(name)) {
			return column, nil
		}
		names = append(names, column.Name)
	}
	if names == nil {
		return Column{}, fmt.Errorf("there is no column %s: only documents read from a table have columns", say.Quoted(name))
	}
	return Column{}, fmt.Errorf("there is no column %s, only %s", say.Quoted(name), strings.Join(names, ", "))
}

// Group is the documents that have one value in a column.
type Group struct {
	Value     string
	Documents int

	holders map[concept.ID]Holders
}

// Holders counts the documents that have a concept, each once: as confirmed if it can be.
type Holders struct{ Confirmed, Suggested int }

// Documents is the number that have the concept either way.
func (h Holders) Documents() int { return h.Confirmed + h.Suggested }

// Holders counts the group's documents that have a concept or one below it.
func (g *Group) Holders(id concept.ID) Holders { return g.holders[id] }

// Share is the part of the group's documents that have a concept.
func (g *Group) Share(id concept.ID) float64 {
	return float64(g.holders[id].Documents()) / float64(g.Documents)
}

// LargestShare is the highest Share of any concept in any of some groups.
func LargestShare(groups []*Group) float64 {
	largest := 0.0
	for _, g := range groups {
		for id := range g.holders {
			largest = max(largest, g.Share(id))
		}
	}
	return largest
}

// CountBy groups some documents by a column, largest group first, and counts their concepts.
func CountBy(documents []*Document, column string) []*Group {
	var groups []*Group
	byValue := map[string]*Group{}
	for _, d := range documents {
		value := d.Field(column)
		group := byValue[value]
		if group == nil {
			group = &Group{Value: value, holders: map[concept.ID]Holders{}}
			byValue[value], groups = group, append(groups, group)
		}
		group.Documents++
		for _, holding := range d.holdings {
			holders := group.holders[holding.Concept]
			if holding.Confirmed > 0 {
				holders.Confirmed++
			} else {
				holders.Suggested++
			}
			group.holders[holding.Concept] = holders
		}
	}
	slices.SortStableFunc(groups, func(a, b *Group) int { return b.Documents - a.Documents })
	return groups
}
