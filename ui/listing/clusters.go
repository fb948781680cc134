package listing

import (
	"fmt"
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/corpus"
	"upwrite/analysis/phrase"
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

// Member is a paragraph of a cluster, with why it is there.
type Member struct {
	Cluster
	cluster.Member
	Why   cluster.Why
	Index int32 // of the paragraph: one of the member's Repeats
}

// Members lists the paragraphs of clusters.
var Members = Fields[Member]{
	Count("cluster", func(m Member) int { return m.Number + 1 }),
	Text("label", func(m Member) string { return m.Label }),
	Count("id", func(m Member) int { return int(m.Corpus.Paragraphs[m.Index].ID) }),
	Text("doc", func(m Member) string { return m.Corpus.DocumentOf(int(m.Index)).Name }),
	Value("core", func(m Member) any { return m.Core }),
	Count("repeats", func(m Member) int { return len(m.Repeats) }),
	Value("phrases", func(m Member) any { return m.Why.Phrases }),
	Count("like", func(m Member) int { return int(m.Corpus.Paragraphs[m.Why.Like].ID) }),
	Text("text", func(m Member) string { return m.Corpus.Paragraphs[m.Index].Text }),
}

// MembersOf gives a row for each paragraph of some members of a cluster. Explaining them takes a moment.
func MembersOf(set *cluster.Set, c Cluster, members ...cluster.Member) (rows []Member) {
	for _, member := range members {
		why := set.Why(int(member.Paragraph))
		for _, p := range member.Repeats {
			rows = append(rows, Member{c, member, why, p})
		}
	}
	return rows
}

// Asides lists the paragraphs of a corpus that are in no cluster.
func Asides(c *corpus.Corpus) Fields[cluster.Aside] {
	return Fields[cluster.Aside]{
		Text("reason", func(a cluster.Aside) string { return a.Reason.String() }),
		Count("id", func(a cluster.Aside) int { return int(c.Paragraphs[a.Paragraph].ID) }),
		Text("doc", func(a cluster.Aside) string { return c.DocumentOf(int(a.Paragraph)).Name }),
		Count("repeats", func(a cluster.Aside) int { return len(a.Repeats) }),
		Text("text", func(a cluster.Aside) string { return c.Paragraphs[a.Paragraph].Text }),
	}
}

// Wordings lists sets of paragraphs that hold the same phrases.
func Wordings(set *phrase.Set) Fields[phrase.Wording] {
	return Fields[phrase.Wording]{
		Real("weight", 0, func(w phrase.Wording) float64 { return w.Weight }).Rounded(),
		Count("size", func(w phrase.Wording) int { return len(w.Paragraphs) }),
		Value("phrases", func(w phrase.Wording) any { return set.Texts(w.Phrases) }),
		Value("paragraphs", func(w phrase.Wording) any { return idList(set.Index.Corpus.IDs(w.Paragraphs)) }),
	}
}

// Weights lists paragraphs by how dense they are in phrases.
func Weights(set *phrase.Set) Fields[phrase.Weighed] {
	c := set.Index.Corpus
	return Fields[phrase.Weighed]{
		Count("id", func(w phrase.Weighed) int { return int(c.Paragraphs[w.Paragraph].ID) }),
		Text("doc", func(w phrase.Weighed) string { return c.DocumentOf(int(w.Paragraph)).Name }),
		Real("weight", 2, func(w phrase.Weighed) float64 { return w.Weight }).Rounded(),
		Count("copies", func(w phrase.Weighed) int { return len(set.Index.Copies(int(w.Paragraph))) }),
		Text("text", func(w phrase.Weighed) string { return c.Paragraphs[w.Paragraph].Text }),
	}
}

// idList is an array in JSON, and ids with spaces between them elsewhere.
type idList []corpus.ID

func (ids idList) String() string { return strings.Trim(fmt.Sprint([]corpus.ID(ids)), "[]") }
