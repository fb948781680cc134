package group

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Key is a way to group: by a column's values, or by the days, months or years of its dates.
type Key struct {
	Column string
	Period Period
	Order  Order
}

// ParseKey reads COLUMN or COLUMN:PERIOD.
func ParseKey(c *corpus.Corpus, text string, order Order) Key {
	text = corpus.Clean(text)
	at := strings.LastIndexByte(text, ':')
	period := Period(strings.ToLower(text[at+1:]))
	if at < 0 || !slices.Contains(Periods(), period) || slices.ContainsFunc(Names(c), sameName(text)) {
		return Key{Column: text, Order: order}
	}
	return Key{text[:at], period, order}
}

func (k Key) String() string {
	if k.Period == "" {
		return k.Column
	}
	return k.Column + ":" + string(k.Period)
}

// labels gives the name of the group of each of a column's values, and with a Period their dates.
func (k Key) labels(column *Column) (labels []string, dates []date, err error) {
	if k.Period != "" {
		dates, err = column.dates(k.Period, k.Order)
	}
	written := map[date]string{}
	for i, value := range column.Values {
		if dates != nil {
			if written[dates[i]] == "" {
				written[dates[i]] = dates[i].String()
			}
			value.Text = written[dates[i]]
		}
		labels = append(labels, value.Text)
	}
	return labels, dates, err
}

// Partition is some groups of documents, or of paragraphs. Groups by concept may overlap.
type Partition struct {
	Name        string // of what it goes by
	ByParagraph bool
	Period      Period // if the groups are stretches of time
	Groups      []Group
	Undated     int // with a Period: the members whose value is not empty, and could not be read as a date
}

// Group is the documents, or the paragraphs, that have a value.
type Group struct {
	Value   string  // "" for those that have none
	Members []int32 // indexes, ascending
	Time    int     // with a Period and a Value: one more than that of the period before
}

// Unit names what the partition counts.
func (p *Partition) Unit() string { return unit(p.ByParagraph) }

// Label says what the partition goes by: "region", or "month of opened".
func (p *Partition) Label() string {
	if p.Period != "" {
		return string(p.Period) + " of " + p.Name
	}
	return p.Name
}

// UndatedNote tells of the Undated members.
func (p *Partition) UndatedNote() string {
	return say.Count(p.Undated, p.Unit()) + " with no readable " + p.Label() + " went with those that have none"
}

// By groups what is in scope. Dates and numbers come in order, with those that have none last;
// other values come largest group first.
func By(c *corpus.Corpus, scope *corpus.Scope, key Key) (*Partition, error) {
	column, err := Find(c, key.Column)
	if err != nil {
		return nil, err
	}
	labels, dates, err := key.labels(column)
	if err != nil {
		return nil, err
	}
	p := &Partition{Name: column.Name, ByParagraph: column.ByParagraph, Period: key.Period}
	inScope := scope.HasDocument
	if p.ByParagraph {
		inScope = scope.Has
	}
	places := map[string]int{}
	for member, value := range column.of {
		if !inScope(member) {
			continue
		}
		at, ok := places[labels[value]]
		if !ok {
			at = len(p.Groups)
			places[labels[value]] = at
			p.Groups = append(p.Groups, Group{Value: labels[value]})
			if dates != nil {
				p.Groups[at].Time = dates[value].ordinal()
			}
		}
		if labels[value] != column.Values[value].Text && labels[value] == "" {
			p.Undated++
		}
		p.Groups[at].Members = append(p.Groups[at].Members, int32(member))
	}
	slices.SortStableFunc(p.Groups, orderOf(column, key))
	return p, nil
}

func orderOf(column *Column, key Key) func(a, b Group) int {
	rank := func(g Group) float64 { return float64(g.Time) }
	switch {
	case key.Period != "":
	case column.isNumbers():
		rank = func(g Group) float64 {
			n, _ := strconv.ParseFloat(g.Value, 64)
			return n
		}
	default:
		return func(a, b Group) int { return len(b.Members) - len(a.Members) }
	}
	return func(a, b Group) int {
		return cmp.Or(min(len(b.Value), 1)-min(len(a.Value), 1), cmp.Compare(rank(a), rank(b)))
	}
}

// Selector takes the members of one of the groups that were made of a corpus.
func (p *Partition) Selector(c *corpus.Corpus, g Group) corpus.Selector {
	if p.ByParagraph {
		return corpus.Paragraphs(c.IDs(g.Members))
	}
	return Documents(c, g.Members)
}

// Documents selects some documents of a corpus, by index.
func Documents(c *corpus.Corpus, docs []int32) corpus.Selector {
	var ids []corpus.ID
	for _, doc := range docs {
		d := c.Documents[doc]
		for _, paragraph := range c.Paragraphs[d.Start:d.End] {
			ids = append(ids, paragraph.ID)
		}
	}
	return corpus.Documents(ids)
}
