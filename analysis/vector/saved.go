package vector

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/gob"
	"errors"
	"hash/crc32"
	"slices"
	"unsafe"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// A saved space is its header in gob, then its arrays as they lie in memory, in the order of
// saved.arrays, then a CRC-32 of all that. Restoring it is therefore little more than a copy.

// version changes whenever a saved space would be read wrongly, or place text otherwise than it did.
const version = 4

// ErrUnreadable means that a saved model is damaged or from another release. Fit a new one.
var ErrUnreadable = errors.New("the saved model cannot be read")

type header struct {
	Version int
	Style   Style
	Stems   []string
	Pairs   []uint64
	Weights []float32
	Mean    []float32
	Fitted  corpus.ID

	Rows, Placed, IDs int // the sizes of the arrays; Placed counts the rows in the forest
}

// saved is a Space in terms that outlive a corpus: stems as strings, and paragraphs by ID.
type saved struct {
	header
	projection, plain, smooth packedMatrix
	graph                     graph
	forest                    []tree
	rowOf                     []int32 // by ID; none for an ID that the corpus lacked
}

// array is one of the saved arrays: its bytes, the size that they should have, and how to read them.
type array struct {
	bytes []byte
	size  int
	read  func(data []byte)
}

// arrayOf describes a slice that should have a length. T must hold no pointer.
func arrayOf[T any](items *[]T, length int) array {
	size := int(unsafe.Sizeof(*new(T)))
	view := func() []byte {
		return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(*items))), len(*items)*size)
	}
	return array{view(), length * size, func(data []byte) {
		if size == 1 { // single bytes need no alignment, and are most of a space
			*items = unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), length)
			return
		}
		*items = make([]T, length)
		copy(view(), data)
	}}
}

func (m *saved) arrays() []array {
	dims, terms := len(m.Mean), len(m.Weights)
	arrays := []array{
		arrayOf(&m.projection.bytes, terms*dims), arrayOf(&m.projection.steps, terms),
		arrayOf(&m.plain.bytes, m.Rows*dims), arrayOf(&m.plain.steps, m.Rows),
		arrayOf(&m.smooth.bytes, m.Rows*dims), arrayOf(&m.smooth.steps, m.Rows),
		arrayOf((*[]Link)(&m.graph), m.Rows*Degree), arrayOf(&m.rowOf, m.IDs),
	}
	for i := range m.forest {
		t := &m.forest[i]
		arrays = append(arrays, arrayOf(&t.rows, m.Placed), arrayOf(&t.splits, 1<<depthFor(m.Placed)-1))
	}
	return arrays
}

// MarshalParts saves the space, for Restore, in parts that are to be laid end to end. Most are the
// space's own memory.
func (s *Space) MarshalParts() ([][]byte, error) {
	v := s.vocabulary
	m := saved{
		header: header{
			Version: version, Style: v.style, Stems: v.stems, Pairs: v.pairs, Weights: v.weights,
			Mean: s.mean, Fitted: s.fitted, Rows: s.Rows(), Placed: len(s.forest[0].rows),
			IDs: int(nextID(s.Index.Corpus)),
		},
		projection: s.projection, plain: s.plain, smooth: s.smooth, graph: s.graph, forest: s.forest,
	}
	m.rowOf = slices.Repeat([]int32{none}, m.IDs)
	for p, paragraph := range s.Index.Corpus.Paragraphs {
		m.rowOf[paragraph.ID] = int32(s.Row(p))
	}
	var head bytes.Buffer
	if err := gob.NewEncoder(&head).Encode(m.header); err != nil {
		return nil, err
	}
	parts := [][]byte{head.Bytes()}
	for _, a := range m.arrays() {
		parts = append(parts, a.bytes)
	}
	var sum uint32
	for _, part := range parts {
		sum = crc32.Update(sum, crc32.IEEETable, part)
	}
	// In the machine's byte order, like the arrays, so that a machine with the other one refuses them.
	return append(parts, binary.NativeEndian.AppendUint32(nil, sum)), nil
}

// MarshalBinary is MarshalParts in one piece.
func (s *Space) MarshalBinary() ([]byte, error) {
	parts, err := s.MarshalParts()
	return slices.Concat(parts...), err
}

