package structure

import (
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/suggest"
)

// None is no step.
const None Step = -1

// Translation is a corpus as sequences of steps. A document out of scope has an empty one.
type Translation struct {
	Corpus    *corpus.Corpus
	Documents []Sequence
	Depth     int // of the tree; 0 where clusters stand in

	steps     []stepInfo
	numbers   map[concept.ID]Step
	clusterOf func(paragraph int) (cluster int, ok bool) // nil unless clusters stand in
	outside   []bool                                     // by document: out of scope
	inScope   int                                        // documents
}

type stepInfo struct {
	name, path string
	concept    concept.ID
	parent     Step
	level      int // from 1 at the top of the tree
}

// OfConcepts translates each document by its confirmed and suggested labels.
func OfConcepts(labels *suggest.Labels, scope *corpus.Scope) *Translation {
	t := &Translation{Corpus: labels.Corpus(), numbers: map[concept.ID]Step{concept.Root: None}}
	for c, depth := range labels.Tree().Walk(concept.Root) {
		t.numbers[c.ID], t.Depth = Step(len(t.steps)), max(t.Depth, depth+1)
		t.steps = append(t.steps, stepInfo{c.Name, labels.Tree().Path(c.ID), c.ID, t.numbers[c.Parent], depth + 1})
	}
	t.translate(scope, func(sequence Sequence, paragraph int) Sequence {
		for _, label := range labels.Of(paragraph) {
			if label.Status >= suggest.Suggested {
				sequence = sequence.With(t.numbers[label.Concept], int32(paragraph))
			}
		}
		return sequence
	})
	return t
}

// OfClusters translates each document by clusters, which have names and are numbered from 0.
func OfClusters(
	c *corpus.Corpus,
	scope *corpus.Scope,
	names []string,
	clusterOf func(paragraph int) (cluster int, ok bool),
) *Translation {
	t := &Translation{Corpus: c, clusterOf: clusterOf}
	for _, name := range names {
		t.steps = append(t.steps, stepInfo{name: name, path: name, parent: None})
	}
	t.translate(scope, func(sequence Sequence, paragraph int) Sequence {
		if cluster, ok := clusterOf(paragraph); ok {
			return sequence.With(Step(cluster), int32(paragraph))
		}
		return sequence
	})
	return t
}

func (t *Translation) translate(scope *corpus.Scope, extend func(Sequence, int) Sequence) {
	t.Documents, t.outside = make([]Sequence, len(t.Corpus.Documents)), make([]bool, len(t.Corpus.Documents))
	for doc, document := range t.Corpus.Documents {
		t.outside[doc] = !scope.HasDocument(doc)
		if !t.outside[doc] {
			t.inScope++
			for paragraph := document.Start; paragraph < document.End; paragraph++ {
				t.Documents[doc] = extend(t.Documents[doc], paragraph)
			}
		}
	}
}

// ByClusters reports whether clusters stand in for concepts.
func (t *Translation) ByClusters() bool { return t.clusterOf != nil }

// InScope is the number of documents that were translated.
func (t *Translation) InScope() int { return t.inScope }

// Name is a step's name.
func (t *Translation) Name(step Step) string { return t.steps[step].name }

// Path is a concept's path or a cluster's name, and "" for None.
func (t *Translation) Path(step Step) string {
	if step == None {
		return ""
	}
	return t.steps[step].path
}

// Paths lists the Path of each of some steps. It is never nil.
func (t *Translation) Paths(steps []Step) []string {
	paths := make([]string, len(steps))
	for i, step := range steps {
		paths[i] = t.Path(step)
	}
	return paths
}

// Spell writes some steps as a flow.
func (t *Translation) Spell(steps []Step) string { return strings.Join(t.Paths(steps), " → ") }

// Concept is the concept of a step, or Root for a cluster.
func (t *Translation) Concept(step Step) concept.ID { return t.steps[step].concept }

// StepOf is the step of a concept.
func (t *Translation) StepOf(id concept.ID) Step { return t.numbers[id] }

// ClusterOf is the step of the paragraph at an index where clusters stand in, or None.
func (t *Translation) ClusterOf(paragraph int) Step {
	cluster, ok := t.clusterOf(paragraph)
	if !ok {
		return None
	}
	return Step(cluster)
}

// Concepts lists the Concept of each of some steps.
func (t *Translation) Concepts(steps []Step) []concept.ID {
	ids := make([]concept.ID, len(steps))
	for i, step := range steps {
		ids[i] = t.Concept(step)
	}
	return ids
}

func (t *Translation) stepsOf(ids []concept.ID) []Step {
	var steps []Step
	for _, id := range ids {
		if step, ok := t.numbers[id]; ok {
			steps = append(steps, step)
		}
	}
	return steps
}

// lens says which step stands for each, when the tree is read at some level.
type lens []Step

// lensAt reads each concept as its ancestor at a level, or as itself at level 0. A concept at or
// below one of some steps is read as that step, whatever the level.
func (t *Translation) lensAt(level int, steps []Step) lens {
	l, fixed := make(lens, len(t.steps)), make([]bool, len(t.steps))
	for _, step := range steps {
		fixed[step] = true
	}
	for step, info := range t.steps { // parents come first
		l[step] = Step(step)
		if !fixed[step] && info.parent != None && (fixed[info.parent] || level > 0 && info.level > level) {
			l[step], fixed[step] = l[info.parent], fixed[info.parent]
		}
	}
	return l
}

// lensFor reads the tree as a saved structure does, which may have been kept at another level.
func (t *Translation) lensFor(steps []Step) lens {
	level := 0
	for _, step := range steps {
		level = max(level, t.steps[step].level)
	}
	return t.lensAt(level, steps)
}

func (l lens) read(sequence Sequence) Sequence {
	if !slices.ContainsFunc(sequence, func(part Part) bool { return l[part.Step] != part.Step }) {
		return sequence
	}
	var read Sequence
	for _, part := range sequence {
		read = read.withPart(Part{l[part.Step], part.First, part.Last})
	}
	return read
}

func (l lens) readAll(documents []Sequence) []Sequence {
	read := make([]Sequence, len(documents))
	for doc, sequence := range documents {
		read[doc] = l.read(sequence)
	}
	return read
}
