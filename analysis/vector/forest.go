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
	rows   []int32
	splits []split // by node
}

// split sends a vector left if its product with row a, less that with row b, is below at.
type split struct {
	a, b int32
	at   float32
}

// depthFor is the number of halvings that brings so many rows down to leaves.
func depthFor(rows int) (depth int) {
	for rows > leafRows<<depth {
		depth++
	}
	return depth
}

func growForest(ctx context.Context, vectors *packedMatrix, rows []int32) ([]tree, error) {
	forest := make([]tree, trees)
	err := work.Each(ctx, trees, 1, func(_, i, _ int) {
		g := grower{
			tree:    tree{slices.Clone(rows), make([]split, 1<<depthFor(len(rows))-1)},
			vectors: vectors, seed: mix(uint64(i)), keys: make([]uint64, len(rows)),
		}
		g.grow(ctx, 0, g.rows)
		forest[i] = g.tree
	})
	return forest, err
}

type grower struct {
	tree
	vectors  *packedMatrix
	seed     uint64
	products products
	keys     []uint64
}

func (g *grower) grow(ctx context.Context, node int, rows []int32) {
	if node >= len(g.splits) || ctx.Err() != nil {
		return
	}
	g.seed = mix(g.seed)
	a, b := rows[g.seed%uint64(len(rows))], rows[mix(^g.seed)%uint64(len(rows))]
	line := lineBetween(g.vectors, a, b)
	// Products lie within ±2. Above zero, the bits of floats sort as the floats do.
	const shift = 4
	keys := g.keys[:len(rows)]
	for at := 0; at < len(rows); at += rowsPerBatch {
		some := rows[at:min(at+rowsPerBatch, len(rows))]
		for i, product := range g.products.of(g.vectors, line, some) {
			keys[at+i] = uint64(math.Float32bits(shift+product))<<32 | uint64(some[i])
		}
	}
	half := len(rows) / 2
	selectNth(keys, half)
	for i, key := range keys {
		rows[i] = int32(uint32(key))
	}
	g.splits[node] = split{a, b, math.Float32frombits(uint32(keys[half]>>32)) - shift}
	g.grow(ctx, 2*node+1, rows[:half])
	g.grow(ctx, 2*node+2, rows[half:])
}

// lineBetween returns the first dimensions of row a less row b.
func lineBetween(vectors *packedMatrix, a, b int32) Packed {
	line := NewSum(min(vectors.dims, splitDims))
	line.Add(1, vectors.row(a))
	line.Add(-1, vectors.row(b))
	return Pack(line.Total)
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
	level := [][]int32{t.rows}
	for len(level) <= len(t.splits) {
		next := make([][]int32, 0, 2*len(level))
		for _, rows := range level {
			next = append(next, rows[:len(rows)/2], rows[len(rows)/2:])
		}
		level = next
	}
	return level
}

// leafOf returns the rows of the leaf that a vector falls in.
func (t tree) leafOf(vectors *packedMatrix, v Packed) []int32 {
	rows := t.rows
	v.bytes = v.bytes[:min(len(v.bytes), splitDims)]
	for node := 0; node < len(t.splits); {
		s, half := t.splits[node], len(rows)/2
		if v.Dot(vectors.row(s.a))-v.Dot(vectors.row(s.b)) < s.at {
			node, rows = 2*node+1, rows[:half]
		} else {
			node, rows = 2*node+2, rows[half:]
		}
	}
	return rows
}
