package knowledge

import (
	"context"
	"slices"
	"strings"

	"upwrite/analysis/concept"
	"upwrite/analysis/suggest"
	"upwrite/analysis/template"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Template is what a concept's own paragraphs usually say. The zero Template says nothing.
type Template struct {
	Pieces []template.Piece // a Filled one gives its place in Slots
	Slots  []*Slot          // in the order of the text, and then those given by patterns

	reading *reading
}

// Templates has the template of each concept that holds paragraphs itself.
type Templates struct {
	byConcept map[concept.ID]Template
	slots     []*Slot
}

// Of returns a concept's template. A nil Templates has none.
func (t *Templates) Of(id concept.ID) Template {
	if t == nil {
		return Template{}
	}
	return t.byConcept[id]
}

// Slots lists every slot, in the order of ByInterest. The slice is shared.
func (t *Templates) Slots() []*Slot { return t.slots }

// reading is the costly part of a Template, which depends only on the paragraphs.
type reading struct {
	index      *word.Index
	paragraphs []int32
	shape      *template.Template
	values     [][]string // by place in paragraphs, then by slot
}

// Templates finds what each concept says in the whole corpus, so that its slots are the same in any
// scope, and the values of the documents in scope. It takes over from an earlier result, which may
// be nil, the work on concepts whose paragraphs have not changed.
func (b *Base) Templates(ctx context.Context, earlier *Templates) (*Templates, error) {
	index := b.Labels.Space().Index
	members, total := map[concept.ID][]int32{}, 0
	for p := range b.Corpus.Paragraphs {
		for _, label := range b.Labels.Of(p) {
			if label.Status >= suggest.Suggested {
				members[label.Concept] = append(members[label.Concept], int32(p))
				total++
			}
		}
	}
	templates, done := &Templates{byConcept: map[concept.ID]Template{}}, 0
	for c := range b.Tree.Walk(concept.Root) {
		paragraphs, r := members[c.ID], earlier.Of(c.ID).reading
		if paragraphs == nil {
			continue
		}
		stage := work.Stage(ctx, float64(done)/float64(total), float64(done+len(paragraphs))/float64(total))
		if done += len(paragraphs); r == nil || r.index != index || !slices.Equal(r.paragraphs, paragraphs) {
			var err error
			if r, err = read(stage, index, paragraphs); err != nil {
				return nil, err
			}
		}
		t, err := b.fill(ctx, c, r)
		if err != nil {
			return nil, err
		}
		templates.byConcept[c.ID], templates.slots = t, append(templates.slots, t.Slots...)
	}
	slices.SortStableFunc(templates.slots, ByInterest)
	return templates, nil
}

func read(ctx context.Context, index *word.Index, paragraphs []int32) (*reading, error) {
	shape, err := template.New(work.Stage(ctx, 0, 0.5), index, paragraphs)
	if err != nil {
		return nil, err
	}
	r := &reading{index, paragraphs, shape, make([][]string, len(paragraphs))}
	if len(shape.Slots) == 0 {
		return r, nil
	}
	// The template's own count is of a sample, and a knowledge base needs every document.
	first, originals := make([]int, len(paragraphs)), map[int]int{}
	for i, p := range slices.Backward(paragraphs) {
		originals[index.First(int(p))] = i
	}
	err = work.Each(work.Stage(ctx, 0.5, 1), len(paragraphs), 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			if first[i] = originals[index.First(int(paragraphs[i]))]; first[i] == i {
				r.values[i] = shape.Values(index.Corpus.Paragraphs[paragraphs[i]].Text)
			}
		}
	})
	for i := range paragraphs {
		r.values[i] = r.values[first[i]]
	}
	return r, err
}

// fill gives the slots their names and their values.
func (b *Base) fill(ctx context.Context, c concept.Concept, r *reading) (Template, error) {
	t := Template{Pieces: r.shape.Pieces(), reading: r}
	for _, slot := range r.shape.Slots {
		t.Slots = append(t.Slots, newSlot(c.ID, slot.Key))
	}
	for _, saved := range c.Slots {
		at, found := r.shape.Find(saved.Key)
		// A name whose slot the template has lost, or given to another, lives on as a pattern.
		if strings.Contains(saved.Key, gap) || !found || t.Slots[at].Name != "" {
			at, t.Slots = len(t.Slots), append(t.Slots, newSlot(c.ID, saved.Key))
		}
		t.Slots[at].Key, t.Slots[at].Name = saved.Key, saved.Name
	}
	for at, slot := range t.Slots {
		pattern := newPattern(r.index.Split, slot.Key)
		for i, p := range r.paragraphs {
			switch {
			case ctx.Err() != nil:
				return t, ctx.Err()
			case !b.Scope.Has(int(p)):
			case at < len(r.shape.Slots):
				slot.add(b.Corpus, int(p), r.values[i][at])
			default:
				slot.add(b.Corpus, int(p), pattern.values(b.Corpus.Paragraphs[p].Text)...)
			}
		}
		slot.finish()
	}
	return t, nil
}
