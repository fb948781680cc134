// Package suggest finds the instances of each concept from all that the expert has said of it, and
// says how sure it is and why. docs/suggestions.md describes the method for users.
//
// A finder learns one concept by itself, passage by passage, against a sample of the corpus; that
// suits a clause that is one sentence in a thousand. Where some concepts turn out to divide the corpus
// between them, as body parts divide injury reports, a sorter also learns them together, and from the
// undecided paragraphs too. Both are calibrated on the expert's own answers, each held out in turn.
package suggest

import (
	"context"
	"sync"

	"upwrite/analysis/concept"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Learner holds what learning needs of a corpus whatever the decisions, and what it learnt last, so
// that an answer costs only the concepts that it bears on. It is safe for concurrent use.
type Learner struct {
	// library is made when there is first a concept to learn.
	library func(context.Context) (*library, error)
	index   *word.Index
	rules   ruleIndex

	mutex    sync.Mutex
	finders  map[digest]*finder
	sorters  map[digest]*sorter
	trainers []*trainer // by worker
	graph    *graph
}

// NewLearner prepares to label the paragraphs of an index.
func NewLearner(x *word.Index) *Learner {
	l := &Learner{index: x, rules: newRuleIndex(x)}
	var made *library
	l.library = func(ctx context.Context) (*library, error) {
		if made != nil {
			return made, nil
		}
		b, err := newLibrary(ctx, x)
		if err == nil {
			made = b
		}
		return made, err
	}
	return l
}

// Learn learns a tree's concepts, enough to read new text. The result depends on the tree alone,
// and not on what was learnt before.
func (l *Learner) Learn(ctx context.Context, tree *concept.Tree) (*Model, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	m := newModel(l, tree)
	if err := m.catch(work.Stage(ctx, 0, 0.05)); err != nil {
		return nil, err
	}
	lessons := m.lessons()
	if len(m.learnt) == 0 {
		return m, ctx.Err()
	}
	var err error
	m.library, err = l.library(work.Stage(ctx, 0.05, 0.4))
	if err != nil {
		return nil, err
	}
	if err := m.fitFinders(work.Stage(ctx, 0.4, 0.6), lessons); err != nil {
		return nil, err
	}
	return m, m.fitSorters(work.Stage(ctx, 0.6, 1))
}

// Label learns a tree's concepts and labels every paragraph.
func (l *Learner) Label(ctx context.Context, tree *concept.Tree) (*Labels, error) {
	m, err := l.Learn(work.Stage(ctx, 0, 0.6), tree)
	if err != nil {
		return nil, err
	}
	return m.Label(work.Stage(ctx, 0.6, 1))
}

// fitFinders gives a finder to each class that is learnt, fitting only those whose lessons are new.
func (m *Model) fitFinders(ctx context.Context, lessons []lesson) error {
	l := m.learner
	if l.trainers == nil {
		l.trainers = make([]*trainer, work.Workers())
	}
	finders := make([]*finder, len(lessons))
	err := work.Each(ctx, len(lessons), 1, func(worker, i, _ int) {
		lessons[i].trim()
		c := &m.classes[m.learnt[i]]
		c.digest = lessons[i].digest()
		c.finder = l.finders[c.digest]
		if c.finder == nil {
			if l.trainers[worker] == nil {
				l.trainers[worker] = m.library.newTrainer()
			}
			c.finder = l.trainers[worker].fit(lessons[i])
		}
		finders[i] = c.finder
	})
	if err != nil {
		return err
	}
	l.finders = make(map[digest]*finder, len(finders))
	for _, k := range m.learnt {
		l.finders[m.classes[k].digest] = m.classes[k].finder
	}
	m.panel = sync.OnceValue(func() *panel { return newPanel(finders, m.library.size) })
	return nil
}
