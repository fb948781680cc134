package suggest

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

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
			m.scoreTerms(entrants[k], weights)
		}
		for _, term := range terms {
			weights[term.ID] = 0
		}
		m.classes[k].terms = sync.OnceValue(func() []vector.Term { slices.SortFunc(terms, byID); return terms })
	})
}

// scoreTerms scores some entrants' openings. These lie far apart, so a few at a time are touched
// first: the processor then waits for them together, and not for one after another.
func (m *model) scoreTerms(entrants []entrant, weights []float32) {
	const together, termsPerCacheLine = 16, 8
	for some := range slices.Chunk(entrants, together) {
		var fetched int32
		for _, e := range some {
			terms := m.openings[e.row]
			for i := 0; i < len(terms); i += termsPerCacheLine {
				fetched += terms[i].ID
			}
		}
		runtime.KeepAlive(fetched)
		for _, e := range some {
			var score float32
			for _, term := range m.openings[e.row] {
				score += term.Weight * weights[term.ID]
			}
			m.contests[e.row].entries[e.place].term = score
		}
	}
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

// termScore scores one new text's opening for a class.
func (c *class) termScore(opening []vector.Term) float32 {
	var score float32
	terms := c.terms()
	for _, term := range opening {
		if i, ok := slices.BinarySearchFunc(terms, term, byID); ok {
			score += term.Weight * terms[i].Weight
		}
	}
	return score
}

func byID(a, b vector.Term) int { return cmp.Compare(a.ID, b.ID) }
