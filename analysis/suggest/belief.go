package suggest

import (
	"context"
	"math"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// share is how much of a belief goes to a class.
type share struct {
	class int32
	part  float32
}

// belief says which class a paragraph is in, supposing that it is in any: the likeliest few, best
// first, and then shares of zero.
type belief [4]share

func (b *belief) in(k int32) float32 {
	for _, s := range b {
		if s.class == k {
			return s.part
		}
	}
	return 0
}

func (b *belief) offer(s share) {
	at := len(b)
	for ; at > 0 && b[at-1].part < s.part; at-- {
		if at < len(b) {
			b[at] = b[at-1]
		}
	}
	if at < len(b) {
		b[at] = s
	}
}

// belief is the softmax of a contest's scores.
func (c *contest) belief() belief {
	var b belief
	var sum float32
	for _, e := range c.list() {
		part := float32(math.Exp(float64(sharpness * max(-3, min(3, e.score()-c.entries[0].score())))))
		b.offer(share{e.class, part})
		sum += part
	}
	for i := range min(len(b), int(c.size)) {
		b[i].part /= sum
	}
	return b
}

// neighbourShare is how much of a paragraph's belief comes from its neighbours.
const neighbourShare = 0.67

// believe turns the contests into beliefs, which neighbours then share for some rounds.
func (m *model) believe(ctx context.Context, rounds int) error {
	own := make([]belief, m.space.Rows())
	err := m.eachRow(ctx, func(row int, _ []float32) { own[row] = m.contests[row].belief() })
	m.beliefs = own
	for round := 0; round < rounds && err == nil; round++ {
		heard := append([]belief(nil), m.beliefs...)
		for row, classes := range m.confirmed {
			heard[row] = belief{}
			for _, k := range classes {
				heard[row].offer(share{k, 1 / float32(len(classes))})
			}
		}
		m.beliefs = make([]belief, len(own))
		err = work.Each(ctx, len(own), rowsPerBatch, func(_, lo, hi int) {
			p := newPoll(len(m.classes))
			for row := lo; row < hi; row++ {
				if m.beliefs[row] = own[row]; round > 0 || !m.contests[row].remote() {
					m.beliefs[row] = p.take(own[row], m.space.Neighbours(row), heard)
				}
			}
		})
	}
	return err
}

// poll adds up beliefs.
type poll struct {
	parts []float32 // by class; all zero between calls
	met   []int32
}

func newPoll(classes int) *poll { return &poll{parts: make([]float32, classes)} }

// take mixes a paragraph's own belief with its neighbours'.
func (p *poll) take(own belief, links []vector.Link, beliefs []belief) belief {
	var total float32
	for _, link := range links {
		total += link.Similarity * link.Similarity
	}
	if total < 1e-6 {
		return own
	}
	p.add(&own, 1-neighbourShare)
	for _, link := range links {
		p.add(&beliefs[link.Row], neighbourShare*link.Similarity*link.Similarity/total)
	}
	var mixed belief
	for _, k := range p.met {
		mixed.offer(share{k, p.parts[k]})
		p.parts[k] = 0
	}
	p.met = p.met[:0]
	return mixed
}

func (p *poll) add(b *belief, weight float32) {
	for _, s := range b {
		part := s.part * weight
		if part < 1e-3 {
			return
		}
		if p.parts[s.class] == 0 {
			p.met = append(p.met, s.class)
		}
		p.parts[s.class] += part
	}
}
