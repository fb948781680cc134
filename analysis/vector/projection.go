package vector

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"upwrite/analysis/work"
)

// mostDims is the length of a vector, unless the corpus is too small to fill it.
const mostDims = 160

// fitProjection finds the directions along which the rows of a vary most, by subspace iteration
// from a random start (Halko, Martinsson and Tropp, 2011). It returns a vector for each term.
// Only the side of the rows, which are fewer than the terms, is ever orthogonalised.
func fitProjection(ctx context.Context, a sparse, terms int) (Matrix, error) {
	// Products are worked out eight dimensions at a time.
	dims := (max(1, min(mostDims, a.rows(), terms)) + 7) / 8 * 8
	transposed := a.transpose(terms)
	basis, image, projection := NewMatrix(a.rows(), dims), NewMatrix(a.rows(), dims), NewMatrix(terms, dims)
	for i := range image.Data {
		image.Data[i] = float32(int32(mix(uint64(i)))) / math.MaxInt32
	}
	return projection, inTurn(ctx,
		func(ctx context.Context) error { return transposed.times(ctx, image, projection) },
		func(ctx context.Context) error { return a.times(ctx, projection, basis) },
		func(ctx context.Context) error { return whiten(ctx, basis, basis) },
		func(ctx context.Context) error { return transposed.times(ctx, basis, projection) },
		func(ctx context.Context) error { return a.times(ctx, projection, image) },
		// The projection's own inner products are basis' × image, so this makes it orthonormal.
		func(ctx context.Context) error { return whiten(ctx, basis, image) },
		func(ctx context.Context) error { return transposed.times(ctx, basis, projection) },
	)
}

// inTurn runs steps one after another, each with an equal share of the progress.
func inTurn(ctx context.Context, steps ...func(context.Context) error) error {
	n := float64(len(steps))
	for i, step := range steps {
		if err := step(work.Stage(ctx, float64(i)/n, float64(i+1)/n)); err != nil {
			return err
		}
	}
	return nil
}

// whiten turns a onto the eigenvectors of the symmetric matrix a' × b, greatest first, and divides
// each by the root of its eigenvalue. Directions that are only rounding error become zero.
func whiten(ctx context.Context, a, b Matrix) error {
	products, err := innerProducts(work.Stage(ctx, 0, 0.4), a, b)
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
		scale := 1 / math.Sqrt(values[from])
		for i := range dims {
			turn.Row(to)[i] = float32(vectors.At(i, from) * scale)
		}
	}
	scratch := NewMatrix(work.Workers(), dims)
	return eachRow(work.Stage(ctx, 0.4, 1), a.Rows(), func(worker, i int) {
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
