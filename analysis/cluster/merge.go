package cluster

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// merge joins two nodes of a merge tree. Over n leaves, nodes below n are the leaves, and merge i
// makes node n+i.
type merge struct {
	A, B int32
	Cost float32 // the scatter that it adds
}

// mergeAll joins groups, given as the sums of their vectors, two at a time, always the two whose
// union adds least scatter (Ward, 1963, on a sphere). The number of groups must be bounded: this
// keeps the product of every two sums. Products are linear, so a union's are its parts' added.
//
// If strict, a small difference costs nearly as much as a great one, so that size decides more: in
// a log, one word makes another event, however long the line.
func mergeAll(ctx context.Context, sums [][]float32, strict bool) ([]merge, error) {
	n := len(sums)
	m := merger{strict: strict, products: vector.NewMatrix(n, n), lengths: make([]float64, n),
		partners: make([]merge, n)}
	err := work.Each(ctx, n, 32, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			for j := range i + 1 {
				product := vector.Dot(sums[i], sums[j])
				m.products.Row(i)[j], m.products.Row(j)[i] = product, product
			}
			m.lengths[i] = math.Sqrt(float64(m.products.Row(i)[i]))
		}
	})
	if err != nil {
		return nil, err
	}
	nodes := make([]int32, n) // by place in the products
	for i := range nodes {
		nodes[i] = int32(i)
	}
	m.open = slices.Clone(nodes)
	for _, i := range m.open {
		m.choosePartner(i)
	}
	var merges []merge
	for len(m.open) > 1 {
		a := m.open[0]
		for _, i := range m.open {
			if m.partners[i].Cost < m.partners[a].Cost {
				a = i
			}
		}
		b := m.partners[a].B
		if b == none {
			m.choosePartner(a)
			continue
		}
		merges = append(merges, merge{nodes[a], nodes[b], m.partners[a].Cost})
		nodes[a] = int32(n + len(merges) - 1)
		m.join(a, b)
	}
	return merges, ctx.Err()
}

type merger struct {
	strict   bool
	products vector.Matrix
	lengths  []float64
	open     []int32 // the places not yet merged into another
	partners []merge // by place: its cheapest merge; with B none, only a cost that it is not under
}

func (m *merger) cost(a, b int32, product float32) float32 {
	x, y := m.lengths[a], m.lengths[b]
	scatter := x + y - math.Sqrt(max(0, x*x+y*y+2*float64(product)))
	if m.strict && scatter > 0 {
		// Scatter is a size, xy/(x+y), times a distance. This is the size times the root of the distance.
		return float32(math.Sqrt(scatter * x * y / (x + y)))
	}
	return float32(scatter)
}

func (m *merger) choosePartner(a int32) {
	best, products := merge{a, none, math.MaxFloat32}, m.products.Row(int(a))
	for _, b := range m.open {
		if cost := m.cost(a, b, products[b]); b != a && cost < best.Cost {
			best.B, best.Cost = b, cost
		}
	}
	m.partners[a] = best
}

// join merges place b into place a.
func (m *merger) join(a, b int32) {
	m.open = slices.DeleteFunc(m.open, func(i int32) bool { return i == b })
	products := m.products.Row(int(a))
	vector.Add(products, 1, m.products.Row(int(b)))
	products[a] += products[b]
	m.lengths[a] = math.Sqrt(float64(max(0, products[a])))
	for _, i := range m.open {
		m.products.Row(int(i))[a] = products[i]
	}
	for _, i := range m.open {
		best := &m.partners[i]
		if cost := m.cost(i, a, products[i]); i != a && cost < best.Cost {
			*best = merge{i, a, cost}
		} else if best.B == a || best.B == b {
			best.B = none // most are merged from the other side before their turn comes
		}
	}
	m.choosePartner(a)
}

// roots returns, for each of n leaves, the node that it is in after some merges.
func roots(n int, merges []merge) []int32 {
	root := make([]int32, n+len(merges))
	for node := range root {
		root[node] = int32(node)
	}
	for i, m := range slices.Backward(merges) {
		root[m.A], root[m.B] = root[n+i], root[n+i]
	}
	return root[:n]
}
