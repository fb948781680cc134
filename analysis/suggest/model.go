package suggest

import (
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/corpus"
	"upwrite/analysis/word"
)

// class is a concept and what has been learnt of it. Classes are numbered in outline order.
type class struct {
	id          concept.ID
	parent, end int32 // its parent or -1, and the first class after those below it

	decisions []decision // in order of paragraph ID, an audit's answers among them
	caught    []int32    // the texts that its rules catch, ascending
	rules     []rule
	precision float32 // of its rules

	// A class that only groups others has no finder.
	finder *finder
	digest digest
	facet  *facet // the facet that sorts it, if any
	place  int    // among the classes of that facet
	// tried is whether the expert has confirmed something that bears on it, and shown whether it has
	// that or a rule that catches something. Until then, nothing can be said to lack it.
	tried, shown bool
}

// decision is a verdict on a paragraph, by index, and a class.
type decision struct {
	concept.Decision
	paragraph, class int32
	audited          bool // it answers an audit, and teaches nothing
}

// Model is what one tree teaches. It is immutable.
type Model struct {
	learner *Learner
	library *library // nil if nothing is learnt
	tree    *concept.Tree
	classes []class
	numbers map[concept.ID]int32
	learnt  []int32       // the classes with finders
	panel   func() *panel // of those finders, in that order
	facets  []*facet
}

// Tree is the state of the expert's work that was learnt from.
func (m *Model) Tree() *concept.Tree { return m.tree }

// Corpus is the text that was learnt from.
func (m *Model) Corpus() *corpus.Corpus { return m.learner.index.Corpus }

// Index is the words of that text.
func (m *Model) Index() *word.Index { return m.learner.index }

func newModel(l *Learner, tree *concept.Tree) *Model {
	m := &Model{learner: l, tree: tree, numbers: map[concept.ID]int32{concept.Root: -1}}
	audited := map[concept.ID][]corpus.ID{} // for each concept or one above it
	for c := range tree.Walk(concept.Root) {
		k := int32(len(m.classes))
		m.numbers[c.ID] = k
		m.classes = append(m.classes, class{id: c.ID, parent: m.numbers[c.Parent]})
		for above := k; above >= 0; above = m.classes[above].parent {
			m.classes[above].end = k + 1
		}
		sample := slices.Concat(audited[c.Parent], c.Audit.Sample())
		slices.Sort(sample)
		audited[c.ID] = sample
		for _, d := range tree.DecisionsOf(c.ID) {
			if paragraph, present := l.index.Corpus.Index(d.Paragraph); present {
				_, drawn := slices.BinarySearch(sample, d.Paragraph)
				own := &m.classes[k].decisions
				*own = append(*own, decision{d, int32(paragraph), k, drawn && d.Verdict.Decided()})
			}
		}
	}
	return m
}

// within reports whether a class is top or below it.
func (m *Model) within(k, top int32) bool { return top <= k && k < m.classes[top].end }

func (m *Model) isLeaf(k int32) bool { return m.classes[k].end == k+1 }

// span returns the classes of a concept and those below it. Root has them all.
func (m *Model) span(top concept.ID) (first, end int32) {
	switch k, ok := m.numbers[top]; {
	case !ok:
		return 0, 0
	case k < 0:
		return 0, int32(len(m.classes))
	default:
		return k, m.classes[k].end
	}
}

// lessons picks the classes to learn, and gathers what has been said of each.
func (m *Model) lessons() []lesson {
	var lessons []lesson
	for k := range int32(len(m.classes)) {
		c := &m.classes[k]
		about := m.tree.Concept(c.id)
		l := lesson{names: append([]string{about.Name}, about.AltNames...), description: about.Description}
		rejected := map[int32]bool{}
		// What is not in a concept is in none below it.
		for above := k; above >= 0; above = m.classes[above].parent {
			for _, d := range m.classes[above].decisions {
				if !d.audited && (d.Verdict == concept.Rejected || d.Verdict == concept.Confirmed && above == k) {
					e := exampleOf(d.Decision, m.Index().Place(int(d.paragraph)))
					l.examples = append(l.examples, e)
					rejected[e.text] = rejected[e.text] || !e.yes
				}
			}
		}
		c.tried = l.count(true, unread) > 0
		c.precision = rulePrecision(c.caught, l.examples)
		for _, text := range c.caught {
			if _, decided := rejected[text]; !decided {
				l.examples = append(l.examples, example{source: caught, text: text, yes: true})
			}
		}
		c.shown = l.count(true, caught) > 0
		// The name of a concept that only groups others, such as "General", is no word to look for.
		if c.shown || m.isLeaf(k) {
			m.learnt, lessons = append(m.learnt, k), append(lessons, l)
		}
	}
	for i := range lessons {
		lessons[i].effort = effortFor(len(lessons))
	}
	return lessons
}

// believed bounds a learnt chance while nothing bears it out.
func (c *class) believed(chance float32) float32 {
	if c.tried {
		return chance
	}
	return chance * untried
}
