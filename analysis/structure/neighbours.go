package structure

import (
	"cmp"
	"context"
	"slices"

	"upwrite/analysis/work"
)

const (
	neighbourCount = 12
	// horizon is how many holders of a pair a document looks at on each side of itself. It keeps
	// the search linear when one pair is in every document.
	horizon = 16
)

// neighbourhood is the documents that share most of one document's order.
type neighbourhood struct {
	documents []int32
	density   float32 // how alike the nearest are
}

// neighbourhoods finds likely partners for each document through an index of the pairs of steps
// that follow each other closely, so that documents are never compared all against all.
func neighbourhoods(ctx context.Context, outlines []outline) ([]neighbourhood, error) {
	type entry struct{ pair, rank int32 }
	var holders [][]int32
	numbers := map[[2]Step]int32{}
	entries := make([][]entry, len(outlines))
	for doc, o := range outlines {
		for i, step := range o.steps {
			for _, next := range o.steps[i+1 : min(i+3, len(o.steps))] {
				pair, ok := numbers[[2]Step{step, next}]
				if !ok {
					pair = int32(len(holders))
					numbers[[2]Step{step, next}] = pair
					holders = append(holders, nil)
				}
				entries[doc] = append(entries[doc], entry{pair, int32(len(holders[pair]))})
				holders[pair] = append(holders[pair], int32(doc))
			}
		}
	}

	found := make([]neighbourhood, len(outlines))
	scratch := make([][]float32, work.Workers())
	err := work.Each(ctx, len(outlines), 64, func(worker, lo, hi int) {
		if scratch[worker] == nil {
			scratch[worker] = make([]float32, len(outlines))
		}
		shared := scratch[worker]
		var met []int32
		for doc := lo; doc < hi; doc++ {
			met = met[:0]
			for _, e := range entries[doc] {
				list := holders[e.pair]
				for _, other := range list[max(0, e.rank-horizon):min(len(list), int(e.rank)+horizon+1)] {
					if int(other) == doc {
						continue
					}
					if shared[other] == 0 {
						met = append(met, other)
					}
					shared[other] += 2 / float32(len(entries[doc])+len(entries[other]))
				}
			}
			found[doc] = nearest(met, shared)
			for _, other := range met {
				shared[other] = 0
			}
		}
	})
	return found, err
}

func nearest(met []int32, shared []float32) neighbourhood {
	best := make([]int32, 0, min(len(met), neighbourCount)+1)
	for _, doc := range met {
		if len(best) == neighbourCount && shared[doc] <= shared[best[neighbourCount-1]] {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, doc, func(a, b int32) int {
			return cmp.Or(cmp.Compare(shared[b], shared[a]), cmp.Compare(a, b))
		})
		best = slices.Insert(best, at, doc)
		best = best[:min(len(best), neighbourCount)]
	}
	n := neighbourhood{documents: best}
	for _, doc := range best {
		n.density += shared[doc]
	}
	return n
}
