// Package pipeline holds each analysis as a node: a function of a Run that gives one result.
//
// A node states no key. It reads the corpus, the tree, the options and other nodes through its Run,
// which notes each reading, so a result knows its own inputs and stays good until one of them
// changes. Memo shares a node's result among all who ask, and runs it as a job that shows its
// progress and can be stopped.
package pipeline

import (
	"context"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
)

// State is all that an analysis can depend on, at one moment. It is immutable and quick to compare.
type State struct {
	Corpus *corpus.Corpus
	Tree   *concept.Tree
	// Scope is the part of Corpus that the expert is looking at; nil is all of it.
	Scope *corpus.Scope
	// Named, if set, is the tree as it was when the expert asked to cluster only what is left.
	// Were it the current one, the clusters would change each time that one is named.
	Named *concept.Tree
	// Loading means that Corpus is only the opening of the text, to be looked at: its IDs mean nothing.
	Loading bool
	// Erasures counts the times that text was erased. No model from before the last may be used or saved.
	Erasures int

	options *optionValues
}

// Part is the documents in scope, for analyses whose results are strings and not indexes.
func (s State) Part() *corpus.Corpus {
	if s.Scope != nil {
		return s.Scope.Part
	}
	return s.Corpus
}

// Source is where an input is read from: a State, or a Run, which notes the reading.
type Source interface {
	source() (State, *Run)
}

func (s State) source() (State, *Run) { return s, nil }

// Run is one computation in one State. It is the computation's context too.
type Run struct {
	context.Context
	engine *Engine
	trace  *trace
}

func (r *Run) source() (State, *Run) { return r.trace.state, r }

// trace is what a computation has read so far. The engine's lock guards it.
type trace struct {
	state  State
	basics basic
	reads  []func(State) bool // whether a reading gives the same in another state
	uses   []*trace           // of the memoised nodes that it asked for
}

// basic is a set of the inputs that are read so often that a bit notes each.
type basic uint8

const (
	readCorpus basic = 1 << iota
	readTree
	readScope
)

// holds reports whether everything read so far is the same in another state.
func (t *trace) holds(s State) bool {
	switch {
	case t.state == s:
		return true
	case t.basics&readCorpus != 0 && t.state.Corpus != s.Corpus,
		t.basics&readTree != 0 && t.state.Tree != s.Tree,
		t.basics&readScope != 0 && t.state.Scope != s.Scope:
		return false
	}
	for _, same := range t.reads {
		if !same(s) {
			return false
		}
	}
	for _, used := range t.uses {
		if !used.holds(s) {
			return false
		}
	}
	return true
}

// Holds reports whether what the run has computed so far is also right in another state. It is quick.
func (r *Run) Holds(s State) bool {
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	return r.trace.holds(s)
}

// note adds to the trace, and has those who share the result check that it still serves them.
func (r *Run) note(add func(*trace)) State {
	r.engine.mu.Lock()
	defer r.engine.mu.Unlock()
	add(r.trace)
	r.engine.news.Broadcast()
	return r.trace.state
}

// Corpus is the whole text.
func (r *Run) Corpus() *corpus.Corpus {
	return r.note(func(t *trace) { t.basics |= readCorpus }).Corpus
}

// Tree is the expert's work. Any edit changes it, so a node that needs only a part of it calls Read.
func (r *Run) Tree() *concept.Tree { return r.note(func(t *trace) { t.basics |= readTree }).Tree }

// Scope is the part of the corpus that the expert is looking at; nil is all of it.
func (r *Run) Scope() *corpus.Scope { return r.note(func(t *trace) { t.basics |= readScope }).Scope }

// Part is the documents in scope; see State.Part.
func (r *Run) Part() *corpus.Corpus { return Read(r, State.Part) }

// Read gives any part of a state. A result that depends on it stays good while read gives an equal
// value, so read must be quick and must look at nothing that changes but its argument.
func Read[T comparable](from Source, read func(State) T) T {
	return readEqual(from, read, func(a, b T) bool { return a == b })
}

func readEqual[T any](from Source, read func(State) T, equal func(a, b T) bool) T {
	state, r := from.source()
	value := read(state)
	if r != nil {
		same := func(s State) bool { return equal(read(s), value) }
		r.note(func(t *trace) { t.reads = append(t.reads, same) })
	}
	return value
}

// Marks is the words, phrases or separators that the expert has marked.
func Marks(from Source, kind concept.MarkKind) concept.Marks {
	read := func(s State) concept.Marks { return s.Tree.Marks(kind) }
	return readEqual(from, read, func(a, b concept.Marks) bool { return a.Key() == b.Key() })
}
