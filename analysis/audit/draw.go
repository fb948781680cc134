// Package audit measures how good the labels are, in ways that do not rest on the program's own confidence:
// by a blind random sample, against a column of labels, and against a colleague's decisions.
package audit

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
)

// UsualSize is enough to bound precision to about a third of its range, and takes some ten minutes to answer.
const UsualSize = 60

// standing is how a paragraph counts towards a concept, the audit's answers aside.
type standing uint8

const (
	unfound   standing = iota
	suggested          // by the program
	unread             // confirmed with a cluster or in bulk, and so open to doubt
	accepted           // confirmed by the expert, and not drawn
	refused            // rejected by the expert, and not drawn
	standings
)

// population is the corpus as an audit of one concept sees it.
type population struct {
	labels    *suggest.Labels
	id        concept.ID
	standings []standing // by paragraph
	chances   []float32
	answers   map[corpus.ID]bool // to the audit
}

func newPopulation(labels *suggest.Labels, id concept.ID) *population {
	c, tree := labels.Corpus(), labels.Tree()
	n := len(c.Paragraphs)
	p := &population{labels, id, make([]standing, n), make([]float32, n), Answers(tree, id)}
	for i := range c.Paragraphs {
		label := labels.Blind(i, id)
		p.chances[i] = label.Confidence
		if label.Status > suggest.Unsure {
			p.standings[i] = suggested
		}
	}
	drawn := tree.Concept(id).Audit.Sample()
	mark := func(d concept.Decision, as standing) {
		i, present := c.Index(d.Paragraph)
		if _, isDrawn := slices.BinarySearch(drawn, d.Paragraph); present && !isDrawn && p.standings[i] != accepted {
			p.standings[i] = as
		}
	}
	for _, above := range tree.Lineage(id) {
		for _, d := range tree.DecisionsOf(above) {
			if d.Verdict == concept.Rejected && d.Whole() {
				mark(d, refused)
			}
		}
	}
	for _, below := range append(tree.Below(id), id) {
		for _, d := range tree.DecisionsOf(below) {
			switch {
			case d.Verdict != concept.Confirmed:
			case d.How.Unread():
				mark(d, unread)
			default:
				mark(d, accepted)
			}
		}
	}
	for _, stratum := range tree.Concept(id).Audit {
		for _, paragraph := range stratum.Sample {
			if i, present := c.Index(paragraph); present && stratum.Unread {
				p.standings[i] = unread
			}
		}
	}
	return p
}

// Answer is the expert's own word on whether a paragraph is in a concept or one below it, if there is any.
func Answer(tree *concept.Tree, id concept.ID, paragraph corpus.ID) (yes, given bool) {
	says := func(verdict concept.Verdict) func(concept.ID) bool {
		return func(id concept.ID) bool {
			d := tree.Decision(id, paragraph)
			return d.Verdict == verdict && !d.How.Unread() && (d.Whole() || verdict == concept.Confirmed)
		}
	}
	yes = slices.ContainsFunc(append(tree.Below(id), id), says(concept.Confirmed))
	return yes, yes || slices.ContainsFunc(tree.Lineage(id), says(concept.Rejected))
}

// Answers gives the answers so far to a concept's audit.
func Answers(tree *concept.Tree, id concept.ID) map[corpus.ID]bool {
	answers := map[corpus.ID]bool{}
	for _, paragraph := range tree.Concept(id).Audit.Sample() {
		if yes, given := Answer(tree, id, paragraph); given {
			answers[paragraph] = yes
		}
	}
	return answers
}

// Questions lists, by index, the paragraphs of a concept's audit that have no answer yet. They are shuffled,
// so that their order gives nothing away and any first few are a fair sample too.
func Questions(c *corpus.Corpus, tree *concept.Tree, id concept.ID) []int {
	sample := tree.Concept(id).Audit.Sample()
	random := rand.New(rand.NewPCG(uint64(id), uint64(len(sample))))
	random.Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	answers := Answers(tree, id)
	var open []int
	for _, paragraph := range sample {
		_, answered := answers[paragraph]
		if index, present := c.Index(paragraph); present && !answered {
			open = append(open, index)
		}
	}
	return open
}

