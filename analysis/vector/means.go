package vector

import "upwrite/analysis/work"

// Closest finds the row of a matrix that has the greatest product with a vector; the first of equals.
func (m Matrix) Closest(v []float32) (row int, product float32) {
	for i := range m.Rows() {
		if dot := Dot(m.Row(i), v); i == 0 || dot > product {
			row, product = i, dot
		}
	}
	return row, product
}

// KMeans improves some means by rounds of spherical k-means, and says which one each vector went to
// in the last round. Weights may be nil, for all alike. A mean that no vector goes to becomes zero.
func KMeans(means Matrix, vectors [][]float32, weights []float32, rounds int) (nearest []int) {
	nearest = make([]int, len(vectors))
	for round := range rounds {
		moved := round == 0
		for i, v := range vectors {
			mean, _ := means.Closest(v)
			moved = moved || mean != nearest[i]
			nearest[i] = mean
		}
		if !moved {
			break
		}
		clear(means.Data)
		for i, mean := range nearest {
			weight := float32(1)
			if weights != nil {
				weight = weights[i]
			}
			Add(means.Row(mean), weight, vectors[i])
		}
		for mean := range means.Rows() {
			Normalise(means.Row(mean))
		}
	}
	return nearest
}

// Seeds copies at most n evenly spaced vectors, for KMeans to start from. There must be one at least.
func Seeds(vectors [][]float32, n int) Matrix {
	means := NewMatrix(min(n, len(vectors)), len(vectors[0]))
	for i, at := range work.Spaced(len(vectors), n) {
		copy(means.Row(i), vectors[at])
	}
	return means
}
