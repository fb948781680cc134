package curate

import (
	"fmt"
	"slices"
	"strings"

	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/say"
)

// Draft is a tree proposed over the clusters. Nothing of it is saved until the expert accepts it.
type Draft struct {
	Set      *cluster.Set
	Branches []cluster.Branch
	Corpus   *corpus.Corpus
}

// Named gives each cluster of a set the concept that it is named as, or concept.Root. A cluster is
// named once at least half of its core is confirmed, and then as the concept that has most of that.
func Named(tree *concept.Tree, c *corpus.Corpus, set *cluster.Set) []concept.ID {
	confirmed := map[corpus.ID][]concept.ID{}
	for decision := range tree.Decisions() {
		if decision.Verdict == concept.Confirmed {
			confirmed[decision.Paragraph] = append(confirmed[decision.Paragraph], decision.Concept)
		}
	}
	named := make([]concept.ID, len(set.Clusters))
	for i, each := range set.Clusters {
		votes, held := map[concept.ID]int{}, 0
		for _, paragraph := range c.IDs(each.Paragraphs()[:each.CoreSize]) {
			held += min(1, len(confirmed[paragraph]))
			for _, id := range confirmed[paragraph] {
				votes[id]++
				if votes[id] > votes[named[i]] {
					named[i] = id
				}
			}
		}
		if 2*held < each.CoreSize {
			named[i] = concept.Root
		}
	}
	return named
}

// Named tells for each of the draft's clusters whether it is named already.
func (d *Draft) Named(tree *concept.Tree) []bool {
	named := make([]bool, len(d.Set.Clusters))
	for i, id := range Named(tree, d.Corpus, d.Set) {
		named[i] = id != concept.Root
	}
	return named
}

// Accept makes concepts of branches, at the top of the tree, as one step. It passes over the clusters
// that are named already, and a group joins a concept that has its name.
func (d *Draft) Accept(branches ...cluster.Branch) concept.Plan {
	return func(e *concept.Editor) (string, error) {
		before := e.Len()
		err := d.graft(e, concept.Root, branches, d.Named(e.Tree))
		return fmt.Sprintf("accepted %s from a drafted tree", say.Count(e.Len()-before, "concept")), err
	}
}

func (d *Draft) graft(e *concept.Editor, parent concept.ID, branches []cluster.Branch, named []bool) error {
	for _, branch := range branches {
		if !slices.ContainsFunc(branch.Clusters(), func(i int) bool { return !named[i] }) {
			continue
		}
		var err error
		if branch.Children == nil {
			named[branch.Cluster] = true
			err = d.graftCluster(e, parent, branch)
		} else {
			id, exists := e.Child(parent, branch.Name)
			if !exists {
				id, err = e.Create(parent, e.FreeName(parent, branch.Name))
			}
			if err == nil {
				err = d.graft(e, id, branch.Children, named)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// graftCluster names a cluster as the expert would be offered, or by its whole label if that name is taken.
func (d *Draft) graftCluster(e *concept.Editor, parent concept.ID, leaf cluster.Branch) error {
	evidence := ClusterEvidence(d.Corpus, d.Set.Clusters[leaf.Cluster])
	name := evidence.Name
	if _, taken := e.Child(parent, name); taken || name == "" {
		name = leaf.Name
	}
	id, err := e.Create(parent, e.FreeName(parent, name))
	if err != nil {
		return err
	}
	return evidence.addTo(e, id)
}

// ClusterEvidence is some clusters: their cores to confirm, and the rest to suggest.
func ClusterEvidence(c *corpus.Corpus, clusters ...cluster.Cluster) Evidence {
	first, _, _ := strings.Cut(clusters[0].Label, " · ")
	evidence := Evidence{
		Name: say.Sentence(first),
		What: say.Count(len(clusters), "cluster"),
		Paragraphs: func() (confirmed, suggested []corpus.ID) {
			for _, each := range clusters {
				ids := c.IDs(each.Paragraphs())
				confirmed, suggested = append(confirmed, ids[:each.CoreSize]...),
					append(suggested, ids[each.CoreSize:]...)
			}
			return confirmed, suggested
		},
	}
	if len(clusters) == 1 {
		evidence.What = "the cluster " + say.Excerpt(clusters[0].Label)
	}
	return evidence
}
