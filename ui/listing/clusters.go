package listing

import (
	"fmt"
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/corpus"
)

// Cluster is a cluster with its place in its set.
type Cluster struct {
	*cluster.Cluster
	Number int // from 0
	Corpus *corpus.Corpus
}

// Clusters lists the kinds of paragraph.
var Clusters = Fields[Cluster]{
	Count("cluster", func(c Cluster) int { return c.Number + 1 }),
	Text("label", func(c Cluster) string { return c.Label }),
	Count("size", func(c Cluster) int { return c.Size }),
	Count("core", func(c Cluster) int { return c.CoreSize }),
	Count("documents", func(c Cluster) int { return c.Documents }),
	Value("phrases", func(c Cluster) any { return c.Phrases }),
	Value("paragraphs", func(c Cluster) any { return idList(c.Corpus.IDs(c.Paragraphs())) }),
}

// ClustersOf gives the rows of a set.
func ClustersOf(c *corpus.Corpus, set *cluster.Set) []Cluster {
	rows := make([]Cluster, len(set.Clusters))
	for i := range rows {
		rows[i] = Cluster{&set.Clusters[i], i, c}
	}
	return rows
}

// idList is an array in JSON, and ids with spaces between them elsewhere.
type idList []corpus.ID

func (ids idList) String() string { return strings.Trim(fmt.Sprint([]corpus.ID(ids)), "[]") }
