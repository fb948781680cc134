package vector

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"

	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// version changes whenever a saved space would be read wrongly, or place text otherwise than it did.
const version = 3

// ErrUnreadable means that a saved model is damaged or from another release. Fit a new one.
var ErrUnreadable = errors.New("the saved model cannot be read")

// saved is a Space in terms that outlive a corpus: stems as strings, and paragraphs by ID.
// It is written with gob, and followed by the bytes of its three packings.
type saved struct {
	Version    int
	Stems      []string
	Pairs      []uint64
	Weights    []float32
	Projection packing
	Mean       []float32
	Fitted     corpus.ID

	RowOf         []int32 // by ID; none for an ID that the corpus lacked
	Plain, Smooth packing
	Links         []int32 // Degree for each row
	Similarities  []float32
	Forest        []tree
}

// MarshalBinary saves the space, for Restore.
func (s *Space) MarshalBinary() ([]byte, error) {
	m := saved{
		Version: version, Stems: s.vocabulary.stems, Pairs: s.vocabulary.pairs, Weights: s.vocabulary.weights,
		Projection: s.packedProjection, Mean: s.mean, Fitted: s.fitted,
		RowOf: slices.Repeat([]int32{none}, int(nextID(s.Index.Corpus))),
		Plain: packed(s.plain), Smooth: packed(s.smooth), Forest: s.forest,
		Links: make([]int32, len(s.graph)), Similarities: make([]float32, len(s.graph)),
	}
	for p, paragraph := range s.Index.Corpus.Paragraphs {
		m.RowOf[paragraph.ID] = int32(s.Row(p))
	}
	for i, link := range s.graph {
		m.Links[i], m.Similarities[i] = link.Row, link.Similarity
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(m)
	return slices.Concat(data.Bytes(), m.Projection.bytes, m.Plain.bytes, m.Smooth.bytes), err
}

// Restore places a corpus in a saved space, without refitting. It must be cut into words as the
// fitted one was. Paragraphs that were saved keep their vectors; revised reports whether any have
// come or gone since, so that the space is worth saving again.
func Restore(ctx context.Context, x *word.Index, data []byte) (s *Space, revised bool, err error) {
	m, err := unmarshal(data)
	if err != nil {
		return nil, false, err
	}
	s = &Space{
		Index: x, vocabulary: &vocabulary{stems: m.Stems, pairs: m.Pairs, weights: m.Weights},
		packedProjection: packing{m.Projection.Steps, slices.Clone(m.Projection.bytes)},
		projection:       m.Projection.unpack(len(m.Mean)), mean: m.Mean, fitted: m.Fitted,
	}
	s.vocabulary.index()
	s.readStems()
	renumbered, kept := s.keepRows(m)
	revised = slices.Contains(s.rowOf, none) || int(kept) < len(renumbered)
	if err := s.numberRows(work.Stage(ctx, 0, 0.1), kept); err != nil {
		return nil, false, err
	}
	s.allocate()
	err = eachRow(work.Stage(ctx, 0.1, 0.3), len(renumbered), func(_, old int) {
		row := renumbered[old]
		if row == none {
			return
		}
		m.Plain.unit(old, s.plain.Row(int(row)))
		m.Smooth.unit(old, s.smooth.Row(int(row)))
		links := s.graph.of(row)[:0]
		for i := old * Degree; i < (old+1)*Degree; i++ {
			if to := m.Links[i]; to != none && renumbered[to] != none {
				links = append(links, Link{renumbered[to], m.Similarities[i]})
			}
		}
	})
	if s.forest = m.Forest; err == nil && revised {
		err = s.placeRows(work.Stage(ctx, 0.3, 1), int(kept))
	}
	return s, revised, err
}

func unmarshal(data []byte) (m saved, err error) {
	rest := bytes.NewBuffer(data)
	if err := gob.NewDecoder(rest).Decode(&m); err != nil {
		return m, fmt.Errorf("%w: %w", ErrUnreadable, err)
	}
	for _, p := range []*packing{&m.Projection, &m.Plain, &m.Smooth} {
		p.bytes = rest.Next(len(p.Steps) * len(m.Mean))
	}
	if !m.valid() {
		return m, ErrUnreadable
	}
	return m, nil
}

// keepRows gives each text that was saved its row. Saved rows keep their order, but close up where
// all their paragraphs are gone. It returns each one's new number, or none.
func (s *Space) keepRows(m saved) (renumbered []int32, kept int32) {
	renumbered = slices.Repeat([]int32{none}, len(m.Plain.Steps))
	s.rowOf = slices.Repeat([]int32{none}, len(s.Index.Distinct))
	for p, paragraph := range s.Index.Corpus.Paragraphs {
		if text := s.Index.Place(p); s.rowOf[text] == none && int(paragraph.ID) < len(m.RowOf) && m.RowOf[paragraph.ID] != none {
			s.rowOf[text] = m.RowOf[paragraph.ID]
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

// valid reports whether every size agrees, every index is in range and every number is sane.
func (m saved) valid() bool {
	dims, terms, rows := len(m.Mean), len(m.Stems)+len(m.Pairs), len(m.Plain.Steps)
	shaped := func(p packing, n int) bool { return len(p.Steps) == n && len(p.bytes) == n*dims && sane(p.Steps...) }
	within := func(least int32, indexes ...int32) bool {
		return !slices.ContainsFunc(indexes, func(row int32) bool { return row < least || int(row) >= rows })
	}
	unsound := func(t tree) bool {
		return !within(0, t.Rows...) || len(t.Splits) != 1<<depthFor(len(t.Rows))-1 ||
			slices.ContainsFunc(t.Splits, func(s split) bool { return !within(0, s.A, s.B) })
	}
	return m.Version == version && dims > 0 && dims <= mostDims && sane(m.Mean...) &&
		len(m.Weights) == terms && sane(m.Weights...) &&
		shaped(m.Projection, terms) && shaped(m.Plain, rows) && shaped(m.Smooth, rows) &&
		within(none, m.RowOf...) && within(none, m.Links...) && len(m.Links) == rows*Degree &&
		len(m.Similarities) == len(m.Links) && sane(m.Similarities...) &&
		len(m.Forest) == trees && !slices.ContainsFunc(m.Forest, unsound)
}

func sane(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return !(-1e3 < x && x < 1e3) })
}
