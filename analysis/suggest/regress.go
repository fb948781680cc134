package suggest

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

const (
	mostExamples = 12  // vectors that stand for a class's confirmed rows, and for its rejected
	mostSampled  = 256 // rows of a class that are read
	ridge        = 1
	gramRows     = 4096 // rows of all classes that shape the regression
)

// summarise reduces a class's rows to a few vectors, so that a paragraph is compared with a class
// at a fixed cost however much the expert has decided.
func (m *model) summarise(c *class) {
	rows := work.Evenly(c.confirmed, mostSampled)
	c.centre = make([]float32, m.space.Dims())
	for _, row := range rows {
		vector.Add(c.centre, 1, m.space.Smooth(int(row)))
	}
	length := vector.Normalise(c.centre)
	// The mean cosine between two of the rows, drawn towards the usual one while they are few.
	n := float32(len(rows))
	c.cohesion = ((length*length-n)/n + 0.6) / n
	c.examples, _ = centres(m.featuresOf(rows), mostExamples)
	c.counter, _ = centres(m.featuresOf(work.Evenly(c.rejected, mostSampled)), mostExamples)
}

func (m *model) featuresOf(rows []int32) vector.Matrix {
	features := vector.NewMatrix(len(rows), m.space.Dims())
	for i, row := range rows {
		m.features(features.Row(i), int(row))
	}
	return features
}

// centres sums up some vectors by at most n, by a few rounds of k-means, and says which stands for each.
func centres(vectors vector.Matrix, n int) (means vector.Matrix, nearest []int) {
	n = min(n, vectors.Rows())
	means, nearest = vector.NewMatrix(n, vectors.Dims), make([]int, vectors.Rows())
	for i := range n {
		copy(means.Row(i), vectors.Row(i*vectors.Rows()/n))
		nearest[i] = i
	}
	for round := 0; round < 2 && n < vectors.Rows(); round++ {
		for i := range nearest {
			nearest[i], _ = closest(means, vectors.Row(i))
		}
		clear(means.Data)
		for i, mean := range nearest {
			vector.Add(means.Row(mean), 1, vectors.Row(i))
		}
		for i := range n {
			vector.Normalise(means.Row(i))
		}
	}
	return means, nearest
}

// closest finds the vector with the greatest cosine to x, which is 0 at least.
func closest(vectors vector.Matrix, x []float32) (index int, cosine float32) {
	for i := range vectors.Rows() {
		if dot := vector.Dot(vectors.Row(i), x); dot > cosine {
			index, cosine = i, dot
		}
	}
	return index, cosine
}

// mass is what so many rows weigh together. It grows slowly past a handful, so that a concept made
// from a large cluster does not drown one taught by hand.
func mass(rows int) float32 {
	const handful = 5
	return float32(min(float64(rows), math.Sqrt(float64(handful*rows))))
}

// regress fits every class against all the others and its own rejected rows by ridge regression.
// One factorisation, whose size is that of a vector, serves all classes.
func (m *model) regress() {
	dims := m.space.Dims()
	gram, x := vector.NewMatrix(dims, dims), make([]float32, dims)
	spread := func(rows []int32, total float32) {
		for _, row := range rows {
			m.features(x, int(row))
			for i, value := range x {
				vector.Add(gram.Row(i)[i:], value*total/float32(len(rows)), x[i:])
			}
		}
	}
	each := max(1, gramRows/len(m.taught))
	targets := mat.NewDense(dims, len(m.taught), nil)
	for column, k := range m.taught {
		c := &m.classes[k]
		rows := work.Evenly(c.confirmed, min(each, mostSampled))
		spread(rows, mass(len(c.confirmed)))
		spread(work.Evenly(c.rejected, min(each, mostSampled)), mass(len(c.rejected)))
		for _, row := range rows {
			for i, value := range m.features(x, int(row)) {
				targets.Set(i, column, targets.At(i, column)+float64(value*mass(len(c.confirmed)))/float64(len(rows)))
			}
		}
	}
	system := mat.NewSymDense(dims, nil)
	for i := range dims {
		gram.Row(i)[i] += ridge
		for j := i; j < dims; j++ {
			system.SetSym(i, j, float64(gram.Row(i)[j]))
		}
	}
	// The ridge makes the system positive definite, so neither step can fail.
	var factors mat.Cholesky
	factors.Factorize(system)
	_ = factors.SolveTo(targets, targets)
	for column, k := range m.taught {
		weights := make([]float32, dims)
		for i := range weights {
			weights[i] = float32(targets.At(i, column))
		}
		c := &m.classes[k]
		c.weights = weights
		for i := range c.examples.Rows() {
			c.typical += vector.Dot(c.examples.Row(i), weights) / float32(c.examples.Rows())
		}
	}
}

// group is classes with like centres.
type group struct {
	centre  []float32
	classes []int32
}

// mostScored is how many classes a paragraph is scored against. Where there are more, they are
// grouped, and it meets those of the nearest groups.
const mostScored = 100

func (m *model) groupClasses() {
	if len(m.taught) <= mostScored {
		m.groups = []group{{classes: m.taught}}
		return
	}
	all := vector.NewMatrix(len(m.taught), m.space.Dims())
	for i, k := range m.taught {
		copy(all.Row(i), m.classes[k].centre)
	}
	means, nearest := centres(all, int(math.Sqrt(float64(2*len(m.taught)))))
	m.groups = make([]group, means.Rows())
	for i, g := range nearest {
		m.groups[g] = group{means.Row(g), append(m.groups[g].classes, m.taught[i])}
	}
	m.groups = slices.DeleteFunc(m.groups, func(g group) bool { return g.classes == nil })
}
