package vector

// Vectors are saved with one byte for each dimension. They are rounded to that as soon as they are
// made, so that a saved space gives exactly the results of the one that was fitted.

// packing is a matrix in bytes, with the size of a step for each row.
type packing struct {
	Steps []float32
	bytes []byte // saved apart from the rest, since gob would copy them several times
}

// stepOf returns the step by which a vector's largest part is 127.
func stepOf(v []float32) float32 {
	var largest float32
	for _, x := range v {
		if x > largest {
			largest = x
		} else if -x > largest {
			largest = -x
		}
	}
	return max(largest, 1e-20) / 127
}

// nearest rounds a number between -127 and 127.
func nearest(x float32) int8 { return int8(int32(x+128.5) - 128) }

// coarsen rounds a vector as packing it would, and scales it to length one.
func coarsen(v []float32) {
	scale := 1 / stepOf(v)
	for i, x := range v {
		v[i] = float32(nearest(x * scale))
	}
	Normalise(v)
}

func packed(m Matrix) packing {
	p := packing{make([]float32, m.Rows()), make([]byte, len(m.Data))}
	for row := range p.Steps {
		v, bytes := m.Row(row), p.bytes[row*m.Dims:]
		p.Steps[row] = stepOf(v)
		scale := 1 / p.Steps[row]
		for i, x := range v {
			bytes[i] = byte(nearest(x * scale))
		}
	}
	return p
}

// read sets v to a row's bytes times a step.
func (p packing) read(row int, step float32, v []float32) {
	for i, b := range p.bytes[row*len(v) : (row+1)*len(v)] {
		v[i] = float32(int8(b)) * step
	}
}

func (p packing) unpack(dims int) Matrix {
	m := NewMatrix(len(p.Steps), dims)
	for row, step := range p.Steps {
		p.read(row, step, m.Row(row))
	}
	return m
}

// unit sets v to a row that coarsen made.
func (p packing) unit(row int, v []float32) {
	p.read(row, 1, v)
	Normalise(v)
}
