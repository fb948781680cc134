package suggest

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// graph links each text to those that share most of its rarer terms.
type graph struct{ links [][]link }

// link is another text, and its share of all the links of one.
type link struct {
	text  int32
	share float32
}

func newGraph(ctx context.Context, b *library) (*graph, error) {
	const (
		degree      = 15
		mostVisited = 4000 // postings for one text, of its weightiest terms
		lead        = 3
	)
	rows := make([]int32, b.size)
	for id := range rows {
		rows[id] = int32(id)
	}
	s := stage{rows: rows, sizes: b.weights, lead: lead}
	vectors, postings := make([][]weighted, len(b.texts)), make([][]link, b.size)
	for text, t := range b.texts {
		var v []weighted
		square := s.values(t.terms, func(id int, value float32) { v = append(v, weighted{term(id), value}) })
		for i := range v {
			v[i].weight /= sqrt(square)
			postings[v[i].term] = append(postings[v[i].term], link{int32(text), v[i].weight})
		}
		vectors[text] = v
	}
	g := &graph{make([][]link, len(b.texts))}
	return g, work.Each(ctx, len(b.texts), textsPerBatch, func(_, lo, hi int) {
		sums := make([]float32, len(b.texts))
		for text := lo; text < hi; text++ {
			slices.SortStableFunc(vectors[text], func(a, b weighted) int { return cmp.Compare(b.weight, a.weight) })
			room := mostVisited
			for _, w := range vectors[text] {
				if len(postings[w.term]) <= room {
					room -= len(postings[w.term])
					for _, other := range postings[w.term] {
						sums[other.text] += w.weight * other.share
					}
				}
			}
			sums[text] = 0
			g.links[text] = nearest(sums, degree)
			clear(sums)
		}
	})
}

// nearest links to the texts with the greatest cosines, the very nearest far more strongly.
func nearest(cosines []float32, n int) []link {
	best := work.NewBest(n, func(a, b link) int { return cmp.Compare(b.share, a.share) })
	var floor link
	for text, cosine := range cosines {
		if cosine > floor.share {
			best.Offer(link{int32(text), cosine})
			if last, full := best.Floor(); full {
				floor = last
			}
		}
	}
	links := best.Sorted()
	var sum float32 = tiny
	for i, l := range links {
		links[i].share = l.share * l.share * l.share * l.share
		sum += links[i].share
	}
	for i := range links {
		links[i].share /= sum
	}
	return links
}

// smooth lets each text take part of its belief from its neighbours, if that foretells the answers better.
// It does among questions to a bank, and not among injuries, where one word decides. The pupils are all the texts.
func (s *school) smooth(g *graph, beliefs vector.Matrix) (share float32) {
	heard := vector.NewMatrix(s.texts, beliefs.Dims)
	for text, links := range g.links {
		for _, l := range links {
			vector.Add(heard.Row(text), l.share, beliefs.Row(int(l.text)))
		}
	}
	var own, theirs float32
	for i, p := range s.pupils[:s.texts] {
		if p.attested {
			own += beliefs.Row(i)[p.classes[0]]
			theirs += heard.Row(i)[p.classes[0]]
		}
	}
	const most, useless, useful = 0.6, 0.7, 0.9
	share = most * ramp(theirs/(own+tiny), useless, useful)
	for text, links := range g.links {
		// An answer speaks for itself to its neighbours.
		for _, l := range links {
			if p := s.pupils[l.text]; p.classes != nil {
				vector.Add(heard.Row(text), -l.share, beliefs.Row(int(l.text)))
				heard.Row(text)[p.classes[0]] += l.share
			}
		}
	}
	for text := range g.links {
		belief := beliefs.Row(text)
		for k, part := range heard.Row(text) {
			belief[k] = (1-share)*belief[k] + share*max(0, part)
		}
		normalise(belief)
	}
	return share
}