// Restore places a corpus in a saved space, without refitting. It must be cut into words as the
// fitted one was. Paragraphs that were saved keep their vectors; revised reports whether any have
// come or gone since, so that the space is worth saving again. The space goes on using the data.
func Restore(ctx context.Context, x *word.Index, data []byte) (s *Space, revised bool, err error) {
	m, ok := unmarshal(data)
	if !ok {
		return nil, false, ErrUnreadable
	}
	s = &Space{
		Index: x, projection: m.projection, mean: m.Mean, fitted: m.Fitted,
		vocabulary: &vocabulary{style: m.Style, stems: m.Stems, pairs: m.Pairs, weights: m.Weights},
	}
	s.vocabulary.index()
	s.readStems()
	renumbered, kept := s.keepRows(m)
	revised = slices.Contains(s.rowOf, none) || int(kept) < len(renumbered)
	if err := s.numberRows(work.Stage(ctx, 0, 0.1), kept); err != nil {
		return nil, false, err
	}
	if !revised {
		s.plain, s.smooth, s.graph, s.forest = m.plain, m.smooth, m.graph, m.forest
		return s, false, nil
	}
	if err := s.afford(0); err != nil {
		return nil, false, err
	}
	s.allocate()
	s.projection = m.projection.clone() // or it would keep all the data alive
	for old, row := range renumbered {
		if row == none {
			continue
		}
		s.plain.put(row, m.plain.row(int32(old)))
		s.smooth.put(row, m.smooth.row(int32(old)))
		links := s.graph.of(row)[:0]
		for _, link := range m.graph.of(int32(old)) {
			if link.Row != none && renumbered[link.Row] != none {
				links = append(links, Link{renumbered[link.Row], link.Similarity})
			}
		}
	}
	return s, true, s.placeRows(work.Stage(ctx, 0.1, 1), int(kept))
}

func unmarshal(data []byte) (m *saved, ok bool) {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.NativeEndian.Uint32(data[end:]) {
		return nil, false
	}
	m = &saved{forest: make([]tree, trees)}
	rest := bytes.NewBuffer(data[:end])
	if gob.NewDecoder(rest).Decode(&m.header) != nil || !m.header.valid(end) {
		return nil, false
	}
	m.projection.dims, m.plain.dims, m.smooth.dims = len(m.Mean), len(m.Mean), len(m.Mean)
	for _, a := range m.arrays() {
		if a.size > rest.Len() {
			return nil, false
		}
		a.read(rest.Next(a.size))
	}
	return m, m.valid()
}

// keepRows gives each text that was saved its row. Saved rows keep their order, but close up where
// all their paragraphs are gone. It returns each one's new number, or none.
func (s *Space) keepRows(m *saved) (renumbered []int32, kept int32) {
	renumbered = slices.Repeat([]int32{none}, m.Rows)
	s.rowOf = slices.Repeat([]int32{none}, len(s.Index.Distinct))
	for p, paragraph := range s.Index.Corpus.Paragraphs {
		text := s.Index.Place(p)
		if s.rowOf[text] == none && int(paragraph.ID) < m.IDs && m.rowOf[paragraph.ID] != none {
			s.rowOf[text] = m.rowOf[paragraph.ID]
			renumbered[s.rowOf[text]] = 0
		}
	}
	for old := range renumbered {
		if renumbered[old] != none {
			renumbered[old] = kept
			kept++
		}
	}
	for text, old := range s.rowOf {
		if old != none {
			s.rowOf[text] = renumbered[old]
		}
	}
	return renumbered, kept
}

// valid reports whether the sizes agree with each other, and could be those of so many bytes.
func (h header) valid(size int) bool {
	return h.Version == version && len(h.Mean) > 0 && len(h.Mean) <= mostDims &&
		len(h.Weights) == len(h.Stems)+len(h.Pairs) &&
		min(h.Rows, h.Placed, h.IDs) >= 0 && max(h.Rows, h.Placed, h.IDs) <= size &&
		sane(h.Mean...) && sane(h.Weights...) && sane(h.Style.Opening)
}

// valid reports whether every index is in range and every number is sane.
func (m *saved) valid() bool {
	within := func(least int32, rows ...int32) bool {
		return !slices.ContainsFunc(rows, func(row int32) bool { return row < least || int(row) >= m.Rows })
	}
	for _, t := range m.forest {
		if !within(0, t.rows...) || slices.ContainsFunc(t.splits, func(s split) bool { return !within(0, s.a, s.b) }) {
			return false
		}
	}
	for row := range int32(m.Rows) {
		for _, link := range m.graph.of(row).filled() {
			if link.Row < 0 || int(link.Row) >= m.Rows || !(link.Similarity > 0 && link.Similarity < 2) {
				return false
			}
		}
	}
	return within(none, m.rowOf...) && sane(m.projection.steps...) && sane(m.plain.steps...) && sane(m.smooth.steps...)
}

func sane(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(-1e3 < x && x < 1e3) })
}
