package suggest

import (
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/vector"
	"upwrite/analysis/work"
)

// class is a concept and what has been learnt of it. Classes are numbered in outline order.
type class struct {
	id          concept.ID
	parent, end int32 // its parent or -1, and the first class after those below it

	confirmed, rejected []int32 // rows, ascending
	centre              []float32
	examples, counter   vector.Matrix        // features that stand for the confirmed rows, and for the rejected
	cohesion            float32              // how near a confirmed row is to the others
	weights             []float32            // of the regression
	typical             float32              // its score for a confirmed row
	terms               func() []vector.Term // what each opening term says for it, in order of ID
}

// model is what one tree's decisions teach.
type model struct {
	*Learner
	tree      *concept.Tree
	classes   []class
	numbers   map[concept.ID]int32
	taught    []int32 // the classes with confirmed rows
	decisions []decision
	confirmed map[int32][]int32 // by row: its classes
	rejected  map[int32][]int32
	shared    map[[2]int32]int // rows confirmed in both of two classes, the lower first

	groups   []group
	contests []contest // by row
	beliefs  []belief  // by row
	coverage float32   // the share of rows that lie near some class
}

// decision is a verdict on a paragraph, by index, and a class.
type decision struct {
	paragraph, class int32
	verdict          concept.Verdict
}

func newModel(l *Learner, tree *concept.Tree) *model {
	m := &model{
		Learner: l, tree: tree, numbers: map[concept.ID]int32{concept.Root: -1},
		confirmed: map[int32][]int32{}, rejected: map[int32][]int32{}, shared: map[[2]int32]int{},
	}
	for c := range tree.Walk(concept.Root) {
		k := int32(len(m.classes))
		m.numbers[c.ID] = k
		m.classes = append(m.classes, class{id: c.ID, parent: m.numbers[c.Parent]})
		for above := k; above >= 0; above = m.classes[above].parent {
			m.classes[above].end = k + 1
		}
	}
	for d := range tree.Decisions() {
		paragraph, ok := l.space.Index.Corpus.Index(d.Paragraph)
		if !ok {
			continue
		}
		k, row := m.numbers[d.Concept], int32(l.space.Row(paragraph))
		m.decisions = append(m.decisions, decision{int32(paragraph), k, d.Verdict})
		switch c := &m.classes[k]; d.Verdict {
		case concept.Confirmed:
			c.confirmed = append(c.confirmed, row)
		case concept.Rejected:
			c.rejected = append(c.rejected, row)
		}
	}
	for k := range m.classes {
		m.indexRows(int32(k))
	}
	return m
}

// mostShared bounds the classes of one row that are paired up, as the pairs grow with the square.
const mostShared = 16

func (m *model) indexRows(k int32) {
	c := &m.classes[k]
	slices.Sort(c.confirmed)
	slices.Sort(c.rejected)
	c.confirmed, c.rejected = slices.Compact(c.confirmed), slices.Compact(c.rejected)
	for _, row := range c.confirmed {
		earlier := m.confirmed[row]
		for _, other := range earlier[:min(len(earlier), mostShared)] {
			m.shared[[2]int32{other, k}]++
		}
		m.confirmed[row] = append(earlier, k)
	}
	for _, row := range c.rejected {
		m.rejected[row] = append(m.rejected[row], k)
	}
	if len(c.confirmed) > 0 {
		m.taught = append(m.taught, k)
	}
}

// within reports whether a class is top or below it.
func (m *model) within(k, top int32) bool { return top <= k && k < m.classes[top].end }

// rivals reports whether a paragraph in one class is unlikely to be in the other. A parent is no
// rival to its children, and nor are concepts that the expert mostly confirms together.
func (m *model) rivals(a, b int32) bool {
	if m.within(a, b) || m.within(b, a) {
		return false
	}
	shared := m.shared[[2]int32{min(a, b), max(a, b)}]
	return 2*shared < min(len(m.classes[a].confirmed), len(m.classes[b].confirmed))
}

// barred reports whether a row was rejected for a class or one above it.
func (m *model) barred(row, k int32) bool {
	return slices.ContainsFunc(m.rejected[row], func(top int32) bool { return m.within(k, top) })
}

// lessons is how many times the opening terms are learnt: first from the confirmed paragraphs,
// and then also from those that the last lesson placed.
const lessons = 3

func (m *model) learn(ctx context.Context) error {
	if len(m.taught) == 0 {
		return ctx.Err()
	}
	err := work.Each(work.Stage(ctx, 0, 0.05), len(m.taught), 4, func(_, lo, hi int) {
		for _, k := range m.taught[lo:hi] {
			m.summarise(&m.classes[k])
		}
	})
	if err != nil {
		return err
	}
	m.regress()
	m.groupClasses()
	if err := m.holdContests(work.Stage(ctx, 0.1, 0.5)); err != nil {
		return err
	}
	near, remote := m.entrants()
	for lesson := range lessons {
		stage := work.Stage(ctx, 0.5+0.5*float64(lesson)/lessons, 0.5+0.5*float64(lesson+1)/lessons)
		scored, rounds := [][][]entrant{near}, 1
		if lesson == lessons-1 {
			scored, rounds = append(scored, remote), 2
		}
		if err := m.learnTerms(work.Stage(stage, 0, 0.5), near, scored...); err != nil {
			return err
		}
		if err := m.believe(work.Stage(stage, 0.5, 1), rounds); err != nil {
			return err
		}
	}
	return nil
}

// eachRow calls do for every row in parallel, with room for one row's features.
func (m *model) eachRow(ctx context.Context, do func(row int, x []float32)) error {
	return work.Each(ctx, m.space.Rows(), rowsPerBatch, func(_, lo, hi int) {
		x := make([]float32, m.space.Dims())
		for row := lo; row < hi; row++ {
			do(row, x)
		}
	})
}