// layer is a stratum before it is sampled.
type layer struct {
	concept.Stratum
	members []int32
	share   float64 // of the sample
}

// layers divides the paragraphs that are open to doubt. The unlikely get nearly half of the sample although
// they seldom hold anything, because nothing else can bound what was missed among so many.
func (p *population) layers() []layer {
	const (
		foundShare, doubtfulShare, unlikelyShare = 0.27, 0.25, 0.48
		doubtfulPerMissing, fewestDoubtful       = 5, 20
		// Where the unlikely are this many times the doubtful, the likeliest of them are a stratum too.
		vast, fringe = 40, 8
	)
	var by [standings][]int32
	var missing float64
	for i, s := range p.standings {
		by[s] = append(by[s], int32(i))
		if s == unfound {
			missing += float64(p.chances[i])
		}
	}
	rest := by[unfound]
	slices.SortStableFunc(rest, func(a, b int32) int { return cmp.Compare(p.chances[b], p.chances[a]) })
	found := len(by[suggested]) + len(by[unread])
	doubtful := min(len(rest)/4, max(fewestDoubtful, found/2, int(doubtfulPerMissing*missing)))
	part := func(members []int32) float64 { return foundShare * float64(len(members)) / float64(max(found, 1)) }
	layers := []layer{
		{concept.Stratum{Suggested: true, Unread: true}, by[unread], part(by[unread])},
		{concept.Stratum{Suggested: true}, by[suggested], part(by[suggested])},
		{members: rest[:doubtful], share: doubtfulShare},
	}
	if len(rest) > vast*doubtful && doubtful > 0 {
		layers = append(layers,
			layer{members: rest[doubtful : fringe*doubtful], share: unlikelyShare / 2},
			layer{members: rest[fringe*doubtful:], share: unlikelyShare / 2})
	} else {
		layers = append(layers, layer{members: rest[doubtful:], share: unlikelyShare})
	}
	return slices.DeleteFunc(layers, func(l layer) bool { return len(l.members) == 0 })
}

// ErrStale is returned by Draw for an audit that can no longer be enlarged.
var ErrStale = errors.New("the labels have changed since the sample was drawn")

// Draw draws a sample of n paragraphs for a concept and those below it, or enlarges the one that stands.
func Draw(labels *suggest.Labels, id concept.ID, n int) (concept.Audit, error) {
	c, tree := labels.Corpus(), labels.Tree()
	layers := newPopulation(labels, id).layers()
	if len(layers) == 0 {
		return nil, errors.New("you have decided on every paragraph, so there is nothing to estimate")
	}
	old := tree.Concept(id).Audit
	if old != nil && len(old) != len(layers) {
		return nil, ErrStale
	}
	// The seed changes with each decision, so that a second audit owes nothing to the first.
	random := rand.New(rand.NewPCG(uint64(id), uint64(len(tree.DecisionsOf(id)))))
	waiting := make([][]corpus.ID, len(layers))
	for i := range layers {
		l := &layers[i]
		l.Size, waiting[i] = len(l.members), c.IDs(l.members)
		if old != nil {
			l.Sample = slices.Clone(old[i].Sample)
			waiting[i] = slices.DeleteFunc(waiting[i], func(p corpus.ID) bool { return slices.Contains(l.Sample, p) })
			if old[i].Size != l.Size || len(waiting[i])+len(l.Sample) != l.Size {
				return nil, ErrStale
			}
		}
	}
	// Seats go by the highest averages, so every stratum has one before any has many.
	due := func(i int) float64 { return layers[i].share / (float64(len(layers[i].Sample)) + 1e-6) }
	for range n - len(old.Sample()) {
		next := -1
		for i := range layers {
			if len(waiting[i]) > 0 && (next < 0 || due(i) > due(next)) {
				next = i
			}
		}
		if next < 0 {
			break
		}
		pool := waiting[next]
		at := random.IntN(len(pool))
		layers[next].Sample = append(layers[next].Sample, pool[at])
		pool[at], waiting[next] = pool[len(pool)-1], pool[:len(pool)-1]
	}
	audit := make(concept.Audit, len(layers))
	for i, l := range layers {
		slices.Sort(l.Sample)
		audit[i] = l.Stratum
	}
	return audit, nil
}
