package knowledge

import (
	"context"
	"slices"

	"upwrite/analysis/concept"
	"upwrite/analysis/suggest"
	"upwrite/analysis/template"
	"upwrite/analysis/word"
	"upwrite/analysis/work"
)

// Template is what most of a concept's own paragraphs say, and its slots. The zero Template says nothing.
type Template struct {
	Pieces []template.Piece // a Filled one gives its place in Slots; none if the paragraphs follow no template
	Slots  []*Slot          // the named, and then the others that hold a fact

	reading *reading
}

// Templates has the template of each concept, in the whole corpus. It is immutable.
type Templates struct {
	byConcept map[concept.ID]Template
	slots     []*Slot
	named     int // of the slots
}

// Of returns a concept's template. A nil Templates has none.
func (t *Templates) Of(id concept.ID) Template {
	if t == nil {
		return Template{}
	}
	return t.byConcept[id]
}

// Slots lists every slot: the named, and then the others, each in the order of their concepts. The slice is shared.
func (t *Templates) Slots() []*Slot { return t.slots }

// Unnamed lists those of them that have no name. A nil Templates has none.
func (t *Templates) Unnamed() []*Slot {
	if t == nil {
		return nil
	}
	return t.slots[t.named:]
}

// reading is the costly part of a Template, which depends only on the paragraphs.
type reading struct {
	index      *word.Index
	paragraphs []int32
	shape      *template.Template
	facts      map[int]*Slot // by place in the shape's slots
}

// ReadTemplates finds what a concept and those below it say, and the facts in that which nobody has named yet. It
// takes over from an earlier result, which may be nil, the work on concepts whose paragraphs have not changed.
func ReadTemplates(
	ctx context.Context, labels *suggest.Labels, top concept.ID, named *Slots, earlier *Templates,
) (*Templates, error) {
	index, ids, own := labels.Index(), labels.Tree().Below(top), ownParagraphs(labels)
	if top != concept.Root {
		ids = slices.Insert(ids, 0, top)
	}
	readings := make([]*reading, len(ids))
	quiet := work.WithProgress(ctx, func(float64) {})
	err := work.Each(ctx, len(ids), 1, func(_, i, _ int) {
		paragraphs, old := own[ids[i]], earlier.Of(ids[i]).reading
		if old != nil && old.index == index && slices.Equal(old.paragraphs, paragraphs) {
			readings[i] = old
			return
		}
		readings[i] = read(quiet, index, ids[i], paragraphs)
	})
	if err != nil {
		return nil, err
	}
	templates := &Templates{named: len(named.All()), byConcept: map[concept.ID]Template{},
		slots: slices.Clone(named.All())}
	for i, id := range ids {
		t := readings[i].template(named.Of(id))
		templates.byConcept[id] = t
		templates.slots = append(templates.slots, t.Slots[len(named.Of(id)):]...)
	}
	return templates, nil
}

// ownParagraphs lists those that are confirmed or suggested in each concept itself, in reading order.
func ownParagraphs(labels *suggest.Labels) map[concept.ID][]int32 {
	paragraphs := map[concept.ID][]int32{}
	for p := range labels.Corpus().Paragraphs {
		for _, label := range labels.Of(p) {
			if label.Status >= suggest.Suggested {
				paragraphs[label.Concept] = append(paragraphs[label.Concept], int32(p))
			}
		}
	}
	return paragraphs
}

// shareWording spares the aligning of paragraphs that cannot follow one template: a third of them would then have
// some three words in a row in common, unless they are too short to.
func shareWording(index *word.Index, paragraphs []int32) bool {
	const sampled, opening, short = 30, 400, 8 // paragraphs, words, words
	sample := work.Evenly(paragraphs, sampled)
	type seen struct{ holders, last int }
	runs, shortOnes := map[[3]int32]seen{}, 0
	for i, p := range sample {
		words := index.Words(int(p))
		if len(words) <= short {
			shortOnes++
		}
		for at := range min(len(words), opening) - 2 {
			run := [3]int32(words[at:])
			if s := runs[run]; s.last != i+1 {
				runs[run] = seen{s.holders + 1, i + 1}
			}
			if n := runs[run].holders; n > 1 && 3*n > len(sample) {
				return true
			}
		}
	}
	return 2*shortOnes > len(sample)
}

// read fails only when the context ends, which its caller notices.
func read(ctx context.Context, index *word.Index, id concept.ID, paragraphs []int32) *reading {
	const fewest = 3 // paragraphs that can show what is usual
	r := &reading{index: index, paragraphs: paragraphs, facts: map[int]*Slot{}}
	if len(paragraphs) < fewest || !shareWording(index, paragraphs) {
		return r
	}
	shape, err := template.New(ctx, index, paragraphs)
	if err != nil || !shape.Usual {
		return r
	}
	r.shape = shape
	members := make([]member, len(paragraphs))
	for i, p := range paragraphs {
		members[i].paragraph = p
	}
	for at, slot := range shape.Slots {
		if !slot.Fact {
			continue
		}
		x := &extraction{corpus: index.Corpus, saved: concept.Slot{Key: slot.Key}, members: members}
		x.finder = templateFinder(shape, at)
		if x.run(ctx) != nil {
			break
		}
		r.facts[at] = newSlot(id, x.saved, x)
	}
	return r
}

// template puts a named slot in the place of a fact whose values it reads as well.
func (r *reading) template(named []*Slot) Template {
	t := Template{Slots: slices.Clone(named), reading: r}
	if r.shape == nil {
		return t
	}
	t.Pieces = r.shape.Pieces()
	for i, piece := range t.Pieces {
		if piece.Kind != template.Filled {
			continue
		}
		fact := r.facts[piece.Slot]
		t.Pieces[i].Slot = slices.IndexFunc(named, fact.isReadBy)
		if t.Pieces[i].Slot < 0 {
			t.Pieces[i].Slot, t.Slots = len(t.Slots), append(t.Slots, fact)
		}
	}
	return t
}

// isReadBy reports whether most of a slot's values stand where those of another do.
func (s *Slot) isReadBy(other *Slot) bool {
	const enough = 200
	balance := 0
	for _, f := range work.Evenly(s.Fillings, enough) {
		overlaps := func(g Filling) bool { return g.Span.Start < f.Span.End && f.Span.Start < g.Span.End }
		switch {
		case f.Value == nil:
		case slices.ContainsFunc(other.FillingsOn(int(f.Paragraph)), overlaps):
			balance++
		default:
			balance--
		}
	}
	return balance > 0
}
