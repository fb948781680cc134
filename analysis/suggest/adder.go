package suggest

// adder adds up what some terms say for each of several finders. Both kinds add in the order of the
// terms, so they give the same sums to the last bit.
type adder interface {
	// add takes sums that are zero, one for each finder.
	add(sums []float32, terms []term)
}

// sparseAdder lists each term's weights. It suits many finders, each with few terms.
type sparseAdder struct {
	starts []int32 // by term, into votes
	votes  []vote
}

type vote struct {
	finder int32
	weight float32
}

func newSparseAdder(finders []*finder, terms int) *sparseAdder {
	t := &sparseAdder{starts: make([]int32, terms+2)}
	for _, f := range finders {
		for _, w := range f.weights {
			t.starts[w.term+2]++
		}
	}
	for id := range terms {
		t.starts[id+2] += t.starts[id+1]
	}
	t.votes = make([]vote, t.starts[terms+1])
	for i, f := range finders {
		for _, w := range f.weights {
			t.votes[t.starts[w.term+1]] = vote{int32(i), w.weight}
			t.starts[w.term+1]++
		}
	}
	return t
}

func (t *sparseAdder) add(sums []float32, terms []term) {
	for _, id := range terms {
		for _, v := range t.votes[t.starts[id]:t.starts[id+1]] {
			sums[v.finder] += v.weight
		}
	}
}

const (
	lanes     = 8   // sums that stay in registers
	mostDense = 100 // finders. Up to there effortFor prunes none, so a common term has a weight in each.
)

// denseAdder has a row of weights for each term that has any, zeros and all, so adding takes no branch.
type denseAdder struct {
	rows   []int32            // by term; row 0 is all zero
	blocks [][][lanes]float32 // by finder over lanes, and then by row
}

func newDenseAdder(finders []*finder, terms int) *denseAdder {
	t := &denseAdder{rows: make([]int32, terms), blocks: make([][][lanes]float32, (len(finders)+lanes-1)/lanes)}
	rows := int32(1)
	for _, f := range finders {
		for _, w := range f.weights {
			if t.rows[w.term] == 0 {
				t.rows[w.term] = rows
				rows++
			}
		}
	}
	for i, f := range finders {
		if i%lanes == 0 {
			t.blocks[i/lanes] = make([][lanes]float32, rows)
		}
		for _, w := range f.weights {
			t.blocks[i/lanes][t.rows[w.term]][i%lanes] = w.weight
		}
	}
	return t
}

func (t *denseAdder) add(sums []float32, terms []term) {
	for i, block := range t.blocks {
		var s0, s1, s2, s3, s4, s5, s6, s7 float32
		for _, id := range terms {
			row := &block[t.rows[id]]
			s0, s1, s2, s3 = s0+row[0], s1+row[1], s2+row[2], s3+row[3]
			s4, s5, s6, s7 = s4+row[4], s5+row[5], s6+row[6], s7+row[7]
		}
		copy(sums[i*lanes:], []float32{s0, s1, s2, s3, s4, s5, s6, s7})
	}
}
