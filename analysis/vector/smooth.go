package vector

import (
	"context"
	"runtime"
	"slices"

	"upwrite/analysis/work"
)

// smoothRows averages some rows' vectors with their neighbours' a few times over, which draws
// paragraphs of one kind together even where they share few words. It works in place, a block of
// rows at a time: that needs no second matrix, and does not depend on the number of cores.
func (s *Space) smoothRows(ctx context.Context, rows []int32) error {
	const block, rounds = 4096, 3
	for _, row := range rows {
		s.smooth.put(row, s.plain.row(row))
	}
	means := newPackedMatrix(min(block, len(rows)), s.Dims())
	for round := range rounds {
		done := float64(round) / rounds
		for some := range slices.Chunk(rows, block) {
			err := work.Each(work.Stage(ctx, done, done), len(some), rowsPerBatch, func(_, lo, hi int) {
				sum := NewSum(s.Dims())
				for i := lo; i < hi; i++ {
					row := int(some[i])
					means.set(int32(i), s.blend(sum, s.Plain(row), s.Mass(row), s.Neighbours(row)))
				}
			})
			if err != nil {
				return err
			}
			for i, row := range some {
				s.smooth.put(row, means.row(int32(i)))
			}
		}
	}
	return nil
}

// blend returns the weighted mean of a plain vector and its neighbours' smooth ones, in a sum's memory.
func (s *Space) blend(sum Sum, plain Packed, weight float32, links []Link) []float32 {
	var fetched int8
	for _, link := range links {
		fetched ^= s.smooth.fetch(link.Row)
	}
	runtime.KeepAlive(fetched)
	clear(sum.Total)
	sum.Add(weight, plain)
	for _, link := range links {
		sum.Add(link.Similarity*link.Similarity, s.smooth.row(link.Row))
	}
	Normalise(sum.Total)
	return sum.Total
}
