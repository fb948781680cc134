package clusterview

import (
	"upwrite/analysis/cluster"
	"upwrite/analysis/concept"
	"upwrite/analysis/curate"
	"upwrite/analysis/pipeline"
	"upwrite/analysis/say"
	"upwrite/analysis/suggest"
	"upwrite/ui/kit"
	"upwrite/ui/part/coding"
)

// naming is how far the expert has got with a set of clusters.
type naming struct {
	set        *cluster.Set
	standings  []standing // by cluster
	outline    []outlined
	named, all int // paragraphs in scope
}

// standing is the concept that most of a cluster is in, if there is one.
type standing struct {
	concept concept.ID
	name    string
	named   bool // by the expert; otherwise the concept is the program's guess
}

// outlined is a concept in the side pane.
type outlined struct {
	id                concept.ID
	name              string
	depth, paragraphs int
}

func namingOf(r *pipeline.Run, set *cluster.Set) (*naming, error) {
	labels, err := pipeline.Labels(r)
	if err != nil {
		return nil, err
	}
	scope := r.Scope()
	counts := labels.Counts(scope)
	n := &naming{set: set, named: counts.Total(concept.Root).Paragraphs(), all: len(labels.Corpus().Paragraphs)}
	if scope != nil {
		n.all = len(scope.Part.Paragraphs)
	}
	for c, depth := range labels.Tree().Walk(concept.Root) {
		n.outline = append(n.outline, outlined{c.ID, c.Name, depth, counts.Total(c.ID).Paragraphs()})
	}
	for i, named := range curate.Named(r.Tree(), r.Corpus(), set) {
		n.standings = append(n.standings, standingOf(set.Clusters[i], named, labels))
	}
	return n, nil
}

func standingOf(c cluster.Cluster, named concept.ID, labels *suggest.Labels) standing {
	if named != concept.Root {
		return standing{named, labels.Tree().Concept(named).Name, true}
	}
	votes, labelled, commonest := map[concept.ID]int{}, 0, concept.Root
	for _, member := range c.Members {
		label, ok := labels.Best(int(member.Paragraph))
		if !ok || label.Status == suggest.Unsure {
			continue
		}
		labelled++
		votes[label.Concept]++
		if votes[label.Concept] > votes[commonest] {
			commonest = label.Concept
		}
	}
	if 2*labelled <= len(c.Members) {
		return standing{}
	}
	return standing{commonest, labels.Tree().Concept(commonest).Name, false}
}

// share is how much of the corpus is confirmed or suggested. A nil naming has none.
func (n *naming) share() float64 {
	if n == nil {
		return 0
	}
	return float64(n.named) / float64(max(1, n.all))
}

// drawConcepts draws the expert's tree, scrolled to the concept of the cluster under the cursor.
func (v *View) drawConcepts(c kit.Canvas) {
	n := v.naming.Value
	if n == nil {
		c = c.Pane("Concepts", "", false)
		if v.host.State.Tree.Len() == 0 {
			c.Notice("None yet", "Press c to name the cluster under the cursor, or mark several with space first.")
		} else {
			v.naming.Waiting(c, "counting")
		}
		return
	}
	c = c.Pane(say.Count(len(n.outline), "concept"), "5 arranges and reviews", false).Inset(1, 0)
	current, _ := v.list.table.Selected()
	top := 0
	for i, o := range n.outline {
		if o.id == current.concept {
			top = max(0, min(i-c.H/2, len(n.outline)-c.H))
		}
	}
	for y, o := range n.outline[top:min(len(n.outline), top+c.H)] {
		style := kit.Plain
		if o.id == current.concept {
			style = kit.Bold
		}
		end := c.PrintRight(y, kit.Muted, say.Number(o.paragraphs))
		c.Sub(0, y, end-1, 1).PrintText(min(2*o.depth, c.W/3), 0, kit.Styled(coding.Hue(o.id), "● ").Add(style, o.name))
	}
}
