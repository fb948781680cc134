package vector

import (
	"context"
	"math"
	"slices"

	"upwrite/analysis/work"
)

const (
	trees     = 6
	leafRows  = 64
	splitDims = 64 // splits look only at the first dimensions, which vary most
)

// tree halves a set of rows again and again, each time along the line between two of them, until
// a leaf is small enough to search whole. Rows that are close tend to share a leaf.
// Node i has children 2i+1 and 2i+2, which take the two halves of its range of rows.
type tree struct {
	Rows   []int32
	Splits []split // by node
}

// split sends a vector left if its product with row A, less that with row B, is below At.
type split struct {
	A, B int32
	At   float32
}

// depthFor is the number of halvings that brings so many rows down to leaves.
func depthFor(rows int) (depth int) {
	for rows > leafRows<<depth {
		depth++
	}
	return depth
}

func growForest(ctx context.Context, vectors Matrix, rows []int32) ([]tree, error) {
	forest := make([]tree, trees)
	err := work.Each(ctx, trees, 1, func(_, i, _ int) {
		g := grower{
			tree:    tree{slices.Clone(rows), make([]split, 1<<depthFor(len(rows))-1)},
			vectors: vectors, seed: mix(uint64(i)), line: make([]float32, min(vectors.Dims, splitDims)), keys: make([]uint64, len(rows)),
		}
		g.grow(ctx, 0, g.Rows)
		forest[i] = g.tree
	})
	return forest, err
}

type grower struct {
	tree
	vectors Matrix
	seed    uint64
	line    []float32
	keys    []uint64
}

func (g *grower) grow(ctx context.Context, node int, rows []int32) {
	if node >= len(g.Splits) || ctx.Err() != nil {
		return
	}
	g.seed = mix(g.seed)
	a, b := rows[g.seed%uint64(len(rows))], rows[mix(^g.seed)%uint64(len(rows))]
	copy(g.line, g.vectors.Row(int(a)))
	Add(g.line, -1, g.vectors.Row(int(b))[:len(g.line)])
	// Products lie within ±2. Above zero, the bits of floats sort as the floats do.
	const shift = 4
	keys := g.keys[:len(rows)]
	for i, row := range rows {
		keys[i] = uint64(math.Float32bits(shift+Dot(g.line, g.vectors.Row(int(row)))))<<32 | uint64(row)
	}
	half := len(rows) / 2
	selectNth(keys, half)
	for i, key := range keys {
		rows[i] = int32(uint32(key))
	}
	g.Splits[node] = split{a, b, math.Float32frombits(uint32(keys[half]>>32)) - shift}
	g.grow(ctx, 2*node+1, rows[:half])
	g.grow(ctx, 2*node+2, rows[half:])
}

// selectNth moves the nth least of some distinct keys to place n, with the lesser ones before it.
func selectNth(keys []uint64, n int) {
	for len(keys) > 1 {
		last, at := len(keys)-1, int(mix(keys[0])%uint64(len(keys)))
		keys[at], keys[last] = keys[last], keys[at]
		pivot, less := keys[last], 0
		for i, key := range keys[:last] {
			keys[i], keys[less] = keys[less], key
			if key < pivot {
				less++
			}
		}
		keys[less], keys[last] = pivot, keys[less]
		switch {
		case n == less:
			return
		case n < less:
			keys = keys[:less]
		default:
			keys, n = keys[less+1:], n-less-1
		}
	}
}

// leaves lists the rows of each leaf.
func (t tree) leaves() [][]int32 {
	level := [][]int32{t.Rows}
	for len(level) <= len(t.Splits) {
		next := make([][]int32, 0, 2*len(level))
		for _, rows := range level {
			next = append(next, rows[:len(rows)/2], rows[len(rows)/2:])
		}
		level = next
	}
	return level
}

// leafOf returns the rows of the leaf that a vector falls in.
func (t tree) leafOf(vectors Matrix, v []float32) []int32 {
	rows, v := t.Rows, v[:min(len(v), splitDims)]
	for node := 0; node < len(t.Splits); {
		s, half := t.Splits[node], len(rows)/2
		if Dot(v, vectors.Row(int(s.A)))-Dot(v, vectors.Row(int(s.B))) < s.At {
			node, rows = 2*node+1, rows[:half]
		} else {
			node, rows = 2*node+2, rows[half:]
		}
	}
	return rows
}
