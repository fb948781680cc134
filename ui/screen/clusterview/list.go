package clusterview

import (
	"math"
	"slices"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/curate"
	"upwrite/ui/kit"
	"upwrite/ui/listing"
	"upwrite/ui/part/coding"
)

// row is a cluster in the list. The zero row is none.
type row struct {
	*cluster.Cluster
	corpus  *corpus.Corpus
	set     *cluster.Set
	number  int
	largest int // size in the set
	standing
}

func (r row) listed() listing.Cluster {
	return listing.Cluster{Cluster: r.Cluster, Number: r.number, Corpus: r.corpus}
}

// list is the table of clusters.
type list struct {
	table     kit.Table[row]
	rows      []row
	hideNamed bool
	from      rowSources
}

// rowSources is all that the rows are made from.
type rowSources struct {
	corpus    *corpus.Corpus
	set       *cluster.Set
	naming    *naming
	hideNamed bool
}

func newList() list {
	return list{table: kit.Table[row]{
		Place: "clusters",
		Fields: append(listing.Via(listing.Clusters, row.listed), listing.Text("concept", func(r row) string {
			return r.name
		})),
		Key: func(r row) string { return r.Label },
		Match: func(r row, filter string) bool {
			found := kit.Matches(r.Label, filter) || kit.Matches(r.name, filter)
			for _, text := range r.Phrases {
				found = found || kit.Matches(text, filter)
			}
			return found
		},
		Columns: []kit.Column[row]{
			{Title: "Label", Field: "label", Draw: drawLabel},
			{Title: "Concept", Width: 16, From: 90, Field: "concept", Style: kit.Muted},
			{Title: "Size", Width: 6, Field: "size"},
			{Width: 6, From: 56, Draw: func(c kit.Canvas, r row) {
				c.Sub(0, 0, int(math.Ceil(float64(c.W*r.Size)/float64(r.largest))), 1).Fill(kit.Accent, '━')
			}},
			{Title: "Docs", Width: 5, From: 56, Style: kit.Muted, Field: "documents"},
		},
	}}
}

func drawLabel(c kit.Canvas, r row) {
	switch {
	case r.named:
		c.PrintText(0, 0, kit.Styled(coding.Hue(r.concept)|kit.Bold, "✓ ").Add(kit.Muted, r.Label))
	case r.concept != concept.Root:
		c.PrintText(0, 0, kit.Styled(coding.Hue(r.concept), "? ").Add(kit.Plain, r.Label))
	case r.Pinned:
		c.PrintText(0, 0, kit.Styled(kit.Accent, "◆ ").Add(kit.Plain, r.Label))
	default:
		c.Print(0, 0, kit.Plain, r.Label)
	}
}

func (l *list) sync(h *kit.Host, set *cluster.Set, n *naming) {
	from := rowSources{h.State.Corpus, set, n, l.hideNamed}
	if from != l.from {
		// When the clusters change, the cursor stays with the paragraphs that it was on.
		if was, ok := l.table.Selected(); ok && set != nil && set != was.set && from.corpus == l.from.corpus &&
			l.table.Cursor > 0 {
			if number, ok := set.Of(was.Typical()); ok {
				l.table.Select(set.Clusters[number].Label)
			}
		}
		l.from, l.rows = from, from.rows()
	}
	l.table.Sync(h, l.rows)
}

func (s rowSources) rows() (rows []row) {
	if s.set == nil {
		return nil
	}
	largest := 1
	for _, c := range s.set.Clusters {
		largest = max(largest, c.Size)
	}
	for number := range s.set.Clusters {
		r := row{Cluster: &s.set.Clusters[number], corpus: s.corpus, set: s.set, number: number, largest: largest}
		if s.naming != nil && s.naming.set == s.set {
			r.standing = s.naming.standings[number]
		}
		if !r.named || !s.hideNamed {
			rows = append(rows, r)
		}
	}
	return rows
}

// show puts the cursor on a cluster, bringing it into sight if need be.
func (l *list) show(label string) {
	if !slices.ContainsFunc(l.table.Rows(), func(r row) bool { return r.Label == label }) {
		l.hideNamed = false
		l.table.SetFilter("")
	}
	l.table.Select(label)
}

// moveOn takes the cursor from the clusters that have just been named to the next that has not.
func (l *list) moveOn() {
	chosen := l.table.Chosen()
	l.table.Unmark()
	open := func(r row) bool { return !r.named && !slices.Contains(chosen, r) }
	if next := slices.IndexFunc(l.table.Rows()[l.table.Cursor:], open); next > 0 {
		l.table.Move(next)
	}
}

func (l *list) evidence(c *corpus.Corpus) curate.Evidence {
	var chosen []cluster.Cluster
	for _, r := range l.table.Chosen() {
		chosen = append(chosen, *r.Cluster)
	}
	return curate.ClusterEvidence(c, chosen...)
}
