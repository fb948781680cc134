package vector

import (
	"context"
	"math"

	"github.com/tphakala/simd/f32"

	"upwrite/analysis/work"
)

// Dot is the inner product of two vectors: their cosine, when both have length one.
func Dot(a, b []float32) float32 { return f32.DotProduct(a, b) }

// Add adds weight times v to sum.
func Add(sum []float32, weight float32, v []float32) { f32.AddScaled(sum, weight, v) }

// Normalise scales a vector to length one, unless it is zero, and returns the length that it had.
func Normalise(v []float32) float32 {
	length := float32(math.Sqrt(float64(Dot(v, v))))
	if length > 1e-12 {
		f32.Scale(v, v, 1/length)
	}
	return length
}

// Matrix is vectors of one length, end to end.
type Matrix struct {
	Dims int
	Data []float32
}

// NewMatrix returns a matrix of zeros.
func NewMatrix(rows, dims int) Matrix { return Matrix{dims, make([]float32, rows*dims)} }

// Rows is the number of vectors.
func (m Matrix) Rows() int { return len(m.Data) / m.Dims }

// Row returns one vector, which shares the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Dims : (i+1)*m.Dims : (i+1)*m.Dims] }

const rowsPerBatch = 256

// eachRow calls do for every row, in parallel.
func eachRow(ctx context.Context, rows int, do func(worker, row int)) error {
	return work.Each(ctx, rows, rowsPerBatch, func(worker, lo, hi int) {
		for row := lo; row < hi; row++ {
			do(worker, row)
		}
	})
}

// sparse is a matrix that lists, for each row, only the columns that are not zero.
type sparse struct {
	starts  []int32
	entries []Term
}

func (a sparse) rows() int        { return len(a.starts) - 1 }
func (a sparse) row(i int) []Term { return a.entries[a.starts[i]:a.starts[i+1]] }

func (a sparse) transpose(columns int) sparse {
	t := sparse{make([]int32, columns+1), make([]Term, len(a.entries))}
	for _, entry := range a.entries {
		t.starts[entry.ID+1]++
	}
	for column := range columns {
		t.starts[column+1] += t.starts[column]
	}
	next := append([]int32(nil), t.starts...)
	for i := range a.rows() {
		for _, entry := range a.row(i) {
			t.entries[next[entry.ID]] = Term{int32(i), entry.Weight}
			next[entry.ID]++
		}
	}
	return t
}

// times sets product to a times b.
func (a sparse) times(ctx context.Context, b, product Matrix) error {
	return eachRow(ctx, a.rows(), func(_, i int) { b.combine(a.row(i), product.Row(i)) })
}

// combine sets sum to the weighted sum of some rows.
func (m Matrix) combine(rows []Term, sum []float32) {
	clear(sum)
	for _, row := range rows {
		Add(sum, row.Weight, m.Row(int(row.ID)))
	}
}

// mix scatters the bits of a number. It is the finaliser of SplitMix64.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
