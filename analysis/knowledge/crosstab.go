package knowledge

import (
	"context"
	"errors"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/group"
	"upwrite/analysis/suggest"
)

// Crosstab is concepts, or clusters, counted in each group of a partition.
type Crosstab struct {
	*group.Table
	OfClusters bool
	Rows       []Row
	// Coded is the progress of the expert's work, by group: its members that are confirmed in any concept.
	Coded []int

	corpus *corpus.Corpus
	isIn   func(paragraph int, row Row) bool
}

// Row is a concept with those below it, or a cluster.
type Row struct {
	Number     int // in the table, and for a cluster in its set
	Concept    concept.ID
	Name, Path string
	Depth      int
	Untaught   bool        // only its name is known, so its expected count means little
	Trend      group.Trend // flat unless the groups are three or more periods
}

// IsEarly reports whether a row's shares are mostly guessed from a name and a few examples.
func (t *Crosstab) IsEarly(row Row) bool {
	const fewExamples = 20 // with fewer confirmed, an expected count can be out by several times
	all := t.Totals[row.Number]
	return !t.OfClusters && all.Confirmed < fewExamples && all.Expected > 2*float64(all.Confirmed)
}

// Title says what is counted by what.
func (t *Crosstab) Title() string {
	if t.OfClusters {
		return "Clusters by " + t.Label()
	}
	return "Concepts by " + t.Label()
}

// Evidence lists the paragraphs that were found for a row in a group, or for -1 in any.
func (t *Crosstab) Evidence(row Row, g int) []corpus.ID {
	groups := t.Groups
	if g >= 0 {
		groups = groups[g : g+1]
	}
	var found []int32
	for _, each := range groups {
		for _, member := range each.Members {
			start, end := paragraphsOf(t.corpus, t.Partition, int(member))
			for paragraph := start; paragraph < end; paragraph++ {
				if t.isIn(paragraph, row) {
					found = append(found, int32(paragraph))
				}
			}
		}
	}
	slices.Sort(found)
	return t.corpus.IDs(slices.Compact(found))
}

// paragraphsOf gives the bounds of a partition's member.
func paragraphsOf(c *corpus.Corpus, p *group.Partition, member int) (start, end int) {
	if p.ByParagraph {
		return member, member + 1
	}
	return c.Documents[member].Start, c.Documents[member].End
}

func (t *Crosstab) count(ctx context.Context, p *group.Partition, of group.Witness) error {
	table, err := group.Count(ctx, p, len(t.Rows), of)
	if err != nil {
		return err
	}
	t.Table, t.Coded = table, make([]int, len(p.Groups))
	for i := range t.Rows {
		t.Rows[i].Trend, _ = table.Trend(i)
	}
	return nil
}

// ClustersBy counts the members of each group that have a paragraph in each cluster.
func ClustersBy(ctx context.Context, c *corpus.Corpus, set *cluster.Set, p *group.Partition) (*Crosstab, error) {
	t := &Crosstab{OfClusters: true, corpus: c, isIn: func(paragraph int, row Row) bool {
		number, ok := set.Of(paragraph)
		return ok && number == row.Number
	}}
	for i, each := range set.Clusters {
		t.Rows = append(t.Rows, Row{Number: i, Name: each.Label, Path: each.Label})
	}
	err := t.count(ctx, p, func(found []group.Evidence, member int) []group.Evidence {
		start, end := paragraphsOf(c, p, member)
		for paragraph := start; paragraph < end; paragraph++ {
			if row, ok := set.Of(paragraph); ok {
				found = append(found, group.Evidence{Row: row, Suggested: true, Chance: 1})
			}
		}
		slices.SortFunc(found, func(a, b group.Evidence) int { return a.Row - b.Row })
		return slices.Compact(found)
	})
	return t, err
}

// ConceptsBy counts the members of each group that have each concept, and those that are expected to.
func ConceptsBy(
	ctx context.Context, labels *suggest.Labels, scope *corpus.Scope, p *group.Partition,
) (*Crosstab, error) {
	tree, c := labels.Tree(), labels.Corpus()
	t := &Crosstab{corpus: c, isIn: func(paragraph int, row Row) bool {
		return slices.ContainsFunc(labels.Of(paragraph), func(label suggest.Label) bool {
			return label.Status >= suggest.Suggested && tree.Within(label.Concept, row.Concept)
		})
	}}
	rows := map[concept.ID]int{}
	for each, depth := range tree.Walk(concept.Root) {
		rows[each.ID] = len(t.Rows)
		t.Rows = append(t.Rows, Row{
			Number: len(t.Rows), Concept: each.ID, Name: each.Name, Path: tree.Path(each.ID), Depth: depth,
			Untaught: labels.Unknown(each.ID),
		})
	}
	findings, coded := labels.Stretches(scope), map[int]bool{}
	err := t.count(ctx, p, func(found []group.Evidence, member int) []group.Evidence {
		for _, f := range findings(paragraphsOf(c, p, member)) {
			found = append(found, group.Evidence{
				Row: rows[f.Concept], Confirmed: f.Confirmed, Suggested: !f.Confirmed && f.Presence == suggest.Has,
				Chance: float64(f.Chance),
			})
			if f.Confirmed {
				coded[member] = true
			}
		}
		return found
	})
	for g := range t.Coded {
		for _, member := range p.Groups[g].Members {
			if coded[int(member)] {
				t.Coded[g]++
			}
		}
	}
	return t, err
}

// ByConcept groups the documents in scope by which of a concept's children they have, confirmed or
// suggested, or by whether they have the concept if it has none. A document may be in several groups.
func ByConcept(labels *suggest.Labels, scope *corpus.Scope, top concept.ID) (*group.Partition, error) {
	tree, c := labels.Tree(), labels.Corpus()
	if !tree.Has(top) {
		return nil, errors.New("the concept to group by is no longer there")
	}
	p := &group.Partition{Name: tree.Path(top)}
	kinds := tree.Children(top)
	if len(kinds) == 0 {
		kinds = []concept.ID{top}
	}
	grouped := make([]bool, len(c.Documents))
	for _, id := range kinds {
		g := group.Group{Value: tree.Concept(id).Name}
		for _, member := range labels.Members(id, suggest.Suggested) {
			if doc := c.Paragraphs[member.Paragraph].Doc; scope.Has(int(member.Paragraph)) {
				g.Members, grouped[doc] = append(g.Members, doc), true
			}
		}
		slices.Sort(g.Members)
		g.Members = slices.Compact(g.Members)
		p.Groups = append(p.Groups, g)
	}
	var rest group.Group
	for doc := range c.Documents {
		if !grouped[doc] && scope.HasDocument(doc) {
			rest.Members = append(rest.Members, int32(doc))
		}
	}
	p.Groups = slices.DeleteFunc(append(p.Groups, rest), func(g group.Group) bool { return g.Members == nil })
	return p, nil
}
