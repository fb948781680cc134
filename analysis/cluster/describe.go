package cluster

import (
	"cmp"
	"math"
	"slices"

	"upwrite/analysis/work"
)

// describer turns groups into clusters. It holds one goroutine's scratch space.
type describer struct {
	miner
	documents []int32
}

// placed is a row with its similarity to its group's centre.
type placed struct {
	row        int32
	similarity float32
}

// describe finds a group's phrases and core. The Set's homes must be those of the groups.
func (d *describer) describe(s *Set, g group) Cluster {
	t := s.Tree
	c := Cluster{centre: g.centre, divisible: len(g.rows) > 1 && g.scatter >= tight}
	rows := make([]placed, len(g.rows))
	for i, row := range g.rows {
		// The plain vector keeps a paragraph that says only this ahead of one that says more besides.
		smooth := g.centre.Dot(t.vector(row))
		rows[i] = placed{row, (smooth + g.centre.Dot(t.space.Plain(int(row)))) / 2}
	}
	slices.SortFunc(rows, func(a, b placed) int {
		return cmp.Or(cmp.Compare(b.similarity, a.similarity), cmp.Compare(a.row, b.row))
	})
	var sample []int32
	for _, r := range draw(rows, len(s.Clusters)) {
		sample = append(sample, t.paragraphs(r.row)[0])
	}
	d.space, d.usage = t.space, t.usage
	c.phrases = d.mine(sample, len(s.Clusters))
	for _, p := range t.pins {
		if !c.Pinned && s.home[p.rows[0]] == s.home[g.rows[0]] {
			c.Pinned = true
			c.phrases = slices.Insert(slices.DeleteFunc(c.phrases, p.overlaps), 0, p.phrase)
		}
	}
	for _, p := range c.phrases {
		c.Phrases = append(c.Phrases, p.text)
	}
	c.Members = s.members(c, rows)
	d.measure(t, &c)
	return c
}

// draw samples the more typical rows of one of so many clusters. The more clusters there are, the
// fewer it takes, so that describing them all takes about the same time.
func draw(rows []placed, clusters int) []placed {
	const inAll, fewest = 10_000, 12
	most := min(max(inAll/clusters, fewest), mostSampled)
	rows = rows[:max(min(len(rows), most/2), len(rows)*3/5)]
	return work.Evenly(rows, most)
}

// members marks the core: the rows that hold a leading phrase, are more typical than most, and
// have most of their neighbours in the cluster. Naming a cluster confirms its core, so it errs on
// the side of leaving out.
func (s *Set) members(c Cluster, rows []placed) []Member {
	const (
		fewest   = 3    // of the most typical rows with such a phrase are of the core in any case
		near     = 0.85 // a similarity that is enough even where most rows have more
		nearBest = 0.8  // times the greatest similarity is needed even where most rows have less
	)
	t := s.Tree
	leading := c.phrases[:min(len(c.phrases), leadingPhrases)]
	least := max(min(rows[len(rows)/2].similarity, near), nearBest*rows[0].similarity)
	var core, rest []Member
	for _, r := range rows {
		repeats := t.paragraphs(r.row)
		member := Member{Paragraph: repeats[0], Repeats: repeats, Similarity: r.similarity}
		if c.Pinned {
			member.Core = t.pinned[r.row]
		} else if len(core) < min(fewest, (len(rows)+1)/2) || r.similarity >= least && s.isInside(r.row, len(rows)) {
			member.Core = slices.ContainsFunc(leading, func(p phrase) bool { return p.in(t.space.Words(int(r.row))) })
		}
		if member.Core {
			core = append(core, member)
		} else {
			rest = append(rest, member)
		}
	}
	members := slices.Concat(core, rest)
	members[0].Core = true
	return members
}

// isInside reports whether a row's nearest neighbours are nearly all in its cluster, of some size.
func (s *Set) isInside(row int32, size int) bool {
	links := s.Tree.space.Neighbours(int(row))
	links = links[:min(len(links), size/2)]
	strangers := 0
	for _, link := range links {
		if home := s.home[link.Row]; home != none && home != s.home[row] {
			strangers++
		}
	}
	return 5*strangers <= len(links)
}

// measure counts a cluster and scores it. The score adds up, over documents, how typical and full
// each one's best member is, so it is high for a clear kind that many documents have. Further members
// of a document add a little, which is all there is to go by in one long document.
func (d *describer) measure(t *Tree, c *Cluster) {
	paragraphs := t.space.Index.Corpus.Paragraphs
	if d.documents == nil {
		d.documents = make([]int32, len(t.space.Index.Corpus.Documents))
	}
	further := 1 / float64(len(d.documents))
	for _, member := range c.Members {
		c.Size += len(member.Repeats)
		if member.Core {
			c.CoreSize += len(member.Repeats)
		}
		similarity := float64(max(member.Similarity, 0))
		worth := similarity * similarity * float64(t.fullness[t.space.Row(int(member.Paragraph))])
		worth *= worth
		for i, p := range member.Repeats {
			doc := paragraphs[p].Doc
			d.documents[doc]++
			if d.documents[doc] == 1 {
				c.Documents++
				c.score += worth
			} else {
				c.score += worth * further / float64(i+1)
			}
		}
	}
	for _, member := range c.Members {
		for _, p := range member.Repeats {
			d.documents[paragraphs[p].Doc] = 0
		}
	}
	// A kind that a document has once is more distinct than one that runs all through it.
	c.score *= math.Pow(float64(c.Documents)/float64(c.Size), (1-further)/2)
	if c.Pinned {
		c.score += float64(len(paragraphs))
	}
}
