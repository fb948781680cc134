package suggest

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/vector"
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
