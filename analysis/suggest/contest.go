package suggest

import (
	"cmp"
	"context"
	"math"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// candidates is how many classes compete for a paragraph.
const candidates = 8

// entry is a class in a paragraph's contest.
type entry struct {
	class                int32
	vector, centre, term float32 // its scores by the regression, by nearness to its centre, and by the opening terms
}

func (e entry) score() float32 { return 0.8*e.vector + 0.2*e.centre + 0.1*e.term }

// sharpness turns a difference of scores into log odds.
const sharpness = 20

// contest is the classes that the regression likes best for a paragraph, best first.
type contest struct {
	entries [candidates]entry
	size    int32
	near    float32 // from 0 to 1: how near the best is, and so how much the paragraph may teach
}

func (c *contest) list() []entry { return c.entries[:c.size] }

// remote reports whether the paragraph is far from every class, as most are while few are named.
// It can teach nothing and will not be suggested, so it is spared most of the work.
func (c *contest) remote() bool { return c.near < 0.01 }

func (c *contest) offer(k int32, score float32) {
	at := int(c.size)
	for at > 0 && c.entries[at-1].vector < score {
		at--
	}
	if at < candidates {
		c.size = min(c.size+1, candidates)
		copy(c.entries[at+1:], c.entries[at:])
		c.entries[at] = entry{class: k, vector: score}
	}
}

// contest picks the candidates for a paragraph's features. Row is -1 for a new text.
func (m *model) contest(row int32, x, smooth []float32) contest {
	var c contest
	barring := len(m.rejected[row]) > 0
	left := mostScored
	for _, g := range m.nearestGroups(smooth) {
		classes := m.groups[g.Row].classes
		for _, k := range classes[:min(len(classes), 2*mostScored)] {
			if !barring || !m.barred(row, k) {
				c.offer(k, vector.Dot(x, m.classes[k].weights))
			}
		}
		if left -= len(classes); left <= mostScored/2 {
			break
		}
	}
	const hopeless, fewest = 0.3, 3
	for c.size > fewest && c.entries[c.size-1].vector < c.entries[0].vector-hopeless {
		c.size--
	}
	var best entry
	for i := range c.list() {
		e := &c.entries[i]
		if e.centre = vector.Dot(smooth, m.classes[e.class].centre); i == 0 || e.score() > best.score() {
			best = *e
		}
	}
	if c.near = logistic((best.centre - 0.6) * 12); c.remote() {
		c.size = min(c.size, fewest)
	}
	return c
}

var onlyGroup = []vector.Link{{}}

func (m *model) nearestGroups(smooth []float32) []vector.Link {
	if len(m.groups) == 1 {
		return onlyGroup
	}
	const most = 6
	links := make([]vector.Link, 0, most+1)
	for i, g := range m.groups {
		link := vector.Link{Row: int32(i), Similarity: vector.Dot(smooth, g.centre)}
		at := len(links)
		for at > 0 && links[at-1].Similarity < link.Similarity {
			at--
		}
		links = slices.Insert(links, at, link)
		links = links[:min(len(links), most)]
	}
	return links
}

func logistic(x float32) float32 { return float32(1 / (1 + math.Exp(float64(-x)))) }

func (m *model) holdContests(ctx context.Context) error {
	m.contests = make([]contest, m.space.Rows())
	err := m.eachRow(ctx, func(row int, x []float32) {
		m.contests[row] = m.contest(int32(row), m.features(x, row), m.space.Smooth(row))
	})
	covered := 0.0
	for row := range m.contests {
		covered += float64(m.contests[row].near)
	}
	m.coverage = float32(covered / float64(len(m.contests)))
	return err
}

// entrant is a class's entry in a row's contest.
type entrant struct{ row, place int32 }

// entrants lists each class's entries, so that terms can be learnt and scored a class at a time,
// at a cost that does not grow with the number of classes.
func (m *model) entrants() (near, remote [][]entrant) {
	near, remote = make([][]entrant, len(m.classes)), make([][]entrant, len(m.classes))
	for row := range m.contests {
		entrants := near
		if m.contests[row].remote() {
			entrants = remote
		}
		for place, e := range m.contests[row].list() {
			entrants[e.class] = append(entrants[e.class], entrant{int32(row), int32(place)})
		}
	}
	return near, remote
}

// learnTerms weighs the opening terms of each class against the corpus's, as naive Bayes does,
// learning from the near entrants, and scores some entrants by them.
func (m *model) learnTerms(ctx context.Context, near [][]entrant, scored ...[][]entrant) error {
	scratch := make([][]float32, work.Workers())
	return work.Each(ctx, len(m.taught), 1, func(worker, i, _ int) {
		if scratch[worker] == nil {
			scratch[worker] = make([]float32, len(m.usual))
		}
		k, weights := m.taught[i], scratch[worker]
		terms := m.weighTerms(k, near[k], weights)
		for _, entrants := range scored {
			for _, e := range entrants[k] {
				var score float32
				for _, term := range m.openings[e.row] {
					score += term.Weight * weights[term.ID]
				}
				m.contests[e.row].entries[e.place].term = score
			}
		}
		for _, term := range terms {
			weights[term.ID] = 0
		}
		m.classes[k].terms = terms
	})
}

// weighTerms returns a class's terms, and leaves them in weights, which was all zero.
func (m *model) weighTerms(k int32, entrants []entrant, weights []float32) []vector.Term {
	var terms []vector.Term
	add := func(row int32, share float32) {
		for _, term := range m.openings[row] {
			if weights[term.ID] == 0 && term.Weight > 0 {
				terms = append(terms, vector.Term{ID: term.ID})
			}
			weights[term.ID] += share * term.Weight
		}
	}
	membership := func(e entrant) float32 {
		const faint = 0.05
		if m.beliefs != nil {
			if share := m.beliefs[e.row].in(k) * m.contests[e.row].near; share > faint {
				return share
			}
		}
		return 0
	}
	var placed float32
	shares := make([]float32, len(entrants))
	for i, e := range entrants {
		shares[i] = membership(e)
		placed += shares[i]
	}
	// The paragraphs that the program placed get a fixed share, however many they are.
	theirs := 0.85 * placed / (placed + 1)
	for i, e := range entrants {
		if shares[i] > 0 {
			add(e.row, theirs*shares[i]/placed)
		}
	}
	confirmed := m.classes[k].confirmed
	for _, row := range confirmed {
		add(row, (1-theirs)/float32(len(confirmed)))
	}
	var own float32
	for i, term := range terms {
		terms[i].Weight = ln(1 + weights[term.ID]/(m.usual[term.ID]/2+0.001))
		own += terms[i].Weight * weights[term.ID]
	}
	// Left as they are, a class of set phrases would outscore a varied one everywhere.
	scale := float32(math.Sqrt(6 / float64(own+1e-6)))
	for i, term := range terms {
		terms[i].Weight *= scale
		weights[term.ID] = terms[i].Weight
	}
	return terms
}

// termScore scores one opening for a class. It serves new texts, which are few.
func (c *class) termScore(opening []vector.Term) float32 {
	var score float32
	for _, term := range c.terms {
		if i, ok := slices.BinarySearchFunc(opening, term.ID, func(t vector.Term, id int32) int { return cmp.Compare(t.ID, id) }); ok {
			score += term.Weight * opening[i].Weight
		}
	}
	return score
}
