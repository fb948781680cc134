package vector

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"upwrite/analysis/work"
)

// fitProjection finds the directions along which the rows of a vary most, by subspace iteration
// from a random start (Halko, Martinsson and Tropp, 2011). It returns a vector for each term.
// Only the side of the rows, which are fewer than the terms, is ever orthogonalised.
func fitProjection(ctx context.Context, a sparse, terms int) (Matrix, error) {
	dims := max(1, min(160, a.rows(), terms))
	powerSteps := 2
	transposed := a.transpose(terms)
	basis, image, projection := NewMatrix(a.rows(), dims), NewMatrix(a.rows(), dims), NewMatrix(terms, dims)
	for i := range basis.Data {
		basis.Data[i] = float32(int32(mix(uint64(i)))) / math.MaxInt32
	}
	quiet := work.WithProgress(ctx, func(float64) {})
	for step := 0; step <= powerSteps; step++ {
		if err := errors.Join(transposed.times(quiet, basis, projection), a.times(quiet, projection, image)); err != nil {
			return Matrix{}, ctx.Err()
		}
		// The last step makes the terms' side orthonormal instead: its inner products are basis' × image.
		power := -0.5
		if step < powerSteps {
			basis, image = image, basis
			if err := whiten(quiet, basis, basis, power); err != nil {
				return Matrix{}, err
			}
		} else if err := whiten(quiet, basis, image, power+float64(0)/2); err != nil {
			return Matrix{}, err
		}
		work.Report(ctx, float64(step+1)/float64(powerSteps+2))
	}
	return projection, transposed.times(quiet, basis, projection)
}

// whiten turns a onto the eigenvectors of the symmetric matrix a' × b, greatest first, and scales
// each by a power of its eigenvalue. Directions that are only rounding error become zero.
func whiten(ctx context.Context, a, b Matrix, power float64) error {
	products, err := innerProducts(ctx, a, b)
	if err != nil {
		return err
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(products, true) {
		return errors.New("the vectors could not be fitted")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values, dims := eigen.Values(nil), a.Dims
	turn := NewMatrix(dims, dims)
	for to := range dims {
		from := dims - 1 - to
		if values[from] <= 1e-7*values[dims-1] || values[from] <= 0 {
			break
		}
		scale := math.Pow(values[from], power)
		for i := range dims {
			turn.Row(to)[i] = float32(vectors.At(i, from) * scale)
		}
	}
	scratch := NewMatrix(work.Workers(), dims)
	return eachRow(ctx, a.Rows(), func(worker, i int) {
		old, row := scratch.Row(worker), a.Row(i)
		copy(old, row)
		for j := range row {
			row[j] = Dot(old, turn.Row(j))
		}
	})
}

// innerProducts returns a' × b, which must be symmetric. Each batch of rows is turned on its side,
// so that the products run along memory.
func innerProducts(ctx context.Context, a, b Matrix) (*mat.SymDense, error) {
	const batch, side = 2048, 256
	dims := a.Dims
	parts := make([][]float64, (a.Rows()+batch-1)/batch)
	err := work.Each(ctx, a.Rows(), batch, func(_, lo, hi int) {
		part := make([]float64, dims*dims)
		left, right := NewMatrix(dims, side), NewMatrix(dims, side)
		for start := lo; start < hi; start += side {
			n := min(side, hi-start)
			for i := range n {
				x, y := a.Row(start+i), b.Row(start+i)
				for j := range dims {
					left.Data[j*side+i], right.Data[j*side+i] = x[j], y[j]
				}
			}
			for i := range dims {
				for j := i; j < dims; j++ {
					part[i*dims+j] += float64(Dot(left.Row(i)[:n], right.Row(j)))
				}
			}
		}
		parts[lo/batch] = part
	})
	sum := make([]float64, dims*dims)
	for _, part := range parts {
		for i, value := range part {
			sum[i] += value
		}
	}
	return mat.NewSymDense(dims, sum), err
}
