package vector

import (
	"math"
	"slices"

	"github.com/tphakala/simd/f32"
	"github.com/tphakala/simd/i8"
)

// Packed is a vector in one byte for each dimension, which puts a cosine within about 0.002.
// It takes a quarter of the memory, and since products wait mostly on memory they are that much quicker.
// Vectors are packed as soon as they are made, so a saved space gives exactly the fitted one's results.
type Packed struct {
	bytes []int8
	step  float32 // what a byte of 1 stands for
}

// Pack rounds a vector's direction, and keeps its length.
func Pack(v []float32) Packed {
	m := newPackedMatrix(1, len(v))
	m.set(0, v)
	return m.row(0)
}

// IsZero reports whether the vector has no length.
func (p Packed) IsZero() bool { return p.step == 0 }

// Dot is the inner product of two vectors. It is exactly the same either way round.
func (p Packed) Dot(q Packed) float32 {
	return float32(i8.DotProduct(p.bytes, q.bytes)) * (p.step * q.step)
}

// Unpack sets v to the vector, and returns it.
func (p Packed) Unpack(v []float32) []float32 {
	i8.Dequantize(v, p.bytes, p.step, 0)
	return v
}

// Sum adds up packed vectors. It is one goroutine's scratch space.
type Sum struct{ Total, unpacked []float32 }

// NewSum returns a sum of nothing.
func NewSum(dims int) Sum { return Sum{make([]float32, dims), make([]float32, dims)} }

// Add adds weight times a vector.
func (s Sum) Add(weight float32, p Packed) { Add(s.Total, weight, p.Unpack(s.unpacked)) }

// packedMatrix is packed vectors of one length, end to end.
type packedMatrix struct {
	dims  int
	bytes []int8
	steps []float32 // by row
}

func newPackedMatrix(rows, dims int) packedMatrix {
	return packedMatrix{dims, make([]int8, rows*dims), make([]float32, rows)}
}

func packMatrix(m Matrix) packedMatrix {
	packed := newPackedMatrix(m.Rows(), m.Dims)
	for row := range m.Rows() {
		packed.set(int32(row), m.Row(row))
	}
	return packed
}

func (m *packedMatrix) rows() int { return len(m.steps) }

func (m *packedMatrix) clone() packedMatrix {
	return packedMatrix{m.dims, slices.Clone(m.bytes), slices.Clone(m.steps)}
}

func (m *packedMatrix) bytesOf(row int32) []int8 { return m.bytes[int(row)*m.dims:][:m.dims] }

func (m *packedMatrix) row(row int32) Packed { return Packed{m.bytesOf(row), m.steps[row]} }

// fetch reads a little from each cache line of a row. Doing so for many rows before working on any
// has the processor wait for their memory together. The result must be kept alive.
func (m *packedMatrix) fetch(row int32) int8 {
	bytes := m.bytesOf(row)
	last := len(bytes) - 1
	return bytes[0] ^ bytes[last/3] ^ bytes[2*last/3] ^ bytes[last]
}

func (m *packedMatrix) put(row int32, p Packed) {
	copy(m.bytesOf(row), p.bytes)
	m.steps[row] = p.step
}

func (m *packedMatrix) set(row int32, v []float32) {
	bytes, largest := m.bytesOf(row), f32.MaxAbs(v)
	if largest < 1e-12 {
		clear(bytes)
		m.steps[row] = 0
		return
	}
	i8.Quantize(bytes, v, largest/math.MaxInt8, 0)
	m.steps[row] = float32(math.Sqrt(float64(Dot(v, v)) / float64(i8.DotProduct(bytes, bytes))))
}

// products is one goroutine's scratch space for comparing a vector with many rows at once.
type products struct {
	rows  [][]int8
	whole []int32
	dots  []float32
}

// of returns the product of a vector with each of some rows, valid until the next call. A vector
// that is shorter than the rows meets only their first dimensions.
func (p *products) of(m *packedMatrix, v Packed, rows []int32) []float32 {
	if len(rows) > len(p.dots) {
		n := 2 * len(rows)
		*p = products{make([][]int8, n), make([]int32, n), make([]float32, n)}
	}
	dots := p.dots[:len(rows)]
	for i, row := range rows {
		p.rows[i], dots[i] = m.bytesOf(row), v.step*m.steps[row]
	}
	i8.DotProductBatch(p.whole, p.rows[:len(rows)], v.bytes)
	for i := range dots {
		dots[i] *= float32(p.whole[i])
	}
	return dots
}
