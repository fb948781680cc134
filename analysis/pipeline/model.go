package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"slices"

	"upwrite/analysis/vector"
)

// Shelf is where a project keeps the pieces of its fitted model.
type Shelf interface {
	// Load returns a named piece, or nil if there is none.
	Load(ctx context.Context, name string) ([]byte, error)
	// Save queues saving a piece; encode runs later, and gives it in parts. Wait gives the outcome.
	Save(name string, encode func() ([][]byte, error)) (wait func() error)
	// Current is the project's own state, which a command's flags are no part of.
	Current() State
}

// Refits counts the times that the model was to be fitted afresh. A saved model is stamped with it.
var Refits = NewOption("refits", 0)

// modelStamp is equal, also from one run to the next, whenever a saved model serves a state.
// The corpus is no part of it: text that came since is placed with the model as it is.
func modelStamp(s State) string { return fmt.Sprintf("%d %q", Refits.Of(s), splitterStamp(s)) }

// Vectors places the whole corpus with the project's saved model, or fits and saves one.
var Vectors = Memo("placing paragraphs", func(r *Run) (*vector.Space, error) {
	words, err := wholeWords(r)
	if err != nil {
		return nil, err
	}
	// The words are written while the paragraphs are placed: any sooner would hold up reading the vectors.
	return restoreOrFit(r, modelPiece[*vector.Space]{
		name: "vectors", stamp: modelStamp,
		restore: func(data []byte) (*vector.Space, bool, error) {
			words.keep()
			return vector.Restore(r, words.index, data)
		},
		fit: func() (*vector.Space, error) {
			words.keep()
			return vector.Fit(r, words.index)
		},
	})
})

// Fitted returns once the project holds the model for its corpus.
func Fitted(r *Run) error {
	_, err := wholeTree(r)
	return cmp.Or(err, r.engine.awaitSaves())
}

// Indexed returns once the project holds the words of its corpus, which are all that concepts need.
func Indexed(r *Run) error {
	words, err := wholeWords(r)
	if err != nil {
		return err
	}
	words.keep()
	return r.engine.awaitSaves()
}

func (e *Engine) awaitSaves() (err error) {
	e.mu.Lock()
	saves := slices.Collect(maps.Values(e.saves))
	e.mu.Unlock()
	for i := 0; i < len(saves) && err == nil; i++ {
		err = saves[i]()
	}
	return err
}

// modelPiece is a part of the fitted model that is saved under a name, behind a stamp.
type modelPiece[V encoding.BinaryMarshaler] struct {
	name  string
	stamp func(State) string
	// restore fails with vector.ErrUnreadable to have the piece fitted again. Revised has it saved again.
	restore func(data []byte) (value V, revised bool, err error)
	fit     func() (V, error)
}

// restoreOrFit takes a piece from the project if its stamp is the state's and it can be read, and
// fits it if not. Whatever is new is saved, unless the state is only a command's flags or out of date.
func restoreOrFit[V encoding.BinaryMarshaler](r *Run, piece modelPiece[V]) (value V, err error) {
	slot, kept := slotFor(r, piece.name, piece.stamp)
	if !kept {
		return piece.fit()
	}
	data, stamped, err := slot.load(r)
	if err != nil {
		return value, err
	}
	revised, err := true, vector.ErrUnreadable
	if stamped {
		value, revised, err = piece.restore(data)
	}
	if errors.Is(err, vector.ErrUnreadable) {
		revised = true
		value, err = piece.fit()
	}
	if err == nil && revised {
		slot.save(func() ([][]byte, error) { return marshal(value) })
	}
	return value, err
}

// shelfSlot is the place of one piece on the shelf, as a run sees it.
type shelfSlot struct {
	engine      *Engine
	name, stamp string
	stampOf     func(State) string
	erasures    int
}

// slotFor is not kept if there is no project, or the text is only the opening of one.
func slotFor(r *Run, name string, stampOf func(State) string) (slot shelfSlot, kept bool) {
	slot = shelfSlot{r.engine, name, Read(r, stampOf), stampOf, Read(r, func(s State) int { return s.Erasures })}
	return slot, r.engine.shelf != nil && !Read(r, func(s State) bool { return s.Loading })
}

// load gives the saved piece, if it has the run's stamp.
func (s shelfSlot) load(ctx context.Context) (data []byte, stamped bool, err error) {
	e := s.engine
	e.mu.Lock()
	lastSave := e.saves[s.name]
	e.mu.Unlock()
	if lastSave != nil {
		_ = lastSave() // if it failed, the piece is fitted and saved again
	}
	saved, err := e.shelf.Load(ctx, s.name)
	data, stamped = bytes.CutPrefix(saved, []byte(s.stamp+"\n"))
	return data, stamped, err
}

// save queues saving a piece, unless the run's stamp is not the project's own.
func (s shelfSlot) save(encode func() ([][]byte, error)) {
	e := s.engine
	if s.stamp != s.stampOf(e.shelf.Current()) {
		return
	}
	wait := e.shelf.Save(s.name, func() ([][]byte, error) {
		if e.shelf.Current().Erasures != s.erasures {
			return nil, nil // it holds words that have been erased since
		}
		parts, err := encode()
		return append([][]byte{[]byte(s.stamp + "\n")}, parts...), err
	})
	e.mu.Lock()
	defer e.mu.Unlock()
	e.saves[s.name] = wait
}

// marshal spares a large piece, which can give its own memory in parts, from being copied.
func marshal(piece encoding.BinaryMarshaler) ([][]byte, error) {
	if large, ok := piece.(interface{ MarshalParts() ([][]byte, error) }); ok {
		return large.MarshalParts()
	}
	data, err := piece.MarshalBinary()
	return [][]byte{data}, err
}
