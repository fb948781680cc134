package cluster

import (
	"bytes"
	"context"
	"encoding/gob"
	"fmt"
	"math"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// version changes whenever a saved tree would be read wrongly.
const version = 2

// saved is a Tree with its paragraphs by ID, so that it outlives changes to the corpus.
type saved struct {
	Version int
	Leaves  [][]corpus.ID // a paragraph for each row
	Merges  []merge
}

// MarshalBinary saves the tree, for Restore.
func (t *Tree) MarshalBinary() ([]byte, error) {
	m := saved{Version: version, Merges: t.merges}
	for _, rows := range t.leaves {
		ids := make([]corpus.ID, len(rows))
		for i, row := range rows {
			ids[i] = t.space.Index.Corpus.Paragraphs[t.paragraphs(row)[0]].ID
		}
		m.Leaves = append(m.Leaves, ids)
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(m)
	return data.Bytes(), err
}

// Restore brings back a tree that was grown with the same options. Paragraphs that came since join
// the nearest leaf; revised reports whether any did, so that the tree is worth saving again.
// It fails with vector.ErrUnreadable if the data are damaged, or no saved paragraph is left.
func Restore(ctx context.Context, space *vector.Space, options Options, data []byte) (t *Tree, revised bool,
	err error) {
	var m saved
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(&m); err != nil {
		return nil, false, fmt.Errorf("%w: %w", vector.ErrUnreadable, err)
	}
	if !m.valid() {
		return nil, false, vector.ErrUnreadable
	}
	t, rows, err := prepare(work.Stage(ctx, 0, 0.5), space, options)
	if err != nil {
		return nil, false, err
	}
	home := slices.Repeat([]int32{none}, space.Rows())
	for leaf, ids := range m.Leaves {
		for _, id := range ids {
			if p, ok := space.Index.Corpus.Index(id); ok {
				home[space.Row(p)] = int32(leaf)
			}
		}
	}
	leaves := make([][]int32, len(m.Leaves))
	var added []int32
	for _, row := range rows {
		if home[row] == none {
			added = append(added, row)
		} else {
			leaves[home[row]] = append(leaves[home[row]], row)
		}
	}
	t.leaves, t.merges = prune(leaves, m.Merges)
	if len(added) == 0 {
		return t, false, nil
	}
	if len(t.leaves) == 0 {
		return nil, false, vector.ErrUnreadable
	}
	return t, true, t.adopt(work.Stage(ctx, 0.5, 1), added)
}

// valid reports whether the merges make one tree of the leaves.
func (m saved) valid() bool {
	if m.Version != version || len(m.Leaves) > mostLeaves || len(m.Merges) != max(len(m.Leaves)-1, 0) {
		return false
	}
	merged := make([]bool, len(m.Leaves)+len(m.Merges))
	for i, step := range m.Merges {
		for _, node := range []int32{step.A, step.B} {
			if node < 0 || int(node) >= len(m.Leaves)+i || merged[node] || math.IsNaN(float64(step.Cost)) {
				return false
			}
			merged[node] = true
		}
	}
	return true
}

// prune takes the empty leaves out of a merge tree.
func prune(leaves [][]int32, merges []merge) (keptLeaves [][]int32, keptMerges []merge) {
	var nodes []int32 // by old node: the one that stands for it, or none
	for _, rows := range leaves {
		node := int32(none)
		if len(rows) > 0 {
			node, keptLeaves = int32(len(keptLeaves)), append(keptLeaves, rows)
		}
		nodes = append(nodes, node)
	}
	for _, m := range merges {
		a, b := nodes[m.A], nodes[m.B]
		node := max(a, b)
		if a != none && b != none {
			node, keptMerges = int32(len(keptLeaves)+len(keptMerges)), append(keptMerges, merge{a, b, m.Cost})
		}
		nodes = append(nodes, node)
	}
	return keptLeaves, keptMerges
}

// adopt puts each of some rows in the leaf with the nearest centre.
func (t *Tree) adopt(ctx context.Context, rows []int32) error {
	centres := vector.NewMatrix(len(t.leaves), t.space.Dims())
	for i, leaf := range t.leaves {
		t.group(leaf).centre.Unpack(centres.Row(i))
	}
	nearest := make([]int, len(rows))
	err := work.Each(ctx, len(rows), 64, func(_, lo, hi int) {
		v := make([]float32, centres.Dims)
		for i := lo; i < hi; i++ {
			nearest[i], _ = centres.Closest(t.vector(rows[i]).Unpack(v))
		}
	})
	for i, row := range rows {
		t.leaves[nearest[i]] = append(t.leaves[nearest[i]], row)
	}
	return err
}
